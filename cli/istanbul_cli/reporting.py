"""The ready reports."""

import shutil
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.query import charts
from istanbul.query.reports import catalogue, display
from istanbul.query.reports.catalogue import REPORTS, SqlReport
from istanbul.query.reports.scope import Scope, typed_period
from istanbul.query.results import Result
from istanbul.roster import Roster
from istanbul.text import aligned, listing, name_key, width
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, say, tell
from istanbul_cli.querying import Format, Output, format_for, with_tables, write_query

_BAR_CELLS = range(8, 31)
_USUAL_BAR_CELLS = 12
_PLOT_LINES = 18
_REPORT_ABOUT: dict[Literal["player", "title"], str] = {"player": "player-titles", "title": "wins"}


def _report_names(incomplete: str) -> list[str]:
    return [name for name in REPORTS if name.startswith(incomplete)]


def stats(
    context: typer.Context,
    report: Annotated[
        str | None,
        typer.Argument(help="Leave it out to list the reports.", autocompletion=_report_names),
    ] = None,
    period: Annotated[
        str | None, typer.Option(help="2024, 2024-03, this-year, last-month and so on.")
    ] = None,
    since: p.Since = None,
    until: p.Until = None,
    player: p.PlayerFilter = None,
    title: Annotated[
        str | None, typer.Option(help="Only this title, or else those that hold this text.")
    ] = None,
    incomplete: Annotated[
        bool, typer.Option(help="Count unfinished and abandoned games as plays.")
    ] = True,
    expansions: Annotated[
        bool, typer.Option("--expansions", help="Count expansions as titles.")
    ] = False,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Add the bots' games to a report on turns.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=0, max=10**9, help="At most so many.")] = None,
    format: Format = None,
    output: Output = None,
    show_sql: Annotated[
        bool, typer.Option("--show-sql", help="Print the report's SQL instead of running it.")
    ] = False,
) -> None:
    """Ready reports: H-index, win rates, ratings, records, openings and more.

    Example: istanbul stats wins --period 2024 --title Azul
    """
    format = format_for(format, output)
    if report is None:
        if any((period, since, until, player, title, show_sql)):
            raise typer.BadParameter("name a report for that, as in `istanbul stats summary`")
        listed = [[each.name, each.about, each.view] for each in REPORTS.values()]
        query = (
            "SELECT row[1] AS report, row[2] AS shows, row[3] AS view FROM unnest($rows) AS t(row)"
        )
        if format == "table":
            deliver(
                p.archive_of(context),
                f"{aligned(['report', 'shows', 'view'], listed)}\n".encode(),
                output,
            )
        else:
            write_query(context, query, format, output, {"rows": listed})
        return
    archive = p.archive_of(context)
    chosen = _find_report(archive, report)
    if simulated and not chosen.turn_log:
        raise IstanbulError(
            f"simulated games stay out of '{chosen.name}'; --simulated is for the reports on "
            "turns, such as 'seats'"
        )
    if period and (since or until):
        raise typer.BadParameter("give --period, or --since and --until, but not both")
    first, last = typed_period(period) if period else map(p.optional_date, (since, until))
    if first and last and first > last:
        raise IstanbulError(f"the period is empty: {first} is after {last}")
    scope = Scope(first, last, *_ids(archive, player, title), incomplete, expansions, simulated)
    if show_sql:
        say(scope.script(chosen, limit))
    elif format == "table":
        _write_for_people(context, chosen, scope, limit, output)
    else:
        write_query(context, scope.script(chosen, limit), format, output)


def _find_report(archive: Archive, name: str) -> SqlReport:
    """People try a player or a title in the report's place, so those get their own advice."""
    try:
        return catalogue.find(name)
    except NotFoundError:
        for kind, command in _REPORT_ABOUT.items():
            if any(name_key(each.name) == name_key(name) for each in Roster(archive, kind).all()):
                raise NotFoundError(
                    f"'{name}' is a {kind}, not a report; "
                    f'try `istanbul stats {command} --{kind} "{name}"`'
                ) from None
        raise


def _ids(
    archive: Archive, player: str | None, title: str | None
) -> tuple[str | None, tuple[str, ...]]:
    titles = () if title is None else Roster(archive, "title").matching(title)
    if len(titles) > 1:
        tell(f"{len(titles)} titles match: {listing([each.name for each in titles][:10])}.")
    person = None if player is None else Roster(archive, "player").find(player)
    return person.id if person else None, tuple(each.id for each in titles)


def _write_for_people(
    context: typer.Context, report: SqlReport, scope: Scope, limit: int | None, output: Path | None
) -> None:
    result = with_tables(context, lambda connection: scope.run(connection, report, limit))
    if not result.rows:
        tell(scope.why_empty(report, "--simulated"))
        return
    cells = shutil.get_terminal_size((120, 24)).columns
    if report.shape == "history":
        text = "\n".join(charts.rating_plot(result, cells, _PLOT_LINES))
    else:
        text = _table(report, result, cells, output is None and sys.stdout.isatty())
    deliver(p.archive_of(context), f"{text}\n".encode(), output)
    if notes := scope.notes(report):
        tell(notes)


def _table(report: SqlReport, result: Result, cells: int, may_shorten: bool) -> str:
    shown = display.display(report, result)
    wanted = cells - (_USUAL_BAR_CELLS + 3) * bool(report.bar)
    rows = display.narrowed(shown, wanted) if may_shorten else shown.rows
    lines = aligned(shown.header, rows, shown.right).split("\n")
    used = width(lines[1])
    room = min(cells - used - 3, _BAR_CELLS[-1])
    if room in _BAR_CELLS:
        for index, drawing in enumerate(charts.drawings(report, result, room), 2):
            gap = " " * (used + 2 - width(lines[index]))
            lines[index] = f"{lines[index]}{gap}{drawing}".rstrip()
    return "\n".join(lines)
