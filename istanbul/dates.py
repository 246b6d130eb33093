"""Dates and lengths as a user types them. Dates are local, and never move with a time zone."""

import re
from datetime import date, timedelta

from istanbul.errors import IstanbulError
from istanbul.text import fold

_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")


def typed_date(text: str) -> date:
    word = fold(text).strip()
    if word in ("today", "yesterday"):
        return date.today() - timedelta(days=word == "yesterday")
    match = _YEAR_FIRST.fullmatch(word)
    try:
        if match:
            return date(*map(int, match.groups()))
    except ValueError as error:
        raise IstanbulError(f"'{text}' is not a date: {error}") from None
    raise IstanbulError(f"cannot read the date '{text}'; write YYYY-MM-DD, today or yesterday")


def typed_minutes(text: str) -> int:
    """90, 90 min, 1:30, 1h30 or 2h."""
    pattern = r"(?:([0-9]{1,3}) *[:h])? *([0-9]{1,6})? *(?:m|mins?|minutes?)?"
    match = re.fullmatch(pattern, fold(text).strip())
    if not match or not any(match.groups()):
        raise IstanbulError(f"cannot read the length '{text}'; write minutes, as in 90 or 1:30")
    return 60 * int(match[1] or 0) + int(match[2] or 0)
