"""A game that is built in memory and written in one step, or not at all."""

from msgspec.structs import replace

from istanbul import limits
from istanbul.engine import lines, registry
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game import sides
from istanbul.game.game import require_room, to_line
from istanbul.game.replay import Played, Replay
from istanbul.log import codec
from istanbul.log import records as r
from istanbul.log.details import Details, Parent, Source
from istanbul.log.history import UNWRITTEN, Entry


class Draft:
    """Lines that break a rule are kept and flagged. `notices` are for whoever starts the game."""

    def __init__(
        self,
        ruleset: str,
        details: Details,
        *,
        id: str | None = None,
        source: Source | None = None,
        parent: Parent | None = None,
        simulated: bool = False,
        imported: tuple[r.Line, ...] = (),
    ) -> None:
        rules = registry.load(ruleset, details.definition)
        header = r.Header(
            format=r.FORMAT,
            game=r.new_id(8) if id is None else id,
            ruleset=ruleset,
            revision=rules.revision,
            details=sides.with_required_teams(rules, details),
            simulated=simulated,
            parent=parent,
            source=source,
            lines=imported or None,
        )
        self.records = [codec.stamp(header)]
        self.replay = Replay.of(self.records)
        self.notices: list[str] = []
        self.other_ways: dict[str, bool] = {}
        """The options to set if the game is not won as assumed. The last notice says why."""

    def add(self, text: str) -> Played:
        replay = self.replay
        return self.add_move(lines.parse(replay.rules, replay.state, text, replay.names), text)

    def add_move(self, move: Move, text: str | None = None) -> Played:
        """Without a typed `text`, the line is kept in standard notation."""
        require_room(self.replay)
        played = self.replay.play(UNWRITTEN, move)
        line = to_line(self.replay.rules, text or self.replay.notation(played), move)
        record = codec.stamp(r.Add(line=line))
        played = replace(played, entry=Entry(record.id, len(self.records) + 1, record.at, line))
        self.records.append(record)
        self.replay.extend(played, None)
        return played

    def note(self, text: str, line: Played | None) -> None:
        note = codec.stamp(r.Note(target=line.entry.id if line else None, text=text))
        assert isinstance(note, r.Note)
        self.records.append(note)
        self.replay.history.add_note(note)

    def finished_records(self) -> list[r.Record]:
        """The last one carries the result."""
        result = self.replay.derive_result(self.replay.state)
        return [*self.records[:-1], replace(self.records[-1], result=result)]

    def encode(self) -> bytes:
        return as_log(self.finished_records())


def as_log(records: list[r.Record]) -> bytes:
    log = codec.chain(records)
    if len(log) > limits.LOG_BYTES:
        most = limits.LOG_BYTES // limits.MEGABYTE
        raise IstanbulError(f"the game's log would be larger than the limit of {most} MB")
    return log


def branch(replay: Replay, turn: int, id: str | None = None, keep: bool = False) -> Draft:
    """A what-if: a new game that shares the lines up to a turn, and is not counted."""
    replay.state_at(turn)
    undeclared = (
        replace(seat, score=None, points=None, rank=None, won=None) for seat in replay.details.seats
    )
    details = replace(replay.details, seats=tuple(undeclared), status=None, minutes=None)
    details = replace(details, counted=False, trial=not keep)
    draft = Draft(
        replay.rules.name,
        details,
        id=id,
        parent=Parent(replay.id, turn),
        simulated=replay.header.simulated,
    )
    for line in replay.lines:
        if line.turn <= turn:
            draft.add_move(line.move, line.entry.line.text)
    return draft
