"""The few turns that moved the chances most."""

from itertools import pairwise
from typing import NamedTuple

from istanbul.analysis.review.findings import Review, Turn, TurningPoint, points
from istanbul.game import narration, sides
from istanbul.game.replay import Replay
from istanbul.points import written
from istanbul.presentation.series import percent
from istanbul.text import listing

_MOST = 4
_SMALLEST_SWING = 0.05
# That a clear favourite wins is no turning point.
_CLEAR_FAVOURITE = 0.7


class _Swing(NamedTuple):
    size: float
    turn: Turn
    seat: int
    old: float
    new: float


def turning_points(replay: Replay, found: Review) -> list[TurningPoint]:
    swings = [_swing(found, *pair) for pair in pairwise(found.turns)]
    if found.basis == "scores" and swings and swings[-1].new == 1:
        swings = swings[:-1] if swings[-1].old >= _CLEAR_FAVOURITE else swings
    largest = sorted(swings, key=lambda swing: -swing.size)[:_MOST]
    chosen = sorted(largest, key=lambda swing: swing.turn.turn)
    return [_told(replay, found, swing) for swing in chosen if swing.size >= _SMALLEST_SWING]


def _swing(found: Review, before: Turn, after: Turn) -> _Swing:
    """It is about the mover if that will do, or else about whom the turn helped."""
    pairs = list(zip(before.win_chance or (), after.win_chance or (), strict=True))
    changes = [new - old for old, new in pairs]
    sizes = list(map(abs, changes))
    gainer = changes.index(max(changes)) + 1 if found.basis == "scores" else None
    seats = (seat for seat in (after.seat, gainer) if seat and seat <= len(sizes))
    seat = next((n for n in seats if sizes[n - 1] > 0.8 * max(sizes)), sizes.index(max(sizes)) + 1)
    return _Swing(max(sizes), after, seat, *pairs[seat - 1])


def _told(replay: Replay, found: Review, swing: _Swing) -> TurningPoint:
    _, turn, seat, old, new = swing
    story = _story(replay, found, turn)
    change = f"{'rises' if new > old else 'falls'} from {percent(old)} to {percent(new)}"
    lucky = seat == turn.seat and abs(turn.luck) >= _SMALLEST_SWING / 2
    luck = f" (luck {points(turn.luck)})" if lucky else ""
    name = replay.name(seat)
    if found.basis == "scores":
        name = next(side.name for side in found.sides if seat in side.seats)
    parts = (f"{name}'s chance {change}{luck}.", story, _tie_break(replay, found, turn))
    return TurningPoint(turn.turn, seat, new - old, " ".join(filter(None, parts)))


def _story(replay: Replay, found: Review, turn: Turn) -> str:
    """What happened, from the round's first line that scored nothing, such as its bids."""
    first, turns = turn.turn, found.turns
    while found.in_rounds and first > 1 and turns[first - 1].round == turn.round:
        if turns[first - 1].scores != turns[first - 2].scores:
            break
        first -= 1
    lines = (line for line in replay.lines if first <= line.turn <= turn.turn)
    story = " ".join(narration.sentence(replay, line) for line in lines)
    if found.basis != "scores" or replay.rules.description.narrate_line:
        return story
    state = replay.state_at(turn.turn)
    standings = ((side, sides.standing_of(replay.rules, state, side)) for side in found.sides)
    totals = (f"{side.name} {written(standing[0])}" for side, standing in standings if standing)
    return f"{story} Totals: {', '.join(totals)}."


def _tie_break(replay: Replay, found: Review, turn: Turn) -> str:
    """Without this, a chance that falls to nothing with the last point would be a riddle."""
    scores, chances = [score or 0 for score in turn.scores], turn.win_chance or []
    winners = [seat for seat, chance in enumerate(chances, 1) if chance == 1]
    level = [n for n, score in enumerate(scores, 1) if winners and score == scores[winners[0] - 1]]
    if len(level) == len(winners) or (found.basis == "scores" and not replay.state.clock.over):
        return ""
    names = listing([replay.name(seat) for seat in winners])
    return f"{names} {'have' if winners[1:] else 'has'} the better tie-break."
