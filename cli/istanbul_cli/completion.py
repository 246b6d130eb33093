"""What the shell offers for Tab."""

import typer

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.text import fold


def _archive(context: typer.Context) -> Archive:
    # Completion runs no callback, so the option has not been put anywhere yet.
    return Archive(context.find_root().params.get("archive"))


def games(context: typer.Context, incomplete: str) -> list[str]:
    return [id for id in ("last", *sorted(_archive(context).logs())) if id.startswith(incomplete)]


def players(context: typer.Context, incomplete: str) -> list[str]:
    from istanbul.query import cache

    query = "SELECT player FROM players ORDER BY games DESC, player"
    try:
        rows = cache.run(_archive(context), lambda connection: connection.execute(query).fetchall())
    except IstanbulError:
        return []
    return [name for (name,) in rows if fold(name).startswith(fold(incomplete))]


def rulesets(context: typer.Context, incomplete: str) -> list[str]:
    from istanbul.rulesets.pads import files

    names = {*registry.installed(), *files.at_hand(_archive(context).folder)}
    return sorted(name for name in names if name.startswith(incomplete))
