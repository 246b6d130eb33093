"""A score table: players and teams across, rows down, and the totals."""

from collections.abc import Sequence

from rich.text import Text

from istanbul.presentation.form import open_cells, typed_table
from istanbul.presentation.scene import Scene
from istanbul.presentation.score_table import (
    ScoreTable,
    TableCell,
    TableColumn,
    TableRow,
    score_table,
)
from istanbul_tui.drawings.composing import Composing
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, joined, plain

_FIELD = 6
Fields = dict[str, int]
"""The widths of the cells that stand side by side in a column, by their heading."""


def draw(scene: Scene, palette: Palette, width: int, height: int) -> list[Text]:
    """Nothing, if the game has no sheet."""
    typing = isinstance(scene, Composing)
    table = (
        typed_table(scene, scene.text, height)
        if isinstance(scene, Composing)
        else score_table(scene, height)
    )
    if table is None:
        return []
    has_remarks = any(row.facts or row.remark for row in table.rows)
    label_width = (14 if width > 70 else 9) + width // 8 * has_remarks
    size = max(5, min(22, (width - label_width - 1) // max(len(table.columns), 1))) - 1
    fields = [_fields(table, index, size) for index in range(len(table.columns))]
    cursor = _next_cell(scene, table) if isinstance(scene, Composing) else ""

    def line(label: Text, cells: Sequence[Text]) -> Text:
        padded = (joined(" ", fit(cell, size, right=True)) for cell in cells)
        return joined(" ", fit(label, label_width), *padded)

    first = max(0, scene.shown - height)
    recent = enumerate(scene.replay.lines[first : scene.shown], first + 1)
    shown_by_turn = {played.turn: shown for shown, played in recent if not played.aside}
    in_focus = _in_focus(table.rows, typing)
    body = []
    for index, row in enumerate(table.rows):
        is_typed = typing and index == in_focus
        filled = ([c for c in each if not (is_typed and c.role == "total")] for each in row.cells)
        cells = [_cells(*each, cursor, palette) for each in zip(filled, fields, strict=True)]
        body.append(line(_label(row, is_typed, palette), cells))
        if not is_typed and row.turn in shown_by_turn:
            clickable(body[-1], shown_by_turn[row.turn])
    if body and (typing or not scene.at_end):
        body[in_focus].stylize_before(palette.selected)

    head = [line(Text(), [_name(column, palette) for column in table.columns])]
    if any(len(each) > 1 for each in fields):
        head.append(line(Text(), [_headings(each, palette) for each in fields]))
    room = max(1, height - 3 - len(head))
    shown = body[max(0, in_focus + 1 - room) :][:room]
    length = min(width - 2, label_width + (size + 1) * len(fields))
    rule = Text(" " + "─" * length, palette.frame)
    totals = line(Text("Total", "bold"), [plain(each.total, "bold") for each in table.columns])
    return [*head, rule, *shown, *[rule] * bool(shown), totals]


def _fields(table: ScoreTable, column: int, room: int) -> Fields:
    """Where not all fit, running totals give way first. The first heading gets what is left."""
    headings = list(table.columns[column].headings)
    totals = {c.label for row in table.rows for c in row.cells[column] if c.role == "total"}
    while len(headings) > 1 and _FIELD * len(headings) > room + 1:
        headings.remove(next((each for each in headings if each in totals), headings[-1]))
    others = {each: max(_FIELD, len(each) + 1) for each in headings[1:]}
    if sum(others.values()) + _FIELD - 1 > room:
        others = dict.fromkeys(others, _FIELD)
    return dict.fromkeys(headings[:1], room - sum(others.values())) | others


def _in_focus(rows: Sequence[TableRow], typing: bool) -> int:
    """The row that is being filled, or else the one that was written last."""

    def rank(index: int) -> tuple[int, ...]:
        row = rows[index]
        if typing and any(cell.pending for cell in row.every_cell):
            return 3, index
        if typing and row.kind in ("current", "blank"):
            return 2 if row.kind == "current" else 1, -index
        return 0, row.turn, index

    return max(range(len(rows)), key=rank, default=0)


def _next_cell(scene: Composing, table: ScoreTable) -> str:
    """The id of the cell that the next word would fill, unless a word is under way."""
    cells = [cell for row in table.rows for cell in row.every_cell if cell.pending]
    if not cells:
        return next(iter(open_cells(table)), "")
    empty = [cell.id for cell in cells if cell.control and cell.control.required and not cell.text]
    skipped = scene.text.split().count(scene.replay.rules.drawing.skip)
    return "".join(empty[skipped : skipped + 1]) * scene.text.endswith(" ")


def _name(column: TableColumn, palette: Palette) -> Text:
    return plain(column.name, palette.seat(column.seats[0]))


def _headings(fields: Fields, palette: Palette) -> Text:
    cut = (
        (plain(label[: width - bool(n)], palette.muted), width)
        for n, (label, width) in enumerate(fields.items())
    )
    return joined(*(fit(label, width, right=True) for label, width in cut))


def _label(row: TableRow, is_typed: bool, palette: Palette) -> Text:
    label = row.naming.text if is_typed and row.naming else row.label
    facts = (f"{cell.label} {cell.shown}" for cell in row.facts if cell.shown)
    words = " · ".join(filter(None, (label, *facts, row.remark)))
    if is_typed:
        return plain(f"▸ {words}")
    return plain(words, "bold" if row.kind == "subtotal" else palette.muted)


def _cells(cells: Sequence[TableCell], fields: Fields, cursor: str, palette: Palette) -> Text:
    """Each as it was written if that fits, and else its value."""
    by_label = {cell.label: cell for cell in cells}
    parts: list[Text] = []
    for label, width in fields.items():
        text = Text()
        if cell := by_label.get(label):
            style = palette.muted if cell.role == "total" else ""
            text = plain("_" if cell.id == cursor else cell.shown, style)
            text = text if text.cell_len <= width - bool(parts) else plain(cell.compact, style)
        # A long number takes the room that it needs, since half of one would mislead.
        parts.append(joined(" " * max(bool(parts), width - text.cell_len), text))
    whole = joined(*parts)
    spare = len(whole.plain) - len(whole.plain.lstrip())
    if whole.cell_len - spare > sum(fields.values()):
        return parts[0] if parts else whole
    return whole[whole.cell_len - sum(fields.values()) :]
