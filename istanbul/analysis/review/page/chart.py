"""The page's charts, as inline SVG."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from istanbul.analysis.review import outline
from istanbul.analysis.review.findings import Review
from istanbul.analysis.review.series import review_series
from istanbul.game.replay import Replay
from istanbul.presentation.markup import DASHES, colour, pawn, tag, text
from istanbul.presentation.series import Curve, Series

_WIDTH, _HEIGHT, _RIGHT, _TOP, _BOTTOM = 360, 150, 16, 12, 18


def charts(replay: Replay, review: Review) -> Iterator[Element]:
    """The chances if there are any, with the scores under them on request."""
    first, *others = review_series(replay, review)
    yield tag("h2", outline.chart_title(first))
    yield _chart(review, first)
    yield tag("p.legend", *map(_key, first.curves))
    for series in others:
        yield tag("details", tag("summary", outline.chart_title(series)), _chart(review, series))


def _key(curve: Curve) -> Element:
    sample = tag("svg", _line(curve, "0,4 22,4"), viewBox="0 0 22 8")
    return tag("span", *map(pawn, curve.seats), sample, text(curve.name))


def _line(curve: Curve, points: str) -> Element:
    seat = curve.seats[0]
    dashes = DASHES[(seat - 1) % len(DASHES)]
    return tag(f"polyline.{colour(seat)}", points=points, stroke_dasharray=dashes)


def _chart(review: Review, series: Series) -> Element:
    shown = (0, 0.5, 1) if series.unit == "chance" else (series.lowest, series.highest)
    levels = {level: series.label(level) for level in shown}
    left = 8 + 7 * max(3, *map(len, levels.values()))
    last = max(len(review.turns) - 1, 1)
    step, floor = (_WIDTH - left - _RIGHT) / last, _HEIGHT - _BOTTOM

    def x(turn: int) -> str:
        return f"{left + step * turn:.1f}"

    def y(value: float) -> str:
        return f"{floor - (floor - _TOP) * series.share(value):.1f}"

    parts = []
    for level, name in levels.items():
        parts.append(tag("line.level", x1=x(0), x2=x(last), y1=y(level), y2=y(level)))
        parts.append(tag("text", name, x=left - 4, y=y(level), dy=3, text_anchor="end"))
    for turn, number in outline.ticks(review, most=9).items():
        parts.append(tag("text", str(number), x=x(turn), y=_HEIGHT - 4, text_anchor="middle"))
    for point in review.turning_points:
        parts.append(tag("text.mark", "▼", x=x(point.turn), y=8, text_anchor="middle"))
    for curve in series.curves:
        known = ((turn, value) for turn, value in enumerate(curve.values) if value is not None)
        parts.append(_line(curve, " ".join(f"{x(turn)},{y(value)}" for turn, value in known)))
    at = x(len(review.turns) - 1)
    parts.append(tag("line.cursor", x1=at, x2=at, y1=_TOP, y2=floor))
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag(
        "svg.chart",
        *parts,
        viewBox=box,
        role="img",
        aria_label=series.title,
        data_left=left,
        data_step=step,
    )
