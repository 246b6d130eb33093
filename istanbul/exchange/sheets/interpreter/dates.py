"""A sheet's column of dates, which is read as a whole."""

from collections.abc import Iterator, Sequence
from datetime import date, time

from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.layout import Fields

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
    """In doubt it goes on with the likeliest reading, so that there are plays to look at."""

    def __init__(
        self, rows: Sequence[Row], column: int | None, order: days.Order | None, findings: Findings
    ) -> None:
        self._findings, self._is_settled = findings, True
        written = [(row.place, row[column]) for row in rows if not days.may_be_unknown(row[column])]
        if yearless := next((each for each in written if days.lacks_year(each[1])), None):
            year = date.today().year
            answer = Answer(f"if it is {year}", Hints(year=year))
            question = f"the date '{yearless[1]}' ({yearless[0]}) has no year"
            findings.asked.append(Doubt(question, [answer], "year"))
            self._is_settled = False
        try:
            self.order = days.decide_order(written, order)
        except days.DateOrderError as error:
            answers = [Answer(f"for {ORDERS[o]}", Hints(date_order=o)) for o in error.orders]
            findings.asked.append(Doubt(error.doubt, answers))
            self.order, self._is_settled = error.orders[0], False
        self.order_matters = any(
            days.moment(text, "dmy") != days.moment(text, "mdy") for _, text in written
        )

    def read(self, text: str, place: str) -> days.Moment:
        day, clock = days.moment(text, self.order)
        if days.may_be_unknown(text):
            self._findings.remarks.add(place, "kept without a date")
        elif day is None and self._is_settled:
            how = f" with the {ORDERS[self.order]}" if days.is_date(text) else ""
            self._findings.unreadable(place, text, f"a cell is not a date{how}")
        elif day and day.year < 1900:
            what = "a year before 1900 is kept, though it may be of another calendar"
            self._findings.remarks.add(place, what)
        return day, None if clock == time() else clock
