"""A game as the exporters see it: its result, the names in force, and the ids it leaves under."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.exchange import loose_json as j
from istanbul.exchange.game_ids import export_ids
from istanbul.exchange.index import ArchiveIndex
from istanbul.game import timing
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.log.details import Details, Seat, Source, Title
from istanbul.people.names import Register
from istanbul.points import tidy
from istanbul.text import name_key


@dataclass(frozen=True)
class Outgoing:
    """The seats of `details` hold the result. `changed` is the time of the user's last change.

    `own_ids` are made up for this game, and `ids` has a source's ids in their place.
    """

    id: str
    ids: dict[str, str]
    own_ids: dict[str, str]
    details: Details
    simulated: bool
    source: Source | None
    created: datetime
    changed: datetime | None

    @classmethod
    def of(cls, game: Game, catalogue: "Catalogue") -> "Outgoing":
        replay = game.replay
        details = catalogue.spelled(replay.people.resolved(replay.history.details))
        scoring = replay.rules.scoring(replay.state)
        first = next((line.move.seat for line in replay.lines if not line.aside), 0)
        results = enumerate(zip(details.seats, replay.standings, strict=True), 1)
        details = replace(
            details,
            seats=tuple(_with_result(*pair, number == first) for number, pair in results),
            options={"lowest_wins": scoring.lowest_wins, "cooperative": scoring.cooperative},
            minutes=timing.minutes(replay),
            rounds=details.rounds or replay.state.clock.round or None,
            status=replay.status,
        )
        ids = export_ids(replay.header)
        changes = []
        for record in game.records:
            if isinstance(record, r.Header | r.Revision):
                ids |= record.source.ids if record.source else {}
            elif not isinstance(record, r.Void | r.Restore):
                changes.append(record.at)
        header, source = replay.header, replay.history.source
        return cls(
            game.id,
            ids,
            export_ids(header),
            details,
            header.simulated,
            source,
            header.at,
            max(changes, default=None),
        )

    def raw(self, kind: str) -> j.Record:
        """The record as it came, if it came in this format."""
        return j.inner(self.source.raw) if self.source and self.source.kind == kind else {}


def _with_result(seat: Seat, standing: r.Standing, started: bool) -> Seat:
    derived = None if standing.score is None else str(tidy(standing.score))
    return replace(
        seat,
        score=seat.score or derived,
        points=standing.score,
        rank=standing.place or seat.rank,
        won=standing.won,
        started=seat.started or started,
    )


class Catalogue:
    """What sources know of each player, title and place, from any game of the archive.

    With it, a game recorded here goes out with the people and titles that the app already has.
    """

    def __init__(self, archive: Archive) -> None:
        self.ids: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        self.records: dict[str, j.Record] = {}
        self.locations: dict[str, j.Record] = {}
        self.owner: str | None = None
        self._spellings: dict[tuple[str, str], str] = {}
        index = ArchiveIndex(archive)
        for known in sorted(index.by_game.values(), key=lambda k: (k.voided, k.header.at)):
            for details in (known.details, known.versions[-1]):
                for seat in details.seats:
                    if seat.player:
                        self._learn("player", index.names.players, seat.player, seat)
                for title in (details.title, *details.expansions):
                    self._learn("title", index.names.titles, title.id, title)
            if known.source and known.source.kind == "bgstats":
                self._take(j.inner(known.source.raw))

    def _learn(self, kind: str, register: Register, id: str, holder: Seat | Title) -> None:
        key = kind, register.id(id)
        # After a merge, the one who was kept has the say.
        self.ids[key] = self.ids[key] | holder.ids if key[1] == id else holder.ids | self.ids[key]
        name = register.name(id, holder.name)
        self._spellings[key] = min(self._spellings.get(key, name), name, key=_is_hasty)

    def spelled(self, details: Details) -> Details:
        """The details with the one name that each player and title has in the tables."""

        def title(old: Title) -> Title:
            return replace(old, name=self._spellings.get(("title", old.id), old.name))

        def seat(old: Seat) -> Seat:
            return replace(old, name=self._spellings.get(("player", old.player or ""), old.name))

        return replace(
            details,
            title=title(details.title),
            seats=tuple(map(seat, details.seats)),
            expansions=tuple(map(title, details.expansions)),
        )

    def _take(self, raw: j.Record) -> None:
        for record in (*j.records(raw.get("players")), *j.records(raw.get("games"))):
            uuid = (j.text(record.get("uuid")) or "").lower()
            stamps = (
                str(each.get("modificationDate"))
                for each in (record, self.records.get(uuid, record))
            )
            if uuid and next(stamps) >= next(stamps):
                self.records[uuid] = with_tags(record, raw)
        for record in j.records(raw.get("locations")):
            self.locations[name_key(j.text(record.get("name")) or "")] = with_tags(record, raw)
        owner = j.inner(raw.get("userInfo")).get("meRefId")
        for player in j.records(raw.get("players")):
            if self.owner is None and owner is not None and player.get("id") == owner:
                self.owner = j.text(player.get("uuid"))


def _is_hasty(name: str) -> bool:
    return name in (name.lower(), name.upper())


def with_tags(record: j.Record, raw: j.Record) -> j.Record:
    """The record with its tags themselves in place of their numbers, which are one file's."""
    if not record.get("tags"):
        return record
    tags = {j.text(tag.get("id")): tag for tag in j.records(raw.get("tags"))}
    references = (j.text(each.get("tagRefId")) for each in j.records(record["tags"]))
    return record | {"tags": [tags[id] for id in references if id in tags]}
