"""The records for the archive's log of renames and merges."""

from pathlib import Path

from istanbul.log import own_log
from istanbul.log import records as r
from istanbul.people.book import LOG, events_of
from istanbul.people.events import Kind, Merged, NameEvent


def describe(event: NameEvent) -> str:
    if isinstance(event, Merged):
        return f"merge {event.was} into {event.name}"
    return f"rename {event.was} to {event.name}"


def record_of(event: NameEvent) -> r.Add:
    return own_log.record_of(describe(event), [event])


def records_in(folder: Path, kind: Kind) -> list[r.Record]:
    """The records about players, or about titles, so that each has an undo of its own."""
    records = LOG.records(folder)
    ids = {each.id for each in records if any(e.kind == kind for e in events_of([each]))}
    return [each for each in records if getattr(each, "target", each.id) in ids]
