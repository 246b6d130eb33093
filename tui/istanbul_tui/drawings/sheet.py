"""A score table: players and teams across, rows down, and the totals."""

from collections.abc import Sequence
from itertools import takewhile

from rich.style import Style
from rich.text import Text

from istanbul.presentation.form import open_cells, typed_table
from istanbul.presentation.grid import Focus, Fragment, Grid, TextLine, grids
from istanbul.presentation.scene import Scene
from istanbul.presentation.score_table import ScoreTable, TableRow, score_table
from istanbul_tui.drawings.composing import Composing, Filling
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, joined

_SIGNS = {"flag": "⚑", "note": "✎"}
_CURSOR, _PENDING = Style(reverse=True, bold=True), Style(underline=True)


def draw(scene: Scene, palette: Palette, width: int, height: int) -> list[Text]:
    """Nothing, if the game has no sheet."""
    table, focus = _table(scene, height)
    if table is None:
        return []
    made = grids(table, scene.replay.names, width - 1, focus)
    grid = next((each for each in made if _has_cell(each, focus.cell)), made[0])
    is_typed = isinstance(scene, Composing | Filling)
    in_focus = _in_focus(table.rows, focus.cell, is_typed)
    shown_by_turn = {} if is_typed else _shown_by_turn(scene, height * 8)

    def drawn(line: TextLine) -> Text:
        pieces = (_piece(each, focus.cell, isinstance(scene, Filling), palette) for each in line)
        return joined(" ", *pieces)

    body, end = list[Text](), 0
    for index in range(max(0, in_focus - height), min(len(grid.body), in_focus + height)):
        row, lines = grid.body[index]
        texts = [*map(drawn, lines)]
        if index == in_focus and (is_typed or not scene.at_end):
            texts = [fit(text, max(text.cell_len, grid.width + 1)) for text in texts]
            for text in texts:
                text.stylize_before(palette.selected)
        for text in texts if row.turn in shown_by_turn else ():
            clickable(text, shown_by_turn[row.turn])
        body += texts
        end = len(body) if index == in_focus else end

    head, totals = [*map(drawn, grid.head)], drawn(grid.totals)
    if len(made) > 1:
        totals += Text(" ›" if grid is made[0] else " ‹", palette.accent)
    room = max(1, height - len(head) - 1)
    # Rows that wait for something rare give way, if that lets all the others be seen.
    waiting = [*takewhile(lambda each: each[0].kind == "blank", grid.body[:in_focus:-1])]
    if len(grid.body) <= height and 0 < len(body) - room <= len(waiting):
        body = body[:room]
    # So do the rules.
    rules = 2 if len(body) > room else min(2, room - len(body), 1 + bool(body))
    room = max(1, room - rules)
    first = max(0, min(end + room // 3, len(body)) - room)
    rule = Text(" " + "─" * min(width - 1, grid.width), palette.frame)
    shown = body[first : first + room]
    return [
        *head,
        *[rule] * (rules > 1 or not body),
        *shown,
        *[rule] * bool(rules and body),
        totals,
    ]


def _table(scene: Scene, height: int) -> tuple[ScoreTable | None, Focus]:
    if isinstance(scene, Filling):
        return scene.table, scene.focus
    if not isinstance(scene, Composing):
        return score_table(scene, height), Focus()
    table = typed_table(scene, scene.text, height)
    return table, Focus(_next_cell(scene, table) if table else "")


def _shown_by_turn(scene: Scene, most: int) -> dict[int, int]:
    first = max(0, scene.shown - most)
    recent = enumerate(scene.replay.lines[first : scene.shown], first + 1)
    return {played.turn: shown for shown, played in recent if not played.aside}


def _has_cell(grid: Grid, id: str) -> bool:
    pieces = (piece for _, lines in grid.body for line in lines for piece in line)
    return any(piece.cell and piece.cell.id == id for piece in pieces)


def _in_focus(rows: Sequence[TableRow], cursor: str, is_typed: bool) -> int:
    """The row that is being filled, or else the one that was written last."""

    def rank(index: int) -> tuple[bool, bool, int, int]:
        cells = [*rows[index].every_cell] if is_typed else []
        has_cursor = any(cell.id == cursor for cell in cells)
        return has_cursor, any(cell.pending for cell in cells), rows[index].turn, index

    return max(range(len(rows)), key=rank, default=0)


def _next_cell(scene: Composing, table: ScoreTable) -> str:
    """The id of the cell that the next word would fill, unless a word is under way."""
    cells = [cell for row in table.rows for cell in row.every_cell if cell.pending]
    if not cells:
        return next(iter(open_cells(table)), "")
    empty = [cell.id for cell in cells if cell.control and cell.control.required and not cell.text]
    skipped = scene.text.split().count(scene.replay.rules.drawing.skip)
    return "".join(empty[skipped : skipped + 1]) * scene.text.endswith(" ")


def _piece(piece: Fragment, cursor: str, is_filling: bool, palette: Palette) -> Text | str:
    cell = piece.cell
    if not cell and not piece.emphasis:
        return piece.text
    styles: dict[str, Style | str] = {
        "name": palette.seat(piece.seat),
        "asked": palette.seat(piece.seat) + _CURSOR,
        "muted": palette.muted,
        "offer": palette.muted,
        "strong": "bold",
        "bar": palette.frame,
        "key": palette.accent,
        "flag": palette.loss,
        "note": palette.accent,
    }
    text = Text(_SIGNS.get(piece.emphasis, piece.text), styles.get(piece.emphasis, ""))
    if cell and cell.flagged:
        text.stylize(palette.loss)
    if cell and cell.id == cursor:
        text.stylize(palette.accent + _CURSOR)
    elif cell and cell.pending and cell.control:
        text.stylize(_PENDING)
    return clickable(text, (cell.id,)) if is_filling and cell and cell.control else text
