"""A card for each log, so that a title's plays are found without opening 10,000 games.

Each card is compared with its log's signature at every look-up, so none is ever stale.
"""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import registry
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.game.replay import Replay
from istanbul.log import kept, latest
from istanbul.log import records as r
from istanbul.log.details import Details
from istanbul.log.file import LogFile, Signature, signature
from istanbul.log.history import History, UndoTree, resolve
from istanbul.text import name_key

WAYS = {"lowest_wins": "the lowest score wins", "cooperative": "the game is cooperative"}
"""The options that say how a title is won, each with its meaning."""

# Raise the number when a card's meaning changes.
_FILE_NAME = "catalogue-5"
# Reading fewer logs than this again costs less than writing all the cards.
_WORTH_KEEPING = 20


class Way(Struct, frozen=True, gc=False, array_like=True):
    """One of `WAYS` in one game. Unless it `was_typed`, it may be a mere default."""

    value: bool
    at: float
    was_typed: bool


class Card(Struct, frozen=True, gc=False, array_like=True):
    """`order` sorts by when a game was played. `source` is an import's kind and batch.

    A game is no play if it is voided, simulated, a what-if or a stray copy. `bgg` is its
    title's id on BoardGameGeek, and `names` are the keys of the names that its ruleset gives that.
    `people` are ids with their names as recorded.
    """

    id: str
    signature: Signature
    title: str
    ruleset: str
    is_play: bool
    order: tuple[str, str, float]
    seats: int
    source: tuple[str, str] | None
    ways: dict[str, Way]
    bgg: str
    names: tuple[str, ...]
    lines: int
    counted: bool
    parent: str | None
    title_name: str
    people: tuple[tuple[str, str], ...]
    place: str | None


def cards(
    folder: Path, logs: Mapping[str, "os.DirEntry[str]"], make_private_folder: Callable[[], Path]
) -> list[Card]:
    """The cards of the logs that can be read."""
    stored = kept.read(folder / latest.PRIVATE_FOLDER / _FILE_NAME, list[Card])
    known = {card.id: card for card in stored or ()}
    found, fresh = [], 0
    for id, log in logs.items():
        try:
            # Taken before reading, so that a write in between is noticed next time.
            now, card = signature(log.stat(), log), known.get(id)
            if card is None or card.signature != now:
                card = _card(id, now, LogFile(Path(log.path)).records)
                fresh += 1
        except (IstanbulError, OSError):
            continue
        found.append(card)
    if fresh >= _WORTH_KEEPING:
        with suppress(OSError):
            encodable = [card for card in found if card.id.isprintable()]
            kept.write(make_private_folder() / _FILE_NAME, encodable)
    return found


def _card(id: str, now: Signature, records: list[r.Record]) -> Card:
    history = resolve(records)
    header, details, source = history.header, history.details, history.source
    bgg, names = known_to_ruleset(header.ruleset, details)
    return Card(
        id=id,
        signature=now,
        title=details.title.id,
        ruleset=header.ruleset,
        is_play=header.game == id and not (history.voided or header.simulated or header.parent),
        order=order_of(header, details),
        seats=len(details.seats),
        source=(source.kind, source.batch) if source else None,
        ways=_ways(history, records),
        bgg=details.title.ids.get("bgg", bgg),
        names=names,
        lines=len(history.entries),
        counted=details.counted,
        parent=header.parent.game if header.parent else None,
        title_name=details.title.name,
        people=tuple((seat.player, seat.name) for seat in details.seats if seat.player),
        place=details.location,
    )


def order_of(header: r.Header, details: Details) -> tuple[str, str, float]:
    return str(details.played_on or ""), str(details.started_at or ""), header.at.timestamp()


def known_as(rules: AnyRuleset, title: str) -> tuple[str, tuple[str, ...]]:
    """The id on BoardGameGeek and the keys of all names, if this is the ruleset's own title."""
    names = tuple(map(name_key, (rules.title, *rules.also_called)))
    return (str(rules.bgg_id or ""), names) if name_key(title) in names else ("", ())


def known_to_ruleset(ruleset: str, details: Details) -> tuple[str, tuple[str, ...]]:
    """`known_as` for a game that is stored."""
    with suppress(IstanbulError):
        if ruleset != PLAIN_SHEET:
            return known_as(registry.load(ruleset, details.definition), details.title.name)
    return "", ()


def _ways(history: History, records: list[r.Record]) -> dict[str, Way]:
    in_force = [history.header, *UndoTree(records).in_force.values()]
    described = max(each.at for each in in_force if isinstance(each, r.Header | r.Revision))
    edits = [each for each in in_force if isinstance(each, r.Edit)]
    # Logged as 'Glof' and then retitled, a game has the default ways, which say nothing of Golf.
    typed = history.source is None and not any("title" in edit.fields for edit in edits)
    ways, said = {}, _by_the_rules(history) | history.details.options
    for name in WAYS:
        if isinstance(value := said.get(name), bool):
            changes: list[datetime] = [e.at for e in edits if name in e.fields.get("options", ())]
            at = changes[-1] if changes else described
            ways[name] = Way(value, at.timestamp(), was_typed=typed or bool(changes))
    return ways


def _by_the_rules(history: History) -> dict[str, bool]:
    """A pad or a plug-in has no option for what its rules settle."""
    with suppress(IstanbulError):
        if history.header.ruleset != PLAIN_SHEET:
            start = Replay(replace(history, entries=()))
            return {name: getattr(start.rules.scoring(start.start), name) for name in WAYS}
    return {}
