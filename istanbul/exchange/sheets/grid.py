"""A sheet as rows of text, and reading one from CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import headings
from istanbul.text import without_guard

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_RULE = re.compile(r":?[-–—]+:?|")


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def trimmed(self) -> "Row":
        """Without empty cells at its end."""
        size = max((n for n, text in enumerate(self.cells, 1) if text), default=0)
        return Row(self.number, self.cells[:size])

    def having(self, texts: Mapping[int, str]) -> "Row":
        """With these texts in these columns."""
        size = max(len(self.cells), max(texts, default=-1) + 1)
        return Row(self.number, [texts.get(n, self[n]) for n in range(size)]) if texts else self


@dataclass
class Grid:
    """Rows that are not empty. `mark` is the likelier decimal mark.

    `merged` has the column and the row numbers of each cell that is merged downwards.
    """

    name: str
    rows: list[Row]
    mark: cells.Mark = "point"
    warnings: list[str] = field(default_factory=list)
    merged: list[tuple[int, range]] = field(default_factory=list)


def filled(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    size = 0
    for number, row in enumerate(rows, 1):
        size += len(row)
        if "".join(row[limits.SHEET_COLUMNS :]).strip():
            raise IstanbulError(f"row {number} is past the limit of {limits.SHEET_COLUMNS} columns")
        texts = [cell and cells.tidied(without_guard(cell)) for cell in row]
        while texts and not texts[-1]:
            texts.pop()
        if size > limits.SHEET_CELLS or number > limits.SHEET_ROWS:
            raise IstanbulError(
                f"it is past the limit of {limits.SHEET_ROWS:,} rows or "
                f"{limits.SHEET_CELLS:,} cells; split it"
            )
        if not all(map(_RULE.fullmatch, texts)):
            yield Row(number, texts)


def from_csv(text: str, hints: Hints) -> Grid:
    text = text.replace("\0", "")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:100_000], each, hints))
    if text.count(separator) > limits.SHEET_CELLS:
        raise IstanbulError(f"it is past the limit of {limits.SHEET_CELLS:,} cells; split it")
    # Only inside quotation marks can a line end be anything but the end of a row.
    if '"' not in text and text.count("\n") > limits.SHEET_ROWS:
        raise IstanbulError(f"it is past the limit of {limits.SHEET_ROWS:,} rows; split it")
    name = f"CSV with {_SEPARATORS.get(separator, repr(separator))}"
    return Grid(
        name, list(filled(_rows(text, separator))), "comma" if separator == ";" else "point"
    )


def _fit(text: str, separator: str, hints: Hints) -> tuple[int, int]:
    """How good a header this separator gives."""
    try:
        rows = list(islice(_reader(text, separator), headings.ROWS_ABOVE))
    except csv.Error:
        return 0, 0
    known = max((headings.likeness(row, hints) for row in rows), default=0)
    return known, max(map(len, rows), default=0)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed would swallow the rest, and the last row shows it."""
    end, number, last = "\uffff", 0, list[str]()
    try:
        for last in _reader(f"{text}\n{end}", separator):
            number += 1
            if last != [end]:
                yield last
    except csv.Error:
        raise IstanbulError(
            f"row {number + 1} has a cell of more than {csv.field_size_limit():,} characters; "
            "look for a quotation mark that is not closed"
        ) from None
    if last != [end]:
        raise IstanbulError(f"row {number} opens a quotation mark that is never closed")
