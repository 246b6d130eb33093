"""Dates and lengths as a user types them. Dates are local, and never move with a time zone."""

import re
from datetime import date, timedelta

from istanbul.errors import IstanbulError
from istanbul.text import fold, name_key

_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_HOURS = r"(\d+(?:[.,]\d+)?) ?(?:h|hrs?|hours?|std)\.?(?: ?(\d+) ?(?:m[a-z]*\.?)?)?"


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


def minutes_in(word: str) -> int | None:
    """From 90, 90 min, 1:30, 1h 30m or 1.5h, in lower case. 45:00 is minutes and seconds."""
    if match := re.fullmatch(r"(2[4-9]|[3-9]\d):\d\d(?::00)?", word):
        found = float(match[1])
    elif match := re.fullmatch(r"(\d+):(\d\d)(?::\d\d)?", word) or re.fullmatch(_HOURS, word):
        found = float(match[1].replace(",", ".")) * 60 + float(match[2] or 0)
    elif match := re.fullmatch(r"(\d+(?:[.,]\d+)?) ?(?:m|min[a-z]*\.?|')?", word):
        found = float(match[1].replace(",", "."))
    else:
        return None
    return round(found) if found < 2**31 else None


def typed_minutes(text: str) -> int:
    word = name_key(text)
    minutes = minutes_in(word)
    # Somebody who types a bare 1.5 may well mean hours.
    if minutes is None or minutes > 10**6 or re.fullmatch(r"\d+[.,]\d+", word):
        raise IstanbulError(f"cannot read the length '{text}'; write it as 90, 1:30 or 1.5h")
    return minutes
