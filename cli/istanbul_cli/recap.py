"""The recap of a game night or a year."""

from pathlib import Path
from typing import Annotated

import typer

from istanbul.presentation.recap import recap_lines
from istanbul.recap import building
from istanbul.recap.page import page
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver, say_json, tell
from istanbul_cli.querying import with_tables
from istanbul_cli.terminal import columns, say_lines


def recap(
    context: typer.Context,
    period: Annotated[
        str | None,
        typer.Argument(
            metavar="[DATE | YEAR]", help="2025-03-14, 2025-03 or 2025. Default: the last night."
        ),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one page to send to the group.")
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """A game night or a year: results, records, firsts, streaks and ratings.

    Example: istanbul recap 2025 --html year.html
    """
    if html is not None and as_json:
        raise typer.BadParameter("give --html or --json, but not both")
    archive = p.archive_of(context)
    found = with_tables(context, lambda connection: building.recap(connection, archive, period))
    if html is not None:
        deliver(archive, page(found).encode(), html)
        if str(html) != "-":
            tell(f"Wrote {html}: {found.title}. It needs no other file.")
    elif as_json:
        say_json(found)
    else:
        say_lines(recap_lines(found, columns()))
