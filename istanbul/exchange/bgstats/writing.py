"""Writing a file for BG Stats. An imported play goes back with every key that it came with."""

import json
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

import msgspec

from istanbul.exchange import loose_json as j
from istanbul.exchange.bgstats import reading
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.exchange.loose_json import Record
from istanbul.exchange.outgoing import Catalogue, Outgoing, with_tags
from istanbul.exchange.plays import SIMULATED
from istanbul.log.details import Seat, Title
from istanbul.points import evaluate, tidy
from istanbul.text import name_key

# The app looks for this sentence.
_ABOUT = "This is a Play file that can be read by Board Game Stats."
_MOST_REPEATS = 1_000


def write(games: Sequence[Outgoing], catalogue: Catalogue) -> bytes:
    file = _File(catalogue)
    plays = [play for game in games for play in file.plays(game)]
    tables = {name: list(records.values()) for name, records in file.tables.items()}
    owner = file.tables["players"].get((catalogue.owner or "").lower(), {"id": 1})
    document = {"about": _ABOUT, "userInfo": {"meRefId": owner["id"]}, **tables, "plays": plays}
    return msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n"


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"


def bgg_number(ids: dict[str, str]) -> int:
    return j.count(ids.get("bgg")) or 0


def _with_extras(record: Record, extras: Record, **more: Any) -> Record:
    if not extras and not more and not reading.extras(record):
        return record
    inner = j.inner(record.get("metaData")) | more
    inner.pop(reading.EXTRAS, None)
    inner |= {reading.EXTRAS: extras} if extras else {}
    return record | {"metaData": json.dumps(inner, separators=(",", ":"))}


class _File:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.tables: dict[str, dict[str, Record]] = {
            name: {} for name in ("players", "locations", "games", "tags")
        }

    def _entered(self, table: str, record: Record) -> Record:
        """The file's one record with this uuid."""
        records, key = self.tables[table], str(record.get("uuid") or record.get("name")).lower()
        if key not in records:
            records[key] = self._tagged(record) | {"id": len(records) + 1}
        return records[key]

    def _tagged(self, record: Record) -> Record:
        tags = [self._entered("tags", tag) for tag in j.records(record.get("tags"))]
        return record | {"tags": [{"tagRefId": tag["id"]} for tag in tags]} if tags else record

    def _known(self, kind: str, id: str, name: str) -> tuple[dict[str, str], Record]:
        ids = self.catalogue.ids[kind, id]
        uuid = ids.get("bgstats") or made_up_uuid(kind, id)
        record = {"uuid": uuid, "modificationDate": reading.LONG_AGO} | self.catalogue.records.get(
            uuid, {}
        )
        return ids, record | {"name": name}

    def _game(self, title: Title, game: Outgoing, is_expansion: bool) -> Record:
        ids, record = self._known("title", title.id, title.name)
        options = game.details.options
        defaults = {
            "bggId": bgg_number(ids),
            "highestWins": not options["lowest_wins"],
            "noPoints": False,
            "cooperative": options["cooperative"],
            "usesTeams": False,
            "isBaseGame": int(not is_expansion),
            "isExpansion": int(is_expansion),
        }
        return self._entered("games", defaults | record)

    def _player(self, seat: Seat, came_as: Record) -> Record:
        if seat.player is None:
            record = {"uuid": made_up_uuid("player", ""), "name": "Anonymous player"}
            record |= came_as if reading.is_anonymous(came_as) else {}
            return self._entered(
                "players", {"modificationDate": reading.LONG_AGO} | record | {"isAnonymous": True}
            )
        ids, record = self._known("player", seat.player, seat.name)
        defaults = {"isAnonymous": False, "bggUsername": ids.get("bgg_username", "")}
        return self._entered("players", defaults | record)

    def plays(self, game: Outgoing) -> list[Record]:
        """The app has no quantity, so a record that stands for three plays becomes three."""
        play = self._play(game)
        repeats = [
            _with_extras(play, {"repeat": True}) | {"uuid": made_up_uuid(play["uuid"], str(number))}
            for number in range(1, min(game.details.quantity, _MOST_REPEATS))
        ]
        return [play, *repeats]

    def _play(self, game: Outgoing) -> Record:
        details, raw = game.details, game.raw(reading.KIND)
        old = self._tagged(with_tags(next(iter(j.records(raw.get("plays"))), {}), raw))
        title = self._game(details.title, game, False)
        created = _local(game.created)
        modified = str(old.get("modificationDate") or created)
        day = details.played_on or created[:10]
        comments = [SIMULATED] * game.simulated + [details.comments or ""]
        play = (
            {"uuid": game.ids["bgstats"], "entryDate": created, "manualWinner": True}
            | {key: value for key, value in old.items() if value is not None or key != "uuid"}
            | {
                "modificationDate": max(modified, _local(game.changed) if game.changed else ""),
                "playDate": f"{day} {details.started_at or time()}",
                "gameRefId": title["id"],
                "bggId": bgg_number(game.ids),
                "durationMin": details.minutes or 0,
                "rounds": details.rounds or 0,
                "ignored": _is_ignored(game),
                "usesTeams": any(seat.team is not None for seat in details.seats),
                "scoringSetting": _scoring_setting(game, old, title),
                "board": details.variant or "",
                "comments": "\n".join(filter(None, comments)),
                "expansionPlays": self._expansions(game, old, raw),
                "playerScores": self._scores(game, old, raw),
            }
        )
        if "playDateYmd" in play:
            play["playDateYmd"] = int(str(day).replace("-", ""))
        play.pop("locationRefId", None)
        if details.location:
            key = name_key(details.location)
            new = {"uuid": made_up_uuid("location", key), "modificationDate": reading.LONG_AGO}
            record = new | self.catalogue.locations.get(key, {}) | {"name": details.location}
            play["locationRefId"] = self._entered("locations", record)["id"]
        return _with_extras(play, _extras(game))

    def _expansions(self, game: Outgoing, old: Record, raw: Record) -> list[Record]:
        uuids = {
            j.text(game.get("id")): reading.uuid_of(game) for game in j.records(raw.get("games"))
        }
        uses = {
            uuids.get(j.text(use.get("gameRefId"))): use
            for use in j.records(old.get("expansionPlays"))
        }
        return [
            {"bggId": 0}
            | (uses.get(title.ids["bgstats"], {}) if "bgstats" in title.ids else {})
            | {"gameRefId": self._game(title, game, True)["id"]}
            for title in game.details.expansions
        ]

    def _scores(self, game: Outgoing, old: Record, raw: Record) -> list[Record]:
        players = {j.text(each.get("id")): each for each in j.records(raw.get("players"))}
        left = [
            (score, players.get(j.text(score.get("playerRefId")), {}))
            for score in j.records(old.get("playerScores"))
        ]
        scores = []
        for seat in game.details.seats:
            uuid = seat.ids.get("bgstats")
            theirs = (
                pair
                for pair in left
                if reading.uuid_of(pair[1]) == uuid
                or (not seat.player and reading.is_anonymous(pair[1]))
            )
            score, player = pair = next(theirs, ({}, {}))
            if score:
                left.remove(pair)
            scores.append(_score(seat, score, self._player(seat, player)))
        return scores


def _score(seat: Seat, old: Record, player: Record) -> Record:
    text = seat.score or ""
    if seat.points is not None and evaluate(text) != seat.points:
        text = str(tidy(seat.points))
    score = {"seatOrder": 0, "rank": 0 if old else seat.rank or 0} | old
    score |= {
        "playerRefId": player["id"],
        "score": old.get("score", text) if (j.text(old.get("score")) or "") == text else text,
        "winner": bool(seat.won),
        "startPlayer": seat.started,
        "newPlayer": seat.first_play,
    }
    if seat.role != (j.text(old.get("role")) or j.text(old.get("teamRole"))):
        score["role"] = seat.role or ""
    if seat.team is not None:
        score["team"] = seat.team
    if seat.player is None and seat.name != j.text(player["name"]):
        score["anonymousName"] = seat.name
    is_npc = any(j.flag(j.inner(each.get("metaData")).get("isNpc")) for each in (player, old))
    # Elsewhere 49-46 may be a result, which here would be read as 3.
    extras = {"text": True} if seat.points is None and evaluate(text) is not None else {}
    return _with_extras(score, extras, **({"isNpc": 1} if seat.npc and not is_npc else {}))


def _is_ignored(game: Outgoing) -> bool:
    details = game.details
    return (
        not details.counted
        or not details.quantity
        or game.simulated
        or details.status != "finished"
    )


def _scoring_setting(game: Outgoing, old: Record, title: Record) -> Any:
    options = game.details.options
    wanted = options["lowest_wins"], options["cooperative"]
    if old and msgspec.structs.astuple(reading.options_of(old, title)) == wanted:
        return old.get("scoringSetting", 0)
    return next(setting for setting, meaning in reading.SCORING.items() if meaning == wanted)


def _extras(game: Outgoing) -> Record:
    """What the app has no field for, where it is not what the reader would assume."""
    details = game.details
    assumed = {"quantity": 1, "status": "finished", "rated": True, "counted": not _is_ignored(game)}
    extras = {
        name: getattr(details, name) for name in assumed if getattr(details, name) != assumed[name]
    }
    extras |= {name: None for name in ("played_on", "started_at") if getattr(details, name) is None}
    is_open = details.options["cooperative"] or details.status != "finished"
    marks = {
        "simulated": game.simulated,
        "undecided": is_open and bool(details.seats) and all(s.won is None for s in details.seats),
    }
    return extras | {name: True for name, holds in marks.items() if holds}
