"""A log on disk."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from istanbul import limits
from istanbul.errors import ConflictError, DamagedLogError, IstanbulError
from istanbul.log import codec, disk, latest
from istanbul.log.records import Record
from istanbul.log.scan import Scan, scan
from istanbul.text import read_limited

SUFFIX = ".jsonl"
Signature = tuple[int, int, int, int]
# On Windows `st_ctime` is when the file was created.
_HAS_CHANGE_TIME = sys.platform != "win32"
_END_BYTES = 4096


def signature(stat: os.stat_result, path: str | os.PathLike[str]) -> Signature:
    """Changes with the file, even if a sync tool restores its size and modification time."""
    changed = stat.st_ctime_ns if _HAS_CHANGE_TIME else _checksum_of_end(path, stat.st_size)
    return stat.st_size, stat.st_mtime_ns, changed, stat.st_ino


def _checksum_of_end(path: str | os.PathLike[str], size: int) -> int:
    """Each line's checksum covers the one before it, so a log's end stands for all of it."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            file.seek(max(size - _END_BYTES, 0))
            return crc32(file.read(_END_BYTES))
    except OSError:
        return 0


def scan_file(path: Path) -> Scan:
    found = scan(read_limited(path, limits.LOG_BYTES), str(path))
    if found.damage:
        # Readers take no lock, and may have caught a writer replacing a torn tail.
        found = scan(read_limited(path, limits.LOG_BYTES), str(path))
    return found


class LogFile:
    """The records of an undamaged log, and the only code that appends to one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: Signature | None = None
        self._scan = Scan()
        self.refresh()

    @cached_property
    def _witness(self) -> latest.Witness:
        return latest.Witness(self.path)

    @property
    def records(self) -> list[Record]:
        return self._scan.records

    def refresh(self) -> None:
        """Catch up with other writers. `records` is a new list if the file has changed."""
        self._catch_up(signature(self.path.stat(), self.path))

    def _catch_up(self, current: Signature) -> None:
        if current == self._seen and not self._scan.torn:
            return
        found = scan_file(self.path)
        if found.damage:
            first = found.damage[0]
            raise DamagedLogError(
                f"{self.path}, line {first.line} is damaged: {first.reason}; "
                "`istanbul repair` saves what is intact"
            )
        if found.checksums == self._scan.checksums:
            found.records = self.records
        self._scan, self._seen = found, current

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Shut other writers out, and catch up with them."""
        with disk.locked(self.path) as stat:
            self._catch_up(signature(stat, self.path))
            yield

    def append(self, *records: Record) -> None:
        """Write records in one go, and return once they are on disk. The lock must be held."""
        if signature(self.path.stat(), self.path) != self._seen:
            self._require_same_records()
        known = self._scan
        linked, checksums = [], known.checksums[-1:]
        lines = [] if known.terminated else [b""]
        for seq, record in enumerate(records, len(known.records) + 1):
            linked.append(replace(codec.stamp(record), seq=seq, prev=checksums[-1]))
            lines.append(codec.seal(linked[-1]))
            checksums.append(codec.checksum_of(lines[-1]))
        data = b"\n".join(lines) + b"\n"
        if len(known.records) + len(linked) > limits.LOG_LINES:
            raise IstanbulError(
                f"{self.path} has reached the limit of {limits.LOG_LINES:,} lines; "
                "go on in a new game"
            )
        if known.size + len(data) > limits.LOG_BYTES:
            raise IstanbulError(
                f"{self.path} has reached the limit of {limits.LOG_BYTES // limits.MEGABYTE} MB; "
                "go on in a new game"
            )
        if known.torn:
            self._keep_torn_tail()
        self._seen = signature(disk.append_at(self.path, known.size, data), self.path)
        known.records += linked
        known.checksums += checksums[1:]
        known.size, known.torn, known.terminated = known.size + len(data), 0, True
        self._witness.has_written()

    def _require_same_records(self) -> None:
        """Git and sync tools take no lock, and what they bring must not be written over."""
        records = self.records
        self.refresh()
        if self.records is not records:
            raise ConflictError(f"another program has just changed {self.path}; look again first")

    def _keep_torn_tail(self) -> None:
        """A file that something else cut short looks the same, so the bytes are set aside."""
        tail = self.path.read_bytes()[self._scan.size :]
        if tail.strip():
            kept = self.path.with_name(f"{self.path.name}.torn")
            disk.write_whole(kept, (kept.read_bytes() if kept.exists() else b"") + tail + b"\n")
            disk.sync_folder(kept.parent)
