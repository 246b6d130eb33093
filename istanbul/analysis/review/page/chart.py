"""The page's charts, as inline SVG."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from istanbul.analysis.review.findings import Review
from istanbul.analysis.review.page.markup import pawn, tag, text
from istanbul.points import tidy

_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 360, 32, 10, 12, 18
_DASHES = ("none", "7 2", "2 2", "9 2 2 2", "4 4")
Series = Sequence[Sequence[float | None]]


def charts(review: Review) -> Iterator[Element]:
    """The chances if there are any, with the scores under them on request."""
    scores = [turn.scores for turn in review.turns]
    known = [score for row in scores for score in row if score is not None]
    levels = {level: str(tidy(level)) for level in (min([0, *known]), max([1, *known]))}
    by_score = _chart(review, scores, levels, "Scores", 150)
    yield tag("h2", "Chance of winning" if review.has_chances else "Scores")
    if review.has_chances:
        chances = [turn.win_chance or () for turn in review.turns]
        yield _chart(review, chances, {0: "0%", 0.5: "50%", 1: "100%"}, "Chances of winning", 150)
    else:
        yield by_score
    keys = [
        tag("span", pawn(seat), tag("svg", _line(seat, "0,4 22,4"), viewBox="0 0 22 8"), text(name))
        for seat, name in enumerate(review.players, 1)
    ]
    yield tag("p.legend", *keys)
    if review.has_chances:
        yield tag("details", tag("summary", "Scores"), by_score)


def _line(seat: int, points: str) -> Element:
    dashes = _DASHES[(seat - 1) % len(_DASHES)]
    return tag(f"polyline.seat{seat}", points=points, stroke_dasharray=dashes)


def _chart(
    review: Review, series: Series, levels: dict[float, str], label: str, height: int
) -> Element:
    last, low, high = max(len(series) - 1, 1), min(levels), max(levels)
    step, floor = (_WIDTH - _LEFT - _RIGHT) / last, height - _BOTTOM

    def x(turn: int) -> str:
        return f"{_LEFT + step * turn:.1f}"

    def y(value: float) -> str:
        return f"{floor - (floor - _TOP) * (value - low) / (high - low):.1f}"

    parts = []
    for level, name in levels.items():
        parts.append(tag("line.level", x1=x(0), x2=x(last), y1=y(level), y2=y(level)))
        parts.append(tag("text", name, x=_LEFT - 4, y=y(level), dy=3, text_anchor="end"))
    for turn in sorted({round(last * quarter / 4) for quarter in range(5)}):
        parts.append(tag("text", str(turn), x=x(turn), y=height - 4, text_anchor="middle"))
    for point in review.turning_points:
        parts.append(tag("text.mark", "▼", x=x(point.turn), y=8, text_anchor="middle"))
    for seat, values in enumerate(zip(*series, strict=True), 1):
        points = (f"{x(turn)},{y(value)}" for turn, value in enumerate(values) if value is not None)
        parts.append(_line(seat, " ".join(points)))
    at = x(len(series) - 1)
    parts.append(tag("line.cursor", x1=at, x2=at, y1=_TOP, y2=floor))
    box = f"0 0 {_WIDTH} {height}"
    return tag(
        "svg.chart",
        *parts,
        viewBox=box,
        role="img",
        aria_label=label,
        data_left=_LEFT,
        data_step=step,
    )
