"""A board of places with the pieces on them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from istanbul.engine.drawing import Board, Cell
from istanbul.presentation.holdings import letters
from istanbul_tui.drawings.frames import framed, side_by_side, toned
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, joined, plain

_MARKS = {"to": "▶", "from": "▷", "": " "}
SAMPLES = {"pawn": "A", "disc": "a", "square": "^a"}
"""How the first player's piece of each shape is drawn."""


class _Square(NamedTuple):
    """`target` is the line that a click on it types."""

    cell: Cell
    target: str


class _Look(NamedTuple):
    """What all squares share. While `choosing`, those out of reach are dimmed."""

    names: tuple[str, ...]
    palette: Palette
    width: int
    height: int
    choosing: bool


def draw(
    board: Board,
    names: tuple[str, ...],
    targets: Mapping[str, str],
    palette: Palette,
    width: int,
    height: int,
) -> list[Text]:
    if not (rows := board.rows):
        return []
    size = width // max(1, *map(len, rows)), max(2, min(7, height // len(rows)))
    look = _Look(names, palette, *size, choosing=bool(targets))
    lines: list[Text] = []
    for y, row in enumerate(rows):
        lines += _row(tuple(_Square(cell, targets.get(cell.key, "")) for cell in row), y, look)
    return lines + _legend(board.legend, palette, width, height - len(lines))


@lru_cache(8)
def _legend(legend: tuple[Cell, ...], palette: Palette, width: int, room: int) -> list[Text]:
    """With one short line for both, the letters in the offers and demands have it."""
    shapes = (f"{SAMPLES[e.pieces[0].shape]} {e.short or e.name}" for e in legend if e.pieces)
    pieces = joined(
        *(joined(" ", plain(each, palette.muted), " ") for each in (*shapes, "▷▶ last move"))
    )
    signs = joined(
        *(
            joined(" ", toned(each.text, palette), " ", plain(each.name, palette.muted), " ")
            for each in legend
            if not each.pieces
        )
    )
    if not signs or pieces.cell_len + signs.cell_len <= width:
        return [joined(pieces, signs)]
    return [signs] if room < 2 else [pieces, signs]


# A step changes only a few squares, so the rest are not drawn again.
@lru_cache(64)
def _row(squares: tuple[_Square, ...], y: int, look: _Look) -> list[Text]:
    return side_by_side([_square(each, (x + y) % 2, look) for x, each in enumerate(squares)])


@lru_cache(256)
def _square(square: _Square, shade: int, look: _Look) -> list[Text]:
    if look.height >= 4:
        lines = _framed(square, look)
    else:
        lines = _flat(square, look)
        for line in lines:
            line.stylize_before(look.palette.squares[shade])
    return [clickable(line, square.target) for line in lines] if square.target else lines


def _title(square: _Square, look: _Look, width: int) -> Text:
    cell, palette = square.cell, look.palette
    name = cell.name if len(f"{cell.key} {cell.name}") <= width else cell.short or cell.name
    title = Text.assemble(
        plain(cell.key, palette.accent + palette.selected if square.target else "bold"),
        " ",
        plain(name, palette.muted if look.choosing and not square.target else ""),
    )
    title.truncate(width)
    return title


def _offer(cell: Cell, palette: Palette) -> Text:
    offer = toned(cell.text, palette)
    if cell.changed:
        offer.stylize("bold underline")
    return offer


def _seats(cell: Cell, shape: str, look: _Look) -> list[int]:
    owned = (piece for piece in cell.pieces if 0 < piece.seat <= len(look.names))
    return [piece.seat for piece in owned if piece.shape == shape]


def _pawns(cell: Cell, look: _Look, room: int) -> Text:
    """By name if there is room for all of them, and else by letter."""
    seats = _seats(cell, "pawn", look)
    chips = [plain(look.names[seat - 1]) for seat in seats]
    if sum(chip.cell_len + 2 for chip in chips) > room or look.height < 5:
        chips = [Text(letters(look.names)[seat - 1]) for seat in seats]
    pad = " " * (len(seats) == 1 or look.height >= 4)
    return Text.assemble(
        *(
            Text.assemble((f"{pad}{chip.plain}{pad}", "bold reverse"), style=look.palette.seat(n))
            for n, chip in zip(seats, chips, strict=True)
        )
    )


def _small_pieces(cell: Cell, look: _Look) -> list[Text]:
    initials = letters(look.names)

    def group(shape: str) -> list[tuple[str, Style]]:
        seats = _seats(cell, shape, look)
        return [(initials[seat - 1].lower(), look.palette.seat(seat)) for seat in seats]

    squares = group("square")
    return [
        Text.assemble(*group("disc"), style="bold"),
        Text.assemble("^" * bool(squares), *squares),
    ]


def _figures(cell: Cell, whole: bool) -> list[Text]:
    names = (piece.name for piece in cell.pieces if not piece.seat)
    return [plain((each if whole else each[:3]).capitalize(), "italic") for each in names]


def _spaced(*parts: Text) -> Text:
    return Text(" ").join(part for part in parts if part)


def _both_ends(left: Text, right: Text, width: int) -> Text:
    """Where both do not fit, the left one stays."""
    spare = width - left.cell_len
    fits = spare > right.cell_len or not left
    return Text.assemble(left, fit(right, spare, right=True)) if fits else fit(left, width)


def _flat(square: _Square, look: _Look) -> list[Text]:
    cell, inner = square.cell, look.width - 1
    pieces = _spaced(
        _pawns(cell, look, inner), *_small_pieces(cell, look), *_figures(cell, whole=False)
    )
    offer = _offer(cell, look.palette)
    body = [fit(pieces, inner), fit(offer, inner, right=True)]
    if look.height == 2:
        # The pieces matter more than the offer, since the menu repeats the prices.
        body = [_both_ends(pieces, offer, inner)]
    mark = Text(_MARKS[cell.mark], look.palette.accent)
    title = Text.assemble(mark, fit(_title(square, look, inner), inner))
    return [title, *(Text.assemble(" ", line) for line in body)]


def _framed(square: _Square, look: _Look) -> list[Text]:
    cell, inner = square.cell, look.width - 4
    title = Text.assemble((_MARKS[cell.mark], look.palette.accent), _title(square, look, inner))
    pawns, small = _pawns(cell, look, inner), _small_pieces(cell, look)
    offer, figures = _offer(cell, look.palette), _figures(cell, whole=True)
    if _spaced(*small, *figures).cell_len >= inner or look.height < 5:
        figures = _figures(cell, whole=False)
    if look.height < 5:
        body = [fit(offer, inner, right=True), _spaced(pawns, *small, *figures)]
    else:
        lowest = _both_ends(_spaced(*small), _spaced(*figures), inner)
        body = [fit(offer, inner, right=True), pawns, *[Text()] * (look.height - 5), lowest]
    return framed(title, body, look.width, look.height, look.palette, cell.mark == "to")
