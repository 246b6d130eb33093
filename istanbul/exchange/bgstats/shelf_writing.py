"""The shelf in a file for BG Stats. The app's own records change only where the shelf differs."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats import shelf_reading as s
from istanbul.exchange.bgstats.document import Record
from istanbul.exchange.bgstats.library import Library, Link
from istanbul.exchange.bgstats.reading import LONG_AGO
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.log.details import Title
from istanbul.shelf import events as e
from istanbul.shelf.state import Box, Shelf
from istanbul.text import name_key

LinkOf = Callable[[e.TagKind, Title, Link | None], Link]
"""The record of a title, a person or a place, given the one that it came as."""


class ShelfWriter:
    def __init__(self, shelf: Shelf, library: Library, link_of: LinkOf) -> None:
        self._shelf, self._library, self._link_of = shelf, library, link_of
        self._records = library.records
        self._stamp = max([shelf.edited_at, *(as_of for as_of, _ in shelf.listed.values())])
        self._tags = {
            (s.kind_of(record), self._name_key(link)): link
            for link, record in self._records.items()
            if link.table == "tags"
        }
        self._came_as: dict[tuple[e.TagKind, str], dict[Link, None]] = defaultdict(dict)
        for each in shelf.listings():
            if isinstance(each, e.TitleListed):
                self._note("title", each.title, each.key)
            elif isinstance(each, e.TagsListed) and each.kind in s.TAGGED:
                self._note(each.kind, each.on, each.key)

    def _note(self, kind: e.TagKind, thing: Title | e.Named, key: str) -> None:
        if (link := Link(s.TAGGED[kind], key.partition(":")[2])) in self._records:
            self._came_as[kind, self._shelf.in_force(kind, thing).id][link] = None

    def _name_key(self, link: object) -> str:
        record = self._records.get(link, {}) if isinstance(link, Link) else {}
        return name_key(j.text(record.get("name")) or "")

    def tag(self, kind: e.TagKind, name: str) -> Link:
        if (key := (kind, name_key(name))) not in self._tags:
            uuid = made_up_uuid("tag" if kind == "play" else f"{kind} tag", key[1])
            record = {"uuid": uuid, "name": name, "modificationDate": LONG_AGO}
            self._tags[key] = self._library.add("tags", record | {"type": s.TAG_TYPES[kind]})
        return self._tags[key]

    def retagged(self, record: Record, kind: e.TagKind, names: Sequence[str]) -> Record:
        """The record with just these tags. One that its file left unnamed stays."""
        wanted = {name_key(name): name for name in names}
        uses = j.records(record.get("tags"))
        old = [(self._name_key(each.get("tagRefId")), each) for each in uses]
        present = {key for key, _ in old}
        if wanted.keys() == present - {""}:
            return record
        kept = [each for key, each in old if not key or key in wanted]
        new = [{"tagRefId": self.tag(kind, wanted[key])} for key in wanted if key not in present]
        return self._touched(record | {"tags": kept + new})

    def _touched(self, record: Record) -> Record:
        """The app takes the newer of two versions."""
        stamp = j.stamp_of(record)
        return record | ({} if stamp == LONG_AGO else {"modificationDate": max(stamp, self._stamp)})

    def write(self, play_uuids: dict[str, str]) -> None:
        """Bring the library in line with the whole shelf."""
        shelf, library = self._shelf, self._library
        for box in shelf.boxes.values():
            if box.is_shelved or ("title", box.title.id) in self._came_as:
                self._box(box)
        bearers: dict[tuple[e.TagKind, str], e.Named] = {
            (tag.kind, id): things[0]
            for tag in shelf.tags.values()
            for id, things in tag.on.items()
            if tag.kind != "play"
        }
        for (kind, _), thing in bearers.items():
            self._links(kind, thing)
        for (kind, id), links in self._came_as.items():
            self._bearer(kind, shelf.tags_on(kind, id), list(links))
        library.added += [self.tag(tag.kind, tag.name) for tag in shelf.tags.values() if not tag.on]
        for key, link in self._tags.items():
            if key not in shelf.tags and ("tag", *key) in shelf.listed:
                library.dropped.add(link)
        self._challenges(play_uuids)

    def _links(self, kind: e.TagKind, thing: Title | e.Named) -> list[Link]:
        now = self._shelf.in_force(kind, thing)
        box = self._shelf.boxes.get(now.id) if kind == "title" else None
        title, came_as = box.title if box else Title(now.id, now.name), self._came_as[kind, now.id]
        links = [self._link_of(kind, title, link) for link in came_as]
        links = links or [self._link_of(kind, title, None)]
        came_as |= dict.fromkeys(links)
        self._library.added += came_as
        return list(came_as)

    def _bearer(self, kind: e.TagKind, names: Sequence[str], links: list[Link]) -> None:
        """Of several records for one thing, the first gets the tags that none of them has."""
        tags = {link: j.records(self._records[link].get("tags")) for link in links}
        keys = {link: {self._name_key(t.get("tagRefId")) for t in tags[link]} for link in links}
        keys[links[0]] |= set(map(name_key, names)).difference(*keys.values())
        for link in links:
            own = [name for name in names if name_key(name) in keys[link]]
            self._records[link] = self.retagged(self._records[link], kind, own)

    def _box(self, box: Box) -> None:
        links = self._links("title", box.title)
        told = [s.facts_of(self._records[link]) for link in links]
        for link in links:
            old = game = self._records[link]
            for name, key in s.NUMBERS.items():
                if getattr(box.facts, name) not in (getattr(each, name) for each in told):
                    game = game | {key: getattr(box.facts, name) or 0}
            if bool(box.facts.expansion) != any(each.expansion for each in told):
                is_expansion = int(bool(box.facts.expansion))
                game = game | {"isExpansion": is_expansion, "isBaseGame": 1 - is_expansion}
            for name, keys in (("owned", ("statusOwned",)), ("wished", s.WISHES)):
                is_so = bool(getattr(box.facts, name))
                is_told = any(getattr(each, name) for each in told)
                if is_so != is_told and (not is_so or link == links[0]):
                    game = game | {"copies": self._copies(game, link, keys, is_so)}
            self._records[link] = old if game == old else self._touched(game)

    def _copies(self, game: Record, link: Link, keys: Sequence[str], is_so: bool) -> list[Record]:
        copies = j.records(game.get("copies"))
        if is_so:
            first, *others = copies or [{"uuid": made_up_uuid("copy", link.key)}]
            return [self._touched(first | {keys[0]: True}), *others]
        cleared = dict.fromkeys(keys, False)
        cleared |= {"statusPrevOwned": True} if "statusOwned" in keys else {}
        return [
            self._touched(copy | cleared) if any(j.flag(copy.get(key)) for key in keys) else copy
            for copy in copies
        ]

    def _challenges(self, play_uuids: dict[str, str]) -> None:
        library, shelf = self._library, self._shelf
        links = {
            s.challenge_id(record): link
            for link, record in self._records.items()
            if link.table == "challenges"
        }
        listed = {
            each.challenge.id: each.challenge
            for each in shelf.listings()
            if isinstance(each, e.ChallengeListed)
        }
        gone = listed.keys() - shelf.challenges.keys()
        library.dropped |= {link for id, link in links.items() if id in gone}
        for id, challenge in shelf.challenges.items():
            if id not in links or challenge != listed.get(id):
                link = links.get(id, Link("challenges", id))
                old = self._records.get(link, {"uuid": id, "completed": False, "hardCore": False})
                games = tuple(play_uuids.get(each, each) for each in challenge.without_games)
                new = self._challenge(replace(challenge, without_games=games), old)
                self._records[link] = self._touched(new)
                library.added.append(link)

    def _challenge(self, challenge: e.Challenge, old: Record) -> Record:
        players = (self._records[self._links("player", each)[0]] for each in challenge.players)
        titles = [(each, False) for each in challenge.titles]
        titles += [(each, True) for each in challenge.without_titles]
        meta = j.inner(old.get("metaData")) | {
            "NewToMeOnly": challenge.only_new,
            "PlayerAndFilter": int(challenge.company != "any"),
            "PlayerExactFilter": int(challenge.company == "exactly"),
        }
        record = old | {
            "name": challenge.name,
            "autoFill": not challenge.only_listed,
            "hardCore": challenge.only_listed and j.flag(old.get("hardCore")),
            "playerUuids": ",".join(str(each.get("uuid", "")) for each in players),
            "excludedPlayUuids": ",".join(challenge.without_games),
            "games": [
                {"dontInclude": is_left_out, "gameRefId": self._links("title", title)[0]}
                for title, is_left_out in titles
            ],
        }
        days = {"startDate": challenge.since, "endDate": challenge.until}
        record |= {key: f"{day} 12:00:00" for key, day in days.items() if day}
        if challenge.goal != "other":
            values = {"titles": (challenge.count, challenge.times), "plays": (1, challenge.count)}
            record["type"] = next(type for type, goal in s.GOALS.items() if goal == challenge.goal)
            record["value1"], record["value2"] = values.get(challenge.goal, (1, 1))
            meta["GroupName"] = s.OWNED_GAMES if challenge.only_owned else s.ALL_GAMES
        return record | {"metaData": json.dumps(meta, separators=(",", ":"))}
