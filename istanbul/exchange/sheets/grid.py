"""A sheet as rows of text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.text import without_guard

_RULE = re.compile(r":?[-–—]+:?|")


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def place(self) -> str:
        return f"row {self.number}"

    def having(self, texts: Mapping[int, str]) -> "Row":
        """With these texts in these columns."""
        size = max(len(self.cells), max(texts, default=-1) + 1)
        return Row(self.number, [texts.get(n, self[n]) for n in range(size)]) if texts else self


@dataclass(eq=False)
class Grid:
    """Rows that are not empty. `name` is a workbook's tab, and `mark` the likelier decimal mark.

    `merged` has the column and the row numbers of each cell that is merged downwards.
    """

    name: str
    rows: list[Row]
    mark: cells.Mark = "point"
    merged: list[tuple[int, range]] = field(default_factory=list)


def past_the_limit() -> IstanbulError:
    return IstanbulError(
        f"it is past the limit of {limits.SHEET_ROWS:,} rows or {limits.SHEET_CELLS:,} cells; "
        "split it"
    )


def filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    size = 0
    for number, row in enumerate(rows, 1):
        size += len(row)
        if "".join(row[limits.SHEET_COLUMNS :]).strip():
            raise IstanbulError(f"row {number} is past the limit of {limits.SHEET_COLUMNS} columns")
        if size > limits.SHEET_CELLS or number > limits.SHEET_ROWS:
            raise past_the_limit()
        texts = [cell and cells.tidied(without_guard(cell)) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        if not all(map(_RULE.fullmatch, texts)):
            yield Row(number, texts)
