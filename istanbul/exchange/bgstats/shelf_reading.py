"""The collection, tags and challenges of a BG Stats backup."""

from collections.abc import Callable
from datetime import date, time
from typing import Any

from istanbul.exchange import days
from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats.document import Record
from istanbul.exchange.bgstats.library import link_of
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.exchange.plays import Reading
from istanbul.log.details import Seat, Title
from istanbul.shelf import events as e
from istanbul.text import name_key

WISHES = ("statusWishlist", "statusWantToBuy", "statusWantInTrade", "statusPreordered")
NUMBERS = {
    "min_players": "minPlayerCount",
    "max_players": "maxPlayerCount",
    "min_minutes": "minPlayTime",
    "minutes": "maxPlayTime",
    "year": "bggYear",
}
TAG_TYPES: dict[e.TagKind, str] = {
    "title": "Personal",
    "play": "Play",
    "player": "Player",
    "place": "Location",
}
TAGGED: dict[e.TagKind, str] = {"title": "games", "player": "players", "place": "locations"}
# A challenge's `type`, read off real files. The app has more, which we keep but cannot follow.
GOALS: dict[int, e.Goal] = {0: "titles", 2: "plays", 4: "days"}
ALL_GAMES, OWNED_GAMES = "All Games", "Owned Games"


def facts_of(game: Record) -> e.Facts:
    copies, is_listed = j.records(game.get("copies")), "copies" in game
    return e.Facts(
        owned=any(j.flag(each.get("statusOwned")) for each in copies) if is_listed else None,
        wished=any(j.flag(c.get(key)) for c in copies for key in WISHES) if is_listed else None,
        expansion=(j.flag(game.get("isExpansion")) and not j.flag(game.get("isBaseGame"))) or None,
        **{name: j.count(game.get(key)) for name, key in NUMBERS.items()},
    )


def kind_of(tag: Record) -> e.TagKind:
    return next((kind for kind, name in TAG_TYPES.items() if name == tag.get("type")), "title")


def challenge_id(record: Record) -> str:
    return j.uuid_of(record) or made_up_uuid("challenge", link_of("challenges", record).key)


class ShelfReader:
    """`title_of` and `seat_of` give a game and a player as a play would have them."""

    def __init__(
        self,
        document: Record,
        reading: Reading,
        title_of: Callable[[Any], Title],
        seat_of: Callable[[Any], Seat],
    ) -> None:
        self._document, self._reading = document, reading
        self._title_of, self._seat_of = title_of, seat_of
        self._tags = {j.text(tag.get("id")): j.text(tag.get("name")) for tag in self._all("tags")}
        games = (each for each in self._all("games") if each.get("name") or each.get("bggName"))
        self._games = {j.text(game.get("id")): game for game in games}
        self._players = {j.uuid_of(player): player for player in self._all("players")}

    def _all(self, table: str) -> list[Record]:
        return j.records(self._document.get(table))

    def read(self, is_ours: Callable[[Record], bool]) -> None:
        reading = self._reading
        reading.as_of = self._as_of()
        for tag in self._all("tags"):
            if name := j.text(tag.get("name")):
                reading.shelve(name, e.TagListed(kind_of(tag), name))
        for game in self._games.values():
            title, facts = self._title_of(game.get("id")), facts_of(game)
            key = f"{'own' if is_ours(game) else 'bgstats'}:{link_of('games', game).key}"
            copies = [j.count(each.get("bggCollId")) for each in j.records(game.get("copies"))]
            copy = str(copies[0]) if len(copies) == 1 and copies[0] else None
            if facts != e.Facts():
                reading.shelve(title.name, e.TitleListed(key, title, facts, copy))
            self._list_tags("title", game, title)
        for player in self._all("players"):
            self._list_tags("player", player, self._seat_of(player.get("id")))
        for place in self._all("locations"):
            if name := j.text(place.get("name")):
                self._list_tags("place", place, Title(name_key(name), name))
        for record in self._all("challenges"):
            challenge = self._challenge(record)
            reading.shelve(challenge.name, e.ChallengeListed(challenge))

    def _as_of(self) -> str | None:
        dated = [*self._all("games"), *self._all("plays")]
        dated += [copy for game in self._all("games") for copy in j.records(game.get("copies"))]
        made = j.text(j.inner(self._document.get("userInfo")).get("exportDate")) or ""
        day, moment = days.moment(max([made, *map(j.stamp_of, dated)]), "ymd")
        return f"{day} {moment or time()}" if day else None

    def _list_tags(self, kind: e.TagKind, record: Record, bearer: Title | Seat) -> None:
        names = (self._tags.get(j.text(t.get("tagRefId"))) for t in j.records(record.get("tags")))
        key = f"{TAGGED[kind]}:{link_of(TAGGED[kind], record).key}"
        tags = tuple(sorted(set(filter(None, names))))
        self._reading.shelve(bearer.name, e.TagsListed(key, kind, self._named(key, bearer), tags))

    def _named(self, key: str, bearer: Title | Seat) -> e.Named:
        self._reading.bearers[key] = bearer
        return e.Named(key, bearer.name)

    def _challenge(self, record: Record) -> e.Challenge:
        meta = j.inner(record.get("metaData"))
        group = j.text(meta.get("GroupName")) or ALL_GAMES
        goal: e.Goal = GOALS.get(j.count(record.get("type")) or 0, "other")
        first, second = (j.count(record.get(key)) or 0 for key in ("value1", "value2"))
        if group not in (ALL_GAMES, OWNED_GAMES) or (goal == "days" and max(first, second) > 1):
            goal = "other"
        games = [
            (self._title_of(each.get("gameRefId")), j.flag(each.get("dontInclude")))
            for each in j.records(record.get("games"))
            if j.text(each.get("gameRefId")) in self._games
        ]
        players = [
            self._named(f"players:{uuid}", self._seat_of(self._players[uuid].get("id")))
            for uuid in _uuids(record.get("playerUuids"))
            if uuid in self._players
        ]
        needs_all = j.flag(meta.get("PlayerAndFilter", True))
        return e.Challenge(
            challenge_id(record),
            j.text(record.get("name")) or "Challenge",
            goal,
            count={"titles": first, "plays": second}.get(goal, 0),
            times=max(second, 1) if goal == "titles" else 1,
            since=_day(record.get("startDate")),
            until=_day(record.get("endDate")),
            titles=tuple(title for title, is_left_out in games if not is_left_out),
            only_listed=j.flag(record.get("hardCore")) or not j.flag(record.get("autoFill", True)),
            only_new=j.flag(meta.get("NewToMeOnly")),
            only_owned=group == OWNED_GAMES,
            players=tuple(players),
            company="exactly"
            if j.flag(meta.get("PlayerExactFilter"))
            else ("all" if needs_all else "any"),
            without_titles=tuple(title for title, is_left_out in games if is_left_out),
            without_games=tuple(_uuids(record.get("excludedPlayUuids"))),
        )


def _uuids(value: Any) -> list[str]:
    return (j.text(value) or "").lower().replace(",", " ").split()


def _day(value: Any) -> date | None:
    return days.moment(j.text(value) or "", "ymd")[0]
