"""What lies on the table, as plain text: boards, facts and the score table."""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from istanbul.engine.drawing import Board, Cell, Piece
from istanbul.presentation.boards import boards, facts
from istanbul.presentation.grid import TextLine, grids
from istanbul.presentation.scene import Scene
from istanbul.presentation.score_table import ScoreTable, score_table
from istanbul.text import width
from istanbul_cli.terminal import columns

_MOST_ROWS, _WIDTH = 100, 80


def on_the_table(scene: Scene) -> Iterator[str]:
    """Paragraphs. Tokens and cards are left out if there are facts, which say it in words."""
    known = facts(scene)
    for board in boards(scene):
        if board.is_grid or not known:
            yield "\n".join(filter(None, (board.title, *_STYLES[board.style](board))))
    if known:
        label_width = max(len(fact.label) for fact in known)
        yield "\n".join(f"{fact.label:{label_width}}  {fact.text}" for fact in known)
    if (table := score_table(scene, _MOST_ROWS)) and table.rows:
        yield from _score_table(table, scene.replay.names)


def _text(cell: Cell) -> str:
    return "".join(span.text for span in cell.text)


def _grid(lines: Sequence[Sequence[str]], gap: str) -> Iterator[str]:
    widths = [max(map(width, column)) for column in zip_longest(*lines, fillvalue="")]
    for texts in lines:
        cells = zip(texts, widths, strict=False)
        yield gap.join(text + " " * (size - width(text)) for text, size in cells).rstrip()


def _places(board: Board) -> Iterator[str]:
    """Each row of places, with the pieces on a line under it."""
    lines = [
        texts
        for row in board.rows
        for texts in (
            [f"{cell.key:>2} {cell.short or cell.name}" for cell in row],
            [f"   {_pieces(cell)}" for cell in row],
        )
    ]
    yield from _grid(lines, " | ")
    if any(piece.seat for row in board.rows for cell in row for piece in cell.pieces):
        kinds = (f"{_letter(each.pieces[0])} {each.name}" for each in board.legend if each.pieces)
        yield f"({', '.join(kinds)}; the digits are seats)".replace("(; ", "(")


def _letter(piece: Piece) -> str:
    return piece.name[:1].upper() if piece.shape == "pawn" else piece.name[:1].lower()


def _pieces(cell: Cell) -> str:
    owned = groupby((piece for piece in cell.pieces if piece.seat), _letter)
    kinds = (letter + "".join(str(piece.seat) for piece in pieces) for letter, pieces in owned)
    return " ".join([*kinds, *(piece.name for piece in cell.pieces if not piece.seat)])


def _squares(board: Board) -> Iterator[str]:
    def square(cell: Cell) -> str:
        return (cell.short or _pieces(cell) or _text(cell) or ".") + ("<" if cell.mark else " ")

    labels = dict(enumerate(board.row_labels))
    lines = [[f"{labels.get(n, ''):>2} ", *map(square, row)] for n, row in enumerate(board.rows)]
    yield from _grid([["", *board.column_labels], *lines], "")
    signs = [f"{each.short or _pieces(each) or _text(each)} {each.name}" for each in board.legend]
    signs += ["< last move"] * any(cell.mark for row in board.rows for cell in row)
    yield f"({', '.join(signs)})" if signs else ""


def _tokens(board: Board) -> Iterator[str]:
    captions = dict(enumerate(board.row_labels))
    for index, row in enumerate(board.rows):
        faces = " ".join((cell.short or cell.name) + _text(cell) for cell in row)
        yield ": ".join(filter(None, (captions.get(index), faces)))


def _cards(board: Board) -> Iterator[str]:
    cells = (cell for row in board.rows for cell in row)
    return _grid([[f"{cell.key} {cell.name}".strip(), _text(cell)] for cell in cells], "  ")


_STYLES = {"places": _places, "squares": _squares, "tokens": _tokens, "cards": _cards}


def _score_table(table: ScoreTable, names: Sequence[str]) -> Iterator[str]:
    """A paragraph for each grid."""

    def text(line: TextLine) -> str:
        return "".join(piece.text for piece in line).replace("│", "|").rstrip()

    for grid in grids(table, names, columns() if sys.stdout.isatty() else _WIDTH):
        rule = "-" * grid.width
        earlier = [f"(to turn {table.earlier} not shown)"] * bool(table.earlier)
        body = [text(line) for _, lines in grid.body for line in lines]
        yield "\n".join([*map(text, grid.head), rule, *earlier, *body, rule, text(grid.totals)])
    if remarks := [row.remark for row in table.rows if row.remark]:
        yield "\n".join(remarks)
