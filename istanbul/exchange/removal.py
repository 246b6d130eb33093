"""Taking an import back. Its games are voided, so nothing is lost."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePath

from istanbul.archive import Archive
from istanbul.errors import NotFoundError
from istanbul.exchange.index import REMOVAL, ArchiveIndex, IndexedGame
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.text import name_key, suggestion


@dataclass
class Import:
    """The games, still in force, that one run of `import` brought in from one file."""

    batch: str
    file: str
    kind: str
    at: datetime
    games: list[IndexedGame] = field(default_factory=list)


def imports(archive: Archive) -> list[Import]:
    """The newest first."""
    found: dict[tuple[str, str], Import] = {}
    for known in ArchiveIndex(archive).by_game.values():
        if (source := known.brought) and not known.voided:
            new = Import(source.batch, source.file, source.kind, known.brought_at)
            found.setdefault((source.batch, source.file), new).games.append(known)
    return sorted(found.values(), key=lambda each: each.at, reverse=True)


def select(found: Sequence[Import], which: str) -> list[Import]:
    """The imports meant by a batch's id, a file's name, or 'last'."""
    batch = found[0].batch if found and which == "last" else which
    file = name_key(PurePath(which).name)
    exact = [
        each
        for each in found
        if name_key(PurePath(which).as_posix()).endswith(name_key(each.file)) and "/" in each.file
    ]
    chosen = exact or [each for each in found if each.batch == batch or file in _names(each.file)]
    if not chosen:
        hint = suggestion(which, [each.file for each in found])
        raise NotFoundError(
            f"no games are left of an import '{which}'{hint or '; `istanbul unimport` lists them'}"
        )
    return chosen


def _names(file: str) -> list[str]:
    """A board game's file is named with its folder, and either part finds it."""
    return name_key(file).split("/")


def remove(known: IndexedGame) -> None:
    Game(known.path).correct(lambda game: r.Void(), key=f"{REMOVAL}{r.new_id()}")
