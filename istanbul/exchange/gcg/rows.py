"""A line of a game as GCG's events."""

from collections.abc import Iterator
from dataclasses import dataclass

from istanbul.engine.core_events import Adjusted, Quit, Resumed, Unseen
from istanbul.engine.model import Event
from istanbul.exchange.gcg.document import NO_RACK
from istanbul.game.replay import Played
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import STARTS
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.reducer import last_racks, owners
from istanbul.rulesets.scrabble.tiles import THROUGH, is_count, joined, split


@dataclass
class Row:
    """`used` are the tiles that the rack must have had. They stand in for one that is not known."""

    seat: int
    action: str
    points: int
    total: int
    rack: str = ""
    used: str = ""


def rows_of(line: Played) -> Iterator[Row]:
    for before, event, after in zip(line.states, line.move.events, line.states[1:], strict=False):
        for seat, action, used in () if line.is_stranded else _actions(before, event, after):
            total = after.scores[seat - 1]
            rack = event.rack if isinstance(event, e.Turn) else ""
            yield Row(seat, action, total - before.scores[seat - 1], total, rack, used)


def _actions(before: Position, event: Event, after: Position) -> Iterator[tuple[int, str, str]]:
    seat = event.seat
    match event:
        case e.Played(_, square, _):
            used = joined(sorted(after.laid[len(before.laid) :])) if after.is_board_known else ""
            yield seat, f"{square} {_with_dots(before, event)}", used or NO_RACK
        case e.Scored(_, _, word):
            yield seat, f"(score:{word})" if word else "(score)", NO_RACK
        case e.Passed():
            yield seat, "-", NO_RACK
        case e.Exchanged(_, tiles):
            yield seat, f"-{tiles or NO_RACK}", tiles if tiles and not is_count(tiles) else NO_RACK
        case e.Withdrawn():
            play = before.last_play if before.can_be_challenged else None
            used = joined(sorted(before.laid[len(after.laid) :]))
            yield play.seat if play else seat, "--", used or NO_RACK
        case e.Challenged():
            yield seat, "(challenge)", ""
        case e.Overtime():
            yield seat, "(time)", ""
        case e.WentOut():
            yield from _went_out(before, event)
        case e.Left(_, racks):
            for owner, rack in zip(owners(before, event), racks, strict=False):
                yield _left(owner, rack)
        case Adjusted() if seat:
            yield seat, "(adjust)", NO_RACK
        case Resumed(_, round) if round > 1:
            yield seat, f"(resume:{round})", NO_RACK
        case Unseen() | Quit():
            yield seat, f"({event.__struct_config__.tag})", NO_RACK


def _with_dots(position: Position, event: e.Played) -> str:
    tiles, line = [*split(event.word)], STARTS.get(event.square, ())
    for at, index in enumerate(line[: len(tiles)]):
        if position.grid[index].casefold() == tiles[at].casefold():
            tiles[at] = THROUGH
    return joined(tiles)


def _went_out(before: Position, event: e.WentOut) -> Iterator[tuple[int, str, str]]:
    racks = last_racks(before, event)
    tiles = "" if any(map(is_count, racks)) else "".join(racks)
    yield event.seat, f"({tiles or NO_RACK})", ""
    if event.stated is None and before.options.ending == "home":
        others = before.others(event.seat)
        if len(others) == len(racks):
            yield from map(_left, others, racks)


def _left(seat: int, rack: str) -> tuple[int, str, str]:
    tiles = NO_RACK if is_count(rack) or not rack else rack
    return seat, f"({tiles})", tiles
