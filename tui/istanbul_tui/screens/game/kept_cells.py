"""Cells that are typed but not yet recorded, kept on disk so that quitting loses none."""

from contextlib import suppress

import msgspec

from istanbul.archive import Archive
from istanbul.game.game import Game
from istanbul.log import disk
from istanbul.log.latest import PRIVATE_FOLDER

Typed = dict[str, tuple[str, str]]
"""By a cell's id, what was typed, and what stood there before."""


class KeptCells:
    """They are no part of the log, since half a round is no turn yet."""

    def __init__(self, archive: Archive, game: Game) -> None:
        self._archive, self._game = archive, game
        self._path = archive.folder / PRIVATE_FOLDER / f"{game.id}.cells"
        self.typed: Typed = {}
        with suppress(OSError, msgspec.DecodeError):
            self.typed = msgspec.json.decode(self._path.read_bytes(), type=Typed)

    def keep(self, typed: Typed) -> None:
        if typed == self.typed or self._game.replay.details.trial:
            return
        self.typed = typed
        with suppress(OSError):  # Recording them will say what is wrong with the disk.
            if typed:
                self._archive.private_folder()
                disk.write_whole(self._path, msgspec.json.encode(typed))
            else:
                self._path.unlink()
