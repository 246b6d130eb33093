"""From a game to a GCG file. What an imported file said, and still holds, goes out as it came."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from istanbul.engine.core_events import Adjusted
from istanbul.errors import IstanbulError
from istanbul.exchange.gcg.document import Document, Player, Pragma, Record, lines_of, parse
from istanbul.exchange.gcg.passport import details_told, is_passport, passport_in, passport_line
from istanbul.exchange.gcg.reading import KIND
from istanbul.exchange.gcg.rows import Row, rows_of
from istanbul.exchange.outgoing import Selection
from istanbul.exchange.source_records import Origin, origins
from istanbul.game.game import Game
from istanbul.game.replay import Played
from istanbul.log import records as r
from istanbul.rulesets.scrabble import RULES
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.tiles import lacking, split
from istanbul.text import name_key

_UTF_8 = "#character-encoding UTF-8"


def write(selection: Selection) -> bytes:
    games = (game for game in selection.games if game.replay.rules is RULES)
    game = next(games, None)
    if game is None:
        raise IstanbulError("GCG is for a game of the ruleset scrabble, and this is none")
    if next(games, None):
        raise IstanbulError("a GCG file holds one game; name it, as in `export last --format gcg`")
    selection.count = 1
    return _Writer(game).text().encode()


@dataclass
class _Event:
    """A row, the record that it came from if it is unchanged, and the lines that follow it."""

    row: Row
    record: Record | None = None
    following: list[str] = field(default_factory=list)


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.replay = game, game.replay
        self.origin: Origin | None = origins(game).get(KIND)
        self.original: str = self.origin.raw["text"] if self.origin else ""
        self.document = parse(self.original) if self.origin else Document()
        self.players = self._players()
        # The import added the file's lines in order, and a line keeps its id when it is fixed.
        added = (each for each in game.undo_tree.in_force.values() if isinstance(each, r.Add))
        indexes = self.origin.raw["records"] if self.origin else []
        self.index_of = {add.id: index for add, index in zip(added, indexes, strict=False)}

    def text(self) -> str:
        events = self._events()
        lines = [*self._head(), *events]
        original = [line for line in lines_of(self.original) if self.origin]
        is_retold = not self.origin or details_told(self.origin.told) != details_told(
            self.replay.details
        )
        if lines != original or is_retold or passport_in(self.document):
            lines.insert(_is_encoding(lines[0]), passport_line(self.game))
        # Without that line, a reader takes the file for ISO-8859-1.
        is_plain = self.origin and all(map(str.isascii, lines))
        if not is_plain and lines[0].upper().split() != _UTF_8.upper().split():
            lines = [_UTF_8, *(line for line in lines if not _is_encoding(line))]
        end = "\r\n" if "\r\n" in self.original else "\n"
        return end.join(lines) + end

    def _players(self) -> list[Player]:
        """Each seat's player in the file, or a new one under a free nickname."""
        players: list[Player] = []
        for seat, name in enumerate(self.replay.names):
            index = self.origin.indexes[seat] if self.origin else None
            if self.origin and index is not None:
                old, was = self.document.players[index], self.origin.told.seats[index].name
                is_same = index == seat and name == was
                players.append(old if is_same else Player(old.nick, name))
                continue
            taken = {name_key(each.nick) for each in (*players, *self.document.players)}
            nick = "_".join(name.replace(":", " ").split()) or "player"
            players.append(Player(f"{nick}_{seat + 1}" if name_key(nick) in taken else nick, name))
        return players

    def _head(self) -> Iterator[str]:
        document, details = self.document, self.replay.details
        is_reseated = self.players != document.players
        is_described = details.comments == document.comments
        title = document.said("title")
        has_title = (details.comments or "").startswith(title)
        left_out = [] if is_described else ["description", *([] if has_title else ["title"])]
        kept = [
            pragma
            for pragma in document.head
            if not is_passport(pragma)
            and pragma.name not in left_out
            and not (is_reseated and any(pragma is each.pragma for each in document.players))
        ]
        notes = self.replay.notes(None)
        yield from _still_holding(kept, notes)
        for seat, player in enumerate(self.players if is_reseated else (), 1):
            yield f"#player{seat} {player.nick} {player.name}"
        if not is_described:
            yield from _pragma("description", (details.comments or "").removeprefix(title))
        tiles = details.options.get("tiles", "english")
        if not self.origin and tiles not in ("english", "other"):
            yield f"#tile-distribution {tiles}"
        for note in notes:
            yield from _pragma("note", note)

    def _events(self) -> Iterator[str]:
        records, opening = self.document.records, list[str]()
        events: list[_Event] = []
        in_force = {self.index_of.get(line.entry.id) for line in self.replay.lines}
        passed = 0

        def pass_over_struck() -> None:
            """The notes on a struck line go with it, but not the other pragmas."""
            nonlocal passed
            while passed < len(records) and passed not in in_force:
                following = events[-1].following if events else opening
                following += _still_holding(records[passed].pragmas, [])
                passed += 1

        pass_over_struck()
        for line in self.replay.lines:
            index = self.index_of.get(line.entry.id)
            record = None if index is None else records[index]
            if not self._is_in_the_last_total(line, events):
                events += self._of_line(line, record)
            following, notes = events[-1].following if events else opening, self.replay.notes(line)
            following += _still_holding(record.pragmas if record else (), notes)
            following += (text for note in notes for text in _pragma("note", note))
            if index is not None:
                passed = index + 1
                pass_over_struck()
        yield from opening
        for before, event in zip([None, *events], events, strict=False):
            yield self._line(event, before)
            yield from event.following

    def _is_in_the_last_total(self, line: Played, events: list[_Event]) -> bool:
        """Whether it is the import's adjustment for a total that did not add up."""
        is_ours = self.index_of.get(line.entry.id, 0) is None
        first, *others = line.move.events
        if not is_ours or others or not isinstance(first, Adjusted) or line.is_stranded:
            return False
        if not events or events[-1].row.seat != first.seat:
            return False
        events[-1].row.total = line.after.scores[first.seat - 1]
        return True

    def _of_line(self, line: Played, record: Record | None) -> Iterator[_Event]:
        rows = list(rows_of(line))
        if record is None or len(rows) != 1:
            yield from map(_Event, rows)
            return
        (row,), old = rows, self.document.players[record.event.seat - 1]
        is_theirs = self.players[row.seat - 1].nick == old.nick
        if is_theirs and not row.rack and not lacking(split(row.used.strip("_")), record.rack):
            row.rack = record.rack
        yield _Event(row, record if is_theirs and line.move.events == (record.event,) else None)

    def _line(self, event: _Event, before: _Event | None) -> str:
        row, record = event.row, event.record
        is_withdrawal = record is not None and isinstance(record.event, e.Withdrawn)
        has_other_score = is_withdrawal and not (before and before.record)
        if record and record.total in (None, row.total) and not has_other_score:
            return record.line
        is_loss = row.points < 0 or row.action in ("--", "(time)")
        fields = (
            row.action,
            f"{'-' if is_loss else '+'}{abs(row.points)} {row.total}",
            record.trailer if record else "",
        )
        nick, rack = self.players[row.seat - 1].nick, row.rack or row.used
        return f">{nick}: {rack} {' '.join(filter(None, fields))}"


def _is_encoding(line: str) -> bool:
    return line.strip().lower().startswith("#character-encoding")


def _still_holding(pragmas: Sequence[Pragma], notes: list[str]) -> list[str]:
    """The lines of the pragmas, but for notes that are gone. Those found are taken off `notes`."""
    lines = []
    for pragma in pragmas:
        if not pragma.is_note:
            lines += pragma.lines
        elif pragma.text in notes:
            notes.remove(pragma.text)
            lines += pragma.lines
    return lines


def _pragma(name: str, text: str) -> Iterator[str]:
    """A line that would be taken for an event or another pragma starts this one anew."""
    for number, line in enumerate(text.strip().splitlines()):
        yield f"#{name} {line}" if not number or line.lstrip().startswith(("#", ">")) else line
