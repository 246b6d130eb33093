"""A report and its scope, from the names and switches that a user types."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from istanbul.archive import Archive
from istanbul.engine.tables import SqlReport
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.query.lookup import NameLookup
from istanbul.query.reports import catalogue
from istanbul.query.reports.scope import Scope
from istanbul.text import listing, name_key

_REPORT_ABOUT: dict[Literal["player", "title"], str] = {"player": "player-titles", "title": "wins"}


@dataclass(frozen=True)
class ReportRequest:
    """`titles` has the names of those that the typed title matched."""

    report: SqlReport
    scope: Scope
    titles: list[str]


def typed_request(
    archive: Archive,
    name: str,
    days: tuple[date | None, date | None] = (None, None),
    player: str | None = None,
    title: str | None = None,
    *,
    incomplete: bool = True,
    expansions: bool = False,
    simulated: bool = False,
) -> ReportRequest:
    """A switch that the report cannot obey is refused."""
    report = _find_report(archive, name)
    if simulated and not report.turn_log:
        raise IstanbulError(
            f"simulated games stay out of '{report.name}'; --simulated is for the reports on "
            "turns, such as 'seats'"
        )
    if expansions and not report.counts_expansions:
        able = [f"'{each.name}'" for each in catalogue.REPORTS.values() if each.counts_expansions]
        raise IstanbulError(
            f"'{report.name}' does not count expansions; --expansions is for {listing(able)}"
        )
    titles = [] if title is None else NameLookup(archive, "title").matching(title)
    person = None if player is None else NameLookup(archive, "player").find(player).id
    ids = tuple(each.id for each in titles)
    scope = Scope(*days, person, ids, incomplete, expansions, simulated)
    return ReportRequest(report, scope, [each.name for each in titles])


def _find_report(archive: Archive, name: str) -> SqlReport:
    """People try a player or a title in the report's place, so those get their own advice."""
    try:
        return catalogue.find(name)
    except NotFoundError:
        for kind, command in _REPORT_ABOUT.items():
            if name_key(name) in (name_key(each.name) for each in NameLookup(archive, kind).all()):
                raise NotFoundError(
                    f"'{name}' is a {kind}, not a report; "
                    f'try `istanbul stats {command} --{kind} "{name}"`'
                ) from None
        raise
