"""Bringing other programs' files in."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from istanbul.exchange.detect import read_file
from istanbul.exchange.importer import Importer
from istanbul.text import one_line
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell


def import_(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The files to read.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")
    ] = False,
) -> None:
    """Bring in plays from BG Stats. It is safe to repeat, and to interrupt."""
    archive = p.archive_of(context)
    # Everything is read first, so that one bad file imports nothing.
    readings = [(path, read_file(path)) for path in files]
    with nullcontext() if dry_run else archive.lock("import"):
        importer = Importer(archive, dry_run)
        for path, reading in readings:
            with progress_bar(path.name) as progress:
                tally = importer.take(reading, one_line(path.name), progress)
            for warning in reading.warnings:
                tell(f"{path.name}: {warning}")
            for reason in tally.skipped:
                tell(f"{path.name}: skipped {reason}")
            say(f"{path.name}: {tally}")
    if dry_run:
        tell("This was a dry run: nothing is changed.")
