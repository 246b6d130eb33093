"""A sheet's column of dates, which is read as a whole."""

from collections.abc import Iterator, Sequence
from datetime import time

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints, Oddities
from istanbul.exchange.sheets.columns import Fields
from istanbul.exchange.sheets.grid import Row

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


def completed(rows: Sequence[Row], fields: Fields, year: int | None) -> Iterator[Row]:
    """The rows with whole dates, where the year or the month stands elsewhere."""
    column, parts = fields.get("date"), {"year": str(year or ""), "month": ""}
    for row in rows:
        parts = {name: cells.whole(row[fields.get(name)]) or text for name, text in parts.items()}
        text = row[column]
        if column is None or not text or not parts["year"]:
            yield row
        elif "month" in fields:
            yield row.having({column: f"{parts['year']}-{parts['month']}-{cells.whole(text)}"})
        else:
            yield row.having({column: f"{text} {parts['year']}"} if days.lacks_year(text) else {})


class Dates:
    def __init__(self, rows: Sequence[Row], column: int | None, hints: Hints) -> None:
        dates = [(f"row {row.number}", row[column]) for row in rows]
        written = [(place, text) for place, text in dates if not days.may_be_unknown(text)]
        unreadable = [(place, text) for place, text in written if not days.is_date(text)]
        for place, text in unreadable:
            if days.lacks_year(text):
                raise IstanbulError(f"the date '{text}' ({place}) has no year; give --year")
        if 2 * len(unreadable) > len(written):
            place, text = unreadable[0]
            raise _not_a_date(text, place, "with day, month and year")
        self.order = days.decide_order(written, hints.date_order)
        self.order_matters = any(
            days.moment(text, "dmy") != days.moment(text, "mdy") for _, text in written
        )

    def read(self, text: str, place: str, oddities: Oddities) -> days.Moment:
        day, clock = days.moment(text, self.order)
        if day is None and days.is_date(text):
            raise _not_a_date(text, place, f"with the {ORDERS[self.order]}")
        if day is None:
            oddities.add(f"{place} ('{text[:40]}')" if text else place, "kept without a date")
        elif day.year < 1900:
            oddities.add(place, "a year before 1900 is kept, though it may be of another calendar")
        return day, None if clock == time() else clock


def _not_a_date(text: str, place: str, wanted: str) -> IstanbulError:
    return IstanbulError(
        f"'{text[:40]}' ({place}) is not a date {wanted}; mend it, write ? for unknown, "
        "or leave the dates out with --column ignore=COLUMN"
    )
