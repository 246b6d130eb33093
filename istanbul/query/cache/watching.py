"""Knowing that no log has changed, without a look at each of them."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

# On others, such as network shares, the kernel does not hear of every write.
_LOCAL_FILE_SYSTEMS = {"btrfs", "ext2", "ext3", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"}


class Watch:
    """Linux queues its notice of a write before that write returns, so silence is proof.

    Other systems tell later, or not at all. There a folder is never known to be quiet.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._watched: tuple[int, int] | None = None
        if sys.platform == "linux":
            from inotify_simple import INotify

            self._events: INotify | None = None

    def was_quiet(self) -> bool:
        """Whether nothing in the folder has changed since the last call."""
        if sys.platform == "linux":
            with suppress(OSError):
                stat = self._folder.stat()
                has_news = self._events is None or self._events.read(timeout=0)
                if self._watched == (stat.st_dev, stat.st_ino) and not has_news:
                    return True
                self._start((stat.st_dev, stat.st_ino))
        return False

    def _start(self, identity: tuple[int, int]) -> None:
        if sys.platform == "linux":
            from inotify_simple import INotify, flags

            self._watched = None
            if not _is_local(self._folder):
                return
            self._events = self._events or INotify()
            changes = flags.MODIFY | flags.ATTRIB | flags.CREATE | flags.DELETE | flags.DELETE_SELF
            self._events.add_watch(self._folder, changes | flags.MOVED_FROM | flags.MOVED_TO)
            if not _has_links(self._folder):
                self._watched = identity


def _is_local(folder: Path) -> bool:
    real = folder.resolve()
    mounts = (each for each in psutil.disk_partitions(True) if real.is_relative_to(each.mountpoint))
    nearest = max(reversed([*mounts]), key=lambda each: len(each.mountpoint), default=None)
    return nearest is not None and nearest.fstype in _LOCAL_FILE_SYSTEMS


def _has_links(folder: Path) -> bool:
    """A log that is also elsewhere can be written there."""
    with os.scandir(folder) as entries:
        return any(
            entry.is_symlink() or (entry.is_file() and entry.stat().st_nlink > 1)
            for entry in entries
        )
