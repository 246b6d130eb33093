"""Taking games out, for other programs and for people."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from istanbul.exchange.gametext import writing
from istanbul_cli import parameters as p
from istanbul_cli.console import deliver


def export(
    context: typer.Context,
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="Default: every game.")
    ] = None,
    format: Annotated[Literal["text"], typer.Option("--format", help="What to write.")] = "text",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: stdout.")] = None,
) -> None:
    """Write games as text."""
    archive = p.archive_of(context)
    replays = [archive.open(game).replay for game in games or sorted(archive.logs())]
    chosen = [replay for replay in replays if games or not replay.history.voided]
    deliver("\n".join(map(writing.write, chosen)).encode(), output)
