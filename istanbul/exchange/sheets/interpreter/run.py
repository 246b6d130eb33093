"""From a table and its recipe to plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from istanbul.exchange import cells
from istanbul.exchange.plays import Hints, PlayRow
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import dates, grouping, rows
from istanbul.exchange.sheets.interpreter.details import Record, details
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.interpreter.seats import Seating
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.layout import Layout
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.log.details import Details


@dataclass
class SheetPlay:
    record: Record
    details: Details
    parts: tuple[PlayRow, ...]


@dataclass
class Run:
    """`date_order` is in words, and empty if the dates read the same either way."""

    table: Table
    recipe: Recipe
    layout: Layout
    plays: list[SheetPlay]
    findings: Findings
    date_order: str

    @cached_property
    def details(self) -> list[Details]:
        return [play.details for play in self.plays]

    @property
    def in_rounds(self) -> bool:
        return _in_rounds(self.recipe, self.layout)


def _in_rounds(recipe: Recipe, layout: Layout) -> bool:
    return recipe.rows != "plays" if recipe.rows else "part" in layout.fields


def run(table: Table, recipe: Recipe) -> Run:
    layout, findings = Layout.having(table.header, table.meanings(recipe)), Findings(recipe)
    fields, in_rounds = layout.fields, _in_rounds(recipe, layout)
    # A query or our own export leaves nothing out, and has no rows of totals.
    is_exact = layout.is_ours or recipe.sql is not None
    written = table.rows
    if recipe.sql is None:
        used = layout.meanings
        written = list(rows.without_summaries(table, fields.get("date"), findings.skipped, used))
        # With a row for each player, a date that is written once shows where a play starts.
        once = layout.of(*grouping.CARRIED) if "player" in fields else []
        written = rows.unmerged(table, written, once)
    written = list(dates.completed(written, fields, recipe.year))
    if recipe.sql is None:
        written = list(rows.without_remarks(written, layout, findings))
    whole = written if is_exact else [*grouping.carried_down(written, layout, in_rounds, findings)]
    calendar = dates.Dates(written, fields.get("date"), recipe.date_order, findings)
    mark = recipe.decimal or _decimal_mark(table, written, layout, findings)
    seating = Seating(layout, recipe, written, mark, findings)
    as_written = {row.number: row for row in written}
    plays = []
    for group in grouping.plays(written, whole, layout, in_rounds, findings):
        if is_exact or not _is_heading(group, as_written, layout):
            record, seated = Record(group, layout), seating.seated(group, in_rounds)
            found = details(record, seated, calendar, recipe.title, findings)
            plays.append(SheetPlay(record, found, seated.rows))
    order = dates.ORDERS[calendar.order] if calendar.order_matters else ""
    return Run(table, recipe, layout, plays, findings, order)


def _is_heading(group: Sequence[Row], written: dict[int, Row], layout: Layout) -> bool:
    """Whether it is a date or a game on a row of its own, above its plays."""
    number, title = group[0].number, layout.fields.get("title")
    row, below = written[number], written.get(number + 1)
    if len(group) > 1 or sum(map(bool, row.cells)) > 1:
        return False
    if row[title]:
        return below is not None and not below[title]
    is_all_there_is = len(layout.fields) == 1 and not layout.has_players
    return bool(row[layout.fields.get("date")]) and not is_all_there_is


def _decimal_mark(
    table: Table, written: Sequence[Row], layout: Layout, findings: Findings
) -> cells.Mark:
    scores = [(row, row[column]) for column in layout.of("score", "category") for row in written]
    if mark := cells.mark_shown(text for _, text in scores):
        return mark
    for row, text in () if layout.is_ours or layout.is_from_bgg else scores:
        if cells.is_either(text) and ("," in text or table.grid.mark == "comma"):
            question = f"the score '{text}' ({row.place}) could have thousands or decimals"
            marks: list[cells.Mark] = ["point", "comma"] if "," in text else ["comma", "point"]
            labels = ("for thousands", "for decimals")
            answers = [Answer(w, Hints(decimal=m)) for w, m in zip(labels, marks, strict=True)]
            findings.asked.append(Doubt(question, answers))
            break
    return table.grid.mark
