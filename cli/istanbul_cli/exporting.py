"""Taking games out, for other programs and for people."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from istanbul.errors import IstanbulError
from istanbul.exchange import exporting, formats
from istanbul.output import write_output_folder
from istanbul.text import plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, progress_bar, tell
from istanbul_cli.querying import with_tables

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[tuple(formats.FORMATS)]


def export(
    context: typer.Context,
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME]...", help="Default: every game.", autocompletion=completion.games
        ),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="'link' opens one game in BG Stats; 'parquet' and 'duckdb' hold all the tables; "
            "the collections hold the shelf, as BoardGameGeek would. "
            "Default: by the output file's ending, else text.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write here, not to stdout; a folder for parquet.",
        ),
    ] = None,
    player: p.PlayerFilter = None,
    title: p.TitleFilter = None,
    ruleset: p.RulesetFilter = None,
    status: p.StatusFilter = None,
    since: p.Since = None,
    until: p.Until = None,
) -> None:
    """Write games as text, as CSV, for BG Stats or BoardGameGeek, or as tables.

    Example: istanbul export --format csv --since 2025-01-01 --output plays.csv
    """
    archive = p.archive_of(context)
    format = format or _format_for(output)
    paths = list(dict.fromkeys(map(archive.find, games))) if games else None
    filters = (player, title, ruleset, status, p.optional_date(since), p.optional_date(until))
    if any(each is not None for each in filters):
        from istanbul.query.listing import Filter, list_games  # DuckDB is slow to import

        listed = with_tables(context, lambda connection: list_games(connection, Filter(*filters)))
        matching = {archive.path_of(game.id).name: archive.path_of(game.id) for game in listed}
        paths = [path for path in paths or matching.values() if path.name in matching]
    if formats.FORMATS[format].writer is None:
        ids = None if paths is None else [path.stem for path in paths]
        _write_tables(context, format, ids, output)
        return
    as_file = output is not None and str(output) != "-"
    with progress_bar("Exporting") as progress:
        done = exporting.export(
            archive, format, paths, named=bool(games), as_file=as_file, progress=progress
        )
    deliver(archive, done.data, output)
    if output or not done.games:
        tell(f"Exported {plural(done.games, done.noun)}.")
    if done.problems:
        unread = plural(len(done.problems), "log")
        left_out = f"{unread} could not be read, and the export lacks them"
        raise IstanbulError("\n".join([f"{left_out}:", *done.problems]))


def _format_for(output: Path | None) -> Format:
    if output is None or str(output) == "-":
        return "text"
    if (format := formats.by_ending(output)) is None:
        raise typer.BadParameter(f"'{output.name}' does not show the format; give --format")
    return format.name


def _write_tables(
    context: typer.Context, format: Format, games: list[str] | None, output: Path | None
) -> None:
    from istanbul.query import dump

    if format == "duckdb":
        data = with_tables(context, lambda connection: dump.as_database(connection, games))
        deliver(p.archive_of(context), data, output, binary=True)
        return
    if output is None or str(output) == "-" or output.is_file():
        raise IstanbulError("parquet is a file for each table; name a folder with --output")
    files = with_tables(context, lambda connection: dump.as_parquet(connection, games))
    write_output_folder(p.archive_of(context), output, files)
    tell(f"Exported {plural(len(files), 'table')} to {output}.")
