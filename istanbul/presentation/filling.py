"""Filling cells: new ones become the line to add, and changed ones a correction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import lines
from istanbul.engine.drawing import Control, SheetCell
from istanbul.errors import (
    AlreadyAppliedError,
    ConflictError,
    IstanbulError,
    NotationError,
    NotFoundError,
)
from istanbul.game import corrections
from istanbul.game.game import Game, Plan
from istanbul.game.replay import Played, Replay
from istanbul.points import evaluate, refuse_grouped_digits
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import cell_id, sheet_rows
from istanbul.text import fold, listing, one_line

_TRIES = 5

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


def fill(
    game: Game,
    values: Values,
    was: Values | None = None,
    *,
    force: bool = False,
    expected_seq: int | None = None,
    key: str | None = None,
    request: str | None = None,
) -> Entered | None:
    """Write these cells, and say how. None if they stand so already.

    `was` has the text that the writer saw in each cell that was not empty. What others have
    written meanwhile is no conflict, unless it is in one of these cells.
    """
    for _ in range(_TRIES):
        game.refresh()
        if key is not None and (seq := next((r.seq for r in game.records if r.key == key), 0)):
            raise AlreadyAppliedError(seq)
        if not (changed := _changed(game.replay, values, was or {})):
            return None
        entered, seen = enter(game.replay, changed), expected_seq or game.seq
        how: dict[str, Any] = {"force": force, "expected_seq": seen, "key": key, "request": request}
        try:
            if plan := entered.correction:
                game.correct(plan, **how)
            else:
                game.add(entered.line, **how)
        except ConflictError:
            if expected_seq:
                raise
        else:
            return entered
    raise ConflictError(f"others keep writing to game {game.id}; try again")


def _changed(replay: Replay, values: Values, was: Values) -> Values:
    cells, changed = fillable(replay, values), {}
    for id, typed in values.items():
        cell = cells[id]
        if filled(cell, typed, replay.names).text == cell.text:
            continue
        if cell.text != was.get(id, ""):
            now = f"'{cell.text}'" if cell.text else "nothing"
            raise ConflictError(f"somebody has just changed that cell, which now has {now}")
        changed[id] = typed
    return changed


def fillable(replay: Replay, needed: Values) -> dict[str, SheetCell]:
    """The cells that can be filled or changed, by id. The `needed` ones must be among them."""
    if replay.rules.drawing.sheet_line is None:
        raise IstanbulError(f"{replay.rules.title} has no cells to fill; give a line")
    rows = sheet_rows(scene_at(replay), replay.lines) or ()
    cells = {cell_id(row, cell): cell for row in rows for cell in row.cells if cell.control}
    if unknown := needed.keys() - cells.keys():
        raise NotFoundError(f"there is no cell '{min(unknown)}' to fill; the game has moved on")
    return cells


def enter(replay: Replay, values: Values) -> Entered:
    """What to write for these cells, which must all belong to one line."""
    cells, write = fillable(replay, values), replay.rules.drawing.sheet_line
    assert write
    named = [cells[id] for id, text in values.items() if text.strip() or cells[id].text]
    turns = {cell.turn for cell in named}
    if len(turns) == 2 and all(cell.control and cell.control.movable for cell in named):
        turns.discard(0)
    if len(turns) > 1:
        raise IstanbulError("these cells belong to several turns; change one turn at a time")
    turn = min(turns, default=0)
    old = {id: cell for id, cell in cells.items() if cell.turn == turn}
    new = old | {id: filled(cells[id], text, replay.names) for id, text in values.items()}
    given = [cell for cell in new.values() if cell.text]
    has_values = any(cell.role != "label" for cell in given)
    if not turn:
        if not has_values:
            raise NotationError("no cell is filled")
        return Entered("add", write(replay.state, given, replay.names))
    line = replay.lines[replay.index_of(str(turn))]
    as_it_is = write(line.before, [cell for cell in old.values() if cell.text], replay.names)
    if not _says_the_same(replay, line, as_it_is):
        raise IstanbulError(f"turn {turn} holds more than its cells show; fix its line")
    if not has_values:
        return Entered("strike", "", line.address)
    return Entered("fix", write(line.before, given, replay.names), line.address)


def _says_the_same(replay: Replay, line: Played, text: str) -> bool:
    try:
        move = lines.parse(replay.rules, line.before, text, replay.names, line.move.seat)
    except NotationError:
        return False
    return Counter(map(repr, move.events)) == Counter(map(repr, line.move.events))


def filled(cell: SheetCell, typed: str, names: Sequence[str]) -> SheetCell:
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
        changed["text"] = " ".join(map(str, sorted(_picked(text, names))))
    else:
        changed["text"] = _chosen(text, control.choices or ("yes", "no"))
    return replace(cell, **changed)


def _picked(text: str, names: Sequence[str]) -> set[int]:
    """Seat 0 is nobody. With fewer than ten seats, '13' is seats 1 and 3."""
    if text in ("0", "-") or (fold(text) == "nobody" and not lines.find_seat(text, names)):
        return {0}
    picked = text.split(",") if "," in text or lines.find_seat(text, names) else text.split()
    if len(names) < 10 and all(_is_seat(digit, names) for digit in text):
        picked = [*text]
    return {int(who) if _is_seat(who, names) else lines.require_seat(who, names) for who in picked}


def _is_seat(text: str, names: Sequence[str]) -> bool:
    return text in map(str, range(1, len(names) + 1))


def _chosen(text: str, choices: Sequence[str]) -> str:
    found = [each for each in choices if fold(each) == fold(text)]
    found = found or [each for each in choices if fold(each).startswith(fold(text))]
    if len(found) != 1:
        raise NotationError(f"'{text}' must be {listing(found or choices, 'or')}")
    return found[0]
