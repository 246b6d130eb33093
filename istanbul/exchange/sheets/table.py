"""Finding the table of plays in a sheet: its header, and the rows that are data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest
from statistics import mode

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import headings
from istanbul.exchange.sheets.grid import Grid, Row
from istanbul.text import name_key, one_line

_UNIT = re.compile(r"[(\[].*[)\]]|[dmy/.-]{6,}|[-%#]|min(ute)?s?|h|pts?|points|vps?", re.I)
_TWO_NUMBERS = re.compile(r"(?!\d+[.,]\d+$)\D*\d+\D+\d")


@dataclass
class Table:
    """`skipped` has a reason for each row that is left out, and `warnings` tell of the rest."""

    header: Row
    rows: list[Row]
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def fields(self) -> set[str]:
        """What it seems to hold at first sight."""
        fields = set(filter(None, map(headings.field_of, self.header.cells)))
        starts_with_dates = any(_is_written_date(row[0]) for row in self.rows[:5])
        return fields | ({"date"} if starts_with_dates else set())


def find(grid: Grid, hints: Hints) -> Table | None:
    """None if no row could be the header."""
    is_sideways = _is_sideways(grid.rows)
    rows = _turned(grid.rows) if is_sideways else grid.rows
    header = _header(rows, hints)
    if header is None:
        return None
    table = Table(header, [row for row in rows if row.number > header.number])
    if is_sideways:
        table.warnings.append("it has a play in each column, so 'row' here means a column")
    _drop_side_tables(table)
    table.rows = list(_data_rows(table))
    return table


def no_header(grid: Grid) -> IstanbulError:
    first = one_line(", ".join(grid.rows[0].cells))[:80] if grid.rows else ""
    return IstanbulError(
        f"it starts with '{first}', and has no header with a column such as Date, Game or "
        "Player; if it is a sheet of plays, name the columns, as in "
        "--column date=1 --column title=2"
    )


def _is_written_date(text: str) -> bool:
    """Not a bare number, which may be a day's number but also a score."""
    return _TWO_NUMBERS.match(text) is not None and days.is_date(text)


def _is_sideways(rows: Sequence[Row]) -> bool:
    """Whether dates run along a row that starts with their heading, and none run down."""
    top = rows[: headings.ROWS_ABOVE]
    dated = [row for row in top if any(map(_is_written_date, row.cells))]
    if len(dated) != 1 or headings.field_of(dated[0][0]) != "date":
        return False
    return sum(map(_is_written_date, dated[0].cells)) > 1


def _turned(rows: Sequence[Row]) -> list[Row]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Row(number, column) for number, column in enumerate(columns, 1) if any(column)]


def _header(rows: Sequence[Row], hints: Hints) -> Row | None:
    top = rows[: headings.ROWS_ABOVE]
    likeness = [headings.likeness(row.cells, hints) for row in top]
    if not any(likeness):
        if not hints.columns:
            return _above_the_dates(top)
        return Row(0, ()) if not top or any(map(days.is_date, top[0].cells)) else top[0]
    index = likeness.index(max(likeness))
    best = top[index]
    if index + 1 < len(top) and _spans(best, below := top[index + 1]):
        first = next(column for column, text in enumerate(best.cells) if text)
        if below[first] in ("", best[first]):
            return _joined(best, below)
    if index and _spans(above := top[index - 1], best):
        repeats = max(Counter(filter(None, best.cells)).values()) > 1
        if repeats or any(text and not best[n] for n, text in enumerate(above.cells)):
            return _joined(above, best)
    return best


def _above_the_dates(rows: Sequence[Row]) -> Row | None:
    """A header in words that we do not know."""
    for above, row in pairwise(rows):
        if any(map(_is_written_date, above.cells)):
            break
        texts = [text for text in above.cells if text]
        if any(map(_is_written_date, row.cells)) and len(texts) > 1:
            return None if any(map(cells.is_number, texts)) else above
    return None


def _spans(upper: Row, lower: Row) -> bool:
    """Whether a heading stands over several others, as a merged cell does."""
    texts = [text for text in (*upper.cells, *lower.cells) if text]
    if any(days.is_date(text) or cells.is_number(text) for text in texts):
        return False
    return sum(map(bool, upper.cells)) > 1 and any(
        text and lower[n] and lower[n + 1] not in ("", lower[n]) and upper[n + 1] in ("", text)
        for n, text in enumerate(upper.cells)
        if not _UNIT.fullmatch(lower[n]) or headings.field_of(lower[n])
    )


def _joined(upper: Row, lower: Row) -> Row:
    """One header of two rows: 'Ann' over 'Score' and 'Place' is 'Ann Score' and 'Ann Place'."""
    joined, over = [], ""
    for high, low in zip_longest(upper.cells, lower.cells, fillvalue=""):
        over = high or (over if low else "")
        is_own = headings.field_of(low) not in (None, *headings.SEAT_FIELDS) or over == low
        joined.append(low if is_own else f"{over} {low}".strip())
        if not low or is_own:
            over = ""
    return Row(lower.number, joined)


def _drop_side_tables(table: Table) -> None:
    """Cut off a summary beside the plays: past an empty column, with each name once."""
    header = table.header
    runs = groupby(range(len(header.cells)), key=lambda column: bool(header[column]))
    for block in [list(run) for is_filled, run in runs if is_filled][1:]:
        start = block[0]
        if _is_summary(table, block):
            table.warnings.append(
                f"the summary beside the plays is left out, from '{header[start]}'"
            )
            table.header = Row(header.number, header.cells[:start]).trimmed()
            cut = (Row(row.number, row.cells[:start]).trimmed() for row in table.rows)
            table.rows = [row for row in cut if row.cells]
            return


def _is_summary(table: Table, block: list[int]) -> bool:
    start, header = block[0], table.header
    titles, others = [header[n] for n in block], list(filter(None, header.cells[:start]))
    labels = [name_key(row[start]) for row in table.rows if row[start]]
    label, before = headings.field_of(titles[0]), set(map(headings.field_of, others))
    # Columns that only stand apart hold what the plays would otherwise lack, or another seat.
    is_whole_without = label in before or bool(before & {None, "player", "players", "winner"})
    is_part = label == "winner" or headings.numbered(titles[0]) or set(titles) <= set(others)
    return (
        "date" in table.fields
        and is_whole_without
        and not is_part
        and any(headings.mentions_total(t) or headings.field_of(t) == "quantity" for t in titles)
        and not any(row[start - 1] for row in table.rows)
        and 0 < len(set(labels)) == len(labels)
        and not any(map(cells.is_number, labels))
    )


def _data_rows(table: Table) -> Iterator[Row]:
    """The rows without totals, units, repeats of the header and whatever stands below."""
    header, rows = table.header, table.rows
    heading_keys = [name_key(heading) for heading in header.cells]
    dates = {
        row.number: column
        for row in rows
        for column, text in enumerate(row.cells)
        if _is_written_date(text)
    }
    last_dated = max(dates, default=0)
    date_column = mode(dates.values()) if dates else None
    previous, is_below, is_first = header.number, False, True
    for row in rows:
        texts, label = [text for text in row.cells if text], row[date_column]
        is_after_gap, previous = row.number > previous + 1, row.number
        is_below |= row.number > last_dated and is_after_gap and _is_label(label)
        reason = None
        if name_key(row[0]) == name_key(header[0]) and [*map(name_key, row.cells)] == heading_keys:
            reason = "it repeats the header"
        elif row.number in dates:
            pass
        elif (
            headings.mentions_total(label)
            or any(map(headings.is_total, _labels(texts)))
            or (row is rows[-1] and _adds_up(row, rows[:-1]))
        ):
            reason = "it holds totals"
        elif is_below:
            reason = "it stands below the plays"
        elif is_first and all(map(_UNIT.fullmatch, texts)):
            reason = "it holds units"
        if reason:
            table.skipped.append(f"row {row.number}: {reason}")
        else:
            is_first = False
            yield row


def _is_label(text: str) -> bool:
    return not (days.may_be_unknown(text) or days.is_date(text) or days.lacks_year(text))


def _labels(texts: list[str]) -> list[str]:
    """The first cell, and any other that stands alone among numbers."""
    words = [text for text in texts if cells.points(text, "point") is None]
    return words if len(words) == 1 else texts[:1]


def _adds_up(row: Row, above: Sequence[Row]) -> bool:
    """Whether a row without a label has only numbers, each the sum of its column."""
    if len(above) < 2 or len(row.cells) < 2 or row[0]:
        return False
    return all(
        cells.points(text, "point") == sum(cells.points(r[n], "point") or 0 for r in above)
        for n, text in enumerate(row.cells)
        if text
    )
