"""Titled boxes, or a line for each where there is no room for those."""

from functools import lru_cache
from math import ceil

from rich.text import Text

from istanbul.engine.drawing import Board, Cell
from istanbul_tui.drawings.frames import framed, side_by_side, toned
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, joined, plain

_NARROWEST, _MOST_ACROSS = 26, 3


# A step seldom changes them.
@lru_cache(16)
def draw(board: Board, palette: Palette, width: int, boxed: bool) -> list[Text]:
    cells = [cell for row in board.rows for cell in row]
    across = max(1, min(_MOST_ACROSS, (width - 2) // _NARROWEST))
    rows = [cells[at : at + across] for at in range(0, len(cells), across)]
    size = (width - 3) // across
    if boxed:
        height = 2 + max((len(cell.detail) or 1 for cell in cells), default=0)
        boxes = ([_box(cell, palette, size, height) for cell in row] for row in rows)
        return [line for row in boxes for line in side_by_side(row, "  ")]
    if any(cell.key for cell in cells):
        return [joined(*(fit(_line(cell, palette), size) for cell in row)) for row in rows]
    # Cards that go by their names are a list, which reads downwards.
    names, down = max((len(cell.name) for cell in cells), default=0), ceil(len(cells) / across)
    return [
        joined(*(fit(_line(cell, palette, names), width // across) for cell in cells[at::down]))
        for at in range(down)
    ]


def _title(cell: Cell, palette: Palette) -> Text:
    key = joined(plain(cell.key, palette.muted), " ") if cell.key else ""
    return joined(key, plain(cell.name, palette.tone(cell.tone)))


def _line(cell: Cell, palette: Palette, names: int = 0) -> Text:
    title = _title(cell, palette)
    return joined(
        Text(" ▸" if cell.changed else "  ", palette.accent),
        fit(title, max(names, title.cell_len) + 1),
        toned(cell.text, palette, palette.accent if cell.changed else None),
    )


def _box(cell: Cell, palette: Palette, width: int, height: int) -> list[Text]:
    strong, title = palette.accent if cell.changed else None, joined(" ", _title(cell, palette))
    body = [toned(spans, palette, strong) for spans in cell.detail or (cell.text,)]
    title = fit(title, min(title.cell_len, width - 3))
    return framed(title, body, width, height, palette, cell.changed)
