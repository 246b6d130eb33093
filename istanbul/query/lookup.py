"""Finding the archive's players and titles by what a user types."""

from datetime import date

import msgspec
from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.errors import NotFoundError
from istanbul.people import names_in
from istanbul.people.events import Kind
from istanbul.query import cache
from istanbul.text import listing, name_key, plural, suggestion

_SHELVED = "SELECT title_id, title, 0, NULL, [] FROM shelf_titles ANTI JOIN titles USING (title_id)"


class RosterEntry(msgspec.Struct, frozen=True):
    """A player or a title. `also` holds the other names that games have it under."""

    id: str
    name: str
    games: int
    last_played: date | None
    also: list[str]


class NameLookup:
    """The players or the titles of an archive, the most played first."""

    def __init__(
        self, archive: Archive, kind: Kind, tables: DuckDBPyConnection | None = None
    ) -> None:
        self.archive, self.kind, self._tables = archive, kind, tables

    def all(self) -> list[RosterEntry]:
        query = (
            f"SELECT {self.kind}_id, {self.kind}, games, last_played, other_names "
            f"FROM {self.kind}s ORDER BY games DESC, 2, 1"
        )

        def read(connection: DuckDBPyConnection) -> list[RosterEntry]:
            return [RosterEntry(*row) for row in connection.execute(query).fetchall()]

        return read(self._tables) if self._tables else cache.run(self.archive, read)

    def findable(self) -> list[RosterEntry]:
        """With the titles that only the shelf has."""
        if self.kind != "title":
            return self.all()
        rows = cache.run(self.archive, lambda connection: connection.execute(_SHELVED).fetchall())
        return [*self.all(), *(RosterEntry(*row) for row in rows)]

    def find(self, name: str, among: list[RosterEntry] | None = None) -> RosterEntry:
        """By the name in force, an id or a former name, in that order."""
        everyone = self.findable() if among is None else among
        key = name_key(name.removeprefix("id:"))
        register = names_in(self.archive.folder).of(self.kind)
        found = (
            [each for each in everyone if name_key(each.name) == name_key(name)]
            or [each for each in everyone if each.id == key]
            or [each for each in everyone if each.id == register.id(register.typed(name))]
            or [each for each in everyone if key in map(name_key, each.also)]
        )
        if len(found) > 1:
            options = [f"'id:{each.id}' ({plural(each.games, 'game')})" for each in found]
            raise NotFoundError(f"'{name}' could be {listing(options, 'or')}; type one of these")
        if not found:
            hint = suggestion(name, (each.name for each in everyone))
            hint = hint or f"; `istanbul {self.kind}s` lists them"
            raise NotFoundError(f"there is no {self.kind} '{name}'{hint}")
        return found[0]

    def matching(self, text: str) -> list[RosterEntry]:
        """Those with exactly this name, or else with a part of it, or else the one that `find`s."""
        everyone, key = self.all(), name_key(text)
        return (
            [each for each in everyone if key == name_key(each.name)]
            or [each for each in everyone if key and key in name_key(each.name)]
            or [self.find(text, everyone)]
        )
