"""A cursor on a score table, and the cells that are typed but not yet recorded."""

from string import ascii_lowercase

from istanbul.engine.drawing import Control
from istanbul.game.game import Game
from istanbul.presentation.filling import Values
from istanbul.presentation.form import Form, form
from istanbul.presentation.score_table import TableCell, TableRow
from istanbul.text import bare
from istanbul_tui.screens.game.kept_cells import Typed

_MOST_ROWS = 100
LEFT_OUT = "-"


class CellCursor:
    """What is typed for the next line waits while an older line is being changed.

    `cells` are as they are on disk. `is_fresh` says that the next letter starts the cell anew.
    """

    def __init__(self, game: Game, typed: Typed) -> None:
        self.game, self.at, self.is_fresh = game, "", True
        self.cells: dict[str, TableCell] = {}
        self._typed = {id: text for id, (text, _) in typed.items()}
        self._stood = {id: before for id, (_, before) in typed.items()}
        self._follows = True
        self._seen: object = None
        self._tried: tuple[object, Form] | None = None

    def catch_up(self) -> list[TableCell]:
        """Take in the game as it is now. Gives the typed cells that somebody else has filled."""
        if self._seen == (seen := (self.game.replay, self.game.seq)):
            return []
        self._seen, before = seen, self._stood
        self._rows = self._form_of({}).table.rows
        self.cells = {c.id: c for row in self._rows for c in row.every_cell if c.control}
        stale = [
            id for id in self._typed if id not in self.cells or self.cells[id].text != before[id]
        ]
        self._stood = {id: cell.text for id, cell in self.cells.items()}
        lost = [self.cells[id] for id in stale if self._typed.pop(id) and id in self.cells]
        if self.at not in self._typed and (self._follows or self.at not in self.cells):
            self.go_on()
        return lost

    def _form_of(self, values: Values) -> Form:
        made = form(self.game, values, _MOST_ROWS)
        assert made
        return made

    @property
    def form(self) -> Form:
        key = self._seen, [*self.values.items()]
        if self._tried is None or self._tried[0] != key:
            self._tried = key, self._form_of(self.values)
        return self._tried[1]

    @property
    def changes(self) -> list[TableCell]:
        """The cells of an older line that have been typed over."""
        return [self.cells[id] for id in self._typed if self.cells[id].turn]

    @property
    def values(self) -> dict[str, str]:
        """What would be recorded next."""
        changes = self.changes
        is_move = any(_control(each).movable and not self._typed[each.id] for each in changes)
        return {
            id: "" if text == LEFT_OUT and _control(self.cells[id]).kind == "number" else text
            for id, text in self._typed.items()
            if not changes or is_move or self.cells[id].turn
        }

    @property
    def was(self) -> Values:
        return {id: self.cells[id].text for id in self._typed}

    @property
    def typed(self) -> Typed:
        return {id: (text, self._stood[id]) for id, text in self._typed.items()}

    @property
    def text(self) -> str:
        """What stands in the cell at the cursor."""
        return self._typed.get(self.at, self.cells[self.at].text if self.at else "")

    @property
    def is_typed(self) -> bool:
        return self.at in self._typed

    @property
    def row(self) -> TableRow | None:
        return next((row for row in self._rows if self.at in _ids(row)), None)

    @property
    def control(self) -> Control:
        """An offer can follow from the other cells that are typed."""
        cells = (cell for row in self.form.table.rows for cell in row.every_cell)
        now = next((cell for cell in cells if cell.id == self.at and not cell.turn), None)
        cell = now if now and not now.text and not _control(now).later else self.cells.get(self.at)
        return _control(cell) if cell else Control()

    @property
    def keys(self) -> dict[str, str]:
        """A letter for each row that a value can go to freely, as for a box.

        Of several rows with one label, it is the one that the next line can fill that has it.
        """
        by_label: dict[str, str] = {}
        for row in self._rows:
            movable = [cell for cell in row.every_cell if _control(cell).movable]
            is_open = any(not cell.turn and not _control(cell).later for cell in movable)
            if movable and (is_open or row.label not in by_label):
                by_label[row.label] = row.key
        return dict(zip(by_label.values(), ascii_lowercase, strict=False))

    def put(self, text: str) -> None:
        if self.at:
            self._typed.pop(self.at, None)
            self._typed[self.at], self.is_fresh = text, False

    def take_back(self) -> bool:
        """Forget what was typed last, and go to its cell."""
        if not self._typed:
            return False
        id = self.at if self.is_typed else next(reversed(self._typed))
        del self._typed[id]
        self.go_to(id)
        return True

    def forget(self) -> None:
        """Drop what would be recorded next."""
        for id in self.values:
            del self._typed[id]

    def go_to(self, id: str) -> None:
        if self.is_typed and self.text == self.cells[self.at].text and self.cells[self.at].turn:
            del self._typed[self.at]
        self.at, self.is_fresh, self._follows = id, True, False

    def go_on(self) -> None:
        """To the cell that is asked for next, or in a game that is over to the last one filled."""
        asked = self.form
        filled = [cell for cell in self.cells.values() if cell.text][::-1]
        last = max(filled, key=lambda cell: cell.turn).id if filled else next(iter(self.cells), "")
        waiting = next(reversed(self._typed), "")
        self.go_to(asked.next or waiting or next(iter(asked.open), last))
        self._follows = True

    def beside(self, step: int) -> str:
        """The cell to the left or the right, on into the next row."""
        return _neighbour([id for row in self._rows for id in self._reachable(row)], self.at, step)

    def in_order(self, step: int) -> str:
        """The cell before or after this one in the order of entry, or else in its line."""
        order = self.form.open
        if self.at and (turn := self.cells[self.at].turn):
            order = tuple(id for id, cell in self.cells.items() if cell.turn == turn)
        return _neighbour([*order], self.at, step) if self.at in order else self.beside(step)

    def above(self, step: int) -> str:
        """The cell most like this one, so many rows up, or down if that is negative."""
        rows = [row for row in self._rows if self._reachable(row)]
        if (row := self.row) not in rows:
            return self.at
        return self._like(rows[max(0, min(len(rows) - 1, rows.index(row) - step))])

    def _like(self, row: TableRow, seats: tuple[int, ...] | None = None) -> str:
        here = self.cells[self.at]
        seats = here.seats if seats is None else seats

        def likeness(id: str) -> tuple[bool, ...]:
            cell = self.cells[id]
            return cell.seats == seats, bool({*cell.seats} & {*seats}), cell.field == here.field

        return max(self._reachable(row), key=likeness)

    def _reachable(self, row: TableRow) -> list[str]:
        shown = next((each for each in self.form.table.rows if each.key == row.key), row)
        hidden = {fact.id for fact in shown.facts if not fact.text and _control(fact).later}
        return [id for id in _ids(row) if id not in hidden or id == self.at]

    def choose_row(self, letter: str) -> bool:
        """Go to the row with this key. A box's value comes along, since a turn has only one."""
        keys = self.keys
        row = next((row for row in self._rows if keys.get(row.key) == letter), None)
        if row is None or not self.at:
            return False
        here, asked = self.cells[self.at], self.form.open
        is_cleared = bool(here.text) and self.is_typed and not self.text
        is_moving = is_cleared or bool(self.changes)
        seats = here.seats if is_moving or not asked else self.cells[asked[0]].seats
        target = self._like(row, seats)
        extras = {each.label for each in self._rows if each.kind == "blank"}
        is_box, to_box = (self._row_of(id).label not in extras for id in (self.at, target))
        carried = here.text if is_cleared else ""
        if not here.turn and is_box and to_box:
            carried = self._typed.pop(self.at, "")
        self.go_to(target)
        if carried and not self.cells[target].turn:
            self.put(carried)
            self.is_fresh = True
        return True

    def choose_fact(self, letter: str) -> bool:
        """Go to the first of the row's facts, or this player's optional ones, with this initial.

        The same letter again goes to the next such fact.
        """
        row = self.row
        ids = self._reachable(row) if row else []
        facts = {
            id: cell.label
            for id in ids
            if (cell := self.cells[id]).role == "fact"
            and (not cell.seats or cell.seats == self.cells[self.at].seats)
            and not (cell.seats and _control(cell).required)
        }
        if fitting := [id for id, label in facts.items() if bare(label)[:1] == letter]:
            index = fitting.index(self.at) + 1 if self.at in fitting else 0
            self.go_to(fitting[index % len(fitting)])
        return bool(fitting)

    def _row_of(self, id: str) -> TableRow:
        return next(row for row in self._rows if id in _ids(row))


def _control(cell: TableCell) -> Control:
    return cell.control or Control()


def _ids(row: TableRow) -> list[str]:
    return [cell.id for cell in row.every_cell if cell.control]


def _neighbour(ids: list[str], id: str, step: int) -> str:
    return ids[max(0, min(len(ids) - 1, ids.index(id) + step))] if id in ids else id
