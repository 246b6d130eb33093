"""Bringing other programs' files in, and taking an import back."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from istanbul.engine.options import parse_settings
from istanbul.errors import IstanbulError
from istanbul.exchange import removal
from istanbul.exchange.detect import read_files
from istanbul.exchange.importer import Importer
from istanbul.exchange.plays import Hints, Reading
from istanbul.log.details import Details, Seat
from istanbul.text import aligned, plural
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell

_SHEETS = "For sheets that leave a doubt"
_MOST_SHOWN = 8
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")
]


def import_(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, or folders that hold them.")
    ],
    dry_run: DryRun = False,
    title: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The game, if the sheet names none.", rich_help_panel=_SHEETS
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="FIELD=COLUMN",
            help="What a column holds, by heading or number, as in score=Total; repeatable.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        typer.Option(help="How to read 01/02/24.", case_sensitive=False, rich_help_panel=_SHEETS),
    ] = None,
    year: Annotated[
        int | None,
        typer.Option(
            metavar="YEAR",
            min=1900,
            max=2999,
            help="The year of dates such as 13-Jan.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    decimal: Annotated[
        Literal["point", "comma"] | None,
        typer.Option(help="The decimal mark, for 1,234.", rich_help_panel=_SHEETS),
    ] = None,
    lowest_wins: Annotated[
        bool | None,
        typer.Option(
            "--lowest-wins/--highest-wins", help="Which score is best.", rich_help_panel=_SHEETS
        ),
    ] = None,
    sheets: Annotated[
        list[str] | None,
        typer.Option(
            "--sheet",
            metavar="NAME",
            help="A workbook's sheet; repeatable.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Such as cp1251, if not Unicode or Western.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A house rule of a game in move files."),
    ] = None,
) -> None:
    """Bring in plays from BG Stats, BoardGameGeek, a spreadsheet, or games as text.

    The format is recognised by the content. It is safe to repeat, and to interrupt.
    """
    archive = p.archive_of(context)
    mapping = _mapping(columns or [])
    house = parse_settings(settings or ())
    hints = Hints(
        title, date_order, decimal, encoding, lowest_wins, mapping, sheets or (), house, year
    )
    # Everything is read first, so that one bad file imports nothing.
    readings = read_files(files, hints)
    with nullcontext() if dry_run else archive.lock("import"):
        importer = Importer(archive, dry_run)
        for name, reading in readings:
            if dry_run:
                say(_preview(name, reading))
            with progress_bar(name) as progress:
                tally = importer.take(reading, name, progress)
            for warning in reading.warnings:
                tell(f"{name}: {warning}")
            for reason in tally.skipped:
                tell(f"{name}: skipped {reason}")
            say(f"{name}: {tally}")
    if dry_run:
        tell("This was a dry run: nothing is changed.")


def _mapping(pairs: list[str]) -> dict[str, list[str]]:
    mapping: dict[str, list[str]] = {}
    for pair in pairs:
        field, equals, column = pair.partition("=")
        if not equals:
            raise typer.BadParameter(
                f"--column takes FIELD=COLUMN, as in score=Total, not '{pair}'"
            )
        field = field.strip().lower().replace("-", "_")
        mapping.setdefault("title" if field == "game" else field, []).append(column.strip())
    return mapping


def _preview(name: str, reading: Reading) -> str:
    """How a file was understood, with its first plays."""
    plays = [play.details for play in reading.plays]
    plays += [draft.replay.details for draft in reading.drafts]
    lines = [f"{name} is read as:", *(f"  {line}" for line in reading.understood)]
    if plays:
        people = {seat.player for play in plays for seat in play.seats} - {None}
        titles = {play.title.id for play in plays}
        dates = [play.played_on for play in plays if play.played_on]
        span = f", {min(dates)} to {max(dates)}" if dates else ""
        counts = f"{plural(len(titles), 'title')}, {plural(len(people), 'player')}"
        table = aligned(
            ("date", "title", "players (* marked as winner)"), map(_row, plays[:_MOST_SHOWN])
        )
        lines += [f"  {plural(len(plays), 'play')}, {counts}{span}", "", table, ""]
    return "\n".join(lines)


def _row(play: Details) -> tuple[str, str, str]:
    def shown(seat: Seat) -> str:
        return f"{seat.name}{'*' if seat.won else ''} {seat.score or ''}".strip()

    times = f" ×{play.quantity}" if play.quantity != 1 else ""
    return str(play.played_on or ""), play.title.name + times, ", ".join(map(shown, play.seats))


def unimport(
    context: typer.Context,
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="[IMPORT]",
            help="An import's id, its file's name, or 'last'. Default: list them.",
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Remove the plays that an import brought in. Importing the file again brings them back."""
    archive = p.archive_of(context)
    found = removal.imports(archive)
    if which is None:
        rows = [
            (each.batch, f"{each.at.astimezone():%Y-%m-%d %H:%M}", each.file, str(len(each.games)))
            for each in found
        ]
        say(aligned(("import", "when", "file", "plays"), rows, (False, False, False, True)))
        return
    chosen = removal.select(found, which)
    games = [game for each in chosen for game in each.games]
    edited = sum(game.corrected for game in games)
    files = ", ".join(dict.fromkeys(each.file for each in chosen))
    yours = f", {edited} with your corrections" if edited else ""
    say(f"This will remove {plural(len(games), 'play')} from {files}{yours}. No other is touched.")
    if dry_run:
        return
    if not yes and not (sys.stdin.isatty() and typer.confirm("Remove them?", err=True)):
        raise IstanbulError("nothing is removed; --yes goes ahead without asking")
    with archive.lock("import"), progress_bar("Removing") as progress:
        for done, game in enumerate(games, 1):
            removal.remove(game)
            progress(done, len(games))
    tell("Removed. Their logs stay, and importing the file again brings them back.")
