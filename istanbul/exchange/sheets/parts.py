"""Sheets that spread a score over rows, one for each round or category."""

from collections.abc import Sequence

from istanbul.exchange import cells
from istanbul.exchange.sheets import headings
from istanbul.exchange.sheets.columns import Columns
from istanbul.exchange.sheets.grid import Row
from istanbul.text import name_key


def gathered(rows: Sequence[Row], columns: Columns) -> list[list[Row]]:
    """The rows that add up to one. A part that comes again belongs to the next play."""
    part = columns.fields.get("part")
    if part is None or not columns.of("score"):
        return [[row] for row in rows]
    found: list[dict[str, Row]] = []
    latest: dict[tuple[str, ...], dict[str, Row]] = {}
    marks = columns.of("id", "date", "title", "player")
    key = ("",) * len(marks)
    for row in rows:
        key = tuple(name_key(row[n]) or above for n, above in zip(marks, key, strict=True))
        name = name_key(row[part])
        if key not in latest or not name or latest[key].keys() & {name, ""}:
            latest[key] = {}
            found.append(latest[key])
        latest[key][name] = row
    return [list(parts.values()) for parts in found]


def added_up(rows: Sequence[Row], columns: Columns) -> Row:
    """The first row, with a sum such as 30+10 for each score."""
    if len(rows) == 1:
        return rows[0]
    parts = [row for row in rows if not headings.is_total(row[columns.fields["part"]])]
    sums = {
        column: "+".join(row[column] for row in parts if not cells.is_nothing(row[column]))
        for column in columns.of("score")
    }
    return rows[0].having(sums)
