"""What another program's format cannot say of a play, written beside it for our own reader.

A writer reads its own output back, and each value that comes out wrong goes into the play's rider,
as `{"minutes": [as read, right]}`. A reader puts in the right value only where it reads the same,
so an edit that was made in the other program wins.
"""

from dataclasses import replace as replace_play
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import asdict, replace

from istanbul.engine.registry import PLAIN_SHEET
from istanbul.exchange.identities import numbered
from istanbul.exchange.plays import Play, game_id
from istanbul.game.draft import Draft
from istanbul.log.details import Details, Title
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import name_key

if TYPE_CHECKING:
    from istanbul.exchange.outgoing import Outgoing

NAME = "istanbul"
Rider = dict[str, Any]
_VERDICTS = ("won", "rank")


def rider(game: "Outgoing", read: Play) -> Rider:
    """Empty if the play, as it was read back, is already the game."""
    wanted = _values(game.details)
    wrong = {
        key: [value, wanted[key]]
        for key, value in _values(read.details).items()
        if value != wanted[key]
    }
    # Sources leave places to the scores, and say 'not a winner' where nobody is known to have won.
    facts = {key: pair for key, pair in wrong.items() if not key.endswith(_VERDICTS)}
    if facts != wrong and game.details.status == "finished":
        standings = Draft(PLAIN_SHEET, _corrected(read.details, facts)).replay.standings
        wrong = facts if standings == game.standings else wrong
    ids = list(read.ids.items())
    # A record that goes back to its source gets no rider for an id that any of its own gives.
    is_implied = any(
        game.id == game_id(*id) for id in (ids if ids[0][0] in game.origins else ids[:1])
    )
    is_joined = game.variant_uuid and "bgstats" not in read.details.title.ids
    return (
        ({} if is_implied else {"game": game.id})
        | ({"title_uuid": game.variant_uuid} if is_joined else {})
        | ({"simulated": game.simulated} if game.simulated != read.simulated else {})
        | ({"values": wrong} if wrong else {})
    )


def applied(play: Play, rider: Rider) -> Play:
    """A rider that makes no sense is passed over, and the play is as the format says."""
    game, simulated, wrong = (rider.get(key) for key in ("game", "simulated", "values"))
    details = _corrected(play.details, wrong if isinstance(wrong, dict) else {})
    if isinstance(uuid := rider.get("title_uuid"), str):
        title = replace(details.title, ids={"bgstats": uuid} | details.title.ids)
        details = replace(details, title=title)
    return replace_play(
        play,
        details=details,
        game=game if isinstance(game, str) else play.game,
        simulated=simulated if isinstance(simulated, bool) else play.simulated,
    )


def _named(title: Title) -> list[str]:
    """An id counts only for the number that tells namesakes apart."""
    return [name_key(numbered(title.name, title.id)), title.name]


def _values(details: Details) -> dict[str, Any]:
    values = asdict(details) | {
        "title": _named(details.title),
        "expansions": list(map(_named, details.expansions)),
        "played_on": details.played_on and details.played_on.isoformat(),
        "started_at": details.started_at and details.started_at.isoformat(),
    }
    # A pad's game comes back as a plain sheet, which its definition could not replay.
    del values["seats"], values["options"], values["definition"], values["team_order"]
    values |= {name: details.options.get(name, False) for name in ("lowest_wins", "cooperative")}
    for number, seat in enumerate(details.seats, 1):
        fields = asdict(seat) | {"guest": seat.player is None}
        del fields["ids"], fields["player"]
        values |= {f"{number}.{name}": value for name, value in fields.items()}
    return values


def _corrected(details: Details, wrong: dict[str, Any]) -> Details:
    if not wrong:
        return details
    values = _values(details)
    for key, pair in wrong.items():
        if key in values and isinstance(pair, list) and pair[:-1] == [values[key]]:
            values[key] = pair[1]
    try:
        return _details(values, details)
    except ValueError:
        return details


def _details(values: dict[str, Any], read: Details) -> Details:
    """The inverse of `_values`, with the sources' ids of the details that were read."""
    seats = [
        {name: values.get(f"{number}.{name}") for name in seat.__struct_fields__}
        | {"ids": seat.ids}
        for number, seat in enumerate(read.seats, 1)
    ]
    options = msgspec.convert({k: values[k] for k in ("lowest_wins", "cooperative")}, Options)
    named = msgspec.convert(values["expansions"], list[tuple[str, str]])
    ids = [each.ids for each in read.expansions] if len(named) == len(read.expansions) else []
    details = msgspec.convert(
        values
        | {
            "title": Title(*msgspec.convert(values["title"], tuple[str, str]), read.title.ids),
            "expansions": [Title(*pair, ids[n] if ids else {}) for n, pair in enumerate(named)],
            "options": msgspec.to_builtins(options),
            "seats": seats,
        },
        Details,
    )
    names = [each.name for each in (details.title, *details.expansions)]
    names += [seat.name for seat in details.seats]
    if not all(map(name_key, names)) or (details.started_at and details.started_at.tzinfo):
        raise ValueError("no export holds this")
    return replace(
        details,
        seats=tuple(
            replace(seat, ids={})
            if values[f"{n}.guest"]
            else replace(seat, player=name_key(seat.name))
            for n, seat in enumerate(details.seats, 1)
        ),
    )
