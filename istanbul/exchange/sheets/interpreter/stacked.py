"""Sheets in which a date stands above its plays, turned into plain tables."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from istanbul import limits
from istanbul.exchange import cells, days
from istanbul.exchange.sheets.grid import Row, past_the_limit
from istanbul.text import name_key

# The column that the first of the blocks' own becomes, after Date and Caption.
LABELS = 2


class Block(NamedTuple):
    """The indexes of its row with a date, and of its row of names, which may be the same."""

    start: int
    names: int
    date: str


def blocks(rows: Sequence[Row]) -> Iterator[Block]:
    """The score pads of a sheet: a date, names beside or below it, and numbers below those."""

    def date_in(row: Row) -> str:
        return next(filter(days.is_written_date, row.cells), "")

    def are_names(row: Row, below: Row) -> bool:
        has_names = row.cells[2:] and not any(map(cells.is_number, row.cells[1:]))
        return bool(has_names) and not date_in(below) and any(map(cells.is_number, below.cells[1:]))

    for index, (row, second) in enumerate(pairwise(rows)):
        if not (date := date_in(row)):
            continue
        if date == row[0] and are_names(row, second):
            yield Block(index, index, date)
        elif not date_in(second) and any(are_names(second, r) for r in rows[index + 2 : index + 3]):
            yield Block(index, index + 1, date)


def of_blocks(rows: Sequence[Row]) -> tuple[Row, list[Row]]:
    """A header and rows for all blocks, with Date and Caption for what stands above each."""
    positions, header, found = {"date": 0, "caption": 1}, Row(1, ("Date", "Caption")), []
    for (start, below, date), (end, *_) in pairwise([*blocks(rows), Block(len(rows), 0, "")]):
        names = [text * (text != date) for text in rows[below].cells]
        columns = [positions.setdefault(name_key(name), len(positions)) for name in names]
        header = header.having(dict(zip(columns, names, strict=True)))
        if len(positions) > limits.SHEET_COLUMNS or len(positions) * end > limits.SHEET_CELLS:
            raise past_the_limit()
        caption = " ".join(t for t in rows[start].cells if t and t != date) * (start < below)
        for row in rows[below + 1 : end]:
            if not cells.is_total(row[0]) or end == below + 2:
                texts = ["" if cells.is_total(row[0]) else row[0], *row.cells[1:]]
                own = dict(zip(columns, texts, strict=False))
                found.append(Row(row.number, (date, caption)).having(own))
    return header, found


def is_date_row(row: Row) -> bool:
    """Whether it has a date, and at most a remark beside it."""
    texts = [text for text in row.cells[1:] if text]
    return days.is_written_date(row[0]) and len(texts) < 2 and not any(map(cells.is_number, texts))


def below_dates(header: Row, rows: Sequence[Row], width: int) -> tuple[Row, list[Row]]:
    """With a last column Date, for the date that stands alone above some rows."""
    found, date = [], ""
    for row in rows:
        if is_date_row(row):
            date = row[0]
        else:
            found.append(row.having({width: date}) if row.cells[1:] else row)
    return header.having({width: "Date"}), found
