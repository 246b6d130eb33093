"""A board of squares that hold a letter each."""

from collections.abc import Mapping
from functools import lru_cache

from rich.style import Style
from rich.text import Text

from istanbul.engine.drawing import Board, Cell
from istanbul_tui.drawings.frames import toned
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, joined, plain


def draw(board: Board, targets: Mapping[str, str], palette: Palette, width: int) -> list[Text]:
    margin = max(map(len, board.row_labels), default=0) + 1
    size = 3 if margin + 3 * max(map(len, board.rows), default=0) <= width else 2
    lines = [_heads(board.column_labels, margin, palette, size)] * bool(board.column_labels)
    for y, row in enumerate(board.rows):
        label = "".join(board.row_labels[y : y + 1])
        typed = tuple(targets.get(cell.key, "") for cell in row)
        lines.append(_row(label, margin, row, typed, palette, size))
    return lines + _legend(board.legend, palette, width)


@lru_cache(8)
def _heads(labels: tuple[str, ...], margin: int, palette: Palette, size: int) -> Text:
    heads = (fit(joined(" ", plain(each, palette.muted)), size) for each in labels)
    return joined(" " * margin, *heads)


# A step changes only a few squares, so the rest are not drawn again.
@lru_cache(64)
def _row(
    label: str,
    margin: int,
    cells: tuple[Cell, ...],
    targets: tuple[str, ...],
    palette: Palette,
    size: int,
) -> Text:
    squares = (_square(*each, palette, size) for each in zip(cells, targets, strict=True))
    return joined(fit(plain(label, palette.muted), margin, right=True), *squares)


@lru_cache(8)
def _legend(legend: tuple[Cell, ...], palette: Palette, width: int) -> list[Text]:
    lines: list[Text] = []
    for each in legend:
        sign = joined(" ", _face(each, palette), " ", plain(each.name, palette.muted), " ")
        if lines and lines[-1].cell_len + sign.cell_len <= width + 1:
            sign = joined(lines.pop(), sign)
        lines.append(sign)
    return lines


def _face(cell: Cell, palette: Palette) -> Text:
    if not cell.short:
        return toned(cell.text, palette) or Text("·", palette.frame)
    return plain(cell.short, palette.tone(cell.tone) + palette.tone("strong"))


@lru_cache(512)
def _square(cell: Cell, target: str, palette: Palette, size: int) -> Text:
    face = _face(cell, palette)
    square = fit(joined(" " * (face.cell_len < size), face), size)
    if cell.changed or cell.mark == "to":
        square.stylize(palette.accent + Style(reverse=True))
    elif cell.short:
        square.stylize_before(palette.selected)
    return clickable(square, target) if target else square
