"""The queries that were run on this machine, kept beside the cache."""

from contextlib import suppress

import msgspec

from istanbul.archive import Archive
from istanbul.log import disk

_KEPT = 200
_FILE = "queries.json"


def load(archive: Archive) -> list[str]:
    """The latest first."""
    try:
        data = archive.private_path(_FILE).read_bytes()
        return msgspec.json.decode(data, type=list[str])
    except (OSError, ValueError, msgspec.DecodeError):
        return []


def add(archive: Archive, query: str) -> None:
    queries = [query, *(each for each in load(archive) if each != query)][:_KEPT]
    with suppress(OSError):  # A read-only archive can still be queried.
        disk.write_whole(archive.private_folder() / _FILE, msgspec.json.encode(queries))
