"""Appending to the archive's log of renames and merges."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from istanbul.log import records as r
from istanbul.log.history import UndoTree
from istanbul.people.book import LOG, events_of
from istanbul.people.events import Kind, Merged, NameEvent


def describe(event: NameEvent) -> str:
    if isinstance(event, Merged):
        return f"merge {event.was} into {event.name}"
    return f"rename {event.was} to {event.name}"


def record_of(event: NameEvent) -> r.Add:
    return r.Add(line=r.Line(describe(event), msgspec.Raw(msgspec.json.encode([event]))))


def records_in(folder: Path, kind: Kind) -> list[r.Record]:
    """The records about players, or about titles, so that each has an undo of its own."""
    records = LOG.records(folder)
    ids = {each.id for each in records if any(e.kind == kind for e in events_of([each]))}
    return [each for each in records if getattr(each, "target", each.id) in ids]


def history(folder: Path, kind: Kind) -> Iterator[tuple[r.Add, bool]]:
    """Each rename and merge, and whether it is in force."""
    records = records_in(folder, kind)
    in_force = UndoTree(records).in_force
    return ((each, each.id in in_force) for each in records if isinstance(each, r.Add))


def append(folder: Path, record: r.Record) -> None:
    """Return once the record is on disk. The archive's 'names' lock must be held."""
    LOG.append(folder, record)
