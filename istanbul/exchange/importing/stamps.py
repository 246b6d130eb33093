"""What a game's log says of the import and the file that it came from."""

import os
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from istanbul.exchange.index import ArchiveIndex
from istanbul.exchange.plays import Reading
from istanbul.log import records as r
from istanbul.log.details import Source


def storable(path: Path) -> str:
    """The full path as text, also if it has bytes that are not UTF-8."""
    return os.fsencode(os.path.realpath(path)).decode(errors="backslashreplace")


def of(readings: Sequence[tuple[str, Reading]], index: ArchiveIndex) -> list[Source]:
    """A source without ids for each file of a run.

    An import's id comes from its content, so an interrupted one that is run again is the same
    import. That holds until another import has revised one of its games.
    """
    files = [
        Source(reading.kind, {}, "", name, path=_path(reading), digest=_digest(reading))
        for name, (_, reading) in zip(_distinct_names(readings), readings, strict=True)
    ]
    begun: dict[str, Source] = {}
    overtaken: set[str] = set()
    for game in index.by_game.values():
        sources = [] if game.removed else [c.source for c in game.provenance.claims if c.source]
        begun |= {source.digest: source for source in sources}
        overtaken |= {each.batch for each in sources if each.batch != sources[-1].batch}
    content = "".join(file.digest for file in files)
    ids = (r.id_from(blake2b(f"{content}{n}".encode(), digest_size=6).digest()) for n in count())
    batch = next(id for id in ids if id not in overtaken)

    def resumed(file: Source) -> Source:
        earlier = begun.get(file.digest)
        if earlier is None or earlier.batch in overtaken:
            return replace(file, batch=batch)
        return replace(file, batch=earlier.batch, file=earlier.file)

    return list(map(resumed, files))


def _path(reading: Reading) -> str:
    return storable(reading.path) if reading.path else ""


def _distinct_names(readings: Sequence[tuple[str, Reading]]) -> list[str]:
    """Files of one name go by their paths."""
    uses = Counter(name for name, _ in {(name, _path(each)) for name, each in readings})
    return [name if uses[name] == 1 else _path(reading) for name, reading in readings]


def _digest(reading: Reading) -> str:
    content = blake2b(msgspec.json.encode(reading.remainder), digest_size=8)
    if reading.is_collection:
        content.update(msgspec.json.encode(reading.shelf))
    for play in reading.plays:
        content.update(msgspec.json.encode((play.ids, play.details, play.modified, *play.rows)))
    for draft in reading.drafts:
        header = draft.records[0]
        assert isinstance(header, r.Header)
        content.update(msgspec.json.encode(header.source))
    return content.hexdigest()
