"""What can be saved from a damaged log."""

from dataclasses import dataclass, field

import msgspec

from istanbul.log import codec
from istanbul.log.records import Header, Record
from istanbul.log.scan import Damage, Scan


@dataclass
class Salvage:
    """`branches` has one list of records for each way that the game was continued."""

    branches: list[list[Record]] = field(default_factory=list)
    lost: list[Damage] = field(default_factory=list)
    accepted: list[Damage] = field(default_factory=list)


def salvage(found: Scan, accept_edits: bool) -> Salvage:
    """Keep every intact record, and with `accept_edits` every changed one that still decodes."""
    saved = Salvage()
    by_line = dict(zip(found.lines, zip(found.records, found.checksums, strict=True), strict=True))
    for damage in found.damage:
        record = _decoded(damage.content) if accept_edits else None
        if record is not None:
            by_line[damage.line] = record, codec.checksum_of(damage.content)
            saved.accepted.append(damage)
        elif b'"' in damage.content:
            saved.lost.append(damage)
    saved.branches = _branches([by_line[line] for line in sorted(by_line)])
    return saved


def _decoded(content: bytes) -> Record | None:
    try:
        record: Record = codec.decode(content)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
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
