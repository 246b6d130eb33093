"""Dates as files spell them. They are wall-clock values: a zone is never applied."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from istanbul.errors import IstanbulError
from istanbul.exchange.cells import plain

Order = Literal["dmy", "mdy", "ymd"]
Moment = tuple[date | None, time | None]

_MONTHS = (
    "january januar janner janvier enero januari gennaio "
    "janeiro stycznia styczen января январь ocak",
    "february februar fevrier febrero februari febbraio fevereiro "
    "lutego luty февраля февраль subat",
    "march marz maerz mrz mars marzo maart mrt marco marca marzec marts марта mart",
    "april avril abril aprile kwietnia kwiecien апреля апрель nisan",
    "may mai mayo mei maggio maio maja мая маи mayıs",
    "june juni juin junio giugno junho czerwca czerwiec июня июнь haziran",
    "july juli juillet julio luglio julho lipca lipiec июля июль temmuz",
    "august aout agosto augustus augusti sierpnia sierpien августа agustos",
    "september septembre septiembre settembre setembro wrzesnia wrzesien сентября eylul",
    "october oktober octobre octubre ottobre outubro pazdziernika октября октябрь ekim",
    "november novembre noviembre novembro listopada ноября ноябрь kasım",
    "december dezember decembre diciembre dicembre dezembro desember "
    "grudnia grudzien декабря aralık",
)
_CLOCK = re.compile(
    r"(?:^|(?<=\d)t|\s)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.? ?m\.?)?"
    r"\s?(?:z|utc|gmt|uhr|[a-z]{2,3}t)?\s?(?:[+-]\d\d:?(?:\d\d)?)?$"
)
# What programs add after the time, such as '(GMT+1)', and the year that `date` puts last.
_ZONE_NAME = re.compile(r" ?\((?:gmt|utc|[a-z]{2,3}t\b|[a-z ]+ time)[^()]*\)$")
_YEAR_LAST = re.compile(r"(.*?)( \d\d?:\d\d(?::\d\d)?(?: [a-z]{3,4})?)( \d{4})")
# 8pm, and 20.30 or 20h30 after a date.
_BARE_HOUR = re.compile(r"(?:^|(?<=\s))(\d\d?)(?=\s?[ap]\.?m\.?$)")
_DOTTED = re.compile(r"(?:^|(?<=\d,\s)|(?<=\d\s))(\d\d?)[.h](\d\d)(?=( uhr)?$)")
# A phone writes the time in its owner's way, but that cannot put this date in doubt.
_ISO_FIRST = re.compile(r"(\d{4}-\d\d-\d\d) (?:(\d\d?)\.(\d\d)\.(?=\d\d$))?")
_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d( ([01]\d|2[0-3]):\d\d(:\d\d)?)?", re.ASCII)
_UNKNOWN = re.compile(r"\?*|-|n/a|unknown|\d{4}-(00-\d\d|\d\d-00)")
_UNIX = re.compile(r"(1\d{9})(?:\d{3})?")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def _regular(text: str) -> str:
    """The text with its time, if it has one, last and with a colon."""
    words = _ZONE_NAME.sub("", plain(text))
    if match := _YEAR_LAST.fullmatch(words):
        words = match[1] + match[3] + match[2]
    if (match := _ISO_FIRST.match(words)) and match[2]:
        return f"{match[1]} {match[2]}:{match[3]}:{words[-2:]}"
    return _DOTTED.sub(r"\1:\2", _BARE_HOUR.sub(r"\1:00", words))


def clock(text: str) -> time | None:
    """The time of day that the text ends in."""
    match = _CLOCK.search(_regular(text[-100:]))
    if match is None:
        return None
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4]:
        hour = hour % 12 + 12 * (match[4] == "p")
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


@lru_cache(maxsize=4096)
def moment(text: str, order: Order) -> Moment:
    """The date and time. `order` matters only where the text does not show its own."""
    if len(text) > 100:
        return None, None
    if _ISO.fullmatch(text):  # Most files have nothing else, and need none of the guesswork.
        with suppress(ValueError):
            found = datetime.fromisoformat(text)
            return found.date(), found.time() if ":" in text else None
    words = plain(text)
    if unix := _UNIX.fullmatch(words):
        found = datetime.fromtimestamp(int(unix[1]), UTC)
        return found.date(), found.time()
    if _SERIAL.fullmatch(words):
        seconds = round(float(words.replace(",", ".")) * 86400)
        found = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        return found.date(), found.time() if seconds % 86400 else None
    day = _day(_CLOCK.sub("", _regular(text)).strip(), order)
    if day is None and (iso := _ISO_FIRST.match(words)):
        day = _day(iso[1], order)
    return day, clock(text) if day else None


def _day(text: str, order: Order) -> date | None:
    compact = _COMPACT.fullmatch(text)
    numbers = list(compact.groups()) if compact else re.findall("[0-9]+", text)
    months = list(filter(None, map(_month, re.findall(r"[^\W\d_]{3,}", text))))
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
    century = 0 if len(year) == 4 else _century(int(year))
    try:
        found = date(century + int(year), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if len(year) in (2, 4) and found.year > 999 else None


def _century(year: int) -> int:
    """The latest in which a year of two digits has begun, anywhere."""
    now = (date.today() + timedelta(days=1)).year
    return (now - year) // 100 * 100


@lru_cache(maxsize=1024)
def _month(word: str) -> int | None:
    for number, names in enumerate(_MONTHS, 1):
        if any(name.startswith(word) for name in names.split()):
            return number
    return None


def is_date(text: str) -> bool:
    return any(moment(text, order)[0] for order in ("dmy", "mdy", "ymd"))


def is_month(text: str) -> bool:
    return len(text) > 2 and _month(plain(text).rstrip(".")) is not None


def lacks_year(text: str) -> bool:
    """Whether it is like 13-Jan, as a spreadsheet shows and saves a date that was typed so."""
    return not is_date(text) and any(moment(f"{text} 2000", order)[0] for order in ("dmy", "mdy"))


def may_be_unknown(text: str) -> bool:
    """Whether it is empty, or says in so many words that the date is not known."""
    return _UNKNOWN.fullmatch(plain(text)) is not None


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
    order: Order = "mdy" if "mdy" in examples else "dmy"
    if _year_may_be_first([text for _, text in dates], order):
        raise IstanbulError(
            f"the date order is ambiguous: '{dates[0][1]}' ({dates[0][0]}) and the others lie "
            f"closer together with the year first; give --date-order ymd or --date-order {order}"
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
