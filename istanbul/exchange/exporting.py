"""Exporting games, for any front end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.exchange import formats
from istanbul.exchange.outgoing import Selection
from istanbul.game.game import Game


@dataclass(frozen=True)
class Export:
    """`problems` names each file of the archive that could not be read, and so is left out."""

    data: bytes
    games: int
    problems: list[str]
    noun: str = "game"


def export(
    archive: Archive,
    format: str,
    paths: Sequence[Path] | None = None,
    *,
    named: bool = False,
    as_file: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> Export:
    """The games with these logs, or without `paths` the whole archive.

    Games that the user `named` keep their order, and go out even if they are voided, or are
    what-ifs that were not kept.
    """
    writer = formats.FORMATS[format].writer if format in formats.FORMATS else None
    if writer is None:
        raise IstanbulError(f"'{format}' is not a format for games")
    problems: list[str] = []

    def opened() -> Iterator[Game]:
        logs = archive.newest_first() if paths is None else paths
        for done, path in enumerate(logs, 1):
            try:
                game = Game(path) if named else archive.open_listed(path)
                if named or not (game.replay.history.voided or game.replay.details.trial):
                    yield game
            except (IstanbulError, OSError) as error:
                if named:
                    raise
                problems.append(explain(error))
            if progress:
                progress(done, len(logs))

    selection = Selection(archive, opened(), not named, paths is None, as_file, problems)
    data = formats.module(writer).write(selection)
    return Export(data, selection.count, problems, selection.noun)
