"""Appending to the archive's own log, and mending it."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import msgspec

from istanbul.errors import DamagedLogError, IstanbulError
from istanbul.log import codec, disk
from istanbul.log import records as r
from istanbul.log.details import Details, Title
from istanbul.log.file import LogFile, scan_file
from istanbul.log.history import UndoTree
from istanbul.log.salvage import salvage
from istanbul.log.scan import Scan
from istanbul.people.book import FILE_NAME, damage_in, events_of
from istanbul.people.events import Kind, Merged, NameEvent
from istanbul.text import plural

_HEADER = r.Header(
    format=r.FORMAT,
    game=FILE_NAME,
    ruleset="names",
    revision=1,
    details=Details(Title("names", "Names"), (), {}),
)


def describe(event: NameEvent) -> str:
    if isinstance(event, Merged):
        return f"merge {event.was} into {event.name}"
    return f"rename {event.was} to {event.name}"


def record_of(event: NameEvent) -> r.Add:
    return r.Add(line=r.Line(describe(event), msgspec.Raw(msgspec.json.encode([event]))))


def records_in(folder: Path, kind: Kind) -> list[r.Record]:
    """The records about players, or about titles, so that each has an undo of its own."""
    path = folder / FILE_NAME
    if not path.exists():
        return []
    found = scan_file(path)
    if problem := damage_in(found, path):
        raise DamagedLogError(problem)
    ids = {each.id for each in found.records if any(e.kind == kind for e in events_of([each]))}
    return [each for each in found.records if getattr(each, "target", each.id) in ids]


def history(folder: Path, kind: Kind) -> Iterator[tuple[r.Add, bool]]:
    """Each rename and merge, and whether it is in force."""
    records = records_in(folder, kind)
    in_force = UndoTree(records).in_force
    return ((each, each.id in in_force) for each in records if isinstance(each, r.Add))


def append(folder: Path, record: r.Record) -> None:
    """Return once the record is on disk. The archive's 'names' lock must be held."""
    path = folder / FILE_NAME
    if path.exists():
        log = LogFile(path)
        with log.locked():
            log.append(record)
    else:
        disk.write_whole(path, codec.chain([_HEADER, record]))
        disk.sync_folder(folder)


def copies_in(folder: Path) -> list[Path]:
    """What sync tools leave when two machines have both renamed somebody."""
    return sorted(path for path in folder.glob("names?*.log") if _is_names_log(path))


def _is_names_log(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"ruleset":"names"' in file.read(512)


def repair(folder: Path) -> list[str]:
    """Join every intact record of the log and its copies. The 'names' lock must be held."""
    path, copies = folder / FILE_NAME, copies_in(folder)
    scans = {each: scan_file(each) for each in (path, *copies) if each.exists()}
    if not copies and not any(found.damage for found in scans.values()):
        return []
    kept = {record.id: record for found in scans.values() for record in _changes(found)}
    told = [f"{path}: kept {plural(len(kept), 'record')}"]
    for each, found in scans.items():
        spare = _spare_name(each)
        disk.write_whole(spare, each.read_bytes())
        told.append(f"  {each.name} as it was is {spare.name}")
        told += [f"  its line {lost.line} is lost" for lost in salvage(found, False).lost]
    disk.sync_folder(folder)
    disk.write_whole(path, codec.chain([_HEADER, *kept.values()]))
    disk.sync_folder(folder)
    for copy in copies:
        copy.unlink()
    return told


def _changes(found: Scan) -> Iterator[r.Record]:
    for record in found.records:
        if not isinstance(record, r.Header):
            yield record
        elif record.ruleset != _HEADER.ruleset:
            raise IstanbulError(f"{FILE_NAME} holds the game {record.game}; move it away")


def _spare_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.original-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
