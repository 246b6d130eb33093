"""A game's charts, with the chances among them."""

from collections.abc import Iterable, Sequence

from istanbul.analysis.review.findings import Review
from istanbul.analysis.review.model import model_of
from istanbul.game.replay import Replay
from istanbul.presentation import series
from istanbul.presentation.series import Curve, Series


def all_series(replay: Replay, chances_first: bool) -> list[Series]:
    """Each has a value at the start and after each line."""
    states = series.states_by_line(replay)
    counted = list(series.counted(replay, states))
    if (model := model_of(replay.rules)) is None:
        return counted
    chances = _chances(replay, map(model.chances, states))
    return [chances, *counted] if chances_first else [*counted, chances]


def review_series(replay: Replay, review: Review) -> list[Series]:
    """The chances if there are any, then the scores. Each has a value for each turn from 0."""
    scores = series.scores(replay, series.states_by_turn(replay))
    if not review.has_chances:
        return [scores]
    return [_chances(replay, (turn.win_chance or () for turn in review.turns)), scores]


def _chances(replay: Replay, moments: Iterable[Sequence[float]]) -> Series:
    by_seat = enumerate(zip(*moments, strict=True), 1)
    curves = [Curve(replay.name(seat), (seat,), values) for seat, values in by_seat]
    remark = "by a model fitted on simulated games"
    return series.series_of("Chance of winning", curves, "chance", remark=remark)
