"""The one write path: lock, catch up, plan, check, append, sync, acknowledge."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from istanbul import limits
from istanbul.engine import lines, registry
from istanbul.engine.model import Violation, refusals
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.errors import (
    AlreadyAppliedError,
    ConflictError,
    IstanbulError,
    NewerLogError,
    NotationError,
)
from istanbul.game.replay import Flag, Played, Replay
from istanbul.log import codec
from istanbul.log import records as r
from istanbul.log.file import LogFile
from istanbul.log.history import Entry, UndoTree, resolve
from istanbul.people import AS_RECORDED, Names, names_in
from istanbul.text import one_line


class RuleError(IstanbulError):
    """A line that can be read, but breaks the rules. Forcing it keeps it, flagged."""

    def __init__(self, violations: list[Violation]) -> None:
        # Once the game is over, what else is wrong with a turn is beside the point.
        over = [each for each in violations if each.rule == "turn.game-over"]
        distinct = dict.fromkeys(over or violations)
        super().__init__("; ".join(f"{each.message} [{each.rule}]" for each in distinct))
        self.violations = violations


class Change(msgspec.Struct, frozen=True):
    """What a record does to a game. `violations` are those of the line that it writes."""

    record: r.Record
    before: Replay
    after: Replay
    violations: list[Violation] = msgspec.field(default_factory=list)

    @property
    def new_flags(self) -> list[Flag]:
        return _flags_missing_from(self.before, self.after)

    @property
    def cleared_flags(self) -> list[Flag]:
        return _flags_missing_from(self.after, self.before)


def _flags_missing_from(one: Replay, other: Replay) -> list[Flag]:
    known = {(flag.line, flag.rule) for flag in one.flags}
    return [flag for flag in other.flags if (flag.line, flag.rule) not in known]


def to_line(rules: AnyRuleset, text: str, move: Move) -> r.Line:
    events = msgspec.json.encode(move.events)
    try:
        # What cannot be read back must never be written.
        registry.event_decoder(rules).decode(events)
    except msgspec.ValidationError as error:
        raise NotationError(f"the line holds a value that is out of range: {error}") from None
    return r.Line(one_line(text), msgspec.Raw(events), move.seat, move.aside)


Plan = Callable[["Game"], r.Record]
Steps = Callable[["Game"], Sequence[r.Record]]


class Game:
    """An open game. `replay` is the game as of the last write or `refresh`.

    It has the names in force in its folder, unless it is opened `as_recorded`.
    """

    def __init__(self, path: Path, as_recorded: bool = False) -> None:
        self.path = path
        self._as_recorded = as_recorded
        self._log = LogFile(path)
        self._folded = self._log.records
        self.replay = Replay.of(self._folded, self._people())

    def _people(self) -> Names:
        return AS_RECORDED if self._as_recorded else names_in(self.path.parent)

    @property
    def id(self) -> str:
        return self.replay.id

    @property
    def records(self) -> list[r.Record]:
        return self._folded

    @property
    def seq(self) -> int:
        """The sequence number of the last record."""
        return len(self._folded)

    @property
    def undo_tree(self) -> UndoTree:
        return UndoTree(self._folded)

    def refresh(self) -> bool:
        """Take in what others have written, and say whether there was anything."""
        self._log.refresh()
        return self._catch_up(self._people())

    def _catch_up(self, people: Names) -> bool:
        if self._log.records is self._folded and people is self.replay.people:
            return False
        self.replay = Replay.of(self._log.records, people)
        self._folded = self._log.records
        return True

    def _expect(self, seq: int | None, key: str | None) -> None:
        self._catch_up(self.replay.people)
        if self.replay.header.revision > self.replay.rules.revision:
            raise NewerLogError(
                f"game {self.id} was started with newer rules than this release has; "
                "upgrade istanbul to go on with it"
            )
        for record in self._folded if key is not None else ():
            if record.key == key:
                raise AlreadyAppliedError(record.seq)
        if seq is not None and seq != self.seq:
            raise ConflictError(
                f"game {self.id} has moved on to record {self.seq}, not {seq}; look again first"
            )

    def add(
        self,
        text: str,
        *,
        force: bool = False,
        expected_seq: int | None = None,
        key: str | None = None,
        request: str | None = None,
    ) -> Played:
        """Record a line of notation, and return once it is on disk."""
        with self._log.locked():
            self._expect(expected_seq, key)
            replay = self.replay
            _require_open(replay)
            require_room(replay)
            move = lines.parse(replay.rules, replay.state, text, replay.names)
            line = to_line(replay.rules, text, move)
            record = codec.stamp(r.Add(line=line, key=key, request=request))
            played = replay.play(Entry(record.id, self.seq + 1, record.at, line), move)
            if not force and (broken := refusals(played.violations)):
                raise RuleError(broken)
            result = replay.derive_result(played.after)
            self._log.append(replace(record, result=result))
            replay.extend(played, result)
            return played

    def preview(self, plan: Plan) -> Change:
        """What a correction would do. Nothing is written."""
        return self._effect(self._numbered([plan(self)]))

    def _numbered(self, records: Sequence[r.Record]) -> list[r.Record]:
        return [replace(codec.stamp(each), seq=n) for n, each in enumerate(records, self.seq + 1)]

    def _effect(self, records: list[r.Record]) -> Change:
        record, before = records[-1], self.replay
        if isinstance(record, r.Add | r.Insert):
            require_room(before)
        after = Replay(resolve([*self._folded, *records]), people=before.people)
        # Only the user's own changes to the play replace a recorded result.
        same_play = _result_inputs(before) == _result_inputs(after)
        after.recorded = (same_play and before.recorded) or after.derive_result(after.state)
        violations: list[Violation] = []
        if isinstance(record, r.Fix | r.Insert):
            written = record.target if isinstance(record, r.Fix) else record.id
            violations = next(line.violations for line in after.lines if line.entry.id == written)
        return Change(replace(record, result=after.recorded), before, after, violations)

    def correct(
        self,
        plan: Plan,
        *,
        force: bool = False,
        expected_seq: int | None = None,
        key: str | None = None,
        request: str | None = None,
    ) -> Change:
        """Append a correction, and return once it is on disk."""
        with self._log.locked():
            self._expect(expected_seq, key)
            change = self.preview(plan)
            if not force and (broken := refusals(change.violations)):
                raise RuleError(broken)
            self._log.append(replace(change.record, key=key, request=request))
            self.replay = change.after
            return change

    def step(self, plan: Steps) -> tuple[list[r.Record], Change]:
        """Append several records in one write. Gives them, and what they do together."""
        with self._log.locked():
            self._expect(None, None)
            records = self._numbered(plan(self))
            change = self._effect(records)
            self._log.append(*records[:-1], change.record)
            self.replay = change.after
            return records, change


def require_room(replay: Replay) -> None:
    if len(replay.history.entries) >= limits.TURNS:
        raise IstanbulError(
            f"a game can have at most {limits.TURNS:,} turns and other lines; go on in a new game"
        )


def _require_open(replay: Replay) -> None:
    if replay.history.voided:
        raise IstanbulError(f"game {replay.id} is voided; `istanbul restore` brings it back")
    if replay.details.status in ("finished", "abandoned"):
        raise IstanbulError(
            f"game {replay.id} was declared {replay.details.status}; to go on with it, "
            f"run `istanbul edit {replay.id} --status playing`"
        )


def _result_inputs(replay: Replay) -> object:
    details = replay.details
    seats = [(seat.team, seat.score, seat.rank, seat.won) for seat in details.seats]
    return replay.history.entries, details.options, details.definition, details.status, seats
