"""Choosing a period, and working out its recap."""

import calendar
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from duckdb import DuckDBPyConnection
from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.dates import typed_date
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.presentation.recap import (
    Figure,
    PersonResult,
    PlayResult,
    Recap,
    RecapChart,
    SideResult,
)
from istanbul.presentation.series import Curve, series_of
from istanbul.query import shelf
from istanbul.query.reports.periods import typed_period
from istanbul.recap.claims import Claims, day_text, duration, number
from istanbul.recap.facts import Fact, Facts
from istanbul.text import fold, listing, plural

_MOST_PEOPLE = 12
_MOST_TITLES = 8
_MOST_CURVES = 5
_LEAST_RATED_PLAYS = 5


@dataclass(frozen=True)
class _Period:
    key: str
    since: date
    until: date
    games: list[str]
    earlier: str | None
    later: str | None

    @property
    def is_night(self) -> bool:
        return self.since == self.until

    @property
    def title(self) -> str:
        if self.is_night:
            return f"{self.since:%A} {day_text(self.since)}"
        if self.since.month == self.until.month:
            return f"{self.since:%B} {self.since.year} in games"
        return f"{self.since.year} in games"


def recap(connection: DuckDBPyConnection, archive: Archive, typed: str | None = None) -> Recap:
    """Of a date, a month or a year as it is typed, or of the last game night."""
    facts = Facts(connection)
    period = _period(facts("nights"), typed)
    facts("period", games=period.games)
    facts("seats")
    (totals,), titles = facts("totals"), facts("titles")
    everyone, ratings = facts("people"), facts("ratings")
    if not period.is_night:
        everyone.sort(key=lambda each: -each.plays)
    people = _people(everyone, ratings) if totals.plays > 1 or ratings else []
    shown = len(people) if period.is_night else _MOST_PEOPLE
    leagues = [shelf.league(connection, each.tag, period.games) for each in facts("leagues")]
    found = Recap(
        period=period.key,
        title=period.title,
        subtitle=listing(totals.places or []) if period.is_night else "",
        since=period.since,
        until=period.until,
        figures=list(_figures(totals, period)),
        results=list(map(_result, facts("results"))) if period.is_night else [],
        sections=Claims(archive, facts, period.is_night, totals, titles).sections(),
        people=people[:shown],
        more_people=len(people[shown:]),
        leagues=[each for each in leagues if len(each.games) > 1],
        charts=[] if period.is_night else list(_charts(facts, titles, everyone, ratings)),
        basis=_basis(totals),
        earlier=period.earlier,
        later=period.later,
    )
    connection.execute("DROP TABLE recap_plays; DROP TABLE recap_seats")
    return found


def _period(plays: list[Fact], typed: str | None) -> _Period:
    word = fold(typed or "last").strip()
    span = None if word == "last" else _typed_span(word)
    if not plays:
        raise NotFoundError("there is no play with a date yet; `istanbul log` records one")
    nights = {each.night for each in plays}
    last = max((each for each in nights if each <= date.today()), default=min(nights))
    since, until = span or (last, last)
    if since == until and since not in nights:
        since = until = max((p.night for p in plays if p.played_on == since), default=since)
    if since == until:
        key, keys = str(since), {p.game_id: str(p.night) for p in plays}
    else:
        month_or_year = "%Y-%m" if since.month == until.month else "%Y"
        key = since.strftime(month_or_year)
        keys = {p.game_id: p.played_on.strftime(month_or_year) for p in plays}
    earlier = max((each for each in keys.values() if each < key), default=None)
    later = min((each for each in keys.values() if each > key), default=None)
    if not (games := [id for id, each in keys.items() if each == key]):
        nearest = listing([each for each in (earlier, later) if each], "or")
        when = f"{'on' if since == until else 'in'} {key}"
        raise NotFoundError(f"nothing was played {when}; try {nearest}")
    return _Period(key, since, until, games, earlier, later)


def _typed_span(word: str) -> tuple[date, date]:
    if word in ("today", "yesterday") or re.fullmatch(r"\d{4}([-/.]\d+){2}", word):
        return typed_date(word), typed_date(word)
    try:
        return typed_period(word)
    except IstanbulError:
        raise IstanbulError(
            f"cannot read '{word}' as a date, a month or a year; write 2025-03-14, 2025-03 or 2025"
        ) from None


def _figures(totals: Fact, period: _Period) -> Iterator[Figure]:
    if period.is_night and totals.plays == 1:
        return
    counts = {"play": totals.plays, "title": totals.titles, "player": totals.people}
    if not period.is_night:
        counts["day"] = totals.days
    for noun, count in counts.items():
        if count:
            yield Figure(noun if count == 1 else f"{noun}s", str(count))
    if (totals.minutes or 0) >= 60:
        hours = totals.minutes // 6 / 10 if period.is_night else totals.minutes // 60
        shown = number(hours) if totals.all_timed else f"{number(hours)}+"
        yield Figure("hour" if hours == 1 else "hours", shown)


def _basis(totals: Fact) -> str:
    if not totals.earlier_plays:
        return ""
    plays = plural(totals.plays + totals.earlier_plays, "play")
    return f"Records, firsts and ratings go by the {plays} since {day_text(totals.first_day)}."


def _result(play: Fact) -> PlayResult:
    is_together = play.kind == "cooperative" or play.cooperative
    by_side = defaultdict(list)
    for seat in play.seats or []:
        by_side["" if is_together and not seat["npc"] else seat["side"]].append(seat)
    sides = []
    for members in by_side.values():
        scores = {number(each["score"]) for each in members if each["score"] is not None}
        names = [each["name"] for each in members]
        if len(scores) > 1:
            names = [
                f"{each['name']} {'' if each['score'] is None else number(each['score'])}".strip()
                for each in members
            ]
        won = any(each["won"] for each in members)
        sides.append(SideResult(listing(names), scores.pop() if len(scores) == 1 else "", won))
    outcome = {"playing": "unfinished", "abandoned": "abandoned"}.get(play.status, "")
    if play.kind in ("cooperative", "solo"):
        is_won = any(each["won"] for each in play.seats if not each["npc"])
        outcome = f"{'won' if is_won else 'lost'} {'solo' if play.kind == 'solo' else 'together'}"
    repeats = f"{play.plays} plays" if play.plays > 1 else ""
    remarks = (outcome, repeats, duration(play.minutes or 0))
    return PlayResult(play.game_id, play.title, list(filter(None, remarks)), sides)


def _people(everyone: list[Fact], ratings: list[Fact]) -> list[PersonResult]:
    first = {each.player_id: each.rating - each.change for each in reversed(ratings)}
    last = {each.player_id: each.rating for each in ratings}
    people = []
    for each in everyone:
        person = PersonResult(each.name, each.plays, each.wins, None, None)
        if (id := each.player_id) in last:
            person = replace(person, rating=round(last[id]), change=round(last[id] - first[id]))
        people.append(person)
    return people


def _charts(
    facts: Facts, titles: list[Fact], everyone: list[Fact], ratings: list[Fact]
) -> Iterator[RecapChart]:
    months = Counter[int]()
    for day in facts("days"):
        months[day.played_on.month] += day.plays
    labels = list(calendar.month_abbr[1:])
    if len(months) > 1:
        plays = Curve("plays", (1,), tuple(months[month] for month in range(1, 13)))
        yield RecapChart(series_of("Plays by month", [plays]), labels)
    if len(titles) > 1 and titles[0].period_plays > 1:
        most = [Curve(each.title, (1,), (each.period_plays,)) for each in titles[:_MOST_TITLES]]
        yield RecapChart(series_of("Most played", most, totals=True))
    counts = Counter(each.player_id for each in ratings)
    ends = {(each.player_id, each.played_on.month): round(each.rating) for each in ratings}
    names, curves = {each.player_id: each.name for each in everyone}, list[Curve]()
    for id in sorted(names, key=lambda id: -counts[id])[:_MOST_CURVES]:
        values: list[float | None] = []
        for month in range(1, max(months) + 1):
            values.append(ends.get((id, month), values[-1] if values else None))
        if counts[id] >= _LEAST_RATED_PLAYS:
            curves.append(Curve(names[id], (len(curves) + 1,), tuple(values)))
    if len(curves) > 1 and len({month for _, month in ends}) > 1:
        known = [value for curve in curves for value in curve.values if value is not None]
        series = series_of("Ratings at each month's end", curves)
        low, high = min(known) // 10 * 10, max(known) // 10 * 10 + 10
        yield RecapChart(replace(series, lowest=low, highest=high), labels[: max(months)])
