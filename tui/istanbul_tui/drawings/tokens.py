"""Dice or tiles side by side, in groups with a caption under each."""

from itertools import chain, repeat

from rich.text import Text

from istanbul.engine.drawing import Board, Cell
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, joined, plain

_FACE = 7


def draw(board: Board, palette: Palette, width: int, boxed: bool) -> list[Text]:
    lines: list[Text] = []
    band = [Text("  ")] * (4 if boxed else 2)
    for cells, label in zip(board.rows, chain(board.row_labels, repeat("")), strict=False):
        faces = [_token(cell, palette, boxed) for cell in cells]
        group = [joined(*parts) for parts in zip(*faces, strict=True)] or [Text()] * (len(band) - 1)
        group.append(plain(f"└ {label}" if label else "", "bold"))
        size = max(line.cell_len for line in group) + 1
        if band[0].cell_len > 2 and band[0].cell_len + size - 2 > width:
            lines, band = lines + band, [Text("  ")] * len(band)
        band = [joined(left, fit(right, size)) for left, right in zip(band, group, strict=True)]
    return lines + band


def _token(cell: Cell, palette: Palette, boxed: bool) -> list[Text]:
    style = palette.tone(cell.tone) if cell.name or cell.short else palette.frame
    if not boxed:
        face = Text.assemble(" ", plain(cell.short) or " ", " ", style="bold reverse")
        return [joined(Text.assemble(face, style=style), " ")]
    name = plain(cell.name if 0 < len(cell.name) <= _FACE else cell.short, "bold")
    name.align("center", _FACE)
    edge = "─" * _FACE
    middle = Text.assemble("│", name, "│ ", style=style)
    return [Text(f"╭{edge}╮ ", style), middle, Text(f"╰{edge}╯ ", style)]
