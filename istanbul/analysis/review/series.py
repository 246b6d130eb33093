"""A game's charts, with the chances among them."""

from collections.abc import Iterable, Sequence

from istanbul.analysis.review.chances import chances_of
from istanbul.analysis.review.earlier import Past
from istanbul.analysis.review.findings import Basis, Review, Turn
from istanbul.game.replay import Replay
from istanbul.presentation import series
from istanbul.presentation.series import Curve, Series


def all_series(replay: Replay, chances_first: bool, past: Past = ()) -> list[Series]:
    """Each has a value at the start and after each line."""
    counted = list(series.counted(replay, series.states_by_line(replay)))
    found = chances_of(replay, past)
    if not found.by_line:
        return counted
    chances = _chances(replay, found.basis, found.by_line, found.remark)
    return [chances, *counted] if chances_first else [*counted, chances]


def review_series(replay: Replay, review: Review) -> list[Series]:
    """The chances, the expected scores and the scores, as far as the game has them.

    Each has a value for each turn from 0. A sheet of categories has none.
    """
    if review.basis == "categories":
        return []
    found = [series.scores(replay, series.states_by_turn(replay))]
    if review.turns[0].expected:
        found.insert(0, _expected(replay, review.turns))
    if review.has_chances:
        by_turn = (turn.win_chance or () for turn in review.turns)
        found.insert(0, _chances(replay, review.basis, by_turn))
    return found


def expected_by_line(replay: Replay, review: Review) -> Series | None:
    """The expected scores at the start and after each line, if the game is solved."""
    turns = [review.turns[0], *(review.turns[line.turn] for line in replay.lines)]
    return _expected(replay, turns) if review.turns[0].expected else None


def _expected(replay: Replay, turns: Sequence[Turn]) -> Series:
    by_seat = enumerate(zip(*(turn.expected or () for turn in turns), strict=True), 1)
    curves = [
        Curve(replay.name(seat), (seat,), tuple(round(value, 1) for value in values))
        for seat, values in by_seat
    ]
    return series.series_of("Expected final score", curves)


def _chances(
    replay: Replay, basis: Basis, moments: Iterable[Sequence[float]], remark: str = ""
) -> Series:
    """A ruleset's model judges each seat, and the scores each side."""
    by_seat = list(zip(*moments, strict=True))
    curves = [Curve(replay.name(seat), (seat,), values) for seat, values in enumerate(by_seat, 1)]
    if basis == "scores":
        curves = [Curve(side.name, side.seats, by_seat[side.seats[0] - 1]) for side in replay.sides]
    return series.series_of("Chance of winning", curves, "chance", remark=remark)
