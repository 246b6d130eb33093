"""What can be wrong with a ruleset's drawings."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from istanbul.engine.drawing import Board
from istanbul.errors import IstanbulError
from istanbul.presentation.boards import boards_in
from istanbul.presentation.filling import enter
from istanbul.presentation.scene import Scene
from istanbul.presentation.score_table import ScoreTable, cell_id, laid_out, sheet_rows


def drawing_faults(scene: Scene) -> Iterator[str]:
    drawn = boards_in(scene.replay.rules, scene.state)
    yield from _type_faults(drawn, tuple[Board, ...], "`boards`")
    for board in drawn:
        lengths = set(map(len, board.rows))
        if board.is_grid and (len(lengths) != 1 or 0 in lengths):
            yield f"a board of {board.style} is no rectangle"
        seats = {piece.seat for row in board.rows for cell in row for piece in cell.pieces}
        if not seats <= set(range(len(scene.replay.names) + 1)):
            yield "a piece belongs to a seat that the game does not have"
    yield from _sheet_faults(scene)


def _type_faults(value: object, kind: type, what: str) -> Iterator[str]:
    try:
        if msgspec.json.decode(msgspec.json.encode(value), type=kind) != value:
            yield f"{what} has a list where it needs a tuple"
    except msgspec.ValidationError as error:
        yield f"{what} has a wrong type: {error}"


def _sheet_faults(scene: Scene) -> Iterator[str]:
    rows = sheet_rows(scene, scene.replay.lines[: scene.shown]) or ()
    table = laid_out(scene, rows)
    yield from _type_faults(table, ScoreTable, "`sheet`")
    ids = Counter(cell_id(row, cell) for row in rows for cell in row.cells)
    placed = {cell.id: cell for row in table.rows for cell in row.every_cell}
    for id, count in ids.items():
        if count > 1:
            yield f"two cells of the sheet share the row, field and seats '{id}'"
        if id not in placed:
            yield f"the cell '{id}' is not one player's, one team's or the table's"
    if not scene.at_end or scene.replay.rules.drawing.sheet_line is None:
        return
    # Entering a cell again as it stands must give its line back.
    for cell in {
        each.turn: each for each in placed.values() if each.control and each.text
    }.values():
        try:
            enter(scene.replay, {cell.id: cell.text})
        except IstanbulError as error:
            yield f"the cell '{cell.id}' cannot be changed: {error}"
