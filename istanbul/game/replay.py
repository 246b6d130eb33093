"""A game folded from its records: every line, every state, the flags and the result."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from istanbul.engine import lines, referee, registry
from istanbul.engine.core_events import COMMON_KINDS
from istanbul.engine.model import Clock, Side, Violation
from istanbul.engine.referee import Move
from istanbul.engine.tables import Row
from istanbul.errors import NewerLogError, NotFoundError
from istanbul.game import results, sides
from istanbul.log.details import Status
from istanbul.log.history import Entry, History, resolve
from istanbul.log.records import Record, Standing
from istanbul.people import AS_RECORDED, Names
from istanbul.text import listing, plural


class Played(msgspec.Struct, frozen=True, gc=False):
    """A line in force and what it did.

    An aside has the `turn` of the turn before it, and `aside` counts such lines from 1.
    `states` holds the state before each event, and the one after the last.
    """

    entry: Entry
    move: Move
    turn: int
    aside: int
    before: Any
    states: list[Any]
    after: Any
    violations: list[Violation]

    @property
    def address(self) -> str:
        """What corrections call this line: '12', or '12.1' for the first aside after it."""
        return f"{self.turn}.{self.aside}" if self.aside else str(self.turn)

    @property
    def is_stranded(self) -> bool:
        """Whether the line is for a seat that a correction removed, and so does nothing."""
        return bool(self.violations) and self.violations[0].rule == "turn.no-seat"


class Flag(msgspec.Struct, frozen=True):
    """A broken rule. `line` is the id of the line that breaks it."""

    turn: int
    rule: str
    message: str
    line: str = ""


def _played(replay: "Replay", before: Any, entry: Entry, move: Move, aside: int) -> Played:
    outcome = referee.play(replay.rules, before, move, replay.names)
    after = outcome.after
    return Played(
        entry, move, after.clock.turn, aside, before, outcome.states, after, outcome.violations
    )


class Replay:
    """Only the write path changes a replay, by `extend`.

    `details` has the names in force in `people`; `history.details` has them as recorded.
    Events are decoded at once. They are applied when `state` is first read, and checked when
    `lines` is.
    """

    def __init__(
        self,
        history: History,
        recorded: tuple[Standing, ...] | None = None,
        people: Names = AS_RECORDED,
    ) -> None:
        self.history = history
        self.header = history.header
        self.people = people
        self.details = people.shown(history.details)
        self.id = self.header.game
        self.rules = registry.load(self.header.ruleset, self.details.definition)
        self.names = [seat.name for seat in self.details.seats]
        self.recorded = recorded
        try:
            if unknown := self.details.options.keys() - set(self.rules.options.__struct_fields__):
                raise msgspec.ValidationError(f"the option '{min(unknown)}'")
            if len(self.names) not in self.rules.seats:
                raise msgspec.ValidationError(plural(len(self.names), "player"))
            options = msgspec.convert(self.details.options, self.rules.options)
            self.start = self.rules.start(
                Clock(
                    len(self.names),
                    teams=sides.teams_of(self.rules, self.details),
                    names=tuple(self.names),
                ),
                options,
            )
            decode = registry.event_decoder(self.rules).decode
            self._moves = [
                Move((line := entry.line).seat, decode(line.events), line.aside)
                for entry in history.entries
            ]
        except msgspec.ValidationError as error:
            raise NewerLogError(
                f"game {self.id} holds something that this release of the ruleset "
                f"'{self.rules.name}' does not know ({error}); upgrade to open it"
            ) from None

    @classmethod
    def of(cls, records: Sequence[Record], people: Names = AS_RECORDED) -> "Replay":
        return cls(resolve(records), records[-1].result, people)

    @cached_property
    def state(self) -> Any:
        return referee.fold(self.rules, self.start, self._moves)

    @cached_property
    def sides(self) -> list[Side]:
        return sides.sides_of(self.rules, self.start, self.names)

    @cached_property
    def lines(self) -> list[Played]:
        lines, state, asides = [], self.start, 0
        for entry, move in zip(self.history.entries, self._moves, strict=True):
            asides = asides + 1 if move.aside else 0
            lines.append(played := _played(self, state, entry, move, asides))
            state = played.after
        self.state = state
        return lines

    def play(self, entry: Entry, move: Move, before: Any = None) -> Played:
        """What a line would do at the end of the game, or in an earlier state."""
        before = self.state if before is None else before
        return _played(self, before, entry, move, self._asides + 1 if move.aside else 0)

    @cached_property
    def _asides(self) -> int:
        """The number of asides since the last turn."""
        turns = (n for n, move in enumerate(reversed(self._moves)) if not move.aside)
        return next(turns, len(self._moves))

    def extend(self, played: Played, recorded: tuple[Standing, ...] | None) -> None:
        if "lines" in vars(self):
            self.lines.append(played)
        self.history.entries.append(played.entry)
        self._moves.append(played.move)
        self.state, self._asides, self.recorded = played.after, played.aside, recorded

    @property
    def turn(self) -> int:
        """The number of completed turns."""
        turn: int = self.state.clock.turn
        return turn

    def state_at(self, turn: int) -> Any:
        """The state after a turn and the asides that follow it. Turn 0 is the setup."""
        if not 0 <= turn <= self.turn:
            raise NotFoundError(f"there is no turn {turn}: {self.length}")
        return next((line.after for line in reversed(self.lines) if line.turn <= turn), self.start)

    def index_of(self, address: str) -> int:
        for index, line in enumerate(self.lines):
            if line.address == address.strip():
                return index
        if address.strip() == "0":
            raise NotFoundError("turn 0 is the whole setup; its lines are 0.1, 0.2 and so on")
        raise NotFoundError(f"there is no turn {address}: {self.length}")

    @property
    def length(self) -> str:
        return f"game {self.id} has {plural(self.turn, 'turn')}"

    def name(self, seat: int) -> str:
        """The name at a seat, and '' for the table."""
        if seat > len(self.names):
            return f"Seat {seat}"
        return self.names[seat - 1] if seat else ""

    def notation(self, line: Played) -> str:
        """The line in standard notation, without the player's name."""
        if line.is_stranded:
            return line.entry.line.text
        return lines.write(self.rules, line.move, line.states, self.names)

    def own_rows(self) -> Iterator[tuple[Played, int, Row]]:
        """The rows of the ruleset's own SQL tables, each with its line and its event's seat."""
        sql, lines, rows_of = self.rules.sql, self.lines, self.rules.sql.rows
        for line in lines:
            if line.violations and line.is_stranded:
                continue
            states = line.states
            for index, event in enumerate(line.move.events):
                if type(event) not in COMMON_KINDS:
                    for row in rows_of(states[index], event, states[index + 1]):
                        yield line, event.seat, row
        if sql.game_rows:
            steps = [(() if line.is_stranded else line.move.events, line.after) for line in lines]
            for index, row in sql.game_rows(self.start, steps):
                yield lines[index], lines[index].move.seat, row

    def notes(self, line: Played | None) -> list[str]:
        """The notes on a line, or with None on the whole game."""
        return list(self.history.notes_on.get(line.entry.id if line else None, ()))

    @property
    def notes_by_turn(self) -> list[tuple[int, str]]:
        """The notes in force. One on a struck line comes back with that line."""
        turns = {line.entry.id: line.turn for line in self.lines} if self.history.notes else {}
        notes = [note for note in self.history.notes if note.target is None or note.target in turns]
        found = [(turns[note.target] if note.target else 0, note.text) for note in notes]
        return sorted(found, key=lambda note: note[0])

    @property
    def status(self) -> Status:
        if self.details.status not in (None, "playing"):
            return self.details.status
        return "finished" if self.recorded is not None or self.state.clock.over else "playing"

    def derive_result(self, state: Any) -> tuple[Standing, ...] | None:
        """What today's rules make of a last state, or None if the game is not finished."""
        status = self.details.status
        if status == "finished" or (status != "abandoned" and state.clock.over):
            return results.decide(self.rules, state, self.details.seats)
        return None

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The recorded result stands, even where a later release's rules disagree."""
        if self.recorded is not None and len(self.recorded) == len(self.names):
            return self.recorded
        derived = self.derive_result(self.state)
        return derived or results.scores_only(self.rules, self.state, self.details.seats)

    @property
    def winners(self) -> list[str]:
        return self._winners_of(self.standings)

    def _winners_of(self, standings: Sequence[Standing]) -> list[str]:
        return [name for name, seat in zip(self.names, standings, strict=False) if seat.won]

    @property
    def flags(self) -> list[Flag]:
        flags = [
            Flag(line.turn, violation.rule, violation.message, line.entry.id)
            for line in self.lines
            for violation in line.violations
        ]
        if self.recorded is not None and self.recorded != (now := self.derive_result(self.state)):
            winners = listing(self._winners_of(now or ())) or "nobody"
            message = f"the recorded result stands, though today's rules differ (winner: {winners})"
            flags.append(Flag(self.turn, "result.recorded", message))
        return flags
