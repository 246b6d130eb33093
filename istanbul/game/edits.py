"""Plans that change a game's details or declare its result."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from istanbul.errors import IstanbulError
from istanbul.game import seating
from istanbul.game.game import Game, Plan
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.history import edited
from istanbul.rulesets.options import parse_settings, resolve_options

SeatFields = Mapping[int, Mapping[str, Any]]


def _edit(kind: type[r.Edit], replay: Replay, fields: dict[str, Any], seats: SeatFields) -> r.Edit:
    players = fields.get("seats", replay.details.seats)
    changes = tuple(
        r.SeatChange(seat, players[seat - 1].player, dict(values))
        for seat, values in sorted(seats.items())
    )
    record = kind(fields=msgspec.to_builtins(fields), seats=changes)
    try:
        edited(replay.details, record)
    except msgspec.ValidationError as error:
        raise IstanbulError(f"that value cannot be stored: {error}") from None
    return record


def edit(
    fields: Mapping[str, Any] | None = None,
    *,
    players: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    declared: seating.Declared | None = None,
) -> Plan:
    """Change only what is named. `players` says who sat in seats 1, 2, 3…"""

    def plan(game: Game) -> r.Record:
        replay = game.replay
        changed, seats = dict(fields or {}), replay.details.seats
        if players:
            seats = changed["seats"] = seating.reseat(replay.rules, seats, players)
        if settings or len(seats) != len(replay.names):
            changed["options"] = _changed_options(game, dict(settings or {}), len(seats))
        seat_fields = declared.by_seat(seats) if declared else {}
        if changed.get("status") == "playing":
            for seat in range(1, len(seats) + 1):
                seat_fields.setdefault(seat, {}).update(won=None)
        if not changed and not seat_fields:
            raise IstanbulError("nothing to change; `istanbul edit --help` lists the options")
        return _edit(r.Edit, replay, changed, seat_fields)

    return plan


def _changed_options(game: Game, settings: dict[str, Any], seats: int) -> dict[str, Any]:
    """The options that differ. Defaults that go by the player count follow a new count."""
    replay, folder = game.replay, game.path.parent
    stored = replay.details.options
    kept = dict(stored)
    if seats != len(replay.names):
        defaults = resolve_options(replay.rules, {}, len(replay.names), folder)
        kept = {key: value for key, value in stored.items() if defaults.get(key) != value}
    options = resolve_options(replay.rules, kept | settings, seats, folder)
    return {key: value for key, value in options.items() if stored.get(key) != value}


def finish(declared: seating.Declared | None = None, abandoned: bool = False) -> Plan:
    """End the game here. Without declared winners, the position decides."""

    def plan(game: Game) -> r.Record:
        replay = game.replay
        status = "abandoned" if abandoned else "finished"
        seats = declared.by_seat(replay.details.seats) if declared else {}
        if abandoned and declared and declared.winners:
            raise IstanbulError("an abandoned game has no winner; leave one of the two out")
        if replay.status == status and not seats:
            raise IstanbulError(f"game {game.id} is already {status}")
        return _edit(r.Finish, replay, {"status": status}, seats)

    return plan


def setup_line(game: Game, text: str) -> r.Record | None:
    """The edit for 'players NAME…' or 'set KEY=VALUE…', and None for any other line."""
    verb, _, rest = text.strip().partition(" ")
    if verb.lower() == "players":
        return edit(players=seating.split_names(rest))(game)
    if verb.lower() == "set":
        try:
            pairs = shlex.split(rest.replace("\\", "\\\\"))
        except ValueError:
            raise IstanbulError(f"a quotation mark is not closed in: {rest}") from None
        return edit(settings=parse_settings(pairs))(game)
    return None
