"""Finding and mending damage."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from istanbul import upkeep
from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.people.book import FILE_NAME
from istanbul.text import plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell

Games = Annotated[
    list[str] | None,
    typer.Argument(metavar="[GAME]...", help="Default: all.", autocompletion=completion.games),
]


def _paths(archive: Archive, games: list[str] | None) -> list[Path]:
    if games:
        return [archive.find(game) for game in games]
    return sorted(Path(log.path) for log in archive.logs().values())


def verify(context: typer.Context, games: Games = None) -> None:
    """Check every record, and name the file and line of any damage."""
    archive = p.archive_of(context)
    paths, findings = _paths(archive, games), []
    with progress_bar("Verifying") as progress:
        for done, path in enumerate(paths, 1):
            findings.append(upkeep.verify(archive, path))
            progress(done, len(paths))
    if not games and (of_names := upkeep.verify_names(archive)):
        paths.append(archive.folder / FILE_NAME)
        findings.append(of_names)
    for finding in (finding for of_log in findings for finding in of_log):
        (tell if finding.harmless else say)(finding.message)
    if bad := sum(any(not finding.harmless for finding in of_log) for of_log in findings):
        raise IstanbulError(
            f"{bad} of {plural(len(paths), 'log')} cannot be read; "
            "`istanbul repair` mends damage and keeps the originals"
        )
    tell(f"{plural(len(paths), 'log')} checked, no damage.")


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
    # A copy is compared with its original, so the shorter names are mended first.
    paths = sorted(_paths(archive, games), key=lambda path: len(path.name))
    jobs = [partial(upkeep.repair, archive, path, accept_edits) for path in paths]
    for job in jobs if games else [*jobs, partial(upkeep.repair_names, archive)]:
        try:
            done = job()
        except (IstanbulError, OSError) as error:
            tell(f"error: {explain(error)}")
            failed += 1
            continue
        mended += bool(done)
        for message in done:
            say(message)
    if failed:
        raise typer.Exit(1)
    tell(f"{plural(mended, 'log')} repaired." if mended else "Nothing needs repair.")
