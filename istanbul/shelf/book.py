"""Reading and writing the shelf's log."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from istanbul.errors import IstanbulError, explain
from istanbul.log import records as r
from istanbul.log.history import UndoTree
from istanbul.log.own_log import OwnLog
from istanbul.people import names_in
from istanbul.shelf.events import Imported, ShelfEvent
from istanbul.shelf.state import Shelf

LOG = OwnLog("shelf", "shelf, tags and challenges")


def shelf_in(folder: Path) -> Shelf:
    """Damage stops no reader: the events before it apply, and `problem` names it."""
    try:
        return folded(folder, *LOG.intact(folder))
    except (IstanbulError, OSError) as error:
        return Shelf(problem=f"the shelf is left out: {explain(error)}")


def folded(folder: Path, records: Sequence[r.Record], problem: str | None = None) -> Shelf:
    # A record that is redone takes its old place again.
    in_force = UndoTree(records).in_force
    lines = ((each.at, events_of(each)) for each in records if each.id in in_force)
    return Shelf(lines, names_in(folder), problem)


def events_of(record: r.Record) -> list[ShelfEvent]:
    return LOG.events(record, list[ShelfEvent])


def imports_in(records: Sequence[r.Record]) -> Iterator[tuple[r.Record, Imported]]:
    """The imports that are in force."""
    for record in UndoTree(records).in_force.values():
        yield from ((record, e) for e in events_of(record)[:1] if isinstance(e, Imported))


def edits_in(records: Sequence[r.Record]) -> UndoTree:
    """The user's own changes, which `undo` goes through without touching an import."""
    imports = {
        each.id for each in records if any(isinstance(e, Imported) for e in events_of(each)[:1])
    }
    return UndoTree(each for each in records if getattr(each, "target", each.id) not in imports)


def take_back(folder: Path, ids: Collection[str]) -> None:
    """Undo those of these records that are in force. The archive's 'shelf' lock must be held."""
    in_force = UndoTree(LOG.records(folder)).in_force
    if undone := [r.Undo(target=id) for id in in_force if id in ids]:
        LOG.append(folder, *undone)
