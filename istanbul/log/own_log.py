"""A log of the archive's own, which has the records of a game's log and belongs to no game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from istanbul import limits
from istanbul.errors import DamagedLogError, IstanbulError, NewerLogError
from istanbul.log import codec, disk
from istanbul.log import records as r
from istanbul.log.details import Details, Title
from istanbul.log.file import LogFile, scan_file
from istanbul.log.scan import Scan
from istanbul.text import plural

E = TypeVar("E")


class OwnLog(msgspec.Struct, frozen=True):
    """The file `name`.log. Its writers hold the archive's lock of that name.

    `holds` says what is in it, for messages.
    """

    name: str
    holds: str

    @property
    def file_name(self) -> str:
        return f"{self.name}.log"

    def intact(self, folder: Path) -> tuple[list[r.Record], str | None]:
        """The records before the first damage, and what to say of that damage."""
        path = folder / self.file_name
        if not path.exists():
            return [], None
        found = scan_file(path)
        if not found.damage:
            return found.records, None
        first = found.damage[0]
        numbered = zip(found.records, found.lines, strict=True)
        return [record for record, line in numbered if line < first.line], (
            f"{path}, line {first.line} is damaged: {first.reason}; {self.holds} from there on "
            "are left out until `istanbul repair` mends it"
        )

    def records(self, folder: Path) -> list[r.Record]:
        """Every record, for a writer, who must not build on a damaged log."""
        records, problem = self.intact(folder)
        if problem:
            raise DamagedLogError(problem)
        return records

    def events(self, record: r.Record, kind: type[list[E]]) -> list[E]:
        if not isinstance(record, r.Add):
            return []
        try:
            return msgspec.json.decode(record.line.events, type=kind)
        except msgspec.ValidationError as error:
            raise NewerLogError(
                f"{self.file_name} holds something that this release does not know ({error}); "
                "upgrade"
            ) from None

    def append(self, folder: Path, *records: r.Record) -> None:
        """Return once the records are on disk."""
        path = folder / self.file_name
        size = path.stat().st_size if path.exists() else 0
        if size + len(codec.chain([self._header, *records])) > limits.LOG_BYTES:
            raise IstanbulError(
                f"{path} would pass the limit of {limits.LOG_BYTES // limits.MEGABYTE} MB; "
                f"export the {self.holds}, move the file away, and import them"
            )
        if path.exists():
            log = LogFile(path)
            with log.locked():
                log.append(*records)
        else:
            self._write(folder, records)

    def copies(self, folder: Path) -> list[Path]:
        """What sync tools leave when two machines have both written."""
        return sorted(path for path in folder.glob(f"{self.name}?*.log") if self._is_copy(path))

    def repair(self, folder: Path) -> list[str]:
        """Join every intact record of the log and its copies."""
        from istanbul.log.salvage import salvage  # reading a log has no use for it

        path, copies = folder / self.file_name, self.copies(folder)
        scans = {each: scan_file(each) for each in (path, *copies) if each.exists()}
        if not copies and not any(found.damage for found in scans.values()):
            return []
        kept = {record.id: record for found in scans.values() for record in self._changes(found)}
        told = [f"{path}: kept {plural(len(kept), 'record')}"]
        for each, found in scans.items():
            spare = _spare_name(each)
            disk.write_whole(spare, each.read_bytes())
            told.append(f"  {each.name} as it was is {spare.name}")
            told += [f"  its line {lost.line} is lost" for lost in salvage(found, False).lost]
        disk.sync_folder(folder)
        self._write(folder, kept.values())
        for copy in copies:
            copy.unlink()
        return told

    @property
    def _header(self) -> r.Header:
        details = Details(Title(self.name, self.name.capitalize()), (), {})
        return r.Header(
            format=r.FORMAT, game=self.file_name, ruleset=self.name, revision=1, details=details
        )

    def _write(self, folder: Path, records: Iterable[r.Record]) -> None:
        disk.write_whole(folder / self.file_name, codec.chain([self._header, *records]))
        disk.sync_folder(folder)

    def _is_copy(self, path: Path) -> bool:
        with path.open("rb") as file:
            return f'"ruleset":"{self.name}"'.encode() in file.read(512)

    def _changes(self, found: Scan) -> Iterator[r.Record]:
        for record in found.records:
            if not isinstance(record, r.Header):
                yield record
            elif record.ruleset != self.name:
                raise IstanbulError(f"{self.file_name} holds the game {record.game}; move it away")


def record_of(text: str, events: Sequence[object]) -> r.Add:
    """One line, so that all of its events are there or none."""
    return r.Add(line=r.Line(text, msgspec.Raw(msgspec.json.encode(events))))


def _spare_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.original-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
