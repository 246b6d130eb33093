"""A board of squares that hold a letter each."""

from collections.abc import Mapping

from rich.text import Text

from istanbul.engine.drawing import Board, Cell
from istanbul_tui.drawings.frames import toned
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, joined, plain


def draw(board: Board, targets: Mapping[str, str], palette: Palette, width: int) -> list[Text]:
    margin = max(map(len, board.row_labels), default=0) + 1
    size = 3 if margin + 3 * max(map(len, board.rows), default=0) <= width else 2
    heads = (fit(joined(" ", plain(each, palette.muted)), size) for each in board.column_labels)
    lines = [joined(" " * margin, *heads)] * bool(board.column_labels)
    for y, row in enumerate(board.rows):
        label = plain("".join(board.row_labels[y : y + 1]), palette.muted)
        squares = (_square(cell, targets.get(cell.key, ""), palette, size) for cell in row)
        lines.append(joined(fit(label, margin, right=True), *squares))
    legend = [
        joined(" ", _face(each, palette), " ", plain(each.name, palette.muted), " ")
        for each in board.legend
    ]
    return lines + [joined(*legend)] * bool(legend)


def _face(cell: Cell, palette: Palette) -> Text:
    if not cell.short:
        return toned(cell.text, palette) or Text("·", palette.frame)
    return plain(cell.short, palette.tone(cell.tone) + palette.tone("strong"))


def _square(cell: Cell, target: str, palette: Palette, size: int) -> Text:
    face = _face(cell, palette)
    if cell.changed or cell.mark == "to":
        face.stylize("reverse")
    square = fit(joined(" " * (face.cell_len < size), face), size)
    return clickable(square, target) if target else square
