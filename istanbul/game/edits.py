"""Plans that change a game's details or declare its result."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul.engine.options import parse_settings, resolve_options
from istanbul.errors import IstanbulError
from istanbul.game import layouts, seating, sides
from istanbul.game.game import Game, Plan, to_line
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.details import Details
from istanbul.log.history import edited
from istanbul.text import name_key

SeatFields = Mapping[int, Mapping[str, Any]]


def _with_seats(record: r.Edit, replay: Replay, declared: SeatFields) -> r.Edit:
    """The record with what is declared about the seats, once it is known to be storable."""
    try:
        record = _with_changes(record, replay, declared)
        details = edited(replay.history.details, record)
    except msgspec.ValidationError as error:
        raise IstanbulError(f"that value cannot be stored: {error}") from None
    if any(fields.keys() & {"score", "won"} for fields in declared.values()):
        _require_effect(replay, details, record, declared)
    named = {seat for seat, fields in declared.items() if "team" in fields}
    regrouped = sides.regrouped(replay.rules, replay.history.details, details, named)
    pairs = enumerate(zip(details.seats, regrouped.seats, strict=True), 1)
    teams = {n: {"team": new.team} for n, (old, new) in pairs if new.team != old.team}
    return _with_changes(record, replay, teams)


def _with_changes(record: r.Edit, replay: Replay, fields: SeatFields) -> r.Edit:
    seats = edited(replay.history.details, record).seats
    changes = (r.SeatChange(n, seats[n - 1].player, dict(fields[n])) for n in sorted(fields))
    return replace(record, seats=(*record.seats, *changes))


def _require_effect(replay: Replay, details: Details, record: r.Edit, declared: SeatFields) -> None:
    """Refuse what could be stored, but would leave the result other than it says."""
    if record.fields.get("status") == "playing":
        return
    # Turns stay with their seats, but a sheet's columns move with their players.
    origins = [each.seat for each in record.seating or ()] if record.reseated else []
    for seat, fields in declared.items():
        origin = origins[seat - 1] if origins else seat
        if (
            fields.get("score", "") is None
            and 0 < origin <= len(replay.names)
            # Emptying a declared score goes back to the recorded one, which is a change.
            and replay.details.seats[origin - 1].score is None
            and replay.rules.standing(replay.state, origin)
        ):
            raise IstanbulError(
                f"{replay.name(origin)}'s score comes from the recorded turns; "
                f"`istanbul fix {replay.id} TURN LINE` changes those"
            )
    outcomes = [fields["won"] for fields in declared.values() if fields.get("won") is not None]
    if not outcomes:
        return
    if details.status == "abandoned":
        raise IstanbulError("an abandoned game has no winner; add --status finished")
    cooperative = details.options.get("cooperative", replay.rules.scoring(replay.state).cooperative)
    if not any(outcomes) and not cooperative:
        raise IstanbulError("only a cooperative game can be lost by all; name a --winner instead")


def _new_seating(replay: Replay, names: Sequence[str]) -> r.Edit:
    """Only who sits where: scores stay with the seats, so a source can still revise them."""
    shown, recorded = replay.details.seats, replay.history.details.seats
    new = seating.typed_seats(replay.rules, names, replay.people)
    origins, changes = seating.rearranged(shown, new), []
    for origin, seat in zip(origins, new, strict=True):
        fields: dict[str, Any] = {"player": seat.player, "name": seat.name, "ids": {}}
        if origin and name_key(shown[origin - 1].name) == name_key(seat.name):
            fields = {"player": recorded[origin - 1].player, "name": seat.name}
        changes.append(
            r.SeatChange(origin, recorded[origin - 1].player if origin else None, fields)
        )
    if origins == list(range(1, len(shown) + 1)):
        return r.Edit(seats=tuple(changes))
    # Turns belong to a place in the order of play, but a sheet's column belongs to a person.
    moved = () if replay.rules.flow.has_order() else tuple(_moved_columns(replay, origins))
    return r.Edit(seating=tuple(changes), reseated=moved)


def _moved_columns(replay: Replay, origins: list[int]) -> Iterator[r.Reseated]:
    seats = {0: 0} | {origin: number for number, origin in enumerate(origins, 1) if origin}
    has_movers = replay.rules.flow.has_movers()
    for line in replay.lines:
        if missing := next((e.seat for e in line.move.events if e.seat not in seats), 0):
            fault = f"has a score in row {line.address}; fix that row first"
            if has_movers:
                fault = f"acts in turn {line.address}; fix or strike that turn first"
            raise IstanbulError(f"{replay.name(missing)} {fault}")
        events = [replace(event, seat=seats[event.seat]) for event in line.move.events]
        if not has_movers:
            events.sort(key=lambda event: event.seat)
        move = replace(line.move, seat=seats.get(line.move.seat, 0), events=tuple(events))
        if move != line.move:
            yield r.Reseated(line.entry.id, to_line(replay.rules, line.entry.line.text, move))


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
        changed = dict(fields or {})
        record = _new_seating(replay, players) if players else r.Edit()
        seats = replay.people.shown(edited(replay.history.details, record)).seats
        wanted = _with_outcome(replay, declared, settings or {})
        _require_no_layout_line(replay, wanted)
        if wanted or len(seats) != len(replay.names):
            changed["options"] = _changed_options(game, wanted, len(seats))
        seat_fields = declared.by_seat(seats) if declared else {}
        if changed.get("status") == "playing":
            # What was declared at the end must not outrank what is played from here on.
            final = ("won", "rank", "score", "points") if replay.lines else ("won",)
            for seat in range(1, len(seats) + 1):
                seat_fields[seat] = dict.fromkeys(final) | seat_fields.get(seat, {})
        if not changed and not seat_fields and not players:
            raise IstanbulError("nothing to change; `istanbul edit --help` lists the options")
        return _with_seats(
            replace(record, fields=msgspec.to_builtins(changed)), replay, seat_fields
        )

    return plan


def _require_no_layout_line(replay: Replay, settings: Mapping[str, Any]) -> None:
    topics = layouts.asked_for(replay, settings)
    if topics and any(event.topic in topics for line in replay.lines for event in line.move.events):
        raise IstanbulError(
            "this game's layout was recorded as a line, which outranks the option; "
            f'run `istanbul fix {replay.id} 0 "layout {settings[layouts.OPTION]}"`'
        )


def _with_outcome(
    replay: Replay, declared: seating.Declared | None, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """The settings, and that a game is cooperative if all are said to have won or lost it."""
    if declared and declared.all_won is not None and "cooperative" in replay.details.options:
        return {"cooperative": True} | dict(settings)
    return dict(settings)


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
        if abandoned and declared and (declared.winners or declared.all_won is not None):
            raise IstanbulError("an abandoned game has no winner; leave one of the two out")
        if replay.status == status and not seats:
            raise IstanbulError(f"game {game.id} is already {status}")
        fields: dict[str, Any] = {"status": status}
        if wanted := _with_outcome(replay, declared, {}):
            fields["options"] = wanted
        return _with_seats(r.Finish(fields=fields), replay, seats)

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
