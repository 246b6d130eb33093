"""The routes for the ready statistics."""

from dataclasses import replace

from duckdb import DuckDBPyConnection
from msgspec import Struct

from istanbul.query.lookup import NameLookup
from istanbul.query.reports import catalogue, dashboard
from istanbul.query.reports.dashboard import Dashboard, Subject
from istanbul.query.reports.display import Display, display
from istanbul.query.reports.periods import typed_period
from istanbul.query.reports.scope import Scope
from istanbul.service import messages as m
from istanbul.service.calls import Call
from istanbul.service.problems import RefusedError

_MOST_ROWS = 200


class ReadyReport(Struct, frozen=True):
    """A report of `istanbul stats` as people read it. `notes` also say why one is empty."""

    about: str
    table: Display
    notes: str
    truncated: bool


def _subject(call: Call[m.StatisticsQuery], tables: DuckDBPyConnection) -> tuple[Subject, Scope]:
    asked, archive = call.given, call.service.archive
    people, titles = NameLookup(archive, "player", tables), NameLookup(archive, "title", tables)
    subject = Subject(
        player=people.find(asked.player) if asked.player else None,
        title=titles.find(asked.title) if asked.title else None,
        opponent=people.find(asked.opponent) if asked.opponent else None,
    )
    if subject.opponent and not subject.player:
        raise RefusedError(422, "invalid", "an `opponent` needs a `player`")
    scope = Scope(*typed_period(asked.period)) if asked.period else Scope()
    titled = (subject.title.id,) if subject.title else ()
    return subject, replace(
        scope, player=subject.player.id if subject.player else None, titles=titled
    )


async def show_statistics(call: Call[m.StatisticsQuery]) -> Dashboard:
    """Key figures and charts: of the archive, a title, a player, or a player and an opponent."""
    return await call.service.ask(lambda tables: dashboard.made(tables, *_subject(call, tables)))


async def show_report(call: Call[m.StatisticsQuery]) -> ReadyReport:
    """One report of `istanbul stats`."""

    def work(tables: DuckDBPyConnection) -> ReadyReport:
        report = catalogue.find(call.request.path_params["name"])
        subject, scope = _subject(call, tables)
        if subject.opponent:
            raise RefusedError(422, "invalid", "no report takes an `opponent`")
        result = scope.run(tables, report, _MOST_ROWS + 1)
        kept = replace(result, rows=result.rows[:_MOST_ROWS])
        notes = scope.notes(report) if kept.rows else scope.why_empty(report, "`--simulated`")
        shown = display(report, kept, without=("game_id",))
        return ReadyReport(report.about, shown, notes, len(result.rows) > _MOST_ROWS)

    return await call.service.ask(work)
