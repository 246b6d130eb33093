"""A position in words and numbers, with all that a page needs to draw it."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from istanbul.engine.drawing import Board
from istanbul.game import log_narration, narration
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.presentation.boards import Fact, boards, facts
from istanbul.presentation.form import open_cells
from istanbul.presentation.holdings import Holdings, holdings
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import ScoreTable, score_table
from istanbul.presentation.turns import ToldLine, told
from istanbul.service.access import Role
from istanbul.service.powers import may_step_over

RECENT_LINES = 20


class GameView(Struct, frozen=True):
    """`lines` are the last 20 up to this turn. `holdings` names the players' fields to show.

    A game is `seated` unless a line is for the whole table, as on a score sheet. `undo` and
    `redo` say what those would take back and bring back. `open_cells` are the ids of the cells of
    the `score_table` that the next line can fill, in their order of entry.
    """

    game: GameAtTurn
    role: Role
    seated: bool
    verdict: str
    advice: list[str]
    holdings: list[str]
    lines: list[ToldLine]
    undo: str | None
    redo: str | None
    boards: tuple[Board, ...]
    facts: tuple[Fact, ...]
    players: Holdings
    score_table: ScoreTable | None
    open_cells: tuple[str, ...]


# Its permanent name in the OpenAPI document.
GameView.__name__ = "View"


# Every follower asks for the view after every turn, and a replay's lines never change.
_TOLD: WeakKeyDictionary[Replay, dict[str, ToldLine]] = WeakKeyDictionary()


def view(game: Game, role: Role, turn: int | None) -> GameView:
    replay, tree = game.replay, game.undo_tree
    shown = game_at(replay, game.seq, turn)
    rules, state = replay.rules, replay.state_at(shown.turn)
    at_end = shown.turn == replay.turn
    recent = [line for line in replay.lines if line.turn <= shown.turn][-RECENT_LINES:]
    known = _TOLD.setdefault(replay, {})
    known |= {each.entry.id: told(replay, each) for each in recent if each.entry.id not in known}
    scene = scene_at(replay, shown.turn)
    entering = at_end and replay.status == "playing"
    table = score_table(scene, RECENT_LINES, entering)

    def described(record: r.Record | None) -> str | None:
        if record is None or not may_step_over(role, record):
            return None
        return log_narration.describe_record(record, game.records)

    return GameView(
        game=shown,
        role=role,
        seated=rules.flow.has_movers(),
        verdict=narration.verdict(replay) if at_end else narration.to_play(replay, state),
        advice=list(rules.description.advice(state)),
        holdings=list(rules.description.holdings(state, 1)) if replay.names else [],
        lines=[known[line.entry.id] for line in recent],
        undo=described(tree.undoable),
        redo=described(next(iter(tree.redoable), None)),
        boards=boards(scene),
        facts=facts(scene),
        players=holdings(scene),
        score_table=table,
        open_cells=open_cells(table) if table and entering else (),
    )
