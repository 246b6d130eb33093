"""Bringing other programs' files in, and taking an import back."""

import sys
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from istanbul.archive import Archive
from istanbul.engine.options import parse_settings
from istanbul.errors import IstanbulError
from istanbul.exchange.detect import read_files
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.importing.preview import preview
from istanbul.exchange.importing.removal import Removal, imports
from istanbul.exchange.plays import Accepted, Hints, Reading
from istanbul.exchange.sheets.asking import Asker, DoubtError
from istanbul.output import write_output
from istanbul.text import aligned
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell

_SHEETS = "For sheets that leave a doubt"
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
    rows: Annotated[
        Literal["plays", "rounds", "running-totals"] | None,
        typer.Option(help="What the rows of one sitting are.", rich_help_panel=_SHEETS),
    ] = None,
    zero: Annotated[
        Literal["score", "absent"] | None,
        typer.Option(help="What a 0 under a person's name is.", rich_help_panel=_SHEETS),
    ] = None,
    no_header: Annotated[
        bool,
        typer.Option("--no-header", help="The first row is data.", rich_help_panel=_SHEETS),
    ] = False,
    sideways: Annotated[
        bool,
        typer.Option("--sideways", help="Swap rows and columns.", rich_help_panel=_SHEETS),
    ] = False,
    accept: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FLAW",
            help="Go on despite 'unreadable' cells, or with 'no-players'; repeatable.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    sql: Annotated[
        str | None,
        typer.Option(
            metavar="QUERY",
            help="A query of the table 'sheet' that gives a row for each seat.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    recipe: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Read the sheet as this recipe says.", rich_help_panel=_SHEETS
        ),
    ] = None,
    save_recipe: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the recipe there, to edit or share; also in doubt or a dry run.",
            rich_help_panel=_SHEETS,
        ),
    ] = None,
    ask: Annotated[
        bool | None,
        typer.Option(
            "--ask/--no-ask",
            help="Open the screen for every sheet, or never. Default: in doubt, at a terminal.",
            show_default=False,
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
    hints = Hints(
        title=title,
        date_order=date_order,
        decimal=decimal,
        encoding=encoding,
        lowest_wins=lowest_wins,
        columns=_mapping(columns or []),
        sheets=sheets or (),
        house_rules=parse_settings(settings or ()),
        year=year,
        recipe=recipe,
        sql=sql,
        no_header=no_header,
        sideways=sideways,
        rows=rows,
        zero=zero,
        accept=_accepted(accept or []),
    )
    # Everything is read first, so that one bad file imports nothing.
    try:
        readings = read_files(files, hints, archive, _asker(archive, ask))
    except DoubtError as doubt:
        _save(archive, save_recipe, [doubt.attempt.reading])
        raise
    _save(archive, save_recipe, [reading for _, reading in readings])
    tallies = import_readings(archive, readings, dry_run, progress_bar)
    for tally, (name, reading) in zip(tallies, readings, strict=True):
        if dry_run:
            say(preview(name, reading))
        for note in tally.notes:
            tell(f"{name}: {note}")
        for reason in tally.skipped:
            tell(f"{name}: skipped {reason}")
        say(f"{name}: {tally}")
    if dry_run:
        tell("This was a dry run: nothing is changed.")


def _asker(archive: Archive, ask: bool | None) -> Asker | None:
    is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if ask and not is_terminal:
        raise IstanbulError("--ask needs a terminal; without one, --dry-run shows the plays")

    def on_screen(sheet: DoubtError) -> Hints:
        if not (ask or sheet.attempt.doubts):
            return sheet.hints
        from istanbul_tui.app import Question
        from istanbul_tui.navigation import Open

        app = Question(archive, Open("sheet", sheet=sheet, only_asks=True))
        app.run()
        answers: Hints | None = app.answer
        if answers is None:
            raise sheet if sheet.attempt.doubts else IstanbulError("you left without importing")
        return answers

    return on_screen if is_terminal and ask is not False else None


def _save(archive: Archive, path: Path | None, readings: list[Reading]) -> None:
    if path is None:
        return
    if len(readings) != 1 or not readings[0].recipe:
        raise IstanbulError("--save-recipe takes exactly one spreadsheet of your own design")
    if readings[0].path and path.exists() and path.samefile(readings[0].path):
        raise IstanbulError(f"{path} is the sheet itself; choose another name for its recipe")
    write_output(archive, path, readings[0].recipe.encode(errors="replace"))
    tell(f"The recipe is in {path}.")


def _accepted(flaws: list[str]) -> tuple[Accepted, ...]:
    known: tuple[Accepted, ...] = get_args(Accepted)
    if unknown := set(flaws) - set(known):
        raise typer.BadParameter(f"--accept takes {' or '.join(known)}, not '{min(unknown)}'")
    return tuple(flaw for flaw in known if flaw in flaws)


def _mapping(pairs: list[str]) -> dict[str, list[str]]:
    mapping: dict[str, list[str]] = {}
    for pair in pairs:
        field, equals, column = pair.partition("=")
        if not equals:
            raise typer.BadParameter(
                f"--column takes FIELD=COLUMN, as in score=Total, not '{pair}'"
            )
        name, of, owner = field.strip().partition(" of ")
        mapping.setdefault(name.lower().replace("-", "_") + of + owner, []).append(column.strip())
    return mapping


def unimport(
    context: typer.Context,
    which: Annotated[
        str | None,
        typer.Argument(
            metavar="[IMPORT]",
            help="An import's id, its file, or 'last'. Default: list them.",
        ),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Take an import back: remove its plays and undo its updates.

    Importing the file again brings them back.
    """
    archive = p.archive_of(context)
    if which is None:
        rows = [
            (
                *(each.batch, f"{each.at.astimezone():%Y-%m-%d %H:%M}", each.file),
                *(str(len(games)) for games in (each.brought, each.revised)),
            )
            for each in imports(archive)
        ]
        header = ("import", "when", "file", "plays", "updates")
        say(aligned(header, rows, (False, False, False, True, True)))
        return
    removal = Removal(archive, which)
    say(" ".join(removal.describe()))
    if dry_run:
        return
    if not yes and not (sys.stdin.isatty() and typer.confirm("Go ahead?", err=True)):
        raise IstanbulError("nothing is removed; --yes goes ahead without asking")
    with progress_bar("Removing") as progress:
        remarks = removal.carry_out(progress)
    for remark in remarks:
        tell(remark)
    tell("Taken back. The logs stay, and importing the file again brings it all back.")
