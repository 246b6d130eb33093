"""Reading the backups and `.bgsplay` files of the app BG Stats."""

import re
from collections import Counter
from datetime import date, time
from typing import Any

import msgspec

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import loose_json as j
from istanbul.exchange.loose_json import Record
from istanbul.exchange.plays import ContentKeys, Play, Reading
from istanbul.log.details import Details, Seat, Title
from istanbul.points import evaluate
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import name_key, plural

KIND = "bgstats"
_MOMENT = re.compile(r"(\d{4})[-/.]?(\d\d?)[-/.]?(\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d))?.*)?")
# scoringSetting, read off real files: (lowest wins, cooperative). 0 follows the game.
_SCORING = {
    1: (False, False),
    2: (True, False),
    3: (False, False),
    4: (False, True),
    5: (True, True),
    6: (False, True),
}


def recognises(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def read(text: str) -> Reading:
    document = j.parse(text)
    if not isinstance(document, dict) or not isinstance(document.get("plays"), list):
        raise IstanbulError("it is JSON, but not from BG Stats: it has no list of 'plays'")
    return _Backup(document).read()


def _uuid(record: Record) -> str | None:
    uuid = j.text(record.get("uuid"))
    return uuid and uuid.lower()


def _ids(**ids: object) -> dict[str, str]:
    return {source: str(id) for source, id in ids.items() if id}


def _moment(value: Any) -> tuple[date | None, time | None]:
    """The wall-clock date and time as written. A zone, if there is one, is not applied."""
    match = _MOMENT.fullmatch(j.text(value) or "")
    parts = [int(part) for part in match.groups() if part] if match else []
    try:
        day = date(parts[0], parts[1], parts[2])
    except (ValueError, IndexError):
        return None, None
    try:
        return day, time(parts[3], parts[4], *parts[5:6])  # type: ignore[arg-type]
    except (ValueError, IndexError):
        return day, None


def _stamp(record: Record) -> str:
    day, moment = _moment(record.get("modificationDate"))
    return f"{day} {moment or time()}" if day else ""


class _Backup:
    def __init__(self, document: Record) -> None:
        self.document = document
        self.games, self.players, self.locations, self.tags = (
            {j.text(record.get("id")): record for record in j.records(document.get(key))}
            for key in ("games", "players", "locations", "tags")
        )
        self.names = self._player_names()
        self.keys = ContentKeys()
        self.oddities: Counter[str] = Counter()

    def _player_names(self) -> dict[str | None, str]:
        """Without a uuid, only a number after the name can keep two namesakes apart."""
        names, seen = {}, Counter[str]()
        for id, player in self.players.items():
            name = j.text(player.get("name")) or j.text(player.get("bggUsername")) or f"Player {id}"
            if not _uuid(player) and not _is_anonymous(player):
                seen[name_key(name)] += 1
                name += f" ({seen[name_key(name)]})" if seen[name_key(name)] > 1 else ""
            names[id] = name
        return names

    def read(self) -> Reading:
        reading = Reading(KIND)
        for number, play in enumerate(self.document["plays"], 1):
            if not isinstance(play, dict) or not play:
                reading.skipped.append(f"play {number}: it is not a record of a play")
            elif len(j.records(play.get("playerScores"))) > limits.SEATS:
                reading.skipped.append(f"play {number}: it has more than {limits.SEATS} seats")
            else:
                reading.plays.append(self._play(play))
        for oddity, plays in self.oddities.items():
            reading.warnings.append(f"{oddity} ({plural(plays, 'time')})")
        return reading

    def _find(self, table: dict[str | None, Record], reference: Any) -> Record:
        return table.get(j.text(reference) or "", {})

    def _play(self, play: Record) -> Play:
        game = self._find(self.games, play.get("gameRefId"))
        location = self._find(self.locations, play.get("locationRefId"))
        scores = j.records(play.get("playerScores"))
        expansions = j.records(play.get("expansionPlays"))
        day, moment = _moment(play.get("playDate") or play.get("playDateYmd"))
        if day is None:
            self.oddities["a play has no readable date, and is kept without one"] += 1
        teams = j.flag(play.get("usesTeams"))
        flagged = any(score.get("winner") is not None for score in scores)
        comments = play.get("comments")
        details = Details(
            title=self._title(play.get("gameRefId")),
            seats=tuple(self._seat(score, teams, flagged) for score in scores),
            options=msgspec.to_builtins(_options(play, game)),
            played_on=day,
            started_at=moment,
            location=j.text(location.get("name")),
            minutes=j.count(play.get("durationMin")),
            rounds=j.count(play.get("rounds")),
            status="finished",
            counted=not j.flag(play.get("ignored")),
            variant=j.text(play.get("board")),
            comments=comments if isinstance(comments, str) and comments.strip() else None,
            expansions=tuple(self._title(each.get("gameRefId")) for each in expansions),
        )
        raw = self._cut_down(play, scores, expansions)
        related = [*raw["games"], *raw["players"], *raw["locations"]]
        return Play(
            _ids(bgstats=_uuid(play) or self.keys.key(details), bgg=j.count(play.get("bggId"))),
            details,
            # A renamed player changes a play too, without touching the play's own date.
            f"{_stamp(play)}/{max(map(_stamp, related), default='')}" if _stamp(play) else None,
            raw,
        )

    def _cut_down(self, play: Record, scores: list[Record], expansions: list[Record]) -> Record:
        """The backup with this play alone. Of `userInfo`, which is private, only the owner's id."""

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
            self.oddities["a play names a game that the file lacks, and is kept as unknown"] += 1
            name = f"Unknown game {j.text(reference) or ''}".strip()
        return Title(
            name_key(name), name, _ids(bgstats=_uuid(game), bgg=j.count(game.get("bggId")))
        )

    def _seat(self, score: Record, teams: bool, flagged: bool) -> Seat:
        player = self._find(self.players, score.get("playerRefId"))
        if not player:
            self.oddities["a seat names a player that the file lacks, and is anonymous"] += 1
        anonymous = not player or _is_anonymous(player)
        name = self.names.get(j.text(score.get("playerRefId")) or "", "Unknown player")
        account = name_key(j.text(player.get("bggUsername")) or "")
        text = j.text(score.get("score"))
        return Seat(
            player=None if anonymous else name_key(name),
            name=(anonymous and j.text(score.get("anonymousName"))) or name,
            ids={} if anonymous else _ids(bgstats=_uuid(player), bgg_username=account),
            team=j.text(score.get("team")) if teams else None,
            role=j.text(score.get("role")) or j.text(score.get("teamRole")),
            score=text,
            points=evaluate(text) if text else None,
            rank=j.count(score.get("rank")),
            won=j.flag(score.get("winner")) if flagged else None,
            started=j.flag(score.get("startPlayer")),
            first_play=j.flag(score.get("newPlayer")),
            npc=any(j.flag(j.inner(each.get("metaData")).get("isNpc")) for each in (player, score)),
        )


def _is_anonymous(player: Record) -> bool:
    if "isAnonymous" in player:
        return j.flag(player["isAnonymous"])
    return name_key(j.text(player.get("name")) or "") == "anonymous player"


def _options(play: Record, game: Record) -> Options:
    # Some files add 8 to the setting, for a reason that we do not know.
    setting = (j.count(play.get("scoringSetting")) or 0) % 8
    lowest = not j.flag(game.get("highestWins", True)) and not j.flag(game.get("noPoints"))
    return Options(*_SCORING.get(setting, (lowest, j.flag(game.get("cooperative")))))
