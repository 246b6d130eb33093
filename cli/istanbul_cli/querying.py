"""Questions about all the games."""

import os
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.query.formats import TEXT_FORMATS, FormatName, as_csv_file, as_table, format_by_ending
from istanbul.query.reports.periods import typed_days, typed_period
from istanbul.text import aligned, decode, read_limited
from istanbul_cli import parameters as p
from istanbul_cli import terminal
from istanbul_cli.console import deliver, escape_json, progress_bar, say, say_json, tell

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from istanbul.query.listing import Listed
    from istanbul.query.scripts.running import Script

T = TypeVar("T")
Format = Annotated[
    FormatName | None,
    typer.Option("--format", help="Default: by the output file's ending, else table."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to stdout.")
]


def with_tables(
    context: typer.Context, work: "Callable[[DuckDBPyConnection], T]", sql: str = ""
) -> T:
    """Do some work on the archive's tables, and name the logs that are missing from them."""
    from istanbul.query import cache

    with progress_bar("Reading logs") as progress:
        problems, result = cache.run(
            p.archive_of(context),
            lambda connection: (cache.problems(connection), work(connection)),
            progress,
            sql,
        )
    for problem in problems:
        tell(f"warning: {problem}")
    return result


def days_asked(
    period: str | None, since: str | None, until: str | None
) -> tuple[date | None, date | None]:
    if period is None:
        return typed_days(since, until)
    if (since, until) != (None, None):
        raise typer.BadParameter("give --period, or --since and --until, but not both")
    return typed_period(period)


def format_for(format: FormatName | None, output: Path | None) -> FormatName:
    if found := format or format_by_ending(output):
        return found
    raise typer.BadParameter(f"{output} cannot be written as its ending says; use .csv or .parquet")


def is_for_terminal(output: Path | None) -> bool:
    return (output is None or str(output) == "-") and sys.stdout.isatty()


def write_result(
    context: typer.Context, script: "Script", format: FormatName, output: Path | None
) -> None:
    is_read = format == "table" and is_for_terminal(output)

    def as_bytes(connection: "DuckDBPyConnection") -> bytes:
        if format == "parquet":
            return script.as_parquet(connection)
        result = script.result(connection)
        if format == "csv" and output is not None and str(output) != "-":
            return as_csv_file(result)
        text = as_table(result, terminal.table) if is_read else TEXT_FORMATS[format](result)
        return (escape_json(text) if format == "json" else text).encode()

    data = with_tables(context, as_bytes, script.text)
    if is_read and data:
        terminal.page(data.decode().removesuffix("\n"))
    else:
        deliver(script.archive, data, output, binary=format == "parquet")


def sql(
    context: typer.Context,
    query: Annotated[
        str | None,
        typer.Argument(help="DuckDB SQL, or a .sql file. Default: stdin. Start with SHOW TABLES."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the query from here.")
    ] = None,
    parameters: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME; repeatable."),
    ] = None,
    format: Format = None,
    output: Output = None,
) -> None:
    """Query all your games with SQL.

    Example: istanbul sql "SELECT player, count(*) FROM results WHERE won GROUP BY player"
    """
    from istanbul.query.scripts.parameters import typed_values
    from istanbul.query.scripts.running import Script

    format, values = format_for(format, output), typed_values(parameters or ())
    script = Script(p.archive_of(context), _query_text(query, file), values)
    write_result(context, script, format, output)


def _query_text(query: str | None, file: Path | None) -> str:
    if query is not None and file is not None:
        raise typer.BadParameter("give a query or --file, but not both")
    if query and query.lower().endswith(".sql") and (" " not in query or os.path.isfile(query)):  # noqa: PTH113
        file = Path(query)
    elif query not in (None, "-"):
        return str(query).encode(errors="replace").decode()
    if file is not None and str(file) != "-":
        return decode(read_limited(file, limits.QUERY_BYTES))
    if query is None and file is None and sys.stdin.isatty():
        raise typer.BadParameter('give a query, such as "SHOW TABLES", or a file, or pipe one in')
    data = sys.stdin.buffer.read(limits.QUERY_BYTES + 1)
    if len(data) > limits.QUERY_BYTES:
        raise IstanbulError(f"a query can have at most {limits.QUERY_BYTES // limits.MEGABYTE} MB")
    return decode(data)


def list_(
    context: typer.Context,
    player: p.PlayerFilter = None,
    title: p.TitleFilter = None,
    ruleset: p.RulesetFilter = None,
    status: p.StatusFilter = None,
    since: p.Since = None,
    until: p.Until = None,
    voided: Annotated[bool, typer.Option("--voided", help="Show the voided games.")] = False,
    what_ifs: Annotated[
        bool, typer.Option("--what-ifs", help="Show the what-ifs that were not kept.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=0, max=10**9, help="At most so many.")] = None,
    as_json: p.AsJson = False,
) -> None:
    """List the games: those in progress, then the newest."""
    from istanbul.query.listing import Filter, list_games

    period = typed_days(since, until)
    wanted = Filter(player, title, ruleset, status, *period, voided=voided, trials=what_ifs)
    games, unplayable = with_tables(
        context, lambda tables: (list_games(tables, wanted, limit), _games_without_rules(tables))
    )
    if as_json:
        say_json(games)
    elif games and sys.stdout.isatty():
        terminal.page(_for_reading(games, unplayable, terminal.columns()))
    elif games:
        rows = [
            [
                game.id,
                str(game.played_on or ""),
                game.title + " (simulated)" * game.simulated,
                game.ruleset + " (not installed)" * (game.id in unplayable),
                game.status,
                str(game.turns or ""),
                ", ".join(game.players),
                ", ".join(game.winners),
            ]
            for game in games
        ]
        header = ["id", "date", "title", "ruleset", "status", "turns", "players", "winners"]
        say(aligned(header, rows, right=[name == "turns" for name in header]))
    elif limit == 0:
        return
    elif wanted == Filter():
        folder = p.archive_of(context).folder
        tell(f"No games in {folder} yet. Try `istanbul new`, `log`, `import` or `demo`.")
    else:
        tell("No game matches.")


def _for_reading(games: "list[Listed]", unplayable: set[str], cells: int) -> str:
    """A line for each game, with the scores in place of the ruleset and the count of turns."""
    rows = []
    for game in games:
        title = game.title + " (simulated)" * game.simulated
        outcome = f"{game.ruleset} not installed" if game.id in unplayable else game.outcome
        result = ": ".join(filter(None, (outcome, ", ".join(game.line_up))))
        rows.append([game.id, str(game.played_on or ""), title, result])
    header = ["id", "date", "title", "result"]
    # An id is there to be typed, so it is not cut.
    sizes = terminal.shrunk(header, rows, [True], cells)
    spare = max(0, sizes[2] - (sizes[2] + sizes[3]) * 2 // 5) * (
        not terminal.fits([*sizes, 4], cells)
    )
    sizes[2:] = sizes[2] - spare, sizes[3] + spare
    return aligned(header, terminal.cut(rows, sizes))


def _games_without_rules(connection: "DuckDBPyConnection") -> set[str]:
    """A pad is never installed, as its games carry it; the cache knows what it could not replay."""
    query = "SELECT game_id FROM cache.files WHERE problem IS NOT NULL"
    return {id for (id,) in connection.execute(query).fetchall()}
