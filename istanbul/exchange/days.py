"""Dates as files spell them. They are wall-clock values: a zone is never applied."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from istanbul.errors import IstanbulError
from istanbul.exchange.cells import plain

Order = Literal["dmy", "mdy", "ymd"]
Moment = tuple[date | None, time | None]

_MONTHS = (
    "january januar janner janvier enero januari gennaio janeiro",
    "february februar fevrier febrero februari febbraio fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo mei maggio maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_CLOCK = re.compile(
    r"(?:^|(?<=\d)t|\s)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?"
    r"\s?(?:z|utc|gmt|uhr|[a-z]{2,3}t)?\s?(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def clock(text: str) -> time | None:
    """The time of day that the text ends in."""
    match = _CLOCK.search(plain(text[-60:]))
    if match is None:
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4]:
        hour = hour % 12 + 12 * (match[4] == "p")
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


@lru_cache(maxsize=4096)
def moment(text: str, order: Order) -> Moment:
    """The date and time. `order` matters only where the text does not show its own."""
    if len(text) > 60:
        return None, None
    words = plain(text)
    if _SERIAL.fullmatch(words):
        seconds = round(float(words.replace(",", ".")) * 86400)
        found = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        return found.date(), found.time() if seconds % 86400 else None
    day = _day(_CLOCK.sub("", words).strip(), order)
    return day, clock(text) if day else None


def _day(text: str, order: Order) -> date | None:
    compact = _COMPACT.fullmatch(text)
    numbers = list(compact.groups()) if compact else re.findall("[0-9]+", text)
    months = list(filter(None, map(_month, re.findall("[a-z]{3,}", text))))
    if len(numbers) == 2 and months:
        year_first = len(numbers[0]) == 4 or (order == "ymd" and len(numbers[1]) < 4)
        year, day = numbers if year_first else numbers[::-1]
        month = str(months[-1])
    elif len(numbers) == 3 and not months:
        if len(numbers[0]) == 4:
            order = "ymd"
        year, month, day = (numbers[order.index(part)] for part in "ymd")
    else:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
    try:
        found = date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if len(year) in (2, 4) and found.year > 999 else None


def _month(word: str) -> int | None:
    for number, names in enumerate(_MONTHS, 1):
        if any(name.startswith(word) for name in names.split()):
            return number
    return None


def is_date(text: str) -> bool:
    return any(moment(text, order)[0] for order in ("dmy", "mdy", "ymd"))


def decide_order(dates: Iterable[tuple[str, str]], given: Order | None) -> Order:
    """The one order of a whole file, from each of its dates and the place where it stands."""
    if given:
        return given
    examples: dict[str, str] = {}
    for place, text in dates:
        day_first, month_first = moment(text, "dmy")[0], moment(text, "mdy")[0]
        if day_first != month_first:
            kind = "either" if day_first and month_first else "dmy" if day_first else "mdy"
            examples.setdefault(kind, f"'{text}' ({place})")
    if "dmy" in examples and "mdy" in examples:
        raise IstanbulError(
            f"its dates are in two orders: {examples['dmy']} has the day first, and "
            f"{examples['mdy']} the month; write them one way, or give --date-order ymd "
            "if the year is first"
        )
    if list(examples) == ["either"]:
        raise IstanbulError(
            f"the date order is ambiguous: {examples['either']} could have the day or the month "
            "first, and no date settles it; give --date-order dmy or --date-order mdy"
        )
    return "mdy" if "mdy" in examples else "dmy"
