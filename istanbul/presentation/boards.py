"""What lies on the table: the ruleset's boards and its facts, with what the last step changed."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import sites
from istanbul.engine.drawing import Board, Cell
from istanbul.engine.protocol import AnyRuleset
from istanbul.presentation.scene import Scene


class Fact(Struct, frozen=True):
    """Something that is true of the whole table, in words."""

    label: str
    text: str
    changed: bool


def boards_in(rules: AnyRuleset, state: Any) -> tuple[Board, ...]:
    drawing = rules.drawing
    return tuple(drawing.boards(state)) if drawing.boards else sites.board_of(drawing.places(state))


def boards(scene: Scene) -> tuple[Board, ...]:
    now = boards_in(scene.replay.rules, scene.state)
    if scene.before is scene.state or not now:
        return now
    before = boards_in(scene.replay.rules, scene.before)
    return (*map(_with_changes, now, before), *now[len(before) :])


def _with_changes(board: Board, before: Board) -> Board:
    """A cell is known by its key, or else by its name. A token is not: it is rolled or drawn."""
    if board.style == "tokens":
        return board
    old = {cell.key or cell.name: cell for row in before.rows for cell in row}

    def marked(cell: Cell) -> Cell:
        was = old.get(cell.key or cell.name, cell) if cell.key or not board.is_grid else cell
        is_same = was is cell or (was.short == cell.short and was.text == cell.text)
        return cell if is_same else replace(cell, changed=True)

    return replace(board, rows=tuple(tuple(map(marked, row)) for row in board.rows))


def facts(scene: Scene) -> tuple[Fact, ...]:
    table = scene.replay.rules.description.table
    before = table(scene.before)
    return tuple(
        Fact(label, text, before.get(label) != text) for label, text in table(scene.state).items()
    )
