"""What can be saved from a damaged log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from istanbul.log import codec
from istanbul.log.records import Header, Record
from istanbul.log.scan import MERGE_MARKERS, Damage, Scan

_START = re.compile(rb'\{"type":"[a-z]+","seq":')
_END = re.compile(re.escape(codec.TRAILER_START) + rb'[0-9a-f]{8}"\}')
# What the flipped byte of a line end leaves between two records is no record.
_LINE_END_BYTES = 2


@dataclass
class Salvage:
    """`branches` has one list of records for each way that the game was continued."""

    branches: list[list[Record]] = field(default_factory=list)
    lost: list[Damage] = field(default_factory=list)
    accepted: list[Damage] = field(default_factory=list)


def salvage(found: Scan, accept_edits: bool) -> Salvage:
    """Keep every intact record, and with `accept_edits` every changed one that still decodes."""
    saved = Salvage()
    intact = list(zip(found.lines, found.records, found.checksums, strict=True))
    for damage in found.damage:
        left = len(damage.content)
        for piece in _sealed_pieces(damage.content):
            if record := _decoded(piece):
                intact.append((damage.line, record, codec.checksum_of(piece)))
                left -= len(piece) + _LINE_END_BYTES
        if accept_edits and (record := _decoded(damage.content)):
            intact.append((damage.line, record, codec.checksum_of(damage.content)))
            saved.accepted.append(damage)
        elif left > 0 and not damage.content.startswith(MERGE_MARKERS):
            saved.lost.append(damage)
    intact.sort(key=lambda each: each[0])
    saved.branches = _branches([(record, checksum) for _, record, checksum in intact])
    return saved


def _sealed_pieces(line: bytes) -> Iterator[bytes]:
    """The whole records in a line that a lost line end has run together."""
    position = 0
    for end in _END.finditer(line):
        starts = [start.start() for start in _START.finditer(line, position, end.start())]
        if starts and codec.is_sealed(piece := line[starts[-1] : end.end()]):
            yield piece
        position = end.end()


def _decoded(content: bytes) -> Record | None:
    try:
        record: Record = codec.decode(content)
    except codec.UNDECODABLE:
        return None
    return record


def _branches(intact: list[tuple[Record, str]]) -> list[list[Record]]:
    """Follow the chain of checksums from each loose end back to the header, longest first."""
    records: dict[str, Record] = {}
    for record, checksum in sorted(intact, key=lambda pair: pair[0].seq):
        records.setdefault(checksum, record)
    parents: dict[str, str | None] = {}
    for checksum, record in records.items():
        if isinstance(record, Header):
            parents[checksum] = None
        elif record.prev in parents:
            parents[checksum] = record.prev
        elif parents:
            # Its predecessor is lost, so it continues the nearest earlier record.
            parents[checksum] = next(
                (key for key in reversed(parents) if records[key].seq < record.seq),
                next(iter(parents)),
            )
    continued = set(parents.values())
    branches = []
    for end in parents:
        if end in continued:
            continue
        branch = []
        link: str | None = end
        while link is not None:
            branch.append(records[link])
            link = parents[link]
        branches.append(branch[::-1])
    return sorted(branches, key=len, reverse=True)
