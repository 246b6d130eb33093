"""The entry form: filled cells become the line to add, and changed ones a correction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import lines
from istanbul.engine.drawing import Control, SheetCell, SheetRow
from istanbul.errors import IstanbulError, NotationError, NotFoundError
from istanbul.game import corrections, narration
from istanbul.game.game import Plan
from istanbul.game.replay import Played, Replay
from istanbul.log.history import UNWRITTEN
from istanbul.points import evaluate, refuse_grouped_digits
from istanbul.presentation.scene import Scene, scene_at
from istanbul.presentation.score_table import (
    ScoreTable,
    cell_id,
    earlier_turn,
    laid_out,
    sheet_rows,
)
from istanbul.presentation.turns import BrokenRule, broken_rules
from istanbul.text import fold, listing, one_line

Values = Mapping[str, str]
"""The text of cells by their ids. An empty text leaves a cell out, or clears it."""


class Entered(Struct, frozen=True):
    """What some cells come to: a `line` to add, or a fix or strike of the line at `address`."""

    action: Literal["add", "fix", "strike"]
    line: str
    address: str = ""

    @property
    def correction(self) -> Plan | None:
        """The plan for `Game.correct`, or None for a line that goes to `Game.add`."""
        if self.action == "strike":
            return corrections.strike(self.address)
        return corrections.fix(self.address, self.line) if self.action == "fix" else None


class Form(Struct, frozen=True, kw_only=True):
    """The `table` as it would be with the cells typed so far.

    `open` are the ids of the cells that the next line can fill, in their order of entry, and
    `next` is the first that is still to be asked for. The form is `complete` once a step has all
    its required cells. `entered` is null while there is nothing to record, or a `mistake`.
    """

    table: ScoreTable
    open: tuple[str, ...]
    next: str | None
    complete: bool = False
    entered: Entered | None = None
    sentence: str = ""
    mistake: str = ""
    violations: tuple[BrokenRule, ...] = ()


def form(replay: Replay, values: Values | None = None, last: int | None = None) -> Form | None:
    """None if the game is not entered by cells. `last` is as for `score_table`."""
    if replay.rules.drawing.sheet_line is None:
        return None
    scene, values = scene_at(replay), values or {}
    recent = replay.lines[-last:] if last else replay.lines
    rows = _rows(scene, recent)
    earlier = earlier_turn(rows) if len(recent) < len(replay.lines) else 0
    cells = (cell for row in laid_out(scene, rows).rows for cell in row.every_cell)
    asked = _in_order((cell.id, cell) for cell in cells) if replay.status == "playing" else {}
    entered, played, mistake = None, None, ""
    try:
        if any(text.strip() or id not in asked for id, text in values.items()):
            entered = enter(replay, values)
            played = _tried(replay, entered)
    except IstanbulError as error:
        entered, mistake = None, str(error)
    if played and entered and entered.action == "add":
        scene = _after(scene, played)
        rows = _as_before(rows, _rows(scene, [*recent, played]))
    rows = [_with_typed(row, values) for row in rows if asked or row.kind != "blank"]
    waiting = [id for id, control in asked.items() if control.required and id not in values]
    steps = {control.step for id, control in asked.items() if id in values}
    return Form(
        table=laid_out(scene, rows, earlier, frozenset(values)),
        open=tuple(asked),
        next=next(iter(waiting or (() if values else asked)), None),
        complete=entered is not None and not any(asked[id].step in steps for id in waiting),
        entered=entered,
        sentence=narration.sentence(replay, played) if played else "",
        mistake=mistake,
        violations=tuple(broken_rules(played.violations if played else ())),
    )


def enter(replay: Replay, values: Values) -> Entered:
    """What to write for these cells, which must all belong to one line."""
    write = replay.rules.drawing.sheet_line
    if write is None:
        raise IstanbulError(f"{replay.rules.title} has no cells to fill; give a line")
    rows = _rows(scene_at(replay), replay.lines)
    cells = {cell_id(row, cell): cell for row in rows for cell in row.cells if cell.control}
    if unknown := values.keys() - cells.keys():
        raise NotFoundError(f"there is no cell '{min(unknown)}' to fill; the game has moved on")
    turns = {cells[id].turn for id in values}
    if len(turns) > 1:
        raise IstanbulError("these cells belong to several turns; change one turn at a time")
    turn = min(turns, default=0)
    old = {id: cell for id, cell in cells.items() if cell.turn == turn}
    new = old | {id: _filled(cells[id], text, replay.names) for id, text in values.items()}
    filled = [cell for cell in new.values() if cell.text]
    has_values = any(cell.role != "label" for cell in filled)
    if not turn:
        if not has_values:
            raise NotationError("no cell is filled")
        return Entered("add", write(replay.state, filled, replay.names))
    line = replay.lines[replay.index_of(str(turn))]
    as_it_is = write(line.before, [cell for cell in old.values() if cell.text], replay.names)
    if not _says_the_same(replay, line, as_it_is):
        raise IstanbulError(f"turn {turn} holds more than its cells show; fix its line")
    if not has_values:
        return Entered("strike", "", line.address)
    return Entered("fix", write(line.before, filled, replay.names), line.address)


def typed_table(scene: Scene, text: str, last: int | None = None) -> ScoreTable | None:
    """The table while a line is typed as notation after the scene's lines, as far as it reads."""
    replay = scene.replay
    recent = replay.lines[max(0, scene.shown - last) if last else 0 : scene.shown]
    state = recent[-1].after if recent else replay.start
    scene = Scene(replay, scene.shown, state, state)
    if (rows := sheet_rows(scene, recent)) is None:
        return None
    skip = replay.rules.drawing.skip
    for skipped in range(len(replay.names) if skip else 1):
        with suppress(NotationError):
            move = lines.parse(replay.rules, state, text + f" {skip}" * skipped, replay.names)
            played = replay.play(UNWRITTEN, move, state)
            scene = _after(scene, played)
            after = _as_before(rows, _rows(scene, [*recent, played]))
            written = (cell_id(r, c) for r in after for c in r.cells if c.turn == played.turn)
            return laid_out(scene, after, pending=frozenset(() if move.aside else written))
    return laid_out(scene, rows)


def open_cells(table: ScoreTable) -> tuple[str, ...]:
    """The ids of the cells that the next line can fill, in their order of entry."""
    return tuple(_in_order((cell.id, cell) for row in table.rows for cell in row.every_cell))


def _after(scene: Scene, played: Played) -> Scene:
    return Scene(scene.replay, scene.shown, played.before, played.after, played.move.seat)


def _rows(scene: Scene, played: Sequence[Played]) -> Sequence[SheetRow]:
    return sheet_rows(scene, played) or ()


def _in_order(cells: Iterable[tuple[str, SheetCell]]) -> dict[str, Control]:
    found = [(id, cell.control) for id, cell in cells if cell.control and not cell.turn]
    return dict(sorted(found, key=lambda pair: (pair[1].step, pair[1].order)))


def _as_before(before: Sequence[SheetRow], after: Sequence[SheetRow]) -> Sequence[SheetRow]:
    """The rows with their new values. What is not recorded yet does not open the next row."""
    kinds = {row.key: row.kind for row in before}
    return [
        replace(row, kind=kinds.get(row.key, row.kind))
        for row in after
        if row.key in kinds or any(cell.turn for cell in row.cells)
    ]


def _with_typed(row: SheetRow, values: Values) -> SheetRow:
    """What is typed shows as it stands, even if it cannot be read yet."""

    def typed(cell: SheetCell) -> SheetCell:
        text = values.get(cell_id(row, cell))
        if text is None:
            return cell
        is_number = cell.control is not None and cell.control.kind == "number"
        return replace(cell, text=one_line(text), value=evaluate(text) if is_number else None)

    return replace(row, cells=tuple(map(typed, row.cells))) if values else row


def _tried(replay: Replay, entered: Entered) -> Played | None:
    if entered.action == "strike":
        return None
    old = replay.lines[replay.index_of(entered.address)] if entered.address else None
    state, seat = (old.before, old.move.seat) if old else (replay.state, 0)
    move = lines.parse(replay.rules, state, entered.line, replay.names, seat)
    return replay.play(UNWRITTEN, move, state)


def _says_the_same(replay: Replay, line: Played, text: str) -> bool:
    try:
        move = lines.parse(replay.rules, line.before, text, replay.names, line.move.seat)
    except NotationError:
        return False
    return Counter(map(repr, move.events)) == Counter(map(repr, line.move.events))


def _filled(cell: SheetCell, typed: str, names: Sequence[str]) -> SheetCell:
    """The cell with what was typed, in the form that its control promises the ruleset."""
    text, control = one_line(typed), cell.control or Control()
    changed: dict[str, Any] = {"text": text, "value": None}
    if not text or control.kind == "text":
        return replace(cell, **changed)
    if control.kind == "number":
        refuse_grouped_digits(text)
        if (value := evaluate(text)) is None:
            raise NotationError(f"'{text}' is not a number or a sum")
        changed = {"text": "".join(fold(text).split()).rstrip("+-*"), "value": value}
    elif control.kind == "players":
        picked = text.split(",") if "," in text or lines.find_seat(text, names) else text.split()
        seats = {
            int(who) if _is_seat(who, names) else lines.require_seat(who, names) for who in picked
        }
        changed["text"] = " ".join(map(str, sorted(seats)))
    else:
        changed["text"] = _chosen(text, control.choices or ("yes", "no"))
    return replace(cell, **changed)


def _is_seat(text: str, names: Sequence[str]) -> bool:
    return text in map(str, range(1, len(names) + 1))


def _chosen(text: str, choices: Sequence[str]) -> str:
    found = [each for each in choices if fold(each) == fold(text)]
    found = found or [each for each in choices if fold(each).startswith(fold(text))]
    if len(found) != 1:
        raise NotationError(f"'{text}' must be {listing(found or choices, 'or')}")
    return found[0]
