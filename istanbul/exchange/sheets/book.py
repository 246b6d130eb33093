"""A file as grids: one for CSV, and one for each visible tab of a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import decoding
from istanbul.exchange.cells import Mark
from istanbul.exchange.sheets import workbook
from istanbul.exchange.sheets.grid import Grid, filled, past_the_limit
from istanbul.text import listing, name_key

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SNIFFED = 10_000


@dataclass
class Book:
    """`kind` is what the log calls the source, and `form` what the user is told."""

    kind: str
    form: str
    grids: list[Grid]
    warnings: list[str] = field(default_factory=list)

    def tab(self, name: str) -> Grid:
        for grid in self.grids:
            if name_key(grid.name) == name_key(name) or self.kind == "csv":
                return grid
        names = listing([f"'{grid.name}'" for grid in self.grids])
        raise IstanbulError(f"it has no sheet '{name}'; its sheets are {names}")


class SheetFile:
    """A file that is opened once for each encoding and separator that is asked for."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self.is_workbook = workbook.recognises(data)
        self._books: dict[tuple[str | None, str | None], Book] = {}

    def book(self, encoding: str | None, separator: str | None) -> Book:
        key = (None, None) if self.is_workbook else (encoding, separator)
        if key not in self._books:
            self._books[key] = self._opened(encoding, separator)
        return self._books[key]

    def _opened(self, encoding: str | None, separator: str | None) -> Book:
        if self.is_workbook:
            grids, warnings = workbook.grids(self.data)
            if not (grids := [grid for grid in grids if grid.rows]):
                raise IstanbulError("it is empty")
            return Book("xlsx", "a workbook", grids, warnings)
        text, warnings = decoding.text_of(self.data, encoding)
        return of_text(text, separator, warnings)


def of_text(text: str, separator: str | None = None, warnings: Iterable[str] = ()) -> Book:
    text = text.replace("\0", "")
    if declared := _DECLARED.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    separator = separator or _separator(text)
    # Only inside quotation marks can a line end be anything but the end of a row.
    lines = 0 if '"' in text else text.count("\n")
    if text.count(separator) > limits.SHEET_CELLS or lines > limits.SHEET_ROWS:
        raise past_the_limit()
    mark: Mark = "comma" if separator == ";" else "point"
    grid = Grid("", list(filled(_rows(text, separator))), mark)
    form = f"CSV with {_SEPARATORS.get(separator, repr(separator))}"
    return Book("csv", form, [grid], list(warnings))


def _separator(text: str) -> str:
    from clevercsv import Detector  # slow to import

    dialect = Detector().detect(text[:_SNIFFED], delimiters=list(_SEPARATORS))
    return (dialect and dialect.delimiter) or ","


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed would swallow the rest, and the last row shows it."""
    if len(separator) > 1:
        # After 'Monday: ', a colon belongs to the score in 'Ann: 5'.
        most = 1 if ":" in separator else -1
        yield from (line.split(separator, most) for line in text.splitlines())
        return
    end, number, last = "\uffff", 0, list[str]()
    lines = io.StringIO(f"{text}\n{end}", newline=None)
    try:
        for last in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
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
