"""The ready reports."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from istanbul.engine.tables import SqlReport
from istanbul.presentation import blocks
from istanbul.presentation.ratings import rating_strips
from istanbul.query.formats import FormatName
from istanbul.query.reports import display
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.request import typed_request
from istanbul.query.reports.scope import Scope
from istanbul.query.reports.topics import topics
from istanbul.query.results import Result
from istanbul.query.scripts.running import Script
from istanbul.text import aligned, listing, width
from istanbul_cli import completion, terminal
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, tell
from istanbul_cli.querying import (
    Format,
    Output,
    days_asked,
    format_for,
    is_for_terminal,
    with_tables,
    write_result,
)

_BAR_CELLS = range(8, 31)
_USUAL_BAR_CELLS = 12
_CHART_LINES = 26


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
        str | None,
        typer.Option(
            help="Only this title, or else those that hold this text.",
            autocompletion=completion.titles,
        ),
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
    if show_sql and format is not None:
        raise typer.BadParameter("--show-sql prints SQL, which has no --format")
    archive = p.archive_of(context)
    if report is None:
        narrowed = any(each is not None for each in (period, since, until, player, title))
        if narrowed or expansions or simulated or show_sql or not incomplete:
            raise typer.BadParameter("name a report for that, as in `istanbul stats summary`")
        _list_reports(context, format_for(format, output), output, limit)
        return
    days = days_asked(period, since, until)
    asked = typed_request(
        archive,
        report,
        days,
        player,
        title,
        incomplete=incomplete,
        expansions=expansions,
        simulated=simulated,
    )
    if len(asked.titles) > 1:
        tell(f"{len(asked.titles)} titles match: {listing(asked.titles[:10])}.")
    script = asked.scope.script(asked.report, limit)
    if show_sql:
        deliver(archive, f"{script}\n".encode(), output)
    elif (format := format_for(format, output)) == "table":
        _write_for_people(context, asked.report, asked.scope, limit, output)
    else:
        write_result(context, Script(archive, script), format, output)


def _list_reports(
    context: typer.Context, format: FormatName, output: Path | None, limit: int | None
) -> None:
    archive = p.archive_of(context)
    listed = [[each.name, each.about, each.view] for each in REPORTS.values()][:limit]
    if format == "table" and is_for_terminal(output) and limit is None:
        terminal.page("\n\n".join(map(_topic, topics().items())))
        return
    if format == "table":
        deliver(archive, f"{aligned(['report', 'shows', 'view'], listed)}\n".encode(), output)
        return
    query = (
        "SELECT row[1] AS report, row[2] AS shows, row[3] AS view "
        "FROM unnest($rows::VARCHAR[][]) AS t(row)"
    )
    write_result(context, Script(archive, query, {"rows": listed}), format, output)


def _topic(topic: tuple[str, dict[str, str]]) -> str:
    heading, names = topic
    return "\n".join([heading, *(f"  {name:16}{REPORTS[name].about}" for name in names)])


def _write_for_people(
    context: typer.Context, report: SqlReport, scope: Scope, limit: int | None, output: Path | None
) -> None:
    result = with_tables(context, lambda connection: scope.run(connection, report, limit))
    cells, lines = shutil.get_terminal_size((120, 24))
    is_read = is_for_terminal(output)
    if not result.rows:
        text = ""  # An earlier report must not stay in the file as if it were this one.
    elif report.shape != "history":
        shown = _fitting(report, result, cells) if is_read else display.display(report, result)
        text = _table(report, result, shown, cells, is_read)
    else:
        height = max(5, lines - 3) if is_read else _CHART_LINES
        strips = rating_strips(result.records, cells, height)
        text = "\n".join((each.label + each.strip).rstrip() for each in strips)
    if is_read and text:
        terminal.page(text)
    else:
        deliver(p.archive_of(context), (text and f"{text}\n").encode(), output)
    if not result.rows and limit != 0:
        tell(scope.why_empty(report, "--simulated"))
    elif notes := scope.notes(report):
        tell(notes)


def _fitting(report: SqlReport, result: Result, cells: int) -> display.Display:
    """Long names are cut, to make room for the bars too. Then implied columns are left out."""
    wanted = cells - (_USUAL_BAR_CELLS + 3) * bool(report.bar)
    for without in ((), display.IMPLIED):
        shown = display.display(report, result, without)
        sizes = terminal.shrunk(shown.header, shown.rows, shown.right, wanted, names=True)
        if terminal.fits(sizes, cells):
            return replace(shown, rows=terminal.cut(shown.rows, sizes))
    return shown


def _table(
    report: SqlReport, result: Result, shown: display.Display, cells: int, must_fit: bool
) -> str:
    lines = aligned(shown.header, shown.rows, shown.right).split("\n")
    if must_fit and width(lines[1]) > cells:
        return terminal.fitted(shown.header, shown.rows, shown.right, cells)
    used = width(lines[1])
    room = min(cells - used - 3, _BAR_CELLS[-1])
    if room in _BAR_CELLS:
        for index, drawing in enumerate(blocks.beside_rows(result.records, report.bar, room), 2):
            gap = " " * (used + 2 - width(lines[index]))
            lines[index] = f"{lines[index]}{gap}{drawing}".rstrip()
    return "\n".join(lines)
