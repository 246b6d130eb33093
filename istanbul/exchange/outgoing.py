"""Games as the exporters see them: their results, the names in force, and their ids."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.exchange import remainders
from istanbul.exchange.game_ids import carried_ids, export_ids, made_up_uuid
from istanbul.exchange.index import ArchiveIndex
from istanbul.exchange.plays import PlayRow
from istanbul.exchange.score_sheets import rows_of
from istanbul.exchange.source_records import Origin, Particulars, origins, particulars, source_ids
from istanbul.game import timing
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.log.details import Details, Seat, Source, Title
from istanbul.people.events import Kind
from istanbul.points import written
from istanbul.shelf.book import shelf_in
from istanbul.shelf.state import Shelf
from istanbul.titles.cards import known_to_ruleset

T = TypeVar("T")


@dataclass
class Selection:
    """The games of one export, which can be gone through once.

    `is_whole` says that none were picked, so that what belongs to no game may go too.
    """

    archive: Archive
    games: Iterable[Game]
    by_date: bool
    is_whole: bool
    as_file: bool
    problems: list[str]
    count: int = 0
    noun: str = "game"

    def each(self, convert: Callable[[Game], T]) -> list[T]:
        """Only what `convert` makes of a game stays in memory."""
        found = [(_when(game), convert(game)) for game in self.games]
        self.count = len(found)
        return [each for _, each in (sorted(found, key=itemgetter(0)) if self.by_date else found)]

    def plays(self) -> list["Outgoing"]:
        return self.each(lambda game: Outgoing.of(game, self.catalogue, self.shelf))

    @cached_property
    def shelf(self) -> Shelf:
        shelf = shelf_in(self.archive.folder)
        self.problems += [shelf.problem] if shelf.problem else []
        return shelf

    @cached_property
    def catalogue(self) -> "Catalogue":
        return Catalogue(self.archive)

    def remainders(self, kind: str) -> list[dict[str, Any]]:
        """What the imported files of one format held besides plays, the oldest first."""
        found = remainders.kept(self.archive, self.problems)
        return [each.content for each in found if each.kind == kind]


def _when(game: Game) -> tuple[date, time, str]:
    details = game.replay.details
    return details.played_on or date.min, details.started_at or time(), game.id


@dataclass(frozen=True)
class Outgoing:
    """The seats of `details` hold the result. `changed` is the time of the user's last change.

    `own_ids` are made up for this game, and `ids` has a source's ids in their place.
    `carried_ids` are the same, or none if they follow from `id`.
    """

    id: str
    ids: dict[str, str]
    own_ids: dict[str, str]
    carried_ids: dict[str, str]
    variant_uuid: str | None
    details: Details
    standings: tuple[r.Standing, ...]
    simulated: bool
    origins: dict[str, Origin]
    particulars: Particulars
    created: datetime
    changed: datetime | None
    rows: tuple[PlayRow, ...]

    @classmethod
    def of(cls, game: Game, catalogue: "Catalogue", shelf: Shelf) -> "Outgoing":
        replay = game.replay
        details = catalogue.completed(replay.people.resolved(replay.history.details))
        scoring, standings = replay.rules.scoring(replay.state), replay.standings
        first = next((line.move.seat for line in replay.lines if not line.aside), 0)
        results = enumerate(zip(details.seats, standings, strict=True), 1)
        details = replace(
            details,
            seats=tuple(_with_result(*pair, number == first) for number, pair in results),
            options={"lowest_wins": scoring.lowest_wins, "cooperative": scoring.cooperative},
            minutes=timing.minutes(replay),
            rounds=timing.rounds(replay),
            status=replay.status,
        )
        header, found = replay.header, origins(game)
        carried = carried_ids(header, source_ids(game))
        imported = r.Header | r.Revision | r.Void | r.Restore | r.Undo | r.Redo
        changes = [each for each in game.records if not isinstance(each, imported)]
        changed = {each.id for each in changes}
        changes += [
            e for e in game.records if isinstance(e, r.Undo | r.Redo) and e.target in changed
        ]
        return cls(
            game.id,
            export_ids(header) | carried,
            export_ids(header),
            carried,
            catalogue.variant_uuid(details.title),
            details,
            standings,
            header.simulated,
            found,
            particulars(found).tagged(shelf, game.id),
            header.at,
            max((each.at for each in changes), default=None),
            rows_of(replay),
        )


def _with_result(seat: Seat, standing: r.Standing, started: bool) -> Seat:
    derived = None if standing.score is None else written(standing.score)
    return replace(
        seat,
        score=seat.score or derived,
        points=standing.score,
        rank=standing.place or seat.rank,
        won=standing.won,
        started=seat.started or started,
    )


class Catalogue:
    """What sources know of each player and title, from any game of the archive.

    With it, a game recorded here goes out with the people and titles that the app already has.
    """

    def __init__(self, archive: Archive) -> None:
        index = ArchiveIndex(archive)
        self.names = index.names
        self.sources: list[Source] = []
        self._ids: dict[tuple[Kind, str], dict[str, str]] = defaultdict(dict)
        self._spellings: dict[tuple[Kind, str], str] = {}
        games = [known for known in index.by_game.values() if not known.removed]
        games.sort(key=lambda known: (known.voided, known.header.at))
        for known in games:
            if number := known_to_ruleset(known.header.ruleset, known.versions[-1])[0]:
                id = self.names.titles.id(known.versions[-1].title.id)
                self._ids["title", id] = {"bgg": number}
        for known in games:
            for details in (known.details, known.versions[-1]):
                for seat in details.seats:
                    if seat.player:
                        self._learn("player", seat.player, seat)
                for title in (details.title, *details.expansions):
                    self._learn("title", title.id, title)
            self.sources += [known.source] if known.source else []
        self._titles_per_number = Counter(
            ids["bgg"] for (kind, _), ids in self._ids.items() if kind == "title" and "bgg" in ids
        )

    def _learn(self, kind: Kind, id: str, holder: Seat | Title) -> None:
        register = self.names.of(kind)
        key = kind, register.id(id)
        # After a merge, the one who was kept has the say.
        known = self._ids[key]
        self._ids[key] = known | holder.ids if key[1] == id else holder.ids | known
        name = register.name(id, holder.name)
        self._spellings[key] = min(self._spellings.get(key, name), name, key=_is_hasty)

    def variant_uuid(self, title: Title) -> str | None:
        """What keeps a title apart from the others that have its id on BoardGameGeek, if any do."""
        if self._titles_per_number[title.ids.get("bgg", "")] < 2:
            return None
        return self._ids["title", title.id].get("bgstats") or made_up_uuid("title", title.id)

    def ids_of(self, kind: Kind, id: str) -> dict[str, str]:
        return self._ids[kind, id]

    def is_renamed(self, kind: Kind, id: str | None) -> bool:
        """Whether a rename or a merge here outranks what a source calls them."""
        return id is not None and self.names.of(kind).touched(id)

    def completed(self, details: Details) -> Details:
        """The details with each player's and title's one name, and all of their sources' ids."""

        def known(kind: Kind, id: str, old: Seat | Title) -> dict[str, Any]:
            ids = self._ids[kind, id] | ({} if self.is_renamed(kind, id) else old.ids)
            return {"name": self._spellings.get((kind, id), old.name), "ids": ids}

        def title(old: Title) -> Title:
            return replace(old, **known("title", old.id, old))

        def seat(old: Seat) -> Seat:
            return replace(old, **known("player", old.player, old)) if old.player else old

        return replace(
            details,
            title=title(details.title),
            seats=tuple(map(seat, details.seats)),
            expansions=tuple(map(title, details.expansions)),
        )


def _is_hasty(name: str) -> bool:
    return name in (name.lower(), name.upper())
