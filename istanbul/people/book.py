"""Reading the archive's log of renames and merges."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from istanbul.errors import IstanbulError, explain
from istanbul.log import records as r
from istanbul.log.file import Signature, signature
from istanbul.log.history import UndoTree
from istanbul.log.own_log import OwnLog
from istanbul.people.events import NameEvent
from istanbul.people.names import AS_RECORDED, Names

LOG = OwnLog("names", "renames and merges")
FILE_NAME = LOG.file_name


def names_in(folder: Path) -> Names:
    """The names in force in an archive. It is the same object until they change.

    Damage never stops a game from opening: the events before it apply, and `problem` names it.
    """
    path = folder / FILE_NAME
    try:
        return _read(folder, signature(path.stat(), path))
    except (FileNotFoundError, NotADirectoryError):
        return AS_RECORDED


@lru_cache(maxsize=8)
def _read(folder: Path, _: Signature) -> Names:
    try:
        intact, problem = LOG.intact(folder)
        return Names(events_of(UndoTree(intact).in_force.values()), problem)
    except (IstanbulError, OSError) as error:
        return Names(problem=f"renames and merges are left out: {explain(error)}")


def events_of(records: Iterable[r.Record]) -> list[NameEvent]:
    return [event for record in records for event in LOG.events(record, list[NameEvent])]
