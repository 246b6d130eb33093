"""A recap as one HTML file, which loads nothing and runs no script."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from istanbul.presentation.markup import DASHES, colour, document, table, tag, text
from istanbul.presentation.recap import PlayResult, Recap, RecapChart
from istanbul.presentation.series import Series

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_WIDTH, _HEIGHT, _LEFT, _TOP, _FLOOR = 340, 170, 36, 8, 150


def page(recap: Recap) -> str:
    kicker = " · ".join(filter(None, ("Game night" * bool(recap.results), recap.subtitle)))
    figures = (tag("li", tag("b", each.value), each.label) for each in recap.figures)
    header = tag("header", tag("p", kicker), tag("h1", recap.title), tag("ul.figures", *figures))
    body = tag("body", header, tag("main", *_parts(recap)), tag("footer", recap.basis))
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return document(recap.title, style, POLICY, body, recap.figures_text)


def _parts(recap: Recap) -> Iterator[Element]:
    yield from map(_result, recap.results)
    for chart in recap.charts:
        yield tag("section", tag("h2", chart.series.title), *_chart(chart))
    for section in recap.sections:
        claims = (tag("li", each.text, tag("small", each.detail)) for each in section.claims)
        yield tag(f"section.claims.{section.key}", tag("h2", section.title), tag("ul", *claims))
    if recap.people:
        yield tag("section", tag("h2", "Players"), _people(recap), tag("p", recap.others_text))
    for league in recap.leagues:
        yield tag("section", tag("h2", text(league.summary)), table(*league.table))


def _result(play: PlayResult) -> Element:
    sides = (
        tag(
            "li.won" if side.won else "li",
            tag("span.star", "★", role="img", aria_label="won") if side.won else tag("span.star"),
            text(side.name),
            tag("b", side.score),
        )
        for side in play.sides
    )
    heading = tag("h2", text(play.title), tag("small", " · ".join(play.remarks)))
    return tag("section.play", heading, tag("ol", *sides))


def _people(recap: Recap) -> Element:
    header, rows = recap.table
    marked: list[list[str | Element]] = [[*row] for row in rows]
    for each, row in zip(recap.people, marked, strict=True):
        if each.change:
            row[-1] = tag("b.up" if each.change > 0 else "b.down", each.change_text)
    return table(header, marked)


def _chart(chart: RecapChart) -> Iterator[Element]:
    series = chart.series

    def size(value: float | None) -> str:
        return f"--share:{series.share(value):.3f}"

    if series.totals:
        bars = (
            tag("li", text(c.name), tag("b", series.label(v)), tag("i", style=size(v)))
            for c in series.curves
            for v in c.values
        )
        yield tag("ol.bars", *bars)
    elif len(series.curves) == 1:
        columns = (
            tag("li", tag("b", series.label(value)), tag("i", style=size(value)), label)
            for label, value in zip(chart.labels, series.curves[0].values, strict=True)
        )
        yield tag("ol.columns", *columns)
    else:
        yield from _lines(series, chart.labels)


def _lines(series: Series, labels: Sequence[str]) -> Iterator[Element]:
    def x(moment: int) -> str:
        return f"{_LEFT + 6 + (_WIDTH - _LEFT - 20) * moment / max(len(labels) - 1, 1):.1f}"

    def y(value: float) -> str:
        return f"{_FLOOR - (_FLOOR - _TOP) * series.share(value):.1f}"

    parts, keys = [], []
    for level in (series.lowest, (series.lowest + series.highest) / 2, series.highest):
        parts.append(tag("line", x1=_LEFT, x2=_WIDTH, y1=y(level), y2=y(level)))
        name = series.label(level)
        parts.append(tag("text", name, x=_LEFT - 4, y=y(level), dy=3, text_anchor="end"))
    for moment, label in enumerate(labels):
        parts.append(tag("text", label, x=x(moment), y=_HEIGHT - 4, text_anchor="middle"))
    for curve, dashes in zip(series.curves, DASHES, strict=False):
        known = [(x(n), y(value)) for n, value in enumerate(curve.values) if value is not None]
        line, points = f"polyline.{colour(curve.seats[0])}", " ".join(map(",".join, known))
        parts.append(tag(line, points=points, stroke_dasharray=dashes))
        parts.append(tag(f"circle.{colour(curve.seats[0])}", cx=known[-1][0], cy=known[-1][1], r=3))
        sample = tag(line, points="0,4 24,4", stroke_dasharray=dashes)
        keys.append(tag("li", tag("svg", sample, viewBox="0 0 24 8"), text(curve.name)))
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    yield tag("svg.lines", *parts, viewBox=box, role="img", aria_label=series.title)
    yield tag("ul.legend", *keys)
