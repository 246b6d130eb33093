"""What each event does to the board and the scores."""

from collections.abc import Mapping

from msgspec.structs import replace

from istanbul import limits
from istanbul.rulesets import ByEvent, Counter, updated
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import Laid, lay, without
from istanbul.rulesets.scrabble.position import Play, Position
from istanbul.rulesets.scrabble.tiles import RACK, joined

apply: ByEvent[Position, Position] = ByEvent()


def _plus(numbers: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return updated(numbers, seat - 1, numbers[seat - 1] + more) if more else numbers


def laid_by(position: Position, event: e.Played) -> Laid:
    square = event.square if position.has_board else ""
    return lay(position.grid, square, event.word, position.tiles.values)


@apply.on(e.Played)
def _played(position: Position, event: e.Played) -> Position:
    laid, seat = laid_by(position, event), event.seat
    points = laid.points if event.stated is None else event.stated
    # Among tiles that we never saw, seven that are new to us need not be new on the table.
    is_bingo = len(laid.tiles) == RACK and (not position.unplaced or points == laid.points)
    return replace(
        position,
        scores=_plus(position.scores, seat, points),
        bingos=_plus(position.bingos, seat, is_bingo),
        grid=laid.grid,
        laid=position.laid + laid.tiles,
        last_play=Play(seat, points, laid.words, laid.squares, is_bingo, is_placed=True),
        can_be_challenged=True,
        scoreless=0,
        scoreless_before=position.scoreless,
        line_has="turn",
    )


@apply.on(e.Scored)
def _scored(position: Position, event: e.Scored) -> Position:
    if not event.points and not event.word:
        return _without_a_play(position, event)
    return replace(
        position,
        scores=_plus(position.scores, event.seat, event.points),
        unplaced=position.unplaced + 1,
        last_play=Play(event.seat, event.points, (event.word,) if event.word else ()),
        can_be_challenged=True,
        scoreless=0,
        scoreless_before=position.scoreless,
        line_has="turn",
    )


def _without_a_play(position: Position, event: object) -> Position:
    scoreless = position.scoreless + 1
    return replace(position, can_be_challenged=False, scoreless=scoreless, line_has="turn")


apply.on(e.Passed)(_without_a_play)
apply.on(e.Exchanged)(_without_a_play)


def _aside(position: Position, changes: Mapping[int, int]) -> Position:
    scores = (score + changes.get(seat, 0) for seat, score in enumerate(position.scores, 1))
    return replace(position, scores=tuple(scores), line_has=position.line_has or "aside")


@apply.on(e.Withdrawn)
def _withdrawn(position: Position, event: e.Withdrawn) -> Position:
    play = position.last_play
    if play is None or not position.can_be_challenged:
        return _aside(position, {})
    return replace(
        _aside(position, {play.seat: -play.points}),
        bingos=_plus(position.bingos, play.seat, -play.is_bingo),
        grid=without(position.grid, play.squares),
        laid=position.laid[: len(position.laid) - len(play.squares)],
        unplaced=position.unplaced - (not play.is_placed),
        last_play=None,
        can_be_challenged=False,
        scoreless=position.scoreless_before + 1,
    )


@apply.on(e.Challenged)
def _challenged(position: Position, event: e.Challenged) -> Position:
    return _aside(position, {event.seat: event.points})


@apply.on(e.Overtime)
def _overtime(position: Position, event: e.Overtime) -> Position:
    return _aside(position, {event.seat: -event.points})


def last_racks(position: Position, event: e.WentOut) -> tuple[str, ...]:
    """The racks as given, or else the unplayed tiles as one rack, where those can be the last."""
    unplayed = position.unplayed
    if event.racks or unplayed is None or unplayed > RACK * len(position.others(event.seat)):
        return event.racks
    return (joined(position.unseen().elements()),)


@apply.on(e.WentOut)
def _went_out(position: Position, event: e.WentOut) -> Position:
    values = [position.tiles.value_of(rack) or 0 for rack in last_racks(position, event)]
    others = position.others(event.seat)
    if event.stated is not None:
        changes = {event.seat: event.stated}
    elif position.options.ending == "tournament":
        changes = {event.seat: 2 * sum(values)}
    else:
        losers = zip(others, values, strict=True) if len(others) == len(values) else ()
        changes = {event.seat: sum(values)} | {seat: -value for seat, value in losers}
    counted = (*position.racks_counted, *(others if event.stated is None else ()))
    after = _aside(position, changes)
    return replace(after, out=event.seat, racks_counted=counted, can_be_challenged=False)


def owners(position: Position, event: e.Left) -> list[int]:
    return [event.seat] if len(event.racks) == 1 else position.clock.playing


@apply.on(e.Left)
def _left(position: Position, event: e.Left) -> Position:
    changes = {
        seat: -((position.tiles.value_of(rack) or 0) if event.stated is None else event.stated)
        for seat, rack in zip(owners(position, event), event.racks, strict=False)
    }
    counted = tuple(sorted({*position.racks_counted, *changes}))
    return replace(_aside(position, changes), racks_counted=counted, can_be_challenged=False)


def begin_turn(position: Position) -> Position:
    clock = position.clock
    if not clock.turn and clock.round > 1:  # The game was resumed midway.
        return replace(position, line_has="", unplaced=(clock.round - 1) * clock.seats)
    return replace(position, line_has="")


def end_turn(position: Position) -> Position:
    """A turn that nobody saw may have laid tiles."""
    if position.line_has == "turn":
        return position
    unplaced = position.unplaced + 1
    return replace(position, unplaced=unplaced, last_play=None, can_be_challenged=False)


def counters(position: Position, seat: int) -> dict[str, Counter]:
    return {"score": Counter(position.scores[seat - 1], lowest=-limits.NUMBER)} if seat else {}


def adjust(position: Position, seat: int, name: str, value: int) -> Position:
    return replace(position, scores=updated(position.scores, seat - 1, value))
