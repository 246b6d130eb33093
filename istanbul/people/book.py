"""Reading the archive's own log, which has the records of a game's log and events of its own."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import msgspec

from istanbul.errors import IstanbulError, NewerLogError, explain
from istanbul.log import records as r
from istanbul.log.file import Signature, scan_file, signature
from istanbul.log.history import UndoTree
from istanbul.log.scan import Scan
from istanbul.people.events import NameEvent
from istanbul.people.names import AS_RECORDED, Names

FILE_NAME = "names.log"


def names_in(folder: Path) -> Names:
    """The names in force in an archive. It is the same object until they change.

    Damage never stops a game from opening: the events before it apply, and `problem` names it.
    """
    path = folder / FILE_NAME
    try:
        return _read(path, signature(path.stat(), path))
    except (FileNotFoundError, NotADirectoryError):
        return AS_RECORDED


@lru_cache(maxsize=8)
def _read(path: Path, _: Signature) -> Names:
    try:
        found = scan_file(path)
        end = found.damage[0].line if found.damage else float("inf")
        intact = [each for each, line in zip(found.records, found.lines, strict=True) if line < end]
        return Names(events_of(UndoTree(intact).in_force.values()), damage_in(found, path))
    except (IstanbulError, OSError) as error:
        return Names(problem=f"renames and merges are left out: {explain(error)}")


def damage_in(found: Scan, path: Path) -> str | None:
    if not found.damage:
        return None
    return (
        f"{path}, line {found.damage[0].line} is damaged: {found.damage[0].reason}; renames and "
        "merges from there on are left out until `istanbul repair` mends it"
    )


def events_of(records: Iterable[r.Record]) -> list[NameEvent]:
    lines = (record.line for record in records if isinstance(record, r.Add))
    try:
        return [e for line in lines for e in msgspec.json.decode(line.events, type=list[NameEvent])]
    except msgspec.ValidationError as error:
        raise NewerLogError(
            f"{FILE_NAME} holds something that this release does not know ({error}); upgrade"
        ) from None
