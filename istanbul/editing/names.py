"""The archive's players and titles: renaming and merging them."""

from collections import defaultdict
from contextlib import AbstractContextManager

import msgspec

from istanbul.errors import IstanbulError, NotFoundError
from istanbul.game.seating import GUESTS
from istanbul.log import records as r
from istanbul.log.history import UndoTree
from istanbul.people import names_in, writing
from istanbul.people.book import LOG, events_of
from istanbul.people.duplicates import likely_pairs
from istanbul.people.events import Merged, NameEvent, Renamed
from istanbul.query import cache
from istanbul.query.lookup import NameLookup, RosterEntry
from istanbul.text import clean_name, name_key

_MENTIONS = (
    "SELECT shown_id, list(game_id) FROM cache.mentions WHERE kind = 'player' AND NOT voided "
    "GROUP BY shown_id"
)


class Duplicate(msgspec.Struct, frozen=True):
    """`one` has the fewer games, and so is the one to merge into the other."""

    one: RosterEntry
    other: RosterEntry
    reason: str


class Roster(NameLookup):
    """The players or the titles of an archive, to rename and merge."""

    def rename(self, old: str, new: str) -> Renamed:
        new = clean_name(new, "the new name")
        if self.kind == "player" and name_key(new) in GUESTS:
            raise IstanbulError(f"'{new}' stands for an anonymous seat; choose another name")
        with self._lock():
            known = self.find(old)
            if known.name == new:
                raise IstanbulError(f"the {self.kind} is already called {new}")
            event = Renamed(self.kind, known.id, known.name, new)
            self._write(event, writing.record_of(event))
        return event

    def merge(self, source: str, into: str) -> Merged:
        with self._lock():
            everyone = self.findable()
            one, other = self.find(source, everyone), self.find(into, everyone)
            if one.id == other.id:
                raise IstanbulError(f"'{source}' and '{into}' are already one {self.kind}")
            event = Merged(self.kind, one.id, one.name, other.id, other.name)
            self._write(event, writing.record_of(event))
        return event

    def undo(self) -> NameEvent:
        """Take back the last rename or merge that is in force."""
        with self._lock():
            record = self._undo_tree().undoable
            if record is None:
                raise IstanbulError(f"no rename or merge of {self.kind}s is left to undo")
            LOG.append(self.archive.folder, r.Undo(target=record.id))
        return events_of([record])[0]

    def redo(self) -> NameEvent:
        with self._lock():
            undone = self._undo_tree().redoable
            if not undone:
                raise IstanbulError(f"no rename or merge of {self.kind}s is left to redo")
            event = events_of(undone[:1])[0]
            self._write(event, r.Redo(target=undone[0].id))
        return event

    def duplicates(self, by_ids: bool = False) -> list[Duplicate]:
        """Two people who sat in the same game are never suggested.

        `by_ids` adds titles that share an id on BoardGameGeek, for which every log is read.
        """
        everyone = {each.id: each for each in self.all()}
        games = self._games_by_player()
        found = []
        names = {id: each.name for id, each in everyone.items()}
        shared = self._sharing_an_id() if by_ids and self.kind == "title" else []
        for *ids, reason in likely_pairs(names, self.kind, shared):
            if games[ids[0]].isdisjoint(games[ids[1]]):
                one, other = sorted((everyone[id] for id in ids), key=lambda each: each.games)
                found.append(Duplicate(one, other, reason))
        return found

    def _sharing_an_id(self) -> list[set[str]]:
        from istanbul.exchange.index import ArchiveIndex  # no other action needs the importers

        index, holders = ArchiveIndex(self.archive), defaultdict(set)
        for details in (game.versions[-1] for game in index.by_game.values() if not game.voided):
            for title in (details.title, *details.expansions):
                if "bgg" in title.ids:
                    holders[title.ids["bgg"]].add(index.names.titles.id(title.id))
        return list(holders.values())

    def _lock(self) -> AbstractContextManager[None]:
        if not self.archive.folder.exists():
            raise NotFoundError(f"{self.archive.folder} has no games yet")
        return self.archive.lock("names")

    def _undo_tree(self) -> UndoTree:
        return UndoTree(writing.records_in(self.archive.folder, self.kind))

    def _games_by_player(self) -> dict[str, set[str]]:
        games: dict[str, set[str]] = defaultdict(set)
        if self.kind == "player":
            rows = cache.run(self.archive, lambda tables: tables.execute(_MENTIONS).fetchall())
            games.update((id, set(ids)) for id, ids in rows)
        return games

    def _write(self, event: NameEvent, record: r.Record) -> None:
        self._undo_tree()  # refuses a damaged log
        if isinstance(event, Merged):
            self._refuse_table_mates(event)
        else:
            self._refuse_taken_name(event)
        LOG.append(self.archive.folder, record)

    def _refuse_taken_name(self, event: Renamed) -> None:
        key, register = name_key(event.name), names_in(self.archive.folder).of(self.kind)
        for other in self.findable():
            holds_it = name_key(other.name) == key or (
                other.id == key and not register.touched(key)
            )
            if other.id != event.id and holds_it:
                raise IstanbulError(
                    f"another {self.kind}, {other.name}, has that name; if the two are the same, "
                    f"`istanbul {self.kind}s merge` joins them"
                )

    def _refuse_table_mates(self, event: Merged) -> None:
        games = self._games_by_player()
        if shared := sorted(games[event.id] & games[event.into]):
            details = self.archive.open(shared[0]).replay.details
            when = f" on {details.played_on}" if details.played_on else ""
            more = f" and {len(shared) - 1} more" if len(shared) > 1 else ""
            raise IstanbulError(
                f"{event.was} and {event.name} cannot be one person: both sat in game {shared[0]} "
                f"({details.title.name}{when}){more}; `istanbul edit` corrects a game's players"
            )
