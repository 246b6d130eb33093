"""A board of squares that hold a letter each."""

from collections.abc import Mapping

from rich.style import Style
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
    return lines + _legend(board, palette, width)


def _legend(board: Board, palette: Palette, width: int) -> list[Text]:
    lines: list[Text] = []
    for each in board.legend:
        sign = joined(" ", _face(each, palette), " ", plain(each.name, palette.muted), " ")
        if lines and lines[-1].cell_len + sign.cell_len <= width + 1:
            sign = joined(lines.pop(), sign)
        lines.append(sign)
    return lines


def _face(cell: Cell, palette: Palette) -> Text:
    if not cell.short:
        return toned(cell.text, palette) or Text("·", palette.frame)
    return plain(cell.short, palette.tone(cell.tone) + palette.tone("strong"))


def _square(cell: Cell, target: str, palette: Palette, size: int) -> Text:
    face = _face(cell, palette)
    square = fit(joined(" " * (face.cell_len < size), face), size)
    if cell.changed or cell.mark == "to":
        square.stylize(palette.accent + Style(reverse=True))
    elif cell.short:
        square.stylize_before(palette.selected)
    return clickable(square, target) if target else square
