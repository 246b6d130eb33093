"""What the archive already holds, looked up by the ids that sources give it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.game_ids import export_ids, is_random
from istanbul.exchange.identities import Identities
from istanbul.log import records as r
from istanbul.log.details import Details, Source
from istanbul.log.file import LogFile
from istanbul.log.history import UndoTree, edited
from istanbul.people import Names

# The idempotency key of a `void` that `unimport` wrote starts with this.
REMOVAL = "unimport:"


@dataclass(eq=False)
class IndexedGame:
    """A game as its source last described it, without the user's edits.

    `brought` is the source that put it in the archive, or put it back after a removal.
    """

    path: Path
    header: r.Header
    details: Details
    source: Source | None
    brought: Source | None
    brought_at: datetime
    versions: list[Details] = field(default_factory=list)
    ids: set[tuple[str, str]] = field(default_factory=set)
    voided: bool = False
    removed: bool = False
    corrected: bool = False
    result: tuple[r.Standing, ...] | None = None

    @classmethod
    def of(cls, path: Path, records: list[r.Record]) -> "IndexedGame":
        header = records[0]
        assert isinstance(header, r.Header)
        known = cls(path, header, header.details, header.source, header.source, header.at)
        known.result = records[-1].result
        for record in records:
            if isinstance(record, r.Header | r.Revision):
                known.revise(record.source, record.details)
            elif isinstance(record, r.Edit):
                known.versions.append(edited(known.versions[-1], record))
            if isinstance(record, r.Restore) and _is_ours(record):
                known.brought, known.brought_at = known.source, record.at
            if not isinstance(record, r.Header | r.Revision | r.Add | r.Note):
                known.corrected |= not _is_ours(record)
        for record in UndoTree(records).in_force.values():
            if isinstance(record, r.Void | r.Restore):
                known.voided = isinstance(record, r.Void)
                known.removed = known.voided and _is_ours(record)
        return known

    def revise(self, source: Source | None, details: Details) -> None:
        self.source, self.details = source, details
        self.versions.append(details)
        self.ids.update(source.ids.items() if source else ())

    def is_sitting(self, details: Details, names: Names) -> bool:
        """Whether a game with this one's id is this one. Two people may both choose 'game1'."""
        return is_random(self.header.game) or any(
            _sitting(names.resolved(version)) == _sitting(names.resolved(details))
            for version in self.versions
        )


def _is_ours(record: r.Record) -> bool:
    return (record.key or "").startswith(REMOVAL)


def _sitting(details: Details) -> object:
    players = {seat.player for seat in details.seats}
    return details.played_on, details.started_at, details.title.id, players


class ArchiveIndex:
    """Logs that cannot be read are left out."""

    def __init__(self, archive: Archive) -> None:
        self.names = archive.names()
        self.people, self.titles = Identities(), Identities()
        self.by_game: dict[str, IndexedGame] = {}
        self._by_source: dict[tuple[str, str], dict[IndexedGame, None]] = defaultdict(dict)
        logs = archive.logs()
        for id, log in sorted(logs.items()):
            try:
                known = IndexedGame.of(Path(log.path), LogFile(Path(log.path)).records)
            except (IstanbulError, OSError):
                continue
            # A sync tool's copy must not take the revisions that are meant for the game.
            if known.header.game == id or known.header.game not in logs:
                self.add(known)

    def add(self, known: IndexedGame) -> None:
        self.by_game[known.header.game.casefold()] = known
        for pair in (*known.ids, *export_ids(known.header).items()):
            self._by_source[pair][known] = None
        for details in known.versions:
            for seat in details.seats:
                if seat.player:
                    self.people.learn(seat.player, seat.ids)
            for title in (details.title, *details.expansions):
                self.titles.learn(title.id, title.ids)

    def having(self, source: str, id: str) -> list[IndexedGame]:
        return list(self._by_source.get((source, id), ()))
