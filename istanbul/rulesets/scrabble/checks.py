"""What can be told to be wrong. No word is judged, and nothing that unseen tiles could explain."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from istanbul.rulesets import ByEvent, Violation
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import CENTRE, STARTS, Laid, name_of, touches
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.reducer import laid_by, last_racks, owners
from istanbul.rulesets.scrabble.tiles import BLANK, RACK, THROUGH, is_count, lacking, split
from istanbul.text import plural

check: ByEvent[Position, Iterable[Violation]] = ByEvent(lambda position, event: ())


def _broken(rule: str, message: str) -> Violation:
    return Violation(rule, message, certain=True)


def _doubted(rule: str, message: str) -> Violation:
    """The table's own arithmetic counts, so it is flagged and never refused."""
    return Violation(rule, message, certain=True, tolerated=True)


@check.on(e.Played)
def _played(position: Position, event: e.Played) -> Iterator[Violation]:
    laid = laid_by(position, event)
    faults = [*_fit(position, event)] if position.has_board else []
    if not faults and position.is_board_known:
        faults = [*_placement(position, event, laid), *_supply(position, laid.tiles)]
    yield from faults
    if faults:  # Its score would be beside the point.
        return
    if position.is_board_known:
        yield from _on_rack(laid.tiles, event.rack)
    if event.stated is None:
        yield from _unscored(position, event, laid)
    elif position.unplayed is not None and event.stated != laid.points:
        yield _doubted("score.differs", f"{laid.words[0]} scores {laid.points}, not {event.stated}")


def _fit(position: Position, event: e.Played) -> Iterator[Violation]:
    line, tiles, grid = STARTS.get(event.square), split(event.word), position.grid
    if line is None or len(tiles) > len(line):
        yield _broken("play.off-board", f"{event.word} does not fit the board at {event.square}")
        return
    for index, tile in zip(line, tiles, strict=False):
        old = grid[index]
        if old and tile != THROUGH and old.casefold() != tile.casefold():
            yield _broken("play.clash", f"{name_of(index)} holds {old}, not {tile}")
            return
    for end in (line.start - line.step, line.start + len(tiles) * line.step):
        if grid[end]:
            message = f"the {grid[end]} on {name_of(end)} adjoins {event.word}; give the word whole"
            yield _broken("play.not-whole", message)
    if all(grid[index] for index in line[: len(tiles)]):
        yield _broken("play.no-tile", f"{event.word} adds no tile to the board")


def _gaps(position: Position, event: e.Played) -> list[int]:
    """The empty squares that are said to be played through."""
    squares = zip(STARTS.get(event.square, ()), split(event.word), strict=False)
    return [index for index, tile in squares if tile == THROUGH and not position.grid[index]]


def _placement(position: Position, event: e.Played, laid: Laid) -> Iterator[Violation]:
    if THROUGH in laid.words[0] and (gaps := _gaps(position, event)):
        yield _broken("play.gap", f"{name_of(gaps[0])} has no tile to play through")
    elif not position.laid and CENTRE not in laid.squares:
        yield _broken("play.centre", "the first word must cover H8")
    elif position.laid and not touches(position.grid, laid.squares):
        yield _broken("play.apart", f"{event.word} touches no tile at {event.square}")
    elif len(laid.words[0]) < 2:
        yield _broken("play.short", "a word has at least two letters")
    if len(laid.tiles) > RACK:
        message = f"{event.word} needs {len(laid.tiles)} new tiles, and a rack holds {RACK}"
        yield _broken("play.too-long", message)


def _supply(position: Position, tiles: Sequence[str]) -> Iterator[Violation]:
    counts = position.tiles.counts
    for tile in dict.fromkeys(tiles) if counts else ():
        wanted, owned = position.laid.count(tile) + tiles.count(tile), counts.get(tile, 0)
        if wanted <= owned:
            continue
        if tile == BLANK:
            message = f"that makes {wanted} blanks, of {owned}; lower case stands for a blank"
        elif owned:
            message = f"that makes {wanted} of {tile}, and the set has {owned}"
        else:
            message = f"the {position.tiles.name.title()} set has no {tile}"
        yield _broken("tiles.count", message)


def _on_rack(tiles: Sequence[str], rack: str) -> Iterator[Violation]:
    if len(split(rack)) > RACK:
        yield _broken("rack.size", f"the rack {rack} has more than {RACK} tiles")
    elif rack and (missing := lacking(tiles, rack)):
        yield _broken("rack.lacks", f"the rack {rack} lacks {missing}")


def _unscored(position: Position, event: e.Played, laid: Laid) -> Iterator[Violation]:
    example = f"as in '{event.square} {event.word} 24'"
    if not position.has_board or not position.tiles.size:
        what = "values of these tiles" if position.has_board else "premiums of this board"
        yield _broken("score.needed", f"the {what} are not known, so add the score, {example}")
    elif position.unplaced and (not position.laid or any(_placement(position, event, laid))):
        reason = f"{event.word} must join tiles that were not noted, so {laid.points} may be wrong"
        yield _doubted("score.unsure", f"{reason}; add the score, {example}")


def _any_rack(position: Position, event: e.Passed | e.Scored) -> Iterator[Violation]:
    return _on_rack((), event.rack)


check.on(e.Passed)(_any_rack)
check.on(e.Scored)(_any_rack)


@check.on(e.Exchanged)
def _exchanged(position: Position, event: e.Exchanged) -> Iterator[Violation]:
    tiles = () if is_count(event.tiles) else split(event.tiles)
    count, in_bag = int(event.tiles) if is_count(event.tiles) else len(tiles), position.in_bag
    yield from _on_rack(tiles, event.rack)
    if count > RACK:
        yield _broken("rack.size", f"a rack holds {RACK} tiles, not {count}")
    elif in_bag is not None and in_bag < max(count, 1):
        yield _broken("exchange.bag", f"the bag holds {plural(in_bag, 'tile')}, too few for that")


@check.on(e.Withdrawn)
def _withdrawn(position: Position, event: e.Withdrawn) -> Iterator[Violation]:
    if not position.can_be_challenged:
        yield _broken("challenge.no-play", "the last turn has no play to withdraw")


def _is_anothers_play(position: Position, seat: int) -> bool:
    return position.last_play is not None and position.last_play.seat != seat


@check.on(e.Challenged)
def _challenged(position: Position, event: e.Challenged) -> Iterator[Violation]:
    if event.points > 0 and _is_anothers_play(position, event.seat):
        message = "the bonus is for whoever made the last play; leave the name out"
        yield _broken("challenge.player", message)


@check.on(e.WentOut)
def _went_out(position: Position, event: e.WentOut) -> Iterator[Violation]:
    racks, others = last_racks(position, event), position.others(event.seat)
    is_split = event.stated is None and position.options.ending == "home"
    if position.out or (event.stated is None and position.racks_counted):
        yield _broken("end.twice", "the last racks are already counted")
    elif _is_anothers_play(position, event.seat):
        yield _broken("end.player", "somebody else made the last play; record the turn first")
    elif not racks and event.stated is None:
        unplayed = position.unplayed
        reason = "not every tile is known" if unplayed is None else f"{unplayed} tiles are unplayed"
        yield _broken("end.racks", f"{reason}, so give the others' racks, as in 'out IQ'")
    elif is_split and len(racks) != len(others):
        wanted = plural(len(others), "rack")
        yield _broken("end.racks", f"give {wanted}: one for each other player, in seat order")
    else:
        yield from _racks_at_the_end(position, event.racks, event.stated, (1, 2))


@check.on(e.Left)
def _left(position: Position, event: e.Left) -> Iterator[Violation]:
    seats = owners(position, event)
    if len(seats) != len(event.racks):
        yield _broken("end.racks", f"give one rack, or all {len(seats)} in seat order")
    elif {position.out, *position.racks_counted} & set(seats):
        yield _broken("end.twice", "that rack is already counted")
    else:
        yield from _racks_at_the_end(position, event.racks, event.stated, (1,))


def _racks_at_the_end(
    position: Position, racks: Sequence[str], stated: int | None, factors: Sequence[int]
) -> Iterator[Violation]:
    tiles = [tile for rack in racks if not is_count(rack) for tile in split(rack)]
    if not position.tiles.size:
        if tiles and stated is None:
            yield _broken("score.needed", "the values of these tiles are not known; give a number")
        return
    if position.is_board_known:
        yield from _supply(position, tiles)
    value = sum(position.tiles.value_of(rack) or 0 for rack in racks)
    if racks and stated is not None and stated not in [value * factor for factor in factors]:
        worth = f"{' '.join(racks)} is worth {value}"
        yield _doubted("score.differs", f"{worth}, which does not make {stated}")


def audit(position: Position) -> Iterator[str]:
    on_board = Counter(BLANK if tile.islower() else tile for tile in position.grid if tile)
    if on_board != Counter(position.laid):
        yield "the board does not hold the tiles that were laid"
    if position.tiles.size and (extra := on_board - Counter(position.tiles.counts)):
        yield f"the board holds more than the set has of {', '.join(extra)}"
