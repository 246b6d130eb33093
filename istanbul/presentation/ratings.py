"""Ratings over time, as a series and as a strip for each person, so that no line hides another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from istanbul.presentation import blocks
from istanbul.presentation.series import Curve, Series
from istanbul.text import one_line, shortened, width

_MOST_PEOPLE, _MOST_LINES_EACH, _NAME_CELLS = 12, 8, 16


class Line(NamedTuple):
    """`person` numbers the strips from 1, and is 0 for the lines under them."""

    person: int
    label: str
    strip: str


def rating_series(records: Sequence[dict[str, Any]], most: int) -> tuple[Series, list[str]]:
    """Of the `most` who played most, and the day of each play. A rating holds until the next."""
    days = {each["play_number"]: str(each["played_on"] or "no date") for each in records}
    histories: dict[str, dict[int, float]] = {}
    for each in records:
        histories.setdefault(each["player"], {})[each["play_number"]] = round(each["rating"])
    shown = sorted(histories, key=lambda name: -len(histories[name]))[:most]
    curves = []
    for number, name in enumerate(shown, 1):
        held: float | None = None
        values = tuple(held := histories[name].get(play, held) for play in days)
        curves.append(Curve(name, (number,), values))
    ratings = [rating for name in shown for rating in histories[name].values()]
    return Series("Rating", tuple(curves), "number", min(ratings), max(ratings)), [*days.values()]


def rating_strips(records: Sequence[dict[str, Any]], cells: int, lines: int) -> list[Line]:
    """The best comes first. All strips have one scale and one run of plays."""
    room = max(1, lines - 2)
    series, days = rating_series(records, min(_MOST_PEOPLE, max(1, room // 2)))
    curves = sorted(series.curves, key=lambda curve: -(curve.values[-1] or 0))
    names = [shortened(one_line(curve.name), _NAME_CELLS) for curve in curves]
    left = max(map(width, names)) + 6
    columns, height = max(1, cells - left), min(_MOST_LINES_EACH, room // len(curves))
    moments = [round(x * (len(days) - 1) / max(1, columns - 1)) for x in range(columns)]
    drawn = []
    for person, (name, curve) in enumerate(zip(names, curves, strict=True), 1):
        shares = [series.share(curve.values[n]) for n in moments if curve.values[n] is not None]
        *upper, lowest = (row.rjust(columns) for row in blocks.strip(shares, height, apart=True))
        label = f"{name}{curve.values[-1]:>{left - 1 - width(name)}} "
        drawn += [*(Line(person, " " * left, row) for row in upper), Line(person, label, lowest)]
    scale = f"From {series.lowest} to {series.highest}"
    if len(curves) < (people := len({each["player"] for each in records})):
        scale += f"; the {len(curves)} of {people} who played most"
    dates = days[0] + days[-1].rjust(columns - len(days[0]))
    return [*drawn, Line(0, " " * left, dates), Line(0, "", scale)]
