"""Finding and mending damage."""

from typing import Annotated

import typer

from istanbul import upkeep
from istanbul.errors import IstanbulError, explain
from istanbul.text import plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell

Games = Annotated[
    list[str] | None,
    typer.Argument(metavar="[GAME]...", help="Default: all.", autocompletion=completion.games),
]


def verify(context: typer.Context, games: Games = None) -> None:
    """Check every record, and name the file and line of any damage."""
    with progress_bar("Verifying") as progress:
        findings = upkeep.verify_archive(p.archive_of(context), games or (), progress)
    for finding in (finding for of_log in findings for finding in of_log):
        (tell if finding.harmless else say)(finding.message)
    if bad := sum(any(not finding.harmless for finding in of_log) for of_log in findings):
        raise IstanbulError(
            f"{bad} of {plural(len(findings), 'log')} cannot be read; "
            "`istanbul repair` mends damage and keeps the originals"
        )
    tell(f"{plural(len(findings), 'log')} checked, no damage.")


def repair(
    context: typer.Context,
    games: Games = None,
    accept_edits: Annotated[
        bool,
        typer.Option("--accept-edits", help="Trust changed lines that can still be read."),
    ] = False,
) -> None:
    """Save every intact record of a damaged log, and keep the original beside it."""
    archive = p.archive_of(context)
    mended = failed = 0
    for done in upkeep.repair_archive(archive, games or (), accept_edits):
        if isinstance(done, Exception):
            tell(f"error: {explain(done)}")
            failed += 1
            continue
        mended += bool(done)
        for message in done:
            say(message)
    if cleared := upkeep.clear_leftovers(archive):
        say(f"Deleted {plural(cleared, 'temporary file')} of an interrupted command.")
    if failed:
        raise typer.Exit(1)
    tell(
        f"{plural(mended, 'log')} repaired."
        if mended
        else "No log needs repair."
        if cleared
        else "Nothing needs repair."
    )
