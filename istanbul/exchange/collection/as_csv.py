"""A collection as the CSV that BoardGameGeek's site exports."""

import csv
import io
import re

from istanbul.errors import IstanbulError
from istanbul.exchange.collection import items
from istanbul.exchange.outgoing import Selection
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import book
from istanbul.text import fold, spreadsheet_safe

_COLUMNS = ("objectname", "objectid", *items.STATUSES, *items.NUMBERS, "yearpublished", "itemtype")


def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _is_header(cells: list[str]) -> bool:
    return {"objectname", "own"} <= set(map(_heading, cells))


def recognises(text: str) -> bool:
    return any(_is_header(re.split("[,;\t|]", line)) for line in text[:5000].splitlines()[:20])


def read(text: str, hints: Hints) -> Reading:
    return from_book(book.of_text(text))


def is_in(opened: book.Book) -> bool:
    return any(_is_header([*row.cells]) for row in opened.grids[0].rows[:20])


def from_book(opened: book.Book) -> Reading:
    sheet = opened.grids[0]
    start = next((n for n, row in enumerate(sheet.rows) if _is_header([*row.cells])), None)
    if start is None:
        raise IstanbulError("it looks like a collection, but its header cannot be told apart")
    headings = list(map(_heading, sheet.rows[start].cells))
    rows = [row for row in sheet.rows[start + 1 :] if not _is_header([*row.cells])]
    return items.reading_of(
        ((f"row {row.number}", {key: row[n] for n, key in enumerate(headings)}) for row in rows),
        f"a collection on BoardGameGeek, as {opened.form}",
    )


def write(selection: Selection) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for item in items.outgoing(selection):
        writer.writerow({key: spreadsheet_safe(each) for key, each in item.items()})
    return text.getvalue().encode("utf-8-sig" if selection.as_file else "utf-8")
