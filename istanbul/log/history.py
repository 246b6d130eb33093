"""Resolving corrections: from the records as written to the lines and details in force."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from istanbul.errors import NewerLogError
from istanbul.log import records as r
from istanbul.log.details import Details, Source

_Fields = dict[str, Any]
IMPORTED = "row-"
"""An imported line has no record of its own, so its id is this and its number."""


class Entry(Struct, frozen=True, gc=False):
    """A line in force. `seq` is the record that last wrote it; `at` is when it was first typed."""

    id: str
    seq: int
    at: datetime
    line: r.Line
    inserted: bool = False


UNWRITTEN = Entry("", 0, r.Record().at, r.Line("", msgspec.Raw(b"[]")))
"""Stands in for the entry of a line that is only being tried out."""


class History(Struct):
    """A log with its corrections resolved."""

    header: r.Header
    details: Details
    source: Source | None
    entries: list[Entry] = field(default_factory=list)
    notes: list[r.Note] = field(default_factory=list)
    notes_on: dict[str | None, list[str]] = field(default_factory=dict)
    voided: bool = False

    def add_note(self, note: r.Note) -> None:
        self.notes.append(note)
        self.notes_on.setdefault(note.target, []).append(note.text)


class UndoTree:
    """Which records are in force, and which could be redone.

    Nothing undone is ever dropped: each record hangs under the one that was last in force when
    it was written, so undoing back to that point offers it again.
    """

    def __init__(self, records: Iterable[r.Record]) -> None:
        self.in_force: dict[str, r.Record] = {}
        self._undone: dict[str | None, dict[str, r.Record]] = defaultdict(dict)
        self._written: dict[str, r.Record] = {}
        for record in records:
            self.take(record)

    def take(self, record: r.Record) -> None:
        """Follow the log by one record."""
        if isinstance(record, r.Undo):
            if undone := self._take_out(record.target):
                self._undone[self._last_id][undone.id] = undone
        elif isinstance(record, r.Redo):
            if record.target in self._written:
                self._undone[self._last_id].pop(record.target, None)
                self.in_force[record.target] = self._written[record.target]
        elif not isinstance(record, r.Header):
            self.in_force[record.id] = self._written[record.id] = record

    def _take_out(self, id: str) -> r.Record | None:
        # `pop` leaves a hole, which every later look at the last record would step over.
        return self.in_force.popitem()[1] if id == self._last_id else self.in_force.pop(id, None)

    @property
    def _last_id(self) -> str | None:
        return next(reversed(self.in_force), None)

    @property
    def undoable(self) -> r.Record | None:
        return next(reversed(self.in_force.values()), None)

    @property
    def redoable(self) -> list[r.Record]:
        """The branches that start here, the one most recently undone first."""
        return list(reversed(self._undone[self._last_id].values()))


def resolve(records: Sequence[r.Record]) -> History:
    header = records[0]
    assert isinstance(header, r.Header)
    history = History(header, header.details, header.source)
    added = {
        each.id: Entry(each.id, each.seq, each.at, each.line)
        for each in records
        if type(each) is r.Add
    }
    if len(added) == len(records) - 1:  # There is nothing to resolve.
        history.entries = [*imported_entries([header]), *added.values()]
        return history
    versions = versions_in_force(records)
    history.details, history.source = versions[-1].details, versions[-1].source
    lines = _Lines(imported_entries(versions))
    for record in UndoTree(records).in_force.values():
        if isinstance(record, r.Add | r.Fix | r.Insert | r.Strike):
            lines.take(record)
        elif isinstance(record, r.Note):
            history.add_note(record)
        elif isinstance(record, r.Edit):
            history.details = _edited_as_stored(history, record)
            lines.reseat(record.reseated, record.seq)
        elif isinstance(record, r.Void | r.Restore):
            history.voided = isinstance(record, r.Void)
    history.entries = lines.in_order()
    return history


def versions_in_force(records: Sequence[r.Record]) -> list[r.Header | r.Revision]:
    """The header, and each revision that is not undone, oldest first."""
    found = [each for each in records if isinstance(each, r.Header | r.Revision)]
    in_force = UndoTree(records).in_force if len(found) > 1 else {}
    return found[:1] + [each for each in found[1:] if each.id in in_force]


def imported_entries(versions: Sequence[r.Header | r.Revision]) -> list[Entry]:
    """The lines that the source gave last. They come before any that were added here."""
    for each in reversed(versions):
        if each.lines is not None:
            numbered = enumerate(each.lines, 1)
            return [Entry(f"{IMPORTED}{n}", each.seq, each.at, line) for n, line in numbered]
    return []


def _edited_as_stored(history: History, edit: r.Edit) -> Details:
    try:
        return edited(history.details, edit)
    except msgspec.ValidationError as error:
        raise NewerLogError(
            f"game {history.header.game}, record {edit.seq}: this release does not know that "
            f"edit ({error}); upgrade istanbul to open it"
        ) from None


class _Lines:
    """The lines in playing order. A correction whose target a repair lost does nothing."""

    def __init__(self, imported: Sequence[Entry]) -> None:
        self._order = [entry.id for entry in imported]
        self._inserted_before: dict[str, list[str]] = defaultdict(list)
        self._entries = {entry.id: entry for entry in imported}

    def take(self, record: r.Add | r.Fix | r.Insert | r.Strike) -> None:
        if isinstance(record, r.Add):
            self._entries[record.id] = Entry(record.id, record.seq, record.at, record.line)
            self._order.append(record.id)
            return
        if isinstance(record, r.Fix):
            self._rewrite(record.target, record.line, record.seq)
        elif isinstance(record, r.Insert):
            if record.before in self._entries:
                self._inserted_before[record.before].append(record.id)
            else:
                self._order.append(record.id)
            self._entries[record.id] = Entry(record.id, record.seq, record.at, record.line, True)
        else:
            self._entries.pop(record.target, None)
        self.reseat(record.reseated, record.seq)

    def reseat(self, reseated: Iterable[r.Reseated], seq: int) -> None:
        for moved in reseated:
            self._rewrite(moved.target, moved.line, seq)

    def _rewrite(self, target: str, line: r.Line, seq: int) -> None:
        if target in self._entries:
            self._entries[target] = replace(self._entries[target], line=line, seq=seq)

    def in_order(self) -> list[Entry]:
        order = self._with_inserted() if self._inserted_before else self._order
        return [self._entries[id] for id in order if id in self._entries]

    def _with_inserted(self) -> list[str]:
        backwards, pending = [], list(self._order)
        while pending:
            backwards.append(pending.pop())
            pending += self._inserted_before.get(backwards[-1], ())
        return backwards[::-1]


def edited(details: Details, edit: r.Edit) -> Details:
    """The details with an edit laid over them."""
    fields: dict[str, Any] = msgspec.to_builtins(details) | msgspec.to_builtins(edit.fields)
    fields["options"] = details.options | msgspec.convert(edit.fields.get("options", {}), _Fields)
    seats = fields["seats"] = msgspec.convert(fields["seats"], list[_Fields])
    if edit.seating is not None:
        seats = fields["seats"] = [
            (_seat_of(each, seats) or {}) | each.fields for each in edit.seating
        ]
    for change in edit.seats:
        (_seat_of(change, seats) or {}).update(change.fields)
    return msgspec.convert(fields, Details)


def _seat_of(change: r.SeatChange, seats: list[dict[str, Any]]) -> dict[str, Any] | None:
    theirs = [n for n, seat in enumerate(seats, 1) if seat.get("player") == change.player]
    if not theirs or not change.seat:
        return None
    return seats[(change.seat if change.seat in theirs else theirs[0]) - 1]
