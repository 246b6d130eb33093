"""Dates as files spell them. They are wall-clock values: a zone is never applied."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from istanbul.errors import IstanbulError
from istanbul.text import name_key

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order = Literal["dmy", "mdy", "ymd"]
Moment = tuple[date | None, time | None]

# Trying all of the library's 200 languages takes seconds.
_LANGUAGES = "en de fr es it pt nl pl ru tr sv da nb fi cs hu uk ja zh ko"
_ISO = re.compile(r"([12]\d{3}-\d\d-\d\d|(?:19|20)\d{6})(?:\.0|[ t/](.*))?", re.ASCII)
_CLOCK = re.compile(
    r"(?:^|[\st])(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?|(?=\s?[ap]\.? ?m))"
    r"\s?(?:([ap])\.? ?m\.?)?\s?(?:z|utc|gmt|uhr|[a-z]{2,3}t)?\s?(?:[+-]\d\d:?(?:\d\d)?)?$"
)
_UNIX = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?", re.ASCII)
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.ASCII)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_NUMBERS = re.compile(r"(?<![\d:])(\d{4}|\d\d?)[-./, ]+(\d\d?)[-./, ]+(\d{4}|\d\d?)(?![\d:])")
_WITH_REMARK = re.compile(r"\d+[-./]\d+[-./]\d\d+,? \D+")
_WORTH_PARSING = re.compile(r"(?=.*([^\W\d]{3}|[年년]))\D*\d+\D+\d")
_UNKNOWN = re.compile(r"\?*|-|n/a|unknown|\d{4}-(00-\d\d|\d\d-00)")


class DateOrderError(IstanbulError):
    """Dates that could be in any of `orders`. `doubt` says why, without the advice."""

    def __init__(self, doubt: str, *orders: Order) -> None:
        super().__init__(f"{doubt}; give " + " or ".join(f"--date-order {o}" for o in orders))
        self.doubt, self.orders = doubt, orders


def clock(text: str) -> time | None:
    """The time of day that the text ends in."""
    match = _CLOCK.search(name_key(text[-100:]))
    if match is None:
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4]:
        hour = hour % 12 + 12 * (match[4] == "p")
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


@lru_cache(maxsize=16384)
def moment(text: str, order: Order) -> Moment:
    """The date and time. `order` matters only where the text does not show its own."""
    words = re.sub(r"[_\\]", "/", name_key(text)) if len(text) <= 100 else ""
    # The library takes 0.6 ms for a date, and refuses some of the times that phones write.
    if iso := _ISO.fullmatch(words):
        with suppress(ValueError):
            return date.fromisoformat(iso[1]), clock(iso[2] or "")
        return None, None
    if _UNIX.fullmatch(words) or _SERIAL.fullmatch(words):
        return _counted(words)
    if numbers := _NUMBERS.search(words):
        return _in_order(numbers, "ymd" if len(numbers[1]) == 4 else order)
    if _WORTH_PARSING.match(words):
        return _parsed(words, "ymd" if order == "ymd" else "dmy")
    return None, None


def _counted(number: str) -> Moment:
    """From Unix's count of seconds, or a spreadsheet's of days."""
    if unix := _UNIX.fullmatch(number):
        found = datetime.fromtimestamp(int(unix[1]), UTC)
        return found.date(), found.time()
    seconds = round(float(number.replace(",", ".")) * 86400)
    found = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    return found.date(), found.time() if seconds % 86400 else None


def _in_order(numbers: re.Match[str], order: Order) -> Moment:
    """The library would try the other orders, and one order must hold for a whole file."""
    day, month = (int(numbers[order.index(part) + 1]) for part in "dm")
    if day <= 31 and month <= 12:
        text = numbers[0] if _WITH_REMARK.fullmatch(numbers.string) else numbers.string
        found, at = _parsed(text[numbers.start() :], order)
        if found and (found.day, found.month) == (day, month):
            return found, at
    return None, None


@lru_cache(maxsize=16384)
def _parsed(text: str, order: Order) -> Moment:
    with suppress(ValueError, OverflowError):
        found = _parser(order).get_date_data(text)
        if (when := found.date_obj) and when.year > 999:
            at = when.time().replace(microsecond=0)
            return when.date(), None if at == time() else at
    return None, None


@cache
def _parser(order: Order) -> "DateDataParser":
    from dateparser.date import DateDataParser  # slow to import

    # A year of two digits is the latest such year that has begun, anywhere.
    this_year = (date.today() + timedelta(days=1)).year
    return DateDataParser(
        languages=_LANGUAGES.split(),
        settings={
            "DATE_ORDER": order.upper(),
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "PREFER_DATES_FROM": "past",
            "RELATIVE_BASE": datetime(this_year, 12, 31, 23, 59, 59),
            "RETURN_AS_TIMEZONE_AWARE": False,
        },
    )


def is_date(text: str) -> bool:
    return any(moment(text, order)[0] for order in ("dmy", "mdy", "ymd"))


def is_month(text: str) -> bool:
    return text.rstrip(".").isalpha() and is_date(f"13 {text} 2000")


def lacks_year(text: str) -> bool:
    """Whether it is like 13-Jan, as a spreadsheet shows and saves a date that was typed so."""
    return not is_date(text) and any(moment(f"{text} 2000", order)[0] for order in ("dmy", "mdy"))


def may_be_unknown(text: str) -> bool:
    """Whether it is empty, or says in so many words that the date is not known."""
    return _UNKNOWN.fullmatch(name_key(text)) is not None


def decide_order(dates: Iterable[tuple[str, str]], given: Order | None) -> Order:
    """The one order of a whole file, from each of its dates and the place where it stands."""
    if given:
        return given
    dates = list(dates)
    examples: dict[str, str] = {}
    for place, text in dates:
        day_first, month_first = moment(text, "dmy")[0], moment(text, "mdy")[0]
        if day_first != month_first:
            kind = "either" if day_first and month_first else "dmy" if day_first else "mdy"
            examples.setdefault(kind, f"'{text}' ({place})")
    if "dmy" in examples and "mdy" in examples:
        raise DateOrderError(
            f"its dates are in two orders: {examples['dmy']} has the day first, and "
            f"{examples['mdy']} the month, so write them one way or choose one",
            *("dmy", "mdy", "ymd"),
        )
    if list(examples) == ["either"]:
        raise DateOrderError(
            f"the date order is ambiguous: {examples['either']} could have the day or the month "
            "first, and no date settles it",
            *("dmy", "mdy"),
        )
    order: Order = "mdy" if "mdy" in examples else "dmy"
    if _year_may_be_first([text for _, text in dates], order):
        raise DateOrderError(
            f"the date order is ambiguous: '{dates[0][1]}' ({dates[0][0]}) and the others lie "
            "closer together with the year first",
            *("ymd", order),
        )
    return order


def _year_may_be_first(texts: list[str], order: Order) -> bool:
    """Read the wrong way round, the days of a month such as 24-01-… are spread over decades."""
    pairs = {(moment(text, order)[0], moment(text, "ymd")[0]) for text in texts}
    usual = [day for day, other in pairs if day and day != other]
    year_first = [other for day, other in pairs if day and other and day != other]
    if not usual or len(usual) != len(year_first):
        return False
    return 2 * (max(year_first) - min(year_first)) < max(usual) - min(usual)


def is_written_date(text: str) -> bool:
    """Not a bare number, which may be a day's number but also a score."""
    return not re.fullmatch(r"\d*[.,]?\d*", text) and is_date(text)
