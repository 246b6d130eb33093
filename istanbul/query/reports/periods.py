"""A span of days, from what a user types."""

import calendar
import re
from datetime import date, timedelta

from istanbul.dates import typed_date
from istanbul.errors import IstanbulError
from istanbul.text import fold


def typed_days(since: str | None, until: str | None) -> tuple[date | None, date | None]:
    first, last = (None if text is None else typed_date(text) for text in (since, until))
    if first and last and first > last:
        raise IstanbulError(f"the period is empty: {first} is after {last}")
    return first, last


def typed_period(text: str, today: date | None = None) -> tuple[date, date]:
    """The first and last day of 2024, 2024-03, this-year, last-year, this-month or last-month."""
    today = today or date.today()
    word = re.sub(r"[\s_/.]+", "-", fold(text).strip())
    word = {
        "this-year": f"{today.year}",
        "last-year": f"{today.year - 1}",
        "this-month": f"{today:%Y-%m}",
        "last-month": f"{today.replace(day=1) - timedelta(days=1):%Y-%m}",
    }.get(word, word)
    match = re.fullmatch(r"([1-9][0-9]{3})(?:-(0?[1-9]|1[0-2]))?", word)
    if not match:
        raise IstanbulError(
            f"cannot read the period '{text}'; write 2024, 2024-03, this-year, last-year, "
            "this-month or last-month, or use --since and --until"
        )
    year, first, last = int(match[1]), int(match[2] or 1), int(match[2] or 12)
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])
