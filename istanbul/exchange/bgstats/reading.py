"""Reading the backups and `.bgsplay` files of the app BG Stats."""

import re
from collections import Counter
from datetime import time
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul.errors import IstanbulError
from istanbul.exchange import days, riders
from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats import scoresheet
from istanbul.exchange.bgstats.document import Record, uuid_of
from istanbul.exchange.bgstats.shelf_reading import NUMBERS, ShelfReader
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.exchange.plays import (
    SIMULATED,
    ContentKeys,
    Hints,
    Oddities,
    Play,
    Reading,
    known_ids,
)
from istanbul.exchange.source_records import Particulars, SeatParticulars
from istanbul.log.details import Details, Seat, Title
from istanbul.points import evaluate
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import name_key

KIND = "bgstats"
# The app looks for this sentence.
ABOUT = "This is a Play file that can be read by Board Game Stats."
# The edit time of the players and games that we export, so that the app's own versions prevail.
LONG_AGO = "2000-01-01 00:00:00"
# The keys of the records that we make up. The app's versions of them have more.
_MADE_UP_KEYS = {
    *("id", "uuid", "name", "modificationDate", "type", "isAnonymous", "bggUsername", "bggId"),
    *("highestWins", "noPoints", "cooperative", "usesTeams", "isBaseGame", "isExpansion"),
    *("copies", "tags", *NUMBERS.values()),
}
_PLAIN_FIELDS = ("played_on", "started_at", "quantity", "status", "counted", "rated")
# scoringSetting, read off real files: (lowest wins, cooperative). 0 follows the game.
SCORING = {
    1: (False, False),
    2: (True, False),
    3: (False, False),
    4: (False, True),
    5: (True, True),
    6: (False, True),
}
NO_POINTS = (3, 6)


def recognises(text: str) -> bool:
    return re.match(r"\s*(\{|\[\s*[\[\]{]|//)", text) is not None


def read(text: str, hints: Hints) -> Reading:
    document = j.parse(text)
    if isinstance(document, dict) and {"games", "players"} <= document.keys():
        document.setdefault("plays", [])
    if not isinstance(document, dict) or not isinstance(document.get("plays"), list):
        raise IstanbulError("it is JSON, but not from BG Stats: it has no list of 'plays'")
    return Backup(document, hints).read()


def particulars(raw: Any) -> Particulars:
    excerpt = j.inner(raw)
    play = next(iter(j.records(excerpt.get("plays"))), {})
    names = {j.text(t.get("id")): j.text(t.get("name")) for t in j.records(excerpt.get("tags"))}
    tags = (names.get(j.text(each.get("tagRefId"))) for each in j.records(play.get("tags")))
    seats = (
        SeatParticulars(j.text(score.get("teamRole")), j.text(score.get("startPosition")))
        for score in j.records(play.get("playerScores"))
    )
    return Particulars(tuple(filter(None, tags)), tuple(seats))


def rider_of(record: Record) -> Record:
    """What our own export added, because the app has no field for it."""
    return j.inner(j.inner(record.get("metaData")).get(riders.NAME))


def _with_plain_fields(details: Details, added: Record) -> Details:
    """The files of release 0.1 have bare values in their riders."""
    if added.get("undecided"):
        details = replace(details, seats=tuple(replace(s, won=None) for s in details.seats))
    fields = {name: added[name] for name in _PLAIN_FIELDS if name in added}
    try:
        return (
            msgspec.convert(msgspec.to_builtins(details) | fields, Details) if fields else details
        )
    except msgspec.ValidationError:
        return details


def _date_text(play: Record) -> str:
    texts = (j.text(play.get(key)) or "" for key in ("playDate", "playDateYmd"))
    return next(filter(days.is_date, texts), "")


class Backup:
    def __init__(self, document: Record, hints: Hints) -> None:
        self.document = document
        self.games, self.players, self.locations, self.tags = (
            {j.text(record.get("id")): record for record in j.records(document.get(key))}
            for key in ("games", "players", "locations", "tags")
        )
        ours = j.inner(document.get(riders.NAME))
        self.our_names, self.same_title = j.inner(ours.get("names")), j.inner(ours.get("same"))
        self.names = self._player_names()
        self.keys = ContentKeys()
        self.oddities, self.place = Oddities(), ""
        plays = enumerate(j.records(document["plays"]), 1)
        dates = ((f"play {number}", _date_text(play)) for number, play in plays)
        self.order = days.decide_order(dates, hints.date_order)

    def _player_names(self) -> dict[str | None, str]:
        """Without a uuid, only a number after the name can keep two namesakes apart."""
        names, seen = {}, Counter[str]()
        for id, player in self.players.items():
            name = j.text(player.get("name")) or j.text(player.get("bggUsername")) or f"Player {id}"
            if not uuid_of(player) and not is_anonymous(player):
                seen[name_key(name)] += 1
                name += f" ({seen[name_key(name)]})" if seen[name_key(name)] > 1 else ""
            names[id] = self._our_name(player) or name
        return names

    def _our_name(self, record: Record) -> str | None:
        """Our export says which of two namesakes had a number after the name."""
        return j.text(self.our_names.get(uuid_of(record) or ""))

    def _remainder(self) -> Record:
        """The file without its plays, our own additions, and the owner's e-mail address."""
        remainder = {
            key: [each for each in value if not _is_made_up(each)]
            if isinstance(value, list)
            else value
            for key, value in self.document.items()
            if key not in ("plays", riders.NAME) and value != ABOUT
        }
        if "userInfo" in remainder:
            user = j.inner(remainder["userInfo"])
            remainder["userInfo"] = {key: user[key] for key in user if "email" not in key.lower()}
        return remainder

    def read(self) -> Reading:
        reading = Reading(KIND, understood=["a file of BG Stats"], remainder=self._remainder())
        for number, play in enumerate(self.document["plays"], 1):
            self.place = f"play {number}"
            if not isinstance(play, dict) or not play:
                reading.skipped.append(f"{self.place}: it is not a record of a play")
            elif not rider_of(play).get("repeat"):
                reading.add(self.place, self.play(play))
        reading.warnings += self.oddities.messages()
        if self._has_shelf():
            ShelfReader(self.document, reading, self._title, self._person).read(_is_made_up)
        return reading

    def _has_shelf(self) -> bool:
        """Plays that somebody shared say nothing of what their receiver owns."""
        is_shared = "about" in self.document and "challenges" not in self.document
        return not is_shared or j.flag(j.inner(self.document.get(riders.NAME)).get("shelf"))

    def _person(self, reference: Any) -> Seat:
        return self._seat({"playerRefId": reference}, False, False, False)

    def _stamp(self, record: Record) -> str:
        day, moment = days.moment(j.text(record.get("modificationDate")) or "", self.order)
        stamp = f"{day} {moment or time()}" if day else ""
        return "" if stamp == LONG_AGO else stamp

    def _find(self, table: dict[str | None, Record], reference: Any) -> Record:
        return table.get(j.text(reference) or "", {})

    def play(self, play: Record) -> Play:
        game = self._find(self.games, play.get("gameRefId"))
        location = self._find(self.locations, play.get("locationRefId"))
        scores = j.records(play.get("playerScores"))
        expansions = j.records(play.get("expansionPlays"))
        day, moment = days.moment(_date_text(play), self.order)
        if day is None:
            self.oddities.add(self.place, "kept without a date, as it has no readable one")
        teams = j.flag(play.get("usesTeams"))
        flagged = any(score.get("winner") is not None for score in scores)
        has_starter = any(j.flag(score.get("startPlayer")) for score in scores)
        comments = play.get("comments")
        comments = comments.removeprefix(SIMULATED) if isinstance(comments, str) else ""
        details = Details(
            title=self._title(play.get("gameRefId")),
            seats=tuple(self._seat(score, teams, flagged, has_starter) for score in scores),
            options=msgspec.to_builtins(options_of(play, game)),
            played_on=day,
            started_at=moment,
            location=j.text(location.get("name")),
            minutes=j.count(play.get("durationMin")),
            rounds=j.count(play.get("rounds")),
            status="finished",
            counted=not j.flag(play.get("ignored")),
            variant=j.text(play.get("board")),
            comments=comments.replace("\r\n", "\n").strip() or None,
            expansions=tuple(self._title(each.get("gameRefId")) for each in expansions),
        )
        raw = self._cut_down(play, scores, expansions)
        # A renamed player changes a play too, without touching the play's own date.
        related = max(
            map(self._stamp, [*raw["games"], *raw["players"], *raw["locations"]]), default=""
        )
        own, added = self._stamp(play), rider_of(play)
        read = Play(
            known_ids(
                bgstats=uuid_of(play) or self.keys.key(details), bgg=j.count(play.get("bggId"))
            ),
            _with_plain_fields(details, added),
            f"{own}/{related}" if own else None,
            raw,
            rows=scoresheet.read(play, lambda what: self.oddities.add(self.place, what)),
        )
        return riders.applied(read, added) if added else read

    def _cut_down(self, play: Record, scores: list[Record], expansions: list[Record]) -> Record:
        """The backup with this play alone. Of `userInfo`, only the owner's id."""

        def used(table: dict[str | None, Record], key: str, users: list[Record]) -> list[Record]:
            references = dict.fromkeys(j.text(user.get(key)) for user in users)
            return [table[id] for id in references if id and id in table]

        raw = {
            "games": used(self.games, "gameRefId", [play, *expansions]),
            "players": used(self.players, "playerRefId", scores),
            "locations": used(self.locations, "locationRefId", [play]),
            "plays": [play],
        }
        tagged = [
            tag for kind in raw.values() for each in kind for tag in j.records(each.get("tags"))
        ]
        owner = j.inner(self.document.get("userInfo")).get("meRefId")
        return raw | {"tags": used(self.tags, "tagRefId", tagged), "userInfo": {"meRefId": owner}}

    def _title(self, reference: Any) -> Title:
        game = self._find(self.games, reference)
        name = j.text(game.get("name")) or j.text(game.get("bggName"))
        if name is None:
            self.oddities.add(self.place, "kept as an unknown game, as the file lacks its name")
            name = f"Unknown game {j.text(reference) or ''}".strip()
        ours = self._our_name(game) or name
        uuid = j.text(self.same_title.get(uuid_of(game) or "")) or uuid_of(game)
        return Title(
            name_key(ours),
            name if name_key(ours).startswith(f"{name_key(name)} (") else ours,
            known_ids(bgstats=uuid, bgg=j.count(game.get("bggId"))),
        )

    def _seat(self, score: Record, teams: bool, flagged: bool, has_starter: bool) -> Seat:
        player = self._find(self.players, score.get("playerRefId"))
        if not player:
            self.oddities.add(self.place, "a seat is anonymous, as the file lacks its player")
        anonymous = not player or is_anonymous(player)
        name = self.names.get(j.text(score.get("playerRefId")) or "", "Unknown player")
        account = name_key(j.text(player.get("bggUsername")) or "")
        text, uuid = j.text(score.get("score")), uuid_of(player)
        if uuid == made_up_uuid("player", name_key(name)):
            uuid = None  # It stands for a typed name, which should find that name's bearer.
        return Seat(
            player=None if anonymous else name_key(name),
            name=(anonymous and j.text(score.get("anonymousName"))) or name,
            ids={} if anonymous else known_ids(bgstats=uuid, bgg_username=account),
            team=j.text(score.get("team")) if teams else None,
            role=j.text(score.get("role")) or j.text(score.get("teamRole")),
            score=text,
            points=evaluate(text) if text and not rider_of(score).get("text") else None,
            rank=j.count(score.get("rank")),
            won=j.flag(score.get("winner")) if flagged else None,
            started=j.flag(score.get("startPlayer"))
            or (not has_starter and j.text(score.get("startPosition")) == "1"),
            first_play=j.flag(score.get("newPlayer")),
            npc=is_npc(player) or is_npc(score),
        )


def _is_made_up(record: Any) -> bool:
    is_old = isinstance(record, dict) and record.get("modificationDate") == LONG_AGO
    return is_old and record.keys() <= _MADE_UP_KEYS


def is_npc(record: Record) -> bool:
    return j.flag(j.inner(record.get("metaData")).get("isNpc"))


def is_anonymous(player: Record) -> bool:
    if "isAnonymous" in player:
        return j.flag(player["isAnonymous"])
    return name_key(j.text(player.get("name")) or "") == "anonymous player"


def options_of(play: Record, game: Record) -> Options:
    # Some files add 8 to the setting, for a reason that we do not know.
    setting = (j.count(play.get("scoringSetting")) or 0) % 8
    lowest = not j.flag(game.get("highestWins", True)) and not j.flag(game.get("noPoints"))
    return Options(*SCORING.get(setting, (lowest, j.flag(game.get("cooperative")))))
