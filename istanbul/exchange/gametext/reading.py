"""From text to games. Line ends, spaces, case and the words around a game do not matter."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul import limits
from istanbul.dates import typed_date
from istanbul.engine import lines, registry
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.gametext import values, writing
from istanbul.exchange.plays import ContentKeys, Hints, Reading, game_id
from istanbul.exchange.source_records import Particulars, SeatParticulars
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.game.replay import Played, Replay
from istanbul.log.details import Details, Parent, Seat, Source, Title
from istanbul.points import evaluate, plain_number
from istanbul.text import clean_name, name_key, one_line, printable, suggestion

KIND = "text"
_MARGIN = re.compile(r"[\s>\ufeff\u200b]*")
_START = re.compile(r"istanbul game(?: (\w[\w.-]*))?", re.IGNORECASE)
_HAS_RULESET, _HAS_PLAYERS = (
    re.compile(rf"^[^\w\n]{{0,80}}{key}\s{{0,80}}:", re.IGNORECASE | re.MULTILINE)
    for key in ("ruleset", "players")
)
_TURN = re.compile(r"(\d{1,9}) ?(?:\.(\d{1,9}) |\\?[.)] ?)(.*)")
_FIELD = re.compile(r"([A-Za-z][A-Za-z ]{0,20}?)(?: (\d{1,9}))? ?: ?(.*)")
_SINGLE = (
    *("ruleset", "title", "title id", "simulated", "branched from", "date", "location"),
    *("minutes", "rounds", "quantity", "variant", "expansions", "status", "counted", "rated"),
    *(
        "players",
        "team order",
        "pad",
        "comments",
        "exact comments",
        "bgg id",
        "expansions id",
        "tags",
        "known as",
        "result",
    ),
)
_KEYS = (*_SINGLE, "seat", "option", "note", "events")
_PARAGRAPHS = ("note", "comments", "pad")
_VERBATIM = (*_PARAGRAPHS, "exact comments")
_MARKS: dict[str, dict[str, Any]] = {
    "guest": {"player": None},
    "won": {"won": True},
    "lost": {"won": False},
    "started": {"started": True},
    "new": {"first_play": True},
    "npc": {"npc": True},
}


@dataclass
class _Item:
    """A field or a turn. `number` is a turn's or a seat's."""

    line: int
    key: str
    parts: list[str]
    number: int = 0
    aside: bool = False
    recased: bool = False

    @property
    def text(self) -> str:
        return "".join(self.parts)


@dataclass
class _Text:
    line: int
    id: str | None
    items: list[_Item] = field(default_factory=list)
    turns: int = 0
    ended: bool = False


def recognises(text: str) -> bool:
    text = "\n".join(text[: limits.MEGABYTE].splitlines())
    return bool(_HAS_RULESET.search(text)) and (
        bool(_HAS_PLAYERS.search(text))
        or any(_START.search(one_line(line)) for _, line in _lines(text))
    )


def read(text: str, hints: Hints) -> Reading:
    reading, keys = Reading(KIND, understood=["games as text"]), ContentKeys()
    for game in _split(text):
        reading.drafts.append(_Reader(game, reading.warnings).draft(keys))
    return reading


def particulars(raw: Any) -> Particulars:
    return msgspec.convert(raw or {}, Particulars)


def digest(replay: Replay) -> str:
    """What two copies of a game have in common, whatever their ids, spaces and case."""
    text = "".join(name_key("\n".join(writing.body(replay))).split())
    return blake2b(text.encode(), digest_size=10).hexdigest()


def _split_lazily(text: str) -> Iterator[str]:
    """`splitlines` a piece at a time, so that a huge file is refused before it fills memory."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + limits.MEGABYTE) + 1 or len(text)
        yield from text[start:end].splitlines()
        start = end


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_split_lazily(cells.without_codes(text)), 1):
        margin = _MARGIN.match(line)
        line = line[margin.end() if margin else 0 :].rstrip()
        if line and not line.startswith(("```", "#")):
            yield number, line


def _split(text: str) -> list[_Text]:
    games: list[_Text] = []
    previous = ""
    for number, line in _lines(text):
        if len(line) > limits.TEXT_LINE_CHARACTERS:
            raise IstanbulError(
                f"line {number} has more than {limits.TEXT_LINE_CHARACTERS} characters"
            )
        if start := _START.fullmatch(one_line(line)):
            games.append(_Text(number, _id_in(start)))
            continue
        # A chat program puts the time and the sender on a message's first line.
        if (not games or games[-1].ended) and _HAS_RULESET.match(line):
            games.append(_Text(number, _id_in(_START.search(one_line(previous)))))
        if games:
            with _at(number):
                _take(games[-1], number, line)
        previous = line
    return games


def _id_in(start: re.Match[str] | None) -> str | None:
    if start is None or start[1] is None:
        return None
    return start[1] if " game " in start[0] else start[1].lower()


def _take(game: _Text, number: int, line: str) -> None:
    plain = one_line(line)
    named = _FIELD.fullmatch(plain)
    key = named[1].lower() if named else ""
    last = game.items[-1] if game.items else None
    if turn := _TURN.fullmatch(plain):
        game.items.append(_Item(number, "turn", [turn[3]], int(turn[1]), bool(turn[2])))
        game.turns, game.ended = game.turns + 1, False
        if game.turns > limits.TURNS:
            raise IstanbulError(f"the game has more than the limit of {limits.TURNS:,} turns")
    elif game.ended:
        return
    elif named and key in _KEYS:
        text = line.partition(":")[2].strip() if key in _VERBATIM else named[3]
        recased = named[1].isupper()
        game.items.append(_Item(number, key, [text], int(named[2] or 0), recased=recased))
        game.ended = key == "result"
    elif last and line.startswith("|") and last.key in _PARAGRAPHS:
        last.parts += ["\n", line[1:].removeprefix(" ")]
    elif last and not (named and last.key not in _PARAGRAPHS):
        last.parts += [" ", plain]  # An editor has wrapped a long line.
    else:
        hint = suggestion(key, _KEYS) or "; a turn starts with its number, as in '12. Ann: …'"
        raise IstanbulError(f"cannot read '{plain[:60]}'{hint}")


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except (IstanbulError, msgspec.ValidationError) as error:
        raise IstanbulError(f"line {line}: {error}") from None


class _Reader:
    def __init__(self, game: _Text, warnings: list[str]) -> None:
        self.game, self.warnings = game, warnings
        self.fields: dict[str, _Item] = {}
        for item in game.items:
            if item.key in _SINGLE and self.fields.setdefault(item.key, item) is not item:
                raise IstanbulError(
                    f"line {item.line}: the game already has its {item.key}; "
                    "each game starts with a line 'Istanbul game'"
                )
        if "ruleset" not in self.fields:
            raise IstanbulError(f"line {game.line}: the game has no line 'Ruleset: …'")
        name, pad = self.fields["ruleset"].text.lower(), self.fields.get("pad")
        with _at((pad or self.fields["ruleset"]).line):
            self.rules = (
                registry.load(name, values.pad_text(pad.text, pad.recased))
                if pad
                else registry.find(name)
            )

    def _all(self, key: str) -> list[_Item]:
        return [item for item in self.game.items if item.key == key]

    def draft(self, keys: ContentKeys) -> Draft:
        facts: dict[str, Any] = {"title": seating.typed_title(self.rules.title), "seats": ()}
        for key, item in sorted(self.fields.items()):
            with _at(item.line):
                facts |= _facts(key, item.text, facts)
        simulated, parent = facts.pop("simulated", False), facts.pop("parent", None)
        if name_key(facts["title"].name) == name_key(self.rules.title):
            facts["title"] = replace(facts["title"], name=self.rules.title)
        facts["title"] = replace(facts["title"], ids=facts.pop("title ids", {}))
        facts["seats"], theirs = self._seats(facts["seats"])
        known_as = facts.pop("known as", {})
        told = Particulars(facts.pop("tags", ()), theirs)
        options = self._options(len(facts["seats"]))
        details = Details(options=options, definition=self.rules.definition, **facts)
        draft = Draft(self.rules.name, details, simulated=simulated, parent=parent)
        self._play(draft)
        self._check_result(draft.replay)
        content = digest(draft.replay)
        id = self.game.id or game_id(KIND, keys.counted(content))
        raw = None if told == Particulars() else msgspec.to_builtins(told)
        source = Source(KIND, {KIND: f"{id.casefold()}/{content}"} | known_as, "", raw=raw)
        draft.records[0] = replace(draft.replay.header, game=id, source=source)
        return draft

    def _seats(
        self, named: tuple[Seat, ...]
    ) -> tuple[tuple[Seat, ...], tuple[SeatParticulars, ...]]:
        seats = list(named)
        told: list[dict[str, str]] = [{} for _ in seats]
        for item in self._all("seat"):
            with _at(item.line):
                if not 1 <= item.number <= len(seats):
                    raise IstanbulError(f"'Players:' names nobody for seat {item.number}")
                index = item.number - 1
                for fact in values.items(item.text, ";"):
                    fields = _seat_fact(fact, seats[index])
                    if fields.keys() & {"team_role", "position"}:
                        told[index] |= fields
                    else:
                        seats[index] = replace(seats[index], **fields)
        if len(seats) not in self.rules.seats:
            raise IstanbulError(
                f"line {self.game.line}: {self.rules.name} takes {self.rules.seats[0]} to "
                f"{self.rules.seats[-1]} players, but 'Players:' names {len(seats)}"
            )
        return tuple(seats), tuple(SeatParticulars(**each) for each in told if any(told))

    def _options(self, seats: int) -> dict[str, Any]:
        items = self._all("option")
        pairs = (item.text.partition("=") for item in items)
        with _at(items[0].line if items else self.game.line):
            texts = {name.strip(): value.strip() for name, _, value in pairs}
            return values.options_from(self.rules, texts, seats)

    def _play(self, draft: Draft) -> None:
        items, last = self.game.items, None
        for item, following in zip(items, [*items[1:], None], strict=True):
            if item.key == "turn":
                events = following if following and following.key == "events" else None
                last = self._add(draft, item, events)
            elif item.key == "note" and item.text.strip():
                with _at(item.line):
                    draft.note(_long_text(item.text, limits.NOTE_CHARACTERS), last)

    def _add(self, draft: Draft, item: _Item, events: _Item | None) -> Played:
        replay, due = draft.replay, draft.replay.turn + 1
        with _at((events or item).line):
            if not item.aside and item.number != due:
                raise IstanbulError(
                    f"this is numbered {item.number}, but turn {due} is next; "
                    "put back the missing line, or number the turns again"
                )
            if events is None:
                move = lines.parse(self.rules, replay.state, item.text, replay.names)
            else:
                seat, _, text = events.text.partition(" ")
                listed = values.json_value(self.rules, text, events.recased)
                decoded = msgspec.convert(listed, registry.events_type(self.rules))
                move = Move(_count(seat), decoded, item.aside)
            return draft.add_move(move, item.text)

    def _check_result(self, replay: Replay) -> None:
        stated, found = self.fields.get("result"), writing.result(replay)
        if stated is None:
            self.warnings.append(
                f"the game at line {self.game.line} has no line 'Result: …', and may be cut off"
            )
        elif name_key(stated.text).replace(" ", "") != name_key(found).replace(" ", ""):
            self.warnings.append(
                f"line {stated.line} says '{stated.text}', but the turns give '{found}'"
            )


def _facts(key: str, text: str, known: dict[str, Any]) -> dict[str, Any]:
    match key:
        case "title":
            return {key: _title(text)}
        case "title id":
            return {"title": replace(known["title"], id=name_key(text))}
        case "expansions":
            return {key: tuple(map(_title, values.items(text, ",")))}
        case "expansions id":
            pairs = zip(known.get("expansions", ()), values.items(text, ","), strict=False)
            titles = tuple(replace(title, id=name_key(id)) for title, id in pairs)
            return {"expansions": titles + known.get("expansions", ())[len(titles) :]}
        case "bgg id":
            return {"title ids": {"bgg": text.lower()} if text else {}}
        case "known as":
            ids = values.items(text.lower(), ",")
            return {key: dict(zip(("bgstats", "bgg"), ids, strict=False))}
        case "team order":
            return {"team_order": tuple(values.items(text, ","))}
        case "tags":
            return {key: tuple(values.items(text, ","))}
        case "exact comments":
            return {"comments": _exact(text)}
        case "players":
            names = [_name(name, "a player's name") for name in values.items(text, ",")]
            return {"seats": tuple(map(_seat, names))}
        case "date":
            return _moment(text)
        case "location" | "variant":
            return {key: text or None}
        case "comments":
            return {key: _long_text(text, limits.TEXT_LINE_CHARACTERS) or None}
        case "minutes" | "rounds" | "quantity":
            return {key: _count(text)}
        case "simulated" | "counted" | "rated":
            return {key: _one_of(text, "yes", "no") == "yes"}
        case "status":
            return {key: _one_of(text, "playing", "finished", "abandoned")}
        case "branched from":
            return {"parent": Parent(text.partition(" ")[0], _count(text.rpartition(" ")[2]))}
    return {}


def _name(text: str, what: str) -> str:
    """An imported name may be longer than a typed one."""
    is_long = limits.NAME_CHARACTERS < len(text) <= limits.IMPORTED_NAME_CHARACTERS
    return text if is_long and name_key(text) else clean_name(text, what)


def _title(text: str) -> Title:
    name = _name(text, "a title")
    return Title(name_key(name), name)


def _exact(text: str) -> str | None:
    try:
        escapes = re.sub(r"\\.", lambda escape: escape[0].lower(), text)
        return msgspec.json.decode(escapes, type=str) or None
    except ValueError:
        raise IstanbulError("exact comments are a JSON string, in quotation marks") from None


def _seat(name: str) -> Seat:
    return Seat(None if name_key(name) in seating.GUESTS else name_key(name), name)


def _seat_fact(fact: str, seat: Seat) -> dict[str, Any]:
    word, _, value = fact.partition(" ")
    word = _one_of(
        word, "team", "role", "score", "rank", "points", "team-role", "position", "person", *_MARKS
    )
    match word:
        case "score":
            return {word: value or None, "points": evaluate(value)}
        case "team-role":
            return {"team_role": value}
        case "person":
            return {"player": name_key(value) or name_key(seat.name)}
        case "points":
            return {word: plain_number(value)}
        case "rank":
            return {word: _count(value)}
    return _MARKS.get(word) or {word: value}


def _moment(text: str) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for part in text.split():
        if clock := re.fullmatch(r"(\d\d?):(\d\d)(?::(\d\d))?", part):
            written = ":".join(f"{int(each or 0):02}" for each in clock.groups())
            facts["started_at"] = msgspec.convert(written, time)
        else:
            facts["played_on"] = typed_date(part)
    return facts


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise IstanbulError(f"expected a whole number, not '{text[:40]}'")
    return int(text)


def _one_of(text: str, *words: str) -> str:
    if text.lower() not in words:
        raise IstanbulError(f"expected one of {', '.join(words)}, not '{text[:40]}'")
    return text.lower()


def _long_text(text: str, limit: int) -> str:
    if len(text) > limit:
        raise IstanbulError(f"it can have at most {limit} characters")
    return printable(text)
