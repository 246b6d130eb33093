"""Ratings over time as a strip for each person, so that no line hides another."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from istanbul.presentation import blocks
from istanbul.text import one_line, shortened, width

_MOST_PEOPLE, _MOST_LINES_EACH, _NAME_CELLS = 12, 8, 16


class Line(NamedTuple):
    """`person` numbers the strips from 1, and is 0 for the lines under them."""

    person: int
    label: str
    strip: str


def rating_strips(records: Sequence[dict[str, Any]], cells: int, lines: int) -> list[Line]:
    """Of those who played most, the best first. All strips have one scale and one run of plays."""
    days = {each["play_number"]: each["played_on"] for each in records}
    steps = {play: step for step, play in enumerate(days)}
    histories: dict[str, dict[int, float]] = {}
    for each in records:
        histories.setdefault(each["player"], {})[steps[each["play_number"]]] = each["rating"]
    room = max(1, lines - 2)
    count = min(len(histories), _MOST_PEOPLE, max(1, room // 2))
    shown = sorted(histories, key=lambda name: -len(histories[name]))[:count]
    latest = {name: [*histories[name].values()][-1] for name in shown}
    ratings = [rating for name in shown for rating in histories[name].values()]
    low, high = min(ratings), max(ratings)
    names = {name: shortened(one_line(name), _NAME_CELLS) for name in shown}
    left = max(map(width, names.values())) + 6
    columns, height = max(1, cells - left), min(_MOST_LINES_EACH, room // count)
    moments = [round(x * (len(days) - 1) / max(1, columns - 1)) for x in range(columns)]
    drawn = []
    for person, name in enumerate(sorted(shown, key=lambda name: -latest[name]), 1):
        plays, values = list(histories[name]), list(histories[name].values())
        held = [values[n - 1] for moment in moments if (n := bisect_right(plays, moment))]
        shares = [(rating - low) / (high - low or 1) for rating in held]
        *upper, lowest = (row.rjust(columns) for row in blocks.strip(shares, height, apart=True))
        label = f"{names[name]}{latest[name]:>{left - 1 - width(names[name])}.0f} "
        drawn += [*(Line(person, " " * left, row) for row in upper), Line(person, label, lowest)]
    first, last = str(days[min(days)] or ""), str(days[max(days)] or "")
    others = f"; the {count} of {len(histories)} who played most" * (count < len(histories))
    return [
        *drawn,
        Line(0, " " * left, first + last.rjust(columns - len(first))),
        Line(0, "", f"From {low:.0f} to {high:.0f}{others}"),
    ]
