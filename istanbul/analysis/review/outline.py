"""A review's findings as titled lists and tables, which every front end draws in its own way.

Luck and better moves are not among them, since each front end draws or offers those differently.
"""

from collections.abc import Iterator

from msgspec import Struct

from istanbul.analysis.review.categories import signed
from istanbul.analysis.review.findings import Review
from istanbul.points import written
from istanbul.presentation.series import Series
from istanbul.text import aligned, plural

LUCK = "Luck, in points of win chance"
NO_LUCK = "No roll or draw changed anybody's chance."
NO_BETTER_MOVE = "No move was clearly better than the one played."
_COSTLIEST_CHOICES = 5


class Item(Struct, frozen=True):
    """One with a `turn` can be opened in the replay. `moment` is what players call that turn."""

    text: str
    turn: int | None = None
    moment: str = ""
    seat: int = 0


class Section(Struct, frozen=True):
    """A `table`, if there is one, comes before the items, and its first row has the headings.

    The turns of a section that is `marked` are the ones to point at in the chart.
    """

    title: str
    items: list[Item]
    table: list[list[str]] = []
    marked: bool = False


def sections(review: Review) -> list[Section]:
    found = [Section("How it went", list(map(Item, review.story)))] if review.story else []
    if review.basis != "categories" and (review.has_chances or len(review.sides) > 1):
        found.append(_turning_points(review))
    if review.box_choices:
        found.append(Section("What the choices of box cost", list(_box_choices(review))))
    if review.categories:
        has_usual = any(usual is not None for each in review.categories for usual in each.usual)
        title = "Categories" + ", and how far each is from the player's usual" * has_usual
        found.append(Section(title, list(map(Item, review.against_usual)), _table(review)))
    return found


def length(review: Review) -> str:
    """Such as '12 rounds.'; nothing for a sheet of categories."""
    if review.basis == "categories":
        return ""
    if review.in_rounds:
        return f"{plural(max(turn.round for turn in review.turns), 'round')}."
    return f"{plural(len(review.turns) - 1, 'turn')}."


def chart_title(series: Series) -> str:
    return "Scores" if series.title == "Score" else series.title


def ticks(review: Review, most: int) -> dict[int, int]:
    """The numbers under a chart, by the turn that each stands at. They are rounds or turns."""
    ends = {0: 0} | {
        number: turn.turn
        for turn in review.turns
        if (number := turn.round if review.in_rounds else turn.turn)
    }
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * max(1, most) > max(ends))
    return {turn: number for number, turn in ends.items() if number % step == 0}


def table_lines(section: Section) -> list[str]:
    """The section's table for a terminal."""
    if not section.table:
        return []
    headings, *rows = section.table
    return [*aligned(headings, rows, [False, *[True] * len(headings)]).splitlines(), ""]


def _at(review: Review, turn: int, seat: int, text: str) -> Item:
    return Item(text, turn, review.moment(turn).capitalize(), seat)


def _turning_points(review: Review) -> Section:
    items = [_at(review, point.turn, point.seat, point.text) for point in review.turning_points]
    if review.has_chances:
        return Section("Turning points", items or [Item("No single turn stands out.")], marked=True)
    return Section("Lead changes", items or [Item("There were none.")], marked=True)


def _box_choices(review: Review) -> Iterator[Item]:
    for seat, name in enumerate(review.players, 1):
        if own := [choice for choice in review.box_choices if choice.seat == seat]:
            cost, luck = sum(each.cost for each in own), sum(each.luck for each in own)
            yield Item(
                f"{name} chose the best box in {sum(not each.cost for each in own)} of "
                f"{plural(len(own), 'turn')} with dice, gave up {cost:.1f} points by choice, and "
                f"{'gained' if luck >= 0 else 'lost'} {abs(luck):.1f} by the rolls.",
                seat=seat,
            )
    costly = sorted(review.box_choices, key=lambda choice: -choice.cost)[:_COSTLIEST_CHOICES]
    for choice in sorted(costly, key=lambda choice: choice.turn):
        if choice.cost:
            yield _at(review, choice.turn, choice.seat, choice.text)


def _table(review: Review) -> list[list[str]]:
    def cell(points: float | None, usual: float | None) -> str:
        if points is None:
            return ""
        return written(points) + ("" if usual is None else f" ({signed(round(points - usual))})")

    rows = [[each.label, *map(cell, each.points, each.usual)] for each in review.categories]
    totals = ["" if score is None else written(score) for score in review.turns[-1].scores]
    return [["", *review.players], *rows, ["Total", *totals]]
