"""Dates as a user types them. They are local calendar dates, and never move with a time zone."""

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
