"""A GCG file, line by line. Every line is kept as written, so that it can be written again."""

import re
from dataclasses import dataclass, field

from istanbul import limits
from istanbul.engine.core_events import Adjusted, Quit, Resumed, Unseen
from istanbul.engine.model import Event
from istanbul.errors import IstanbulError
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.notation import square_in
from istanbul.text import listing, name_key, one_line, printable

NO_RACK = "_"
_PRAGMA = re.compile(r"#(\S*)\s*(.*)")
_EVENT = re.compile(r">\s*(\S+):(?=\s|$)(.*)|>\s*([^:]{1,200}):(.*)")
_SCORE, _TOTAL = re.compile(r"\+?[+-]?[0-9]{1,5}"), re.compile(r"-?[0-9]{1,5}")
_RUNS_ON = ("note", "description", "title")


@dataclass
class Pragma:
    """A line that starts with '#', and those that continue it. Any other text has no `name`."""

    name: str
    parts: list[str]
    lines: list[str]

    @property
    def text(self) -> str:
        return printable("\n".join(self.parts).strip())

    @property
    def is_note(self) -> bool:
        return self.name == "note" and bool(self.text)


@dataclass
class Record:
    """An event's line, and the pragmas after it. `trailer` is what follows the total."""

    number: int
    line: str
    event: Event
    rack: str
    total: int | None
    trailer: str
    pragmas: list[Pragma] = field(default_factory=list)


@dataclass
class Player:
    nick: str
    name: str
    pragma: Pragma | None = None


@dataclass
class Document:
    """`head` is what precedes the first event. `strays` number the lines that are not GCG."""

    head: list[Pragma] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)

    def said(self, name: str) -> str:
        """The text of the header's pragmas of one name."""
        return "\n".join(each.text for each in self.head if each.name == name and each.text)

    @property
    def comments(self) -> str | None:
        return "\n".join(filter(None, map(self.said, ("title", "description")))) or None


def lines_of(text: str) -> list[str]:
    """Only these end a line: a note may hold any other character."""
    return re.split(r"\r*\n|\r", text.removesuffix("\n").removesuffix("\r"))


def parse(text: str) -> Document:
    if len(text) > limits.GCG_BYTES or max(map(text.count, "\r\n")) > limits.GCG_LINES:
        most = f"{limits.GCG_BYTES // limits.MEGABYTE} MB and {limits.GCG_LINES:,} lines"
        raise IstanbulError(f"a GCG file can have at most {most}")
    parser = _Parser()
    for number, line in enumerate(lines_of(text), 1):
        try:
            parser.take(number, line)
        except IstanbulError as error:
            raise IstanbulError(f"line {number}: {error}") from None
    return parser.document


class _Parser:
    def __init__(self) -> None:
        self.document = Document()
        self._numbered: dict[int, Player] = {}
        self._pragmas = self.document.head

    def take(self, number: int, line: str) -> None:
        plain, last = line.strip().strip("\ufeff\u200b\x1a"), next(reversed(self._pragmas), None)
        running = last if last and last.name in _RUNS_ON else None
        event = _EVENT.match(plain)
        nick = (event[1] or event[3]).strip() if event else ""
        pragma = _PRAGMA.match(plain)
        # A note may quote somebody, but a line with a score is never passed over.
        is_quoted = running and not self._seat_of(nick) and not re.search(r"[+-]\d+\s+-?\d", plain)
        if event and not is_quoted:
            self._take_event(number, line, nick, event[2] or event[4] or "")
        elif pragma and not (last and pragma[1] == "-"):
            self._pragmas.append(Pragma(pragma[1].lower(), [pragma[2]], [line]))
            if found := re.fullmatch("player([0-9]{1,3})", self._pragmas[-1].name):
                self._take_player(int(found[1]), self._pragmas[-1])
        elif last and (running or pragma):
            last.parts.append(pragma[2] if pragma else line.rstrip())
            last.lines.append(line)
        elif plain.startswith(">"):
            raise _unreadable(plain)
        else:
            self._pragmas.append(Pragma("", [], [line]))
            self.document.strays += [number] * bool(plain)

    def _take_player(self, number: int, pragma: Pragma) -> None:
        nick, _, name = one_line(pragma.text).partition(" ")
        if self.document.records:
            raise IstanbulError("a second game starts here; give each game a file of its own")
        if not nick:
            raise IstanbulError(f"#player{number} needs a nickname")
        if number in self._numbered or any(nick == each.nick for each in self._numbered.values()):
            raise IstanbulError(f"#player{number} {nick} repeats a number or a nickname")
        self._numbered[number] = Player(nick, name or nick, pragma)
        self.document.players = [player for _, player in sorted(self._numbered.items())]

    def _seat_of(self, nick: str) -> int:
        players = list(enumerate(self.document.players, 1))
        exact = (seat for seat, each in players if each.nick == nick)
        keys = name_key(nick), name_key(nick.replace("_", " "))
        near = (
            seat for seat, each in players if {name_key(each.nick), name_key(each.name)} & {*keys}
        )
        return next(exact, 0) or next(near, 0)

    def _take_event(self, number: int, line: str, nick: str, rest: str) -> None:
        players, records = self.document.players, self.document.records
        if len(line) > limits.LINE_CHARACTERS:
            raise IstanbulError(f"an event can have at most {limits.LINE_CHARACTERS} characters")
        if len(records) >= limits.TURNS:
            raise IstanbulError(f"the game has more than the limit of {limits.TURNS:,} turns")
        if self._numbered and 1 not in self._numbered:
            raise IstanbulError("the line #player1 is missing before it")
        if not self._seat_of(nick):
            if len(self._numbered) > 1 or len(players) > 4:
                nicks = listing([each.nick for each in players])
                raise IstanbulError(f"nobody has the nickname '{nick}'; the players are {nicks}")
            players.append(Player(nick, nick.replace("_", " ")))
        fields = one_line(rest).replace("−", "-").split()
        words, points, total, trailer = _cut(fields)
        rack = words.pop(0) if len(words) > 1 + _is_play(words) else ""
        event = _event(self._seat_of(nick), _known_rack(rack), words, points)
        if event is None:
            raise _unreadable(line)
        records.append(Record(number, line, event, rack, total, trailer))
        self._pragmas = records[-1].pragmas


def _unreadable(line: str) -> IstanbulError:
    return IstanbulError(
        f"cannot read '{one_line(line)[:60]}'; an event is like '>Ann: AEIQUZ? 8E QUIZ +44 44'"
    )


def _cut(fields: list[str]) -> tuple[list[str], int | None, int | None, str]:
    """What happened, the score, the total, and the rest."""
    for at in range(1, len(fields) - 1):
        if _SCORE.fullmatch(fields[at]) and _TOTAL.fullmatch(fields[at + 1]):
            points, total, *rest = fields[at:]
            return fields[:at], int(points.lstrip("+")), int(total), " ".join(rest)
    if len(fields) > 1 and fields[-1][0] in "+-" and _SCORE.fullmatch(fields[-1]):
        return fields[:-1], int(fields[-1].lstrip("+")), None, ""
    return fields, None, None, ""


def _is_play(words: list[str]) -> bool:
    return len(words) > 1 and square_in(words[-2]) is not None and words[-1][0] not in "-+"


def _tiles(text: str) -> str:
    """Quackle puts a tile of several letters between bars."""
    return re.sub(r"\|([^|]+)\|", r"[\1]", text)


def _known_rack(text: str) -> str:
    return "" if NO_RACK in text or text == "UNKNOWN" else _tiles(text).upper()


def _event(seat: int, rack: str, words: list[str], points: int | None) -> Event | None:
    if len(words) == 2 and (square := square_in(words[0])) and _is_play(words):
        return e.Played(seat, square, _tiles(re.sub("[()]", "", words[1])), points, rack)
    if len(words) != 1:
        return None
    (what,) = words
    if what == "--":
        return e.Withdrawn(seat)
    if what in ("-", "-0"):
        return e.Passed(seat, rack)
    if what.startswith("-"):
        return e.Exchanged(seat, _known_rack(what[1:]), rack)
    if what.startswith("(") and what.endswith(")") and points is not None:
        return _in_brackets(seat, rack, what[1:-1], points)
    return None


def _in_brackets(seat: int, rack: str, what: str, points: int) -> Event:
    """After 'time' come our own words, for what GCG cannot say."""
    match what.split(":", 1):
        case [word] if word.lower() == "challenge":
            return e.Challenged(seat, points)
        case ["time" | "Time"]:
            return e.Overtime(seat, abs(points))
        case ["score", *word]:
            return e.Scored(seat, points, "".join(word), rack)
        case ["adjust"]:
            return Adjusted(seat, "score", points, relative=True)
        case ["unseen"]:
            return Unseen(seat)
        case ["quit"]:
            return Quit(seat)
        case ["resume", round] if re.fullmatch("[0-9]{1,6}", round):
            return Resumed(seat, int(round))
    tiles = _known_rack(what)
    if what == "TIME" and points < 0 and -points % 10 == 0:
        return e.Overtime(seat, -points)
    if points < 0 or (not points and rack and sorted(rack) == sorted(tiles)):
        return e.Left(seat, (tiles or str(-points),), -points)
    return e.WentOut(seat, (tiles,) if tiles else (), points)
