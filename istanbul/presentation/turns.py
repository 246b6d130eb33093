"""The lines of a game in words, with their flags and notes."""

from typing import Any, Literal

from msgspec import Struct

from istanbul.engine import sites
from istanbul.engine.model import Violation
from istanbul.engine.protocol import AnyRuleset
from istanbul.game import narration
from istanbul.game.replay import Played, Replay
from istanbul.points import tidy

Mark = Literal["", "flag", "note", "gain"]


class BrokenRule(Struct, frozen=True):
    rule: str
    message: str


class ToldLine(Struct, frozen=True):
    """A line in force. `address` is what corrections call it, and an `aside` is no turn.

    `scores` has what each seat's score changed by, and null for a seat with no part in the line.
    `actor` is the seat to list it under, and `brief` its notation for a list. `mark` is the one
    sign that it gets there: for a flag, a note, or a gain in the mover's score.
    """

    id: str
    address: str
    turn: int
    seat: int
    notation: str
    sentence: str
    changes: list[str]
    scores: list[float | None]
    aside: bool
    round: int
    actor: int
    brief: str
    mark: Mark
    flags: list[BrokenRule]
    notes: list[str]


def told(replay: Replay, line: Played) -> ToldLine:
    return ToldLine(
        id=line.entry.id,
        address=line.address,
        turn=line.turn,
        seat=line.move.seat,
        notation=replay.notation(line),
        sentence=narration.sentence(replay, line),
        changes=narration.changes(replay, line.before, line.after),
        scores=score_changes(replay, line),
        aside=bool(line.aside),
        round=line.after.clock.round,
        actor=actor(line),
        brief=brief(replay, line),
        mark=mark(replay, line),
        flags=broken_rules(line.violations),
        notes=replay.notes(line),
    )


def broken_rules(violations: list[Violation] | tuple[Violation, ...]) -> list[BrokenRule]:
    return [BrokenRule(each.rule, each.message) for each in violations]


def score_changes(replay: Replay, line: Played) -> list[float | None]:
    rules, actors = replay.rules, {event.seat for event in line.move.events}
    changes = (
        (seat, tidy(_score(rules, line.after, seat) - _score(rules, line.before, seat)))
        for seat in range(1, len(replay.names) + 1)
    )
    return [change if change or seat in actors else None for seat, change in changes]


def _score(rules: AnyRuleset, state: Any, seat: int) -> float:
    return next(iter(rules.standing(state, seat)), 0)


def actor(line: Played) -> int:
    """The mover. An aside is nobody's unless it is only about the seat that it was typed for."""
    move = line.move
    is_theirs = not move.aside or {event.seat for event in move.events} - {0} == {move.seat}
    return move.seat if is_theirs else 0


def brief(replay: Replay, line: Played) -> str:
    drawing, notation = replay.rules.drawing, replay.notation(line)
    if line.aside:
        return notation
    if drawing.brief:
        return drawing.brief(line.after, notation)
    return sites.with_place_named(drawing.places(line.after), notation)


def mark(replay: Replay, line: Played) -> Mark:
    if line.violations:
        return "flag"
    if replay.history.notes and replay.notes(line):
        return "note"
    return "gain" if is_gain(replay, line) else ""


def is_gain(replay: Replay, line: Played) -> bool:
    """Whether the mover's score went up."""
    seat, standing = line.move.seat, replay.rules.standing
    if not seat or line.is_stranded:
        return False
    return tuple(standing(line.after, seat)[:1]) > tuple(standing(line.before, seat)[:1])


def gain_name(rules: AnyRuleset) -> str:
    """What the game calls one step up in the score."""
    return narration.singular(rules.drawing.score) or "score"
