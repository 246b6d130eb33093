"""The table that a recipe points to: its header, its rows, and what it takes from other tabs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.sheets.book import Book
from istanbul.exchange.sheets.grid import Grid, Row, past_the_limit
from istanbul.exchange.sheets.interpreter import stacked
from istanbul.exchange.sheets.layout import IGNORE, Meaning
from istanbul.exchange.sheets.recipe import Link, Recipe
from istanbul.text import listing, name_key

ROWS_ABOVE = 40


@dataclass(eq=False)
class Table:
    """`lower` is the second row of a header that has two."""

    grid: Grid
    header: Row
    rows: list[Row]
    lower: Row = field(default_factory=lambda: Row(0, ()))

    @cached_property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    @cached_property
    def _positions(self) -> dict[str, int]:
        named = [(name_key(text), n) for n, text in enumerate(self.header.cells) if text]
        return dict(reversed(named))

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(map(name_key, self.header.cells))

    def key(self, column: int) -> str:
        """What a recipe calls the column: its heading if that is its alone, or else '#3'."""
        heading = self.header[column]
        return heading if heading and self._uses[name_key(heading)] == 1 else f"#{column + 1}"

    def column(self, key: str) -> int | None:
        """By its heading, or by its number from 1."""
        if name_key(key) in self._positions:
            return self._positions[name_key(key)]
        number = cells.count(key.strip().removeprefix("#"))
        return number - 1 if number and number <= limits.SHEET_COLUMNS else None

    def require(self, key: str) -> int:
        if (column := self.column(key)) is None:
            shown = listing([f"'{heading}'" for heading in self.header.cells[:40] if heading])
            where = f"the sheet '{self.grid.name}'" if self.grid.name else "it"
            raise IstanbulError(
                f"{where} has no column '{key}'; its columns are {shown or 'numbered from 1'}"
            )
        return column

    def meanings(self, recipe: Recipe) -> dict[int, Meaning]:
        """A column that is ignored, or is one person's, need not be there."""
        found = {}
        for key, meaning in ((key, Meaning.parse(text)) for key, text in recipe.columns.items()):
            if self.column(key) is not None or not (meaning == IGNORE or meaning.owner is not None):
                found[self.require(key)] = meaning
        return found


def turned(rows: Sequence[Row]) -> list[Row]:
    if len(rows) > limits.SHEET_COLUMNS:
        raise IstanbulError(f"sideways, it is past the limit of {limits.SHEET_COLUMNS} columns")
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Row(number, column) for number, column in enumerate(columns, 1) if any(column)]


def locate(book: Book, grid: Grid, recipe: Recipe) -> Table:
    rows = turned(grid.rows) if recipe.sideways else grid.rows
    if recipe.blocks:
        return Table(grid, *stacked.of_blocks(rows))
    if recipe.header is None:
        table = Table(grid, _naming(rows, list(recipe.columns)), [])
    else:
        table = Table(grid, _numbered(rows, recipe.header), [])
    if recipe.upper_header:
        upper, lower = _numbered(rows, recipe.upper_header), table.header
        table = Table(grid, _joined(upper, lower), [], lower)
    table.rows = [row for row in rows if row.number > table.header.number]
    if recipe.date_rows:
        table = Table(
            grid, *stacked.below_dates(table.header, table.rows, table.width), table.lower
        )
    for link in recipe.links:
        table = _linked(table, link, locate(book, book.tab(link.sheet), Recipe()))
    return table


def _numbered(rows: Sequence[Row], number: int) -> Row:
    return next((row for row in rows if row.number == number), Row(number, ()))


def _naming(rows: Sequence[Row], headings: Sequence[str]) -> Row:
    """The first of the top rows that has the most of these headings."""
    wanted = set(map(name_key, headings))
    top = rows[:ROWS_ABOVE] or [Row(0, ())]
    return max(top, key=lambda row: len(wanted.intersection(map(name_key, row.cells))))


def _joined(upper: Row, lower: Row) -> Row:
    """One header of two rows: 'Ann' over 'Score' and 'Place' is 'Ann Score' and 'Ann Place'."""
    joined, over = [], ""
    for high, low in zip_longest(upper.cells, lower.cells, fillvalue=""):
        over = high or (over if low else "")
        joined.append(low if over == low else f"{over} {low}".strip())
        over = over if low else ""
    return Row(lower.number, joined)


def id_key(text: str) -> str:
    return cells.whole(name_key(text))


def ids_in(text: str) -> list[str]:
    """The ids in a cell such as 'M1' or '[3, 4]'."""
    return [id_key(part) for part in re.split(r"[\[\],;+|]", text) if part.strip()]


def _linked(table: Table, link: Link, other: Table) -> Table:
    column, key = table.require(link.column), other.require(link.key)
    by_id = {id_key(row[key]): row for row in reversed(other.rows)}

    def looked_up(id: str, row: Row) -> Row:
        if id not in by_id:
            raise IstanbulError(
                f"{row.place} has '{id[:40]}' under '{link.column}', which is not in the sheet "
                f"'{link.sheet}'; add it there, or mend the cell"
            )
        return by_id[id]

    if link.show is not None:
        shown = other.require(link.show)
        rows = [
            row.having({column: "; ".join(looked_up(id, row)[shown] for id in ids_in(row[column]))})
            for row in table.rows
        ]
        return Table(table.grid, table.header, rows, table.lower)
    added = dict(enumerate((n for n in range(other.width) if n != key), table.width))
    if (table.width + len(added)) * len(table.rows) > limits.SHEET_CELLS:
        raise past_the_limit()

    def joined(row: Row, more: Row) -> Row:
        return row.having({ours: more[theirs] for ours, theirs in added.items()})

    rows = [
        joined(row, looked_up(id_key(row[column]), row)) if row[column] else row
        for row in table.rows
    ]
    return Table(table.grid, joined(table.header, other.header), rows, table.lower)
