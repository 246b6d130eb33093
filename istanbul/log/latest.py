"""Which log of a folder was written to last, remembered so that 10,000 need not be looked at.

The note holds while the folder has gained, lost and replaced no file, and until an append to
another log removes it.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from istanbul.log import disk

PRIVATE_FOLDER = ".istanbul"


def _note_in(folder: Path) -> Path:
    return folder / PRIVATE_FOLDER / "last"


def _heading(folder: Path) -> bytes:
    stat = folder.stat()
    return b"%d %d/" % (stat.st_ino, stat.st_mtime_ns)


def find(folder: Path, search: Callable[[], Path]) -> Path:
    """The log that the note names, or else the one that `search` finds."""
    note = _note_in(folder)
    with suppress(OSError, ValueError):
        noted, heading = note.read_bytes(), _heading(folder)
        path = folder / os.path.basename(os.fsdecode(noted))  # noqa: PTH119
        if noted.startswith(heading) and path.is_file():
            return path
    path = search()
    with suppress(OSError):
        disk.write_whole(note, _heading(folder) + os.fsencode(path.name))
        # A writer during the search saw no note to remove.
        if search() != path:
            forget(folder)
    return path


def forget(folder: Path) -> None:
    with suppress(OSError):
        _note_in(folder).unlink()
        disk.sync_folder(folder / PRIVATE_FOLDER)


class Witness:
    """Keeps the note true for the writer of one log."""

    def __init__(self, log: Path) -> None:
        self._log, self._note = log, os.fspath(_note_in(log.parent))

    def has_written(self) -> None:
        if os.access(self._note, os.F_OK):
            with suppress(OSError):
                if Path(self._note).read_bytes().endswith(b"/" + os.fsencode(self._log.name)):
                    return
            forget(self._log.parent)
