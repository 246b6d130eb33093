"""What an imported file holds besides its plays, such as a collection, tags and challenges.

Each remainder is a file in the archive's folder `sources`, with the source's records as they came.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any

import msgspec

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.plays import Reading
from istanbul.log import disk

FOLDER = "sources"


class Remainder(msgspec.Struct, frozen=True):
    """`content` has the file's own top-level keys, apart from its plays."""

    kind: str
    batch: str
    file: str
    at: datetime
    content: dict[str, Any]


def kept(archive: Archive, problems: list[str] | None = None) -> list[Remainder]:
    """The oldest first. One that cannot be read is left out, and named in `problems`."""
    found = []
    for path in (archive.folder / FOLDER).glob("[!.]*.json"):
        try:
            found.append(msgspec.json.decode(path.read_bytes(), type=Remainder))
        except (ValueError, RecursionError, OSError) as error:
            if problems is not None:
                problems.append(
                    f"{path} is damaged ({error}); delete it, and import its file again"
                )
    return sorted(found, key=lambda each: each.at)


def keep(archive: Archive, reading: Reading, batch: str, file: str) -> None:
    """Store a file's remainder, unless the archive has all that it says."""
    if not reading.remainder:
        return
    others = (each.content for each in kept(archive) if each.kind == reading.kind)
    if {fact for each in others for fact in _facts(each)}.issuperset(_facts(reading.remainder)):
        return
    remainder = Remainder(reading.kind, batch, file, datetime.now(UTC), reading.remainder)
    content = msgspec.json.encode(reading.remainder)
    path = archive.folder / FOLDER / f"{_stem(batch, file)}-{_digest(content)}.json"
    if path.parent.is_file():
        raise IstanbulError(f"{path.parent} must be a folder; move that file out of the archive")
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_whole(path, msgspec.json.encode(remainder) + b"\n")
    disk.sync_folder(path.parent)
    disk.sync_folder(archive.folder)


def drop(archive: Archive, batch: str, file: str) -> None:
    folder = archive.folder / FOLDER
    for path in list(folder.glob(f"{_stem(batch, file)}-*.json")):
        path.unlink(missing_ok=True)
        disk.sync_folder(folder)


def _stem(batch: str, file: str) -> str:
    return _digest(f"{batch}/{file}".encode(errors="replace"))


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=6).hexdigest()


def _facts(content: dict[str, Any]) -> Iterator[bytes]:
    for key, value in content.items():
        for each in value if isinstance(value, list) else [value]:
            if (essence := _essence(each)) != {}:
                yield msgspec.json.encode([key, essence], order="sorted")


def _essence(value: Any) -> Any:
    """Without what an export changes: a file's own numbering, and a name beside a uuid."""
    if isinstance(value, list):
        return list(map(_essence, value))
    if not isinstance(value, dict):
        return value
    passing = ("id", "name") if value.get("uuid") else ("id",)
    return {
        key: _essence(each)
        for key, each in value.items()
        if key not in passing and not key.endswith("RefId")
    }
