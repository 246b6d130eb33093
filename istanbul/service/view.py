"""A position in words and numbers, with all that a page needs to draw it."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from istanbul.game import chronicle, narration
from istanbul.game.game import Game
from istanbul.game.replay import Played, Replay
from istanbul.game.report import Report, report
from istanbul.log import records as r
from istanbul.points import tidy
from istanbul.service.access import Role

RECENT_LINES = 20


class ToldLine(Struct, frozen=True):
    """A line in force. `address` is what corrections call it.

    `scores` has what each seat's score changed by, and null for a seat with no part in the line.
    """

    id: str
    address: str
    turn: int
    seat: int
    notation: str
    sentence: str
    changes: list[str]
    scores: list[float | None]


class View(Struct, frozen=True):
    """`lines` are the last 20 up to this turn. `holdings` names the players' fields to show.

    A game is `seated` unless a line is for the whole table, as on a score sheet. `undo` and
    `redo` say what those would take back and bring back.
    """

    game: Report
    role: Role
    seated: bool
    verdict: str
    advice: list[str]
    holdings: list[str]
    lines: list[ToldLine]
    undo: str | None
    redo: str | None


# Every follower asks for the view after every turn, and a replay's lines never change.
_TOLD: WeakKeyDictionary[Replay, dict[str, ToldLine]] = WeakKeyDictionary()


def view(game: Game, role: Role, turn: int | None) -> View:
    replay, tree = game.replay, game.undo_tree
    shown = report(replay, game.seq, turn)
    rules, state = replay.rules, replay.state_at(shown.turn)
    at_end = shown.turn == replay.turn
    recent = [line for line in replay.lines if line.turn <= shown.turn][-RECENT_LINES:]
    told = _TOLD.setdefault(replay, {})
    told.update(
        {each.entry.id: _tell(replay, each) for each in recent if each.entry.id not in told}
    )

    def described(record: r.Record | None) -> str | None:
        return chronicle.describe_record(record, game.records) if record else None

    return View(
        game=shown,
        role=role,
        seated=rules.flow.has_movers(),
        verdict=narration.verdict(replay) if at_end else narration.to_play(replay, state),
        advice=list(rules.description.advice(state)),
        holdings=list(rules.description.holdings(state, 1)) if replay.names else [],
        lines=[told[line.entry.id] for line in recent],
        undo=described(tree.undoable),
        redo=described(next(iter(tree.redoable), None)),
    )


def _tell(replay: Replay, line: Played) -> ToldLine:
    def score(state: object, seat: int) -> float:
        return next(iter(replay.rules.standing(state, seat)), 0)

    actors = {event.seat for event in line.move.events}
    return ToldLine(
        id=line.entry.id,
        address=line.address,
        turn=line.turn,
        seat=line.move.seat,
        notation=replay.notation(line),
        sentence=narration.sentence(replay, line),
        changes=narration.changes(replay, line.before, line.after),
        scores=[
            tidy(score(line.after, seat) - score(line.before, seat)) if seat in actors else None
            for seat in range(1, len(replay.names) + 1)
        ],
    )
