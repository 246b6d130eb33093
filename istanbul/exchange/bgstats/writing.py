"""Writing a file for BG Stats. Of an imported play, only what was edited here is written anew."""

import json
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

import msgspec

from istanbul.exchange import riders
from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats import reading, scoresheet
from istanbul.exchange.bgstats.document import Record
from istanbul.exchange.bgstats.library import Library, Link, linker
from istanbul.exchange.bgstats.shelf_writing import ShelfWriter
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.exchange.identities import numbered
from istanbul.exchange.outgoing import Outgoing, Selection
from istanbul.exchange.plays import SIMULATED, Hints
from istanbul.exchange.source_records import Origin
from istanbul.log.details import Seat, Title
from istanbul.people.events import Kind
from istanbul.points import evaluate, written
from istanbul.shelf.events import TagKind
from istanbul.text import name_key

_MOST_REPEATS = 1_000
# The details that each key of a play, or of a seat, is made of. It is kept while they are.
_MADE_OF = {
    "playDate": ("played_on", "started_at"),
    "durationMin": ("minutes",),
    "rounds": ("rounds",),
    "ignored": ("counted", "quantity", "status"),
    "board": ("variant",),
    "comments": ("comments",),
}
_SEAT_MADE_OF = {
    "score": ("score", "points"),
    "startPlayer": ("started",),
    "newPlayer": ("first_play",),
    "role": ("role",),
    "team": ("team",),
    "anonymousName": ("player", "name"),
}


def write(selection: Selection) -> bytes:
    games, file = selection.plays(), _File(selection)
    plays = [file.play(game) for game in games]
    has_shelf = selection.is_whole and not selection.shelf.is_empty
    if has_shelf:
        file.shelf.write({game.id: game.ids["bgstats"] for game in games})
    document: Record = {"about": reading.ABOUT} | file.library.document(plays, selection.is_whole)
    is_unmarked = has_shelf and "challenges" not in document
    added = {"names": file.names, "same": file.same, "shelf": is_unmarked}
    ours = {key: each for key, each in added.items() if each}
    document |= {riders.NAME: ours} if ours else {}
    backup = reading.Backup(document, Hints())
    document["plays"] = [
        each
        for game, play in zip(games, document["plays"], strict=True)
        for each in _repeated(_with_rider(play, riders.rider(game, backup.play(play))), game)
    ]
    if "deletedObjects" in document:
        document["deletedObjects"] = _still_deleted(document)
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def bgg_number(ids: dict[str, str]) -> int:
    return j.count(ids.get("bgg")) or 0


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"


def _with_meta(record: Record, inner: Record) -> Record:
    return record | {"metaData": json.dumps(inner, separators=(",", ":"))}


def _with_rider(record: Record, rider: Record) -> Record:
    if not rider and not reading.rider_of(record):
        return record
    inner = {k: v for k, v in j.inner(record.get("metaData")).items() if k != riders.NAME}
    return _with_meta(record, inner | ({riders.NAME: rider} if rider else {}))


def _repeated(play: Record, game: Outgoing) -> Iterator[Record]:
    """The app has no quantity, so a record that stands for three plays becomes three."""
    yield play
    for number in range(1, min(game.details.quantity, _MOST_REPEATS)):
        uuid = made_up_uuid(str(play["uuid"]), str(number))
        yield _with_rider(play, {"repeat": True}) | {"uuid": uuid}


def _still_deleted(document: Record) -> Any:
    """A play that was deleted in the app stays here, and must not go with a tombstone that wins."""
    tombstones = document["deletedObjects"]
    edited = {j.uuid_of(play): j.stamp_of(play) for play in document["plays"]}

    def deletes_a_play(tombstone: Record) -> bool:
        uuid = j.uuid_of(tombstone)
        return uuid in edited and j.stamp_of(tombstone) >= edited[uuid]

    if not isinstance(tombstones, list):
        return tombstones
    return [each for each in tombstones if not deletes_a_play(j.inner(each))]


class _File:
    """`names` has our name, by uuid, for each player or title that the app calls otherwise.

    Where several owners' games are one title here, `same` has the first one's uuid for the others.
    """

    def __init__(self, selection: Selection) -> None:
        self.catalogue = selection.catalogue
        excerpts = (j.inner(s.raw) for s in self.catalogue.sources if s.kind == reading.KIND)
        self.library = Library(excerpts, selection.remainders(reading.KIND))
        self.names: dict[str, str] = {}
        self.same: dict[str, str] = {}
        self._first_of_title: dict[str, Link] = {}
        self._first_of_player: dict[str, Link] = {}
        self.shelf = ShelfWriter(selection.shelf, self.library, self._bearer)

    def play(self, game: Outgoing) -> Record:
        details, origin = game.details, game.origins.get(reading.KIND)
        raw = j.inner(origin.raw) if origin else {}
        old: Record = linker(raw)(next(iter(j.records(raw.get("plays"))), {}))
        origin = origin if old else None
        created = _local(game.created)
        day = details.played_on or created[:10]
        comments = [SIMULATED] * game.simulated + [details.comments or ""]
        fresh = {
            "playDate": f"{day} {details.started_at or time()}",
            "durationMin": details.minutes or 0,
            "rounds": details.rounds or 0,
            "ignored": _is_ignored(game),
            "board": details.variant or "",
            "comments": "\n".join(filter(None, comments)),
        }
        play = _with_rider(old, {}) or self._new_play(game, created)
        play = play | {
            k: v for k, v in fresh.items() if not (origin and origin.has_same(*_MADE_OF[k]))
        }
        play = self.shelf.retagged(play, "play", game.particulars.tags)
        if not j.uuid_of(play):
            play["uuid"] = game.ids["bgstats"]
        if game.changed:
            play["modificationDate"] = max(
                str(play.get("modificationDate") or ""), _local(game.changed)
            )
        if "playDateYmd" in play and not (origin and origin.has_same("played_on")):
            play["playDateYmd"] = int(str(day).replace("-", ""))
        came_as = old.get("gameRefId") if origin and origin.has_same("title") else None
        play["gameRefId"] = title = self._game(
            details.title, details.options, came_as, is_expansion=False
        )
        play |= _scoring_setting(game, old, self.library.records[title])
        if not origin or not origin.has_same("location"):
            play.pop("locationRefId", None)
            if details.location:
                play["locationRefId"] = self._by_name("locations", "location", details.location)
        teams = [seat.team for seat in details.seats]
        if not origin or teams != [seat.team for seat in origin.told.seats]:
            play["usesTeams"] = any(team is not None for team in teams)
        lists = {
            "expansionPlays": self._expansions(game, old, origin),
            "playerScores": [self._score(game, n, old, origin) for n in range(len(teams))],
        }
        play |= {key: each for key, each in lists.items() if each or not old or old.get(key)}
        return scoresheet.with_sheet(play, game.rows, bgg_number(details.title.ids))

    def _new_play(self, game: Outgoing, created: str) -> Record:
        return {
            "uuid": game.ids["bgstats"],
            "entryDate": created,
            "modificationDate": created,
            "manualWinner": True,
            "bggId": bgg_number(game.ids),
        }

    def _bearer(self, kind: TagKind, known_as: Title, came_as: Link | None) -> Link:
        if kind == "place":
            return came_as or self._by_name("locations", "location", known_as.name)
        ids = self.catalogue.ids_of("title" if kind == "title" else "player", known_as.id)
        ids = known_as.ids | ids
        if came_as and (uuid := j.uuid_of(self.library.records[came_as])):
            ids["bgstats"] = uuid
        if kind == "player":
            return came_as or self._player(Seat(known_as.id, known_as.name, ids), None)
        options = {"lowest_wins": False, "cooperative": False}
        return self._game(Title(known_as.id, known_as.name, ids), options, came_as, False)

    def _by_name(self, table: str, kind: str, name: str) -> Link:
        return self.library.named(table, name) or self.library.add(
            table, _made_up(kind, name_key(name), name)
        )

    def _known(
        self, kind: Kind, id: str, holder: Seat | Title, came_as: Any, defaults: Record
    ) -> Link:
        """The record that it came as, else one that the app has for it, else a new one."""
        table, records = "players" if kind == "player" else "games", self.library.records
        is_renamed, uuid = self.catalogue.is_renamed(kind, id), holder.ids.get("bgstats")
        link = self.library.named(table, holder.name)
        if isinstance(came_as, Link) and came_as in records and not is_renamed:
            link = came_as
        elif uuid or link is None or j.uuid_of(records[link]):
            new = _made_up(kind, id, holder.name) | defaults | ({"uuid": uuid} if uuid else {})
            link = self.library.add(table, new)
        if is_renamed:
            records[link] = records[link] | {"name": holder.name}
        name = numbered(holder.name, id) if kind == "title" else holder.name
        if j.uuid_of(records[link]) and j.text(records[link].get("name")) != name:
            self.names[link.key] = name
        return link

    def _game(self, title: Title, options: Record, came_as: Any, is_expansion: bool) -> Link:
        defaults = {
            "bggId": bgg_number(title.ids),
            "highestWins": not options["lowest_wins"],
            "noPoints": False,
            "cooperative": options["cooperative"],
            "usesTeams": False,
            "isBaseGame": int(not is_expansion),
            "isExpansion": int(is_expansion),
        }
        link = self._known("title", title.id, title, came_as, defaults)
        if (first := self._first_of_title.setdefault(title.id, link)) != link:
            self.same[link.key] = first.key
        return link

    def _player(self, seat: Seat, came_as: Any) -> Link:
        if seat.player:
            defaults = {"isAnonymous": False, "bggUsername": seat.ids.get("bgg_username", "")}
            link = self._known("player", seat.player, seat, came_as, defaults)
            # Each friend's backup has its own record of a person, and the app must get one.
            return self._first_of_player.setdefault(seat.player, link)
        if isinstance(came_as, Link) and came_as in self.library.records:
            return came_as
        anonymous = _made_up("player", "", "Anonymous player") | {"isAnonymous": True}
        return self.library.add("players", anonymous)

    def _expansions(self, game: Outgoing, old: Record, origin: Origin | None) -> list[Record]:
        told = origin.told.expansions if origin else ()
        uses = list(zip(told, j.records(old.get("expansionPlays")), strict=False))
        found = []
        for index, title in enumerate(game.details.expansions):
            id = origin.now.expansions[index].id if origin else None
            at = next((n for n, (each, _) in enumerate(uses) if each.id == id), None)
            use = {"bggId": 0} if at is None else uses.pop(at)[1]
            link = self._game(title, game.details.options, use.get("gameRefId"), is_expansion=True)
            found.append(use | {"gameRefId": link})
        return found

    def _score(self, game: Outgoing, index: int, play: Record, origin: Origin | None) -> Record:
        seat, particulars = game.details.seats[index], game.particulars.seat(index)
        old = (origin and origin.of_seat(index, j.records(play.get("playerScores")))) or {}

        def has_same(*fields: str) -> bool:
            return bool(old and origin and origin.seat_has_same(index, *fields))

        link = self._player(seat, old.get("playerRefId") if has_same("player") else None)
        player = self.library.records[link]
        text = seat.score or ""
        if seat.points is not None and evaluate(text) != seat.points:
            text = written(seat.points)
        is_label = seat.player is None and seat.name != j.text(player.get("name"))
        fresh: Record = {
            "score": text,
            "startPlayer": seat.started,
            "newPlayer": seat.first_play,
            "role": "" if seat.role == particulars.team_role else seat.role or "",
            "team": seat.team or "",
            "anonymousName": seat.name if is_label else "",
        }
        given = {"teamRole": particulars.team_role, "startPosition": particulars.position}
        new: Record = {"seatOrder": 0, "rank": seat.rank or 0} | {
            k: v for k, v in given.items() if v
        }
        score = (_with_rider(old, {}) or new) | {"playerRefId": link}
        for key, value in fresh.items():
            if not has_same(*_SEAT_MADE_OF[key]) and (value != "" or key in old or key == "score"):
                score[key] = value
        # A seat's own `team` may be left over from before the play had none.
        if seat.team is None and any(each.team for each in game.details.seats) and old.get("team"):
            score["team"] = ""
        if not (origin and origin.has_same("seats", "options") and old):
            is_same = "winner" in old and j.flag(old["winner"]) == bool(seat.won)
            score |= {} if is_same else {"winner": bool(seat.won)}
        if seat.npc and not any(map(reading.is_npc, (player, score))):
            score = _with_meta(score, j.inner(score.get("metaData")) | {"isNpc": 1})
        return score


def _made_up(kind: str, key: str, name: str) -> Record:
    return {"uuid": made_up_uuid(kind, key), "name": name, "modificationDate": reading.LONG_AGO}


def _is_ignored(game: Outgoing) -> bool:
    details = game.details
    return (
        not details.counted
        or not details.quantity
        or game.simulated
        or details.status != "finished"
    )


def _scoring_setting(game: Outgoing, old: Record, title: Record) -> Record:
    """Nothing while the old setting still holds. A new one keeps 'no points' where it can."""
    options, came = game.details.options, reading.options_of(old, title)
    wanted = options["lowest_wins"], options["cooperative"]
    if old and (came.lowest_wins, came.cooperative) == wanted:
        return {}
    unknown, setting = divmod(j.count(old.get("scoringSetting")) or 0, 8)
    no_points = setting in reading.NO_POINTS or bool(
        old and not setting and j.flag(title.get("noPoints"))
    )
    fitting = [each for each, meaning in reading.SCORING.items() if meaning == wanted]
    return {"scoringSetting": 8 * unknown + (max(fitting) if no_points else min(fitting))}
