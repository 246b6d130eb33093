"""A position in words and numbers, with all that a page needs to draw it."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from istanbul.engine.core_events import examples_of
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


class KeptNote(Struct, frozen=True):
    """`address` is that of its line, or '0' for a note on the game."""

    id: str
    address: str
    turn: int
    text: str


class GameView(Struct, frozen=True):
    """`lines` are the last 20 up to this turn. `holdings` names the players' fields to show.

    A game is `seated` unless a line is for the whole table, as on a score sheet. `undo` and
    `redo` say what those would take back and bring back. `open_cells` are the ids of the cells of
    the `score_table` that the next line can fill, in their order of entry, if the game
    `has_cells`. `undo_told` and `redo_told` are sentences. A half-made line holds for as long as
    the `basis` stays the same.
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
    has_cells: bool
    undo_told: str | None
    redo_told: str | None
    notes: list[KeptNote]
    basis: str
    cooperative: bool
    examples: dict[str, str]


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

    def in_words(record: r.Record | None) -> str | None:
        return log_narration.in_words(record, game) if record and described(record) else None

    redoable, flow = next(iter(tree.redoable), None), rules.flow
    seat = flow.next_seat(state)
    place = flow.round_of(state, seat) if flow.kind == "any order" else f"{shown.turn}/{seat}"
    return GameView(
        game=shown,
        role=role,
        seated=rules.flow.has_movers(),
        verdict=narration.verdict(replay) if at_end else narration.to_play(replay, state),
        advice=list(rules.description.advice(state)),
        holdings=list(rules.description.holdings(state, 1)) if replay.names else [],
        lines=[known[line.entry.id] for line in recent],
        undo=described(tree.undoable),
        redo=described(redoable),
        boards=boards(scene),
        facts=facts(scene),
        players=holdings(scene),
        score_table=table,
        open_cells=open_cells(table) if table and entering else (),
        has_cells=rules.drawing.sheet_line is not None,
        undo_told=in_words(tree.undoable),
        redo_told=in_words(redoable),
        notes=_notes(replay),
        basis=f"{place} {shown.status}",
        cooperative=rules.scoring(state).cooperative,
        examples=examples_of(rules),
    )


def _notes(replay: Replay) -> list[KeptNote]:
    notes = replay.history.notes
    places: dict[str | None, tuple[str, int]] = {None: ("0", 0)}
    places |= {line.entry.id: (line.address, line.turn) for line in replay.lines} if notes else {}
    return [KeptNote(n.id, *places[n.target], n.text) for n in notes if n.target in places]
