"""Locks and durable writes, the same on every platform."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from istanbul.log.records import new_id

_WRITING = os.O_WRONLY | getattr(os, "O_BINARY", 0)
# The temporary names under which files are written.
DRAFTS = f".{'[0-9b-z]' * 10}.tmp"

if sys.platform == "win32":
    from filelock import FileLock

    @contextmanager
    def locked(path: Path) -> Iterator[os.stat_result]:
        """Hold an exclusive lock on an existing file, and describe the file as it is then."""
        # Windows cannot replace an open file, so the lock is on a file beside it.
        with FileLock(path.with_name(f".{path.name}.lock")):
            yield path.stat()

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Windows journals renames, and cannot open a folder to sync it."""

    def _hold(draft: io.FileIO) -> bool:
        """Windows deletes no file that is open."""
        return True

    def _publish(draft: io.FileIO, path: Path) -> None:
        draft.close()
        os.replace(draft.name, path)  # noqa: PTH105

    def remove_if_abandoned(draft: Path) -> bool:
        """Delete a temporary file unless its writer is alive."""
        with suppress(OSError):
            draft.unlink()
            return True
        return False

else:
    import fcntl

    @contextmanager
    def locked(path: Path) -> Iterator[os.stat_result]:
        """Hold an exclusive lock on an existing file, and describe the file as it is then."""
        # Not filelock, whose import alone takes longer than recording a turn.
        while True:
            descriptor = os.open(path, os.O_RDWR)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                # A repair may have replaced the file while we waited.
                if os.path.samestat(os.fstat(descriptor), stat := path.stat()):
                    yield stat
                    return
            finally:
                os.close(descriptor)

    def _sync(descriptor: int) -> None:
        if sys.platform == "darwin":
            # A plain fsync on macOS stops at the drive's cache.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def sync_folder(folder: Path) -> None:
        """Make the folder's new names durable."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)

    def _hold(draft: io.FileIO) -> bool:
        """Show that the writer is alive. False if the file was cleared away just before that."""
        with suppress(OSError):  # Where there are no locks, nothing is cleared away either.
            fcntl.flock(draft, fcntl.LOCK_EX)
        return os.access(draft.name, os.F_OK)

    def _publish(draft: io.FileIO, path: Path) -> None:
        os.replace(draft.name, path)  # noqa: PTH105
        draft.close()

    def remove_if_abandoned(draft: Path) -> bool:
        """Delete a temporary file unless its writer is alive."""
        with suppress(OSError), draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()
            return True
        return False


def _new_draft(beside: Path) -> io.FileIO:
    while not _hold(draft := beside.with_name(f".{new_id()}.tmp").open("xb", buffering=0)):
        draft.close()
    return draft


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def append_at(path: Path, offset: int, data: bytes) -> os.stat_result:
    """Durably write at `offset`, dropping what lies beyond it. A failure leaves nothing there.

    The result describes the file that was written, even if another has since taken its name.
    """
    descriptor = os.open(path, _WRITING)
    try:
        if os.lseek(descriptor, 0, os.SEEK_END) != offset:
            os.ftruncate(descriptor, os.lseek(descriptor, offset, os.SEEK_SET))
        _write_all(descriptor, data)
        _sync(descriptor)
        return os.fstat(descriptor)
    except OSError as error:
        with suppress(OSError):
            os.ftruncate(descriptor, offset)
        error.filename = str(path)
        raise
    finally:
        os.close(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    """Make or replace a file in one step. `sync_folder` then makes its name durable."""
    write_each_whole({path: data})


def write_each_whole(files: Mapping[Path, bytes]) -> None:
    """`write_whole` for several files. The disk gets them all before we wait for the first."""
    drafts: dict[Path, io.FileIO] = {}
    try:
        for path, data in files.items():
            drafts[path] = draft = _new_draft(path)
            _write_all(draft.fileno(), data)
            _start_writing_out(draft.fileno())
        for path, draft in drafts.items():  # noqa: B007
            _sync(draft.fileno())
        for path, draft in drafts.items():
            _publish(draft, path)
    except BaseException as error:
        for draft in drafts.values():
            draft.close()
            Path(str(draft.name)).unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def _start_writing_out(descriptor: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)
