"""The entry form: the table with the cells typed so far, and what recording them would do."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import lines
from istanbul.engine.drawing import Control, SheetCell, SheetRow
from istanbul.errors import IstanbulError, NotationError
from istanbul.game import log_narration, narration
from istanbul.game.game import Change, Game
from istanbul.game.replay import Played, Replay
from istanbul.log.history import UNWRITTEN
from istanbul.points import evaluate
from istanbul.presentation.filling import Entered, Values, enter, filled
from istanbul.presentation.scene import Scene, scene_at
from istanbul.presentation.score_table import ScoreTable, cell_id, laid_out, latest_rows
from istanbul.presentation.turns import BrokenRule, broken_rules
from istanbul.text import one_line


class Form(Struct, frozen=True, kw_only=True):
    """The `table` as it would be with the cells typed so far, its totals included.

    `open` are the ids of the cells that the next line can fill, in their order of entry, and
    `next` is the first that is still to be asked for. The form is `complete` once a step has all
    its required cells, and `due` to be recorded once it has nothing more to ask either. `entered`
    is null while there is nothing to record, or a `mistake`. `violations` are the line's own. Of a
    correction, `breaks` tells of the other turns that it would flag, and `effects` of all it does.
    """

    table: ScoreTable
    open: tuple[str, ...]
    next: str | None
    complete: bool = False
    due: bool = False
    entered: Entered | None = None
    sentence: str = ""
    mistake: str = ""
    violations: tuple[BrokenRule, ...] = ()
    breaks: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()


def form(game: Game, values: Values | None = None, last: int | None = None) -> Form | None:
    """None if the game is not entered by cells. `last` is as for `score_table`."""
    replay, values = game.replay, values or {}
    if replay.rules.drawing.sheet_line is None:
        return None
    scene = scene_at(replay)
    rows, earlier = _rows(scene, replay.lines, last)
    cells = {cell_id(row, cell): cell for row in rows for cell in row.cells}
    free = {id: cell.control for id, cell in cells.items() if cell.control and not cell.turn}
    free = free if replay.status == "playing" else {}
    entered, played, change, mistake = None, None, None, ""
    try:
        if any(text.strip() or id not in cells or cells[id].text for id, text in values.items()):
            entered = enter(replay, values)
            change = game.preview(entered.correction) if entered.correction else None
            played = _played(replay, entered, change)
    except IstanbulError as error:
        entered, mistake = None, str(error)
    if change:
        scene = scene_at(change.after)
        rows = _as_before(rows, _rows(scene, change.after.lines, last)[0])
    elif played:
        scene = _after(scene, played)
        rows = _as_before(rows, _rows(scene, [*replay.lines, played], last and last + 1)[0])
        free |= _asked_now(rows, free)
    asked = _in_order(free.items())
    rows = [_with_typed(row, values, free, replay) for row in rows if free or row.kind != "blank"]
    waiting = _waiting(asked, values)
    steps = {control.step for id, control in asked.items() if id in values}
    lacking = [asked[id] for id in waiting if asked[id].step in steps]
    if played and played.after.clock.over and any(control.required for control in lacking):
        lacking = []  # It is a sudden win.
    return Form(
        table=laid_out(scene, rows, earlier, frozenset(values)),
        open=tuple(asked),
        next=next(iter(waiting or (() if values else asked)), None),
        complete=entered is not None and not any(control.required for control in lacking),
        due=entered is not None and not lacking,
        entered=entered,
        sentence=narration.sentence(scene.replay, played) if played else "",
        mistake=mistake,
        violations=tuple(broken_rules(played.violations if played else ())),
        breaks=log_narration.breaks(change) if change else (),
        effects=tuple(log_narration.consequences(change)) if change else (),
    )


def _waiting(asked: dict[str, Control], values: Values) -> list[str]:
    """A cell that is only prompted has been passed over once a later one is filled."""
    reached = max((n for n, id in enumerate(asked) if values.get(id)), default=0)
    return [
        id
        for n, (id, control) in enumerate(asked.items())
        if id not in values and (control.required or (control.prompted and n >= reached))
    ]


def _asked_now(rows: Sequence[SheetRow], free: dict[str, Control]) -> dict[str, Control]:
    """What is typed can call for further cells, or make some needless."""
    after = ((cell_id(row, cell), cell.control) for row in rows for cell in row.cells)
    return {
        id: replace(control, order=free[id].order)
        for id, control in after
        if control and id in free and not control.movable and control.later != free[id].later
    }


def _played(replay: Replay, entered: Entered, change: Change | None) -> Played | None:
    if entered.action == "strike":
        return None
    if change:
        return change.after.lines[replay.index_of(entered.address)]
    move = lines.parse(replay.rules, replay.state, entered.line, replay.names)
    return replay.play(UNWRITTEN, move)


def typed_table(scene: Scene, text: str, last: int | None = None) -> ScoreTable | None:
    """The table while a line is typed as notation after the scene's lines, as far as it reads."""
    replay = scene.replay
    before = replay.lines[: scene.shown]
    state = before[-1].after if before else replay.start
    scene = Scene(replay, scene.shown, state, state)
    if (rows := latest_rows(scene, before, last)[0]) is None:
        return None
    skip = replay.rules.drawing.skip
    for skipped in range(len(replay.names) if skip else 1):
        with suppress(NotationError):
            move = lines.parse(replay.rules, state, text + f" {skip}" * skipped, replay.names)
            played = replay.play(UNWRITTEN, move, state)
            scene = _after(scene, played)
            after = _as_before(rows, _rows(scene, [*before, played], last and last + 1)[0])
            written = (cell_id(r, c) for r in after for c in r.cells if c.turn == played.turn)
            return laid_out(scene, after, pending=frozenset(() if move.aside else written))
    return laid_out(scene, rows)


def open_cells(table: ScoreTable) -> tuple[str, ...]:
    """The ids of the cells that the next line can fill, in their order of entry."""
    cells = (cell for row in table.rows for cell in row.every_cell)
    return tuple(_in_order((c.id, c.control) for c in cells if c.control and not c.turn))


def _after(scene: Scene, played: Played) -> Scene:
    return Scene(scene.replay, scene.shown, played.before, played.after, played.move.seat)


def _rows(
    scene: Scene, played: Sequence[Played], last: int | None
) -> tuple[Sequence[SheetRow], int]:
    rows, earlier = latest_rows(scene, played, last)
    return rows or (), earlier


def _in_order(controls: Iterable[tuple[str, Control]]) -> dict[str, Control]:
    found = [(id, control) for id, control in controls if not control.later]
    return dict(sorted(found, key=lambda pair: (pair[1].step, pair[1].order)))


def _as_before(before: Sequence[SheetRow], after: Sequence[SheetRow]) -> Sequence[SheetRow]:
    """The rows with their new values. What is not recorded yet does not open the next row."""
    old = {row.key: row for row in before}
    return [
        replace(row, kind=was.kind, dealer=was.dealer) if (was := old.get(row.key)) else row
        for row in after
        if row.key in old or any(cell.turn for cell in row.cells)
    ]


def _with_typed(
    row: SheetRow, values: Values, free: dict[str, Control], replay: Replay
) -> SheetRow:
    """What is typed shows as it stands, even if it cannot be read yet.

    A preview takes away no cell's choices, and does not open the next player's boxes.
    """

    def typed(cell: SheetCell) -> SheetCell:
        id = cell_id(row, cell)
        text = values.get(id)
        if id in free and (text is not None or free[id].movable):
            cell = replace(cell, control=free[id])
        if text is None:
            return cell
        if cell.control and cell.control.kind == "number":
            return replace(cell, text=one_line(text), value=evaluate(text))
        with suppress(NotationError):
            return filled(cell, text, replay.names)
        return replace(cell, text=one_line(text), value=None)

    return replace(row, cells=tuple(map(typed, row.cells))) if values else row
