"""Questions about all the games."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.text import aligned, decode, read_limited
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, escape_json, progress_bar, say, say_json, tell

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

T = TypeVar("T")
FormatName = Literal["table", "csv", "json", "markdown", "parquet"]
Format = Annotated[
    FormatName | None,
    typer.Option("--format", help="Default: by the output file's ending, else table."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to stdout.")
]
_ENDINGS: dict[str, FormatName] = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".parquet": "parquet",
}
_UNWRITTEN = (".xlsx", ".xls", ".ods", ".tsv", ".html", ".db", ".duckdb", ".sqlite")
_WHERE_TO_START = (
    "`games` has a row for each play, and `results` for each of its players. "
    "SHOW TABLES lists the rest."
)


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


def format_for(format: FormatName | None, output: Path | None) -> FormatName:
    ending = output.suffix.lower() if output else ""
    if format is None and ending in _UNWRITTEN:
        raise typer.BadParameter(f"{ending} files cannot be written; use .csv or .parquet")
    return format or _ENDINGS.get(ending, "table")


def write_query(
    context: typer.Context,
    query: str,
    format: FormatName | None,
    output: Path | None,
    values: dict[str, Any] | None = None,
) -> None:
    """Run some statements, and write the last one's result in a format."""
    from istanbul.query.cache import QueryError
    from istanbul.query.parameters import all_but_last
    from istanbul.query.results import TEXT_FORMATS, Result

    format = format_for(format, output)

    def as_bytes(connection: "DuckDBPyConnection") -> bytes:
        statement, its_values = all_but_last(connection, query, values or {})
        if format == "parquet":
            return _as_parquet(connection, statement, its_values)
        text = TEXT_FORMATS[format](Result.fetch(connection.execute(statement, its_values)))
        return (escape_json(text) if format == "json" else text).encode()

    try:
        result = with_tables(context, as_bytes, query)
    except QueryError as error:
        if "Table with name" not in str(error):
            raise
        raise QueryError(f"{error}\n{_WHERE_TO_START}") from None
    deliver(p.archive_of(context), result, output, binary=format == "parquet")


def _as_parquet(connection: "DuckDBPyConnection", statement: Any, values: Any) -> bytes:
    import tempfile

    relation = connection.sql(statement, params=values)
    if relation is None:
        raise IstanbulError("that statement gives no rows to write")
    with tempfile.TemporaryDirectory(prefix="istanbul-") as scratch:
        path = Path(scratch, "result.parquet")
        relation.write_parquet(str(path))
        return path.read_bytes()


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
    from istanbul.query.parameters import typed_values

    write_query(context, _query_text(query, file), format, output, typed_values(parameters or ()))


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
    limit: Annotated[int | None, typer.Option(min=0, max=10**9, help="At most so many.")] = None,
    as_json: p.AsJson = False,
) -> None:
    """List the games: those in progress, then the newest."""
    from istanbul.engine import registry
    from istanbul.query.listing import Filter, list_games

    period = p.optional_date(since), p.optional_date(until)
    wanted = Filter(player, title, ruleset, status, *period, voided=voided)
    games = with_tables(context, lambda connection: list_games(connection, wanted, limit))
    if as_json:
        say_json(games)
    elif games:
        installed = registry.installed()
        rows = [
            [
                game.id,
                str(game.played_on or ""),
                game.title + " (simulated)" * game.simulated,
                game.ruleset + " (not installed)" * (game.ruleset not in installed),
                game.status,
                str(game.turns or ""),
                ", ".join(game.players),
                ", ".join(game.winners),
            ]
            for game in games
        ]
        header = ["id", "date", "title", "ruleset", "status", "turns", "players", "winners"]
        say(aligned(header, rows, right=[name == "turns" for name in header]))
    elif wanted == Filter():
        folder = p.archive_of(context).folder
        tell(f"No games in {folder} yet. Try `istanbul new`, `log`, `import` or `demo`.")
    else:
        tell("No game matches.")
