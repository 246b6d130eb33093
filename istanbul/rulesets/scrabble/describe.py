"""A game of Scrabble in words."""

from collections.abc import Iterator
from typing import Any

from istanbul.rulesets import Event
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.reducer import last_racks, owners
from istanbul.rulesets.scrabble.tiles import RACK, is_count, joined
from istanbul.text import listing, plural

_SCORELESS_ENDING = 6


def holdings(position: Position, seat: int) -> dict[str, Any]:
    return {"points": position.scores[seat - 1], "bingos": position.bingos[seat - 1]}


def table(position: Position) -> dict[str, str]:
    if not position.tiles.size or not position.shows_board:
        return {}
    unseen = position.unseen()
    counted = (joined([tile]) + f"×{count}" * (count > 1) for tile, count in unseen.items())
    tiles = " ".join(counted) or "none"
    if position.unplaced:
        return {"Not noted": tiles}
    return {"Unseen": tiles, "Unplayed": f"{position.unplayed}, with {position.in_bag} in the bag"}


def advice(position: Position) -> Iterator[str]:
    if not position.has_board:
        yield "This board is not the standard one, so no play is checked or scored."
    elif not position.tiles.size:
        yield "This set of tiles is not known, so no score is worked out and no tile is counted."
    if position.clock.over:
        return
    play = position.last_play
    if position.unplaced == 1 and position.laid and not (play and play.is_placed):
        yield "The board now lacks a play, so scores, joins and tile counts go unchecked."
    unplayed, others = position.unplayed, len(position.clock.playing) - 1
    if position.scoreless >= _SCORELESS_ENDING:
        yield "Nobody has scored for six turns. To end here, give all the racks after `left`."
    elif unplayed is not None and unplayed <= RACK * others:
        racks = " and the others' racks" if others > 1 else ""
        yield f"The bag is empty. When somebody has played their last tile, add `out`{racks}."


def narrate(before: Position, event: Event, after: Position) -> str:
    change = after.scores[event.seat - 1] - before.scores[event.seat - 1]
    match event:
        case e.Played():
            return _play(before, event, after)
        case e.Scored(_, points, word):
            return f"plays {word} for {points}" if word else f"scores {points}"
        case e.Passed():
            return "passes"
        case e.Exchanged(_, tiles) if is_count(tiles):
            return f"exchanges {plural(int(tiles), 'tile')}"
        case e.Exchanged(_, tiles):
            return f"exchanges {tiles or 'tiles'}"
        case e.Withdrawn() if before.last_play and before.can_be_challenged:
            play = before.last_play
            return f"withdraws {next(iter(play.words), 'the play')} and its {play.points} points"
        case e.Challenged(_, points) if points >= 0:
            return f"gains {points} as the challenged play stands"
        case e.Challenged(_, points):
            return f"loses {-points} for a challenge that failed"
        case e.Overtime(_, points):
            return f"loses {points} for overtime"
        case e.WentOut():
            racks = last_racks(before, event)
            tiles = "" if any(map(is_count, racks)) else listing(list(racks))
            is_taken = sum(after.scores) == sum(before.scores) and change
            source = f" for {tiles}" if tiles else ""
            return f"goes out and {'takes' if is_taken else 'gains'} {change}{source}"
        case e.Left(_, (rack,)):
            return f"loses {-change} for {'the last rack' if is_count(rack) else rack}"
        case e.Left():
            lost = (before.scores[n - 1] - after.scores[n - 1] for n in owners(before, event))
            return f"ends the game, and the last racks cost {listing(list(map(str, lost)))}"
    return "has no play to withdraw"


def _play(before: Position, event: e.Played, after: Position) -> str:
    play = after.last_play
    assert play is not None
    word, *crossing = play.words
    text = f"plays {word} at {event.square} for {play.points}"
    if play.is_bingo:
        text += ", a bingo"
    if crossing:
        text += f", making {listing(crossing)}"
    if before.unplaced and event.stated is None:
        text += " (counting only the tiles that were noted)"
    return text


def brief(position: Position, notation: str) -> str:
    """A list of turns shows a play's word whole, with its score and without the rack."""
    first, separator, rest = notation.partition(";")
    first, play = first.partition(" rack ")[0], position.last_play
    square = first.partition(" ")[0]
    is_placed = any(map(str.isdecimal, square)) and any(map(str.isalpha, square))
    if play and is_placed and play.is_placed:
        first = f"{square} {play.words[0]} {play.points}"
    return first + separator + rest
