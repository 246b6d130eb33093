"""Which plays the statistics are about. The views read that from SQL variables."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.engine.tables import SqlReport
from istanbul.query.quoting import literal
from istanbul.query.results import Result
from istanbul.query.views.definitions import definition_of

_INTERVALS = "low and high bound a 95% interval."
_OF_TITLES = ("h_index", "milestones")


@dataclass(frozen=True)
class Scope:
    """`player` and `titles` are ids."""

    since: date | None = None
    until: date | None = None
    player: str | None = None
    titles: tuple[str, ...] = ()
    incomplete: bool = True
    expansions: bool = False
    simulated: bool = False

    def variables(self, report: SqlReport) -> dict[str, str]:
        """Those that differ from the default, each as an SQL expression."""
        values = {
            "since": self.since and f"DATE '{self.since}'",
            "until": self.until and f"DATE '{self.until}'",
            "player": not report.by_player and self.player and literal(self.player),
            "titles": self.titles and f"[{', '.join(map(literal, self.titles))}]",
            "incomplete": not self.incomplete and "false",
            "expansions": self.expansions and "true",
            "simulated": report.turn_log and self.simulated and "true",
        }
        return {f"stats_{name}": str(value) for name, value in values.items() if value}

    def select(self, report: SqlReport, limit: int | None = None) -> str:
        lines = [f"SELECT {report.columns}", f"FROM {report.view}"]
        if report.by_player and self.player:
            lines.append(f"WHERE player_id = {literal(self.player)}")
        if report.order:
            lines.append(f"ORDER BY {report.order}")
        if limit is not None:
            lines.append(f"LIMIT {limit}")
        return "\n".join(lines)

    def script(self, report: SqlReport, limit: int | None = None) -> str:
        """SQL that gives the report, with its view written out so that it can be changed."""
        view = definition_of(report.view)
        settings = [f"SET VARIABLE {k} = {value};" for k, value in self.variables(report).items()]
        body = "\n".join(f"    {line}" for line in view.body.splitlines())
        select = f"{self.select(report, limit)};"
        return "\n".join(
            [*settings, f"-- {view.comment}", f"WITH {view.name} AS (", body, ")", select]
        )

    @contextmanager
    def applied(self, connection: DuckDBPyConnection, report: SqlReport) -> Iterator[None]:
        variables = self.variables(report)
        try:
            for name, value in variables.items():
                connection.execute(f"SET VARIABLE {name} = {value}")
            yield
        finally:
            for name in variables:
                with suppress(duckdb.Error):
                    connection.execute(f"RESET VARIABLE {name}")

    def run(
        self, connection: DuckDBPyConnection, report: SqlReport, limit: int | None = None
    ) -> Result:
        with self.applied(connection, report):
            return Result.fetch(connection.execute(self.select(report, limit)))

    def notes(self, report: SqlReport) -> str:
        """What a reader needs to know: the report's own note, and how the switches are set."""
        note = f"{report.note} {_INTERVALS * ('low' in report.column_names)}".strip()
        if report.turn_log or report.name == "summary":
            return note
        switches = (
            f"Unfinished games {'count as plays' if self.incomplete else 'are left out'}; "
            f"expansions {'count as' if self.expansions else 'are not'} titles."
        )
        counts_plays = "plays" in report.column_names or report.view in _OF_TITLES
        return f"{note} {switches * counts_plays}".strip()

    def why_empty(self, report: SqlReport, switch: str) -> str:
        """`switch` is how the front end includes simulated games."""
        narrowed = self.since or self.until or self.player or self.titles
        told = "Nothing to report for that choice." if narrowed else "Nothing to report yet."
        if report.turn_log:
            told += f" This needs games {report.needs}"
            return told + ("." if self.simulated else f"; {switch} adds the bots' games.")
        return f"{told} {report.note}".strip()
