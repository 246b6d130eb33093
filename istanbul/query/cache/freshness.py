"""What a cache file depends on, boiled down to its name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from stat import S_ISREG

import duckdb
import msgspec

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.log.file import SUFFIX, Signature, signature

Signatures = dict[str, Signature]
Changes = dict[str, Signature | None]
"""The logs that are new or have changed. One that has gone has None."""
# Beside a cache file, a file with this ending has the signatures that it was made from.
LOGS_SUFFIX = ".logs"
# These stand for the archive's own logs among the games' ids, none of which starts with a dot.
NAMES, SHELF = ".names", ".shelf"
_OWN_LOGS = {"names.log": NAMES, "shelf.log": SHELF}


def signatures(archive: Archive) -> Signatures:
    """Of each log, by id and in order. This loop is most of what a warm query adds to DuckDB."""
    found: Signatures = {}
    with suppress(FileNotFoundError), _opened(archive.folder) as (descriptor, prefix):
        for name in sorted(os.listdir(archive.folder)):  # noqa: PTH208
            if name in _OWN_LOGS or (name.endswith(SUFFIX) and name[0] != "."):
                try:
                    stat = os.stat(prefix + name, dir_fd=descriptor)
                except OSError:  # It has just gone, or is a link to nothing.
                    continue
                if S_ISREG(stat.st_mode):
                    found[_OWN_LOGS.get(name) or name[: -len(SUFFIX)]] = signature(
                        stat, prefix + name
                    )
    return found


@contextmanager
def _opened(folder: Path) -> Iterator[tuple[int | None, str]]:
    """A descriptor spares the system walking the folder's path for each log. Windows has none."""
    if os.stat not in os.supports_dir_fd:
        yield None, f"{folder}{os.sep}"
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor, ""
    finally:
        os.close(descriptor)


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


@cache
def program() -> str:
    """Changes with the code that makes the rows."""
    sources = []
    for folder, folders, names in os.walk(Path(__file__).parents[2]):
        folders[:] = [name for name in folders if name != "__pycache__"]
        for name in names:
            if name.endswith((".py", ".sql", ".json")):
                stat = os.stat(f"{folder}/{name}")  # noqa: PTH116
                sources.append((name, stat.st_size, stat.st_mtime_ns))
    return repr((sorted(sources), duckdb.__version__))


def prefix(archive: Archive) -> str:
    """Changes with everything that the rows depend on, apart from the logs."""
    facts = (program(), registry.installed(), archive.folder.absolute())
    return f"cache-{_digest(repr(facts).encode())}-"


def as_text(signature: Signature) -> str:
    return "%d %d %d %d" % signature  # noqa: UP031


def packed(logs: Signatures) -> bytes:
    return msgspec.msgpack.encode((os.fsencode("/".join(logs)), list(logs.values())))


def suffix(packed_logs: bytes) -> str:
    return f"{_digest(packed_logs)}.duckdb"


def changed_since(base: Path, logs: Signatures) -> Changes | None:
    """None if it is not known what the cache file was made from."""
    with suppress(OSError):
        data = base.with_suffix(LOGS_SUFFIX).read_bytes()
        if base.name.endswith(suffix(data)):
            ids, before = msgspec.msgpack.decode(data, type=tuple[bytes, list[Signature]])
            gone = dict(zip(os.fsdecode(ids).split("/"), before, strict=True))
            changed = {id: now for id, now in logs.items() if gone.pop(id, None) != now}
            return {**dict.fromkeys(gone), **changed}
    return None
