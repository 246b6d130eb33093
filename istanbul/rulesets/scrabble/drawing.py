"""The board for the front ends."""

from collections.abc import Iterator
from functools import cache

from istanbul.rulesets import Board, Cell, Drawing, Look, Span
from istanbul.rulesets.scrabble import describe
from istanbul.rulesets.scrabble.board import COLUMNS, PREMIUMS, SIZE, index_of, name_of
from istanbul.rulesets.scrabble.position import Position

_EMPTY = {
    (1, 1): Cell(text=(Span("·", "muted"),)),
    (2, 1): Cell(name="double letter", text=(Span("'", "cyan"),), tone="cyan"),
    (3, 1): Cell(name="triple letter", text=(Span('"', "blue"),), tone="blue"),
    (1, 2): Cell(name="double word", text=(Span("-", "pink"),), tone="pink"),
    (1, 3): Cell(name="triple word", text=(Span("=", "red"),), tone="red"),
}
_LEGEND = (
    *(cell for cell in _EMPTY.values() if cell.name),
    Cell(name="blank", short="a"),
)
_ROW_LABELS = tuple(str(row) for row in range(1, SIZE + 1))


@cache
def _empty(index: int) -> Cell:
    like = _EMPTY[PREMIUMS[index]]
    return Cell(key=name_of(index), name=like.name, text=like.text, tone=like.tone)


def boards(position: Position) -> Iterator[Board]:
    if not position.shows_board:
        return
    last = position.last_play.squares if position.last_play else ()

    def cell(index: int) -> Cell:
        tile = position.grid[index]
        if not tile:
            return _empty(index)
        name = f"blank as {tile.upper()}" if tile.islower() else tile
        return Cell(key=name_of(index), name=name, short=tile, mark="to" if index in last else "")

    rows = (tuple(cell(index_of(row, column)) for column in range(SIZE)) for row in range(SIZE))
    yield Board("squares", tuple(rows), "", tuple(COLUMNS), _ROW_LABELS, _LEGEND)


DRAWING = Drawing(
    boards=boards,
    score="points",
    looks={"points": Look(digits=3, charted=True)},
    brief=describe.brief,
)
