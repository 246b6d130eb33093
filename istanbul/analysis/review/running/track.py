"""A game's totals by side, at the start and after each line."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from istanbul.engine.course import Stage
from istanbul.engine.model import Side
from istanbul.game import sides
from istanbul.game.replay import Replay
from istanbul.presentation.series import states_by_line


class Point(NamedTuple):
    """Lists go by side. `totals` leave out the categories, whose order means nothing.

    `boxed` is the part of a total that is in boxes, and `playing` has the indexes of the sides
    that have not left.
    """

    state: Any
    stage: Stage
    totals: list[float]
    boxed: list[float]
    categories: list[float]
    played: list[int]
    playing: list[int]

    @property
    def rounds(self) -> int:
        """The number of complete rounds."""
        return min((self.played[index] for index in self.playing), default=0)


def stages_of(replay: Replay) -> list[Stage]:
    """Empty if the ruleset does not say how far a game has come."""
    course = replay.rules.course
    return list(course(states_by_line(replay))) if course and replay.names else []


def track_of(replay: Replay) -> list[Point]:
    stages = stages_of(replay)
    boxes = {label for labels in stages[0].free for label in labels} if stages else set()
    pairs = zip(states_by_line(replay), stages, strict=False)
    return [_point(replay, state, stage, boxes) for state, stage in pairs]


def by_turn(replay: Replay) -> list[int]:
    """For each turn from 0, the number of lines up to its end."""
    return list(({0: 0} | {line.turn: n for n, line in enumerate(replay.lines, 1)}).values())


def scorer(replay: Replay, state: Any, side: Side) -> int:
    """The seat whose total is the side's."""
    if len(side.seats) == 1:
        return side.seats[0]
    best = sides.standing_of(replay.rules, state, side)
    return next(seat for seat in side.seats if tuple(replay.rules.standing(state, seat)) == best)


def _point(replay: Replay, state: Any, stage: Stage, boxes: set[str]) -> Point:
    sums = defaultdict[tuple[int, bool], float](float)
    for part in stage.parts:
        sums[part.seat, part.label in boxes] += part.points
    seats = [scorer(replay, state, side) for side in replay.sides]
    gone = set(state.clock.gone)
    return Point(
        state,
        stage,
        totals=[_first(replay.rules.standing(state, seat)) - sums[seat, False] for seat in seats],
        boxed=[sums[seat, True] for seat in seats],
        categories=[sums[seat, False] for seat in seats],
        played=[max(stage.played[seat - 1] for seat in side.seats) for side in replay.sides],
        playing=[n for n, side in enumerate(replay.sides) if not gone.issuperset(side.seats)],
    )


def _first(standing: Sequence[float]) -> float:
    return standing[0] if standing else 0
