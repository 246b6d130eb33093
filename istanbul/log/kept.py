"""Small files that only save work. A checksum stands in for locks and for durable writing."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

T = TypeVar("T")


def for_all_archives(name: str) -> Path:
    """A file in the user's cache folder."""
    from platformdirs import user_cache_path

    folder = os.environ.get("ISTANBUL_CACHE") or user_cache_path("istanbul", appauthor=False)
    return Path(folder, name)


def write(path: Path, value: object) -> None:
    data = msgspec.msgpack.encode(value)
    path.write_bytes(crc32(data).to_bytes(4) + data)


def read(path: Path, kind: type[T]) -> T | None:
    """None if the file is missing, half-written or damaged."""
    with suppress(OSError, msgspec.DecodeError):
        data = path.read_bytes()
        if data[:4] == crc32(data[4:]).to_bytes(4):
            return msgspec.msgpack.decode(data[4:], type=kind)
    return None
