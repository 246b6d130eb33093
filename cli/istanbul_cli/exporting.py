"""Taking games out, for other programs and for people."""

from collections.abc import Iterator, Sequence
from datetime import date, time
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.exchange.bgg import writing as bgg
from istanbul.exchange.bgstats import link
from istanbul.exchange.bgstats import writing as bgstats
from istanbul.exchange.gametext import writing as gametext
from istanbul.exchange.outgoing import Catalogue, Outgoing
from istanbul.exchange.sheets import writing as sheets
from istanbul.game.game import Game
from istanbul.output import write_output_folder
from istanbul.text import plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, progress_bar, tell
from istanbul_cli.querying import with_tables

T = TypeVar("T")
When = tuple[date, time, str]
Format = Literal["text", "csv", "bgstats", "bgg", "link", "parquet", "duckdb"]
_ENDINGS: dict[str, Format] = {
    ".txt": "text",
    ".csv": "csv",
    ".json": "bgstats",
    ".bgsplay": "bgstats",
    ".xml": "bgg",
    ".duckdb": "duckdb",
}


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
            help="'link' opens one game in BG Stats; 'parquet' and 'duckdb' hold all the tables. "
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
    if format in ("parquet", "duckdb"):
        ids = None if paths is None else [path.stem for path in paths]
        _write_tables(context, format, ids, output)
        return
    problems: list[str] = []
    chosen = _opened(archive, paths, problems, named=bool(games))
    data, count = _encoded(archive, format, chosen, in_order=not games)
    deliver(archive, data, output)
    if output or not count:
        tell(f"Exported {plural(count, 'game')}.")
    if problems:
        left_out = f"{plural(len(problems), 'log')} could not be read, and the export lacks them"
        raise IstanbulError("\n".join([f"{left_out}:", *problems]))


def _format_for(output: Path | None) -> Format:
    if output is None or str(output) == "-":
        return "text"
    if output.suffix.lower() not in _ENDINGS:
        raise typer.BadParameter(f"'{output.name}' does not show the format; give --format")
    return _ENDINGS[output.suffix.lower()]


def _opened(
    archive: Archive, paths: Sequence[Path] | None, problems: list[str], named: bool
) -> Iterator[Game]:
    """A voided game goes out only if it is named. One bad log does not hold back the rest."""
    paths = archive.newest_first() if paths is None else paths
    with progress_bar("Exporting") as progress:
        for done, path in enumerate(paths, 1):
            try:
                game = Game(path) if named else archive.open_listed(path)
                if named or not game.replay.history.voided:
                    yield game
            except (IstanbulError, OSError) as error:
                if named:
                    raise
                problems.append(explain(error))
            progress(done, len(paths))


def _encoded(
    archive: Archive, format: Format, games: Iterator[Game], in_order: bool
) -> tuple[bytes, int]:
    """The export, and the number of games in it."""
    if format == "text":
        texts = [(_when(game), gametext.write(game.replay)) for game in games]
        return "\n".join(_ordered(texts, in_order)).encode(), len(texts)
    catalogue = Catalogue(archive)
    plays = _ordered([(_when(game), Outgoing.of(game, catalogue)) for game in games], in_order)
    if format == "csv":
        data = sheets.write(plays)
    elif format == "link":
        if len(plays) != 1:
            raise IstanbulError(f"a link holds one game, not {len(plays)}; name it, as in 'last'")
        data = f"{link.write(plays[0], catalogue)}\n".encode()
    else:
        data = (bgg if format == "bgg" else bgstats).write(plays, catalogue)
    return data, len(plays)


def _when(game: Game) -> When:
    details = game.replay.details
    return details.played_on or date.min, details.started_at or time(), game.id


def _ordered(found: list[tuple[When, T]], by_date: bool) -> list[T]:
    return [each for _, each in (sorted(found, key=itemgetter(0)) if by_date else found)]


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
