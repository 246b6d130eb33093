"""Filling a score table cell by cell: the keys, the line that asks, and the words with it."""

import re
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from istanbul import limits
from istanbul.engine.drawing import Control
from istanbul.game import narration
from istanbul.game.game import Game
from istanbul.points import evaluate, written
from istanbul.presentation.grid import Focus
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import TableCell
from istanbul.text import bare, one_line, shortened
from istanbul_tui.drawings.composing import Filling
from istanbul_tui.panel import Panel, joined, plain
from istanbul_tui.screens.game.cell_cursor import LEFT_OUT, CellCursor
from istanbul_tui.screens.game.kept_cells import KeptCells

Story = list[tuple[str, str]]
KEYS = {
    "enter": "Fill the cell, or take what is offered. The last cell records the line",
    "tab space": "Fill the cell and go to the next, optional ones too, without recording",
    "arrows, a click": "Go to any cell; type over it and press enter to correct it",
    "a letter": "Go to the box or the fact that has it; elsewhere, start a line of notation",
    "/": "Type a line of notation",
    LEFT_OUT: "Leave a number out",
    "delete": "Clear the cell; then a box's letter moves its value there",
    "home": "Go back to the cell that is next",
    "ctrl+s": "Record the cells that are typed so far",
    "ctrl+f": "Keep what breaks a rule as played, flagged",
    "ctrl+z ctrl+y": "Undo the last cell, or else the last line; redo",
    "ctrl+t": "At the table: adjust, seats, end the game",
    "esc": "Drop a correction, or stop to look back",
    "ctrl+p ctrl+q": "All commands; quit",
}
_HOW = "Type a cell and press Enter. The arrows go to any cell, to change it."
_HOW_BOXES = "Press a box's letter, then type its points and Enter."
_HOW_ROWS = "Enter fills a cell, - leaves it out, a word names the row, ^t e ends the game."
_ONLY_OPTIONAL = "The rest is optional. Enter passes over a cell, and ^s records without them."
_PAGE = 10


class CellEntry(Panel, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Fill"),
        Binding("tab", "go('in_order', 1)", "Next"),
        Binding("shift+tab", "go('in_order', -1)", show=False),
        Binding("right", "go('beside', 1)", show=False),
        Binding("left", "go('beside', -1)", show=False),
        Binding("up", "go('above', 1)", show=False),
        Binding("down", "go('above', -1)", show=False),
        Binding("pageup", f"go('above', {_PAGE})", show=False),
        Binding("pagedown", f"go('above', -{_PAGE})", show=False),
        Binding("home,end", "go_on", show=False),
        Binding("backspace", "rub_out", show=False),
        Binding("delete", "clear", show=False),
        Binding("ctrl+s", "record", show=False),
    ]

    class Changed(Message):
        pass

    class Submitted(Message):
        pass

    class LineBegun(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, game: Game, kept: KeptCells) -> None:
        super().__init__(id="cells")
        self.cursor, self._kept = CellCursor(game, kept.typed), kept
        self.said: Story = []
        # The letters just typed, which led to cells but may turn out to begin a line.
        self._word = ""

    def present(self) -> tuple[Filling, Story]:
        cursor = self.cursor
        if lost := cursor.catch_up():
            told = f"✗ Somebody else has just put {lost[0].shown or 'nothing'} in a cell of yours."
            self.said = [("fault", told)]
        self.keep()
        self.redraw()
        now, focus = scene_at(cursor.game.replay), Focus(cursor.at, cursor.keys)
        scene = Filling(
            now.replay, now.shown, now.before, now.state, table=cursor.form.table, focus=focus
        )
        return scene, self._story()

    def keep(self) -> None:
        self._kept.keep(self.cursor.typed)

    def _story(self) -> Story:
        cursor, replay = self.cursor, self.cursor.game.replay
        if any(kind == "fault" for kind, _ in self.said):
            return self.said
        tried, row = cursor.form, cursor.row
        if cursor.changes:
            return self._correction()
        if tried.complete and not tried.due and not self.said:
            return [("result", _ONLY_OPTIONAL)]
        remarks = (each.remark for each in tried.table.rows if each.remark)
        standing = ("result", " ".join([narration.verdict(replay), *remarks]))
        if self.said:
            return [standing, *self.said]
        if row and cursor.cells[cursor.at].turn and (row.flags or row.notes):
            marks = [("fault", f"⚑ {each}.") for each in row.flags]
            return [*marks, *(("note", f"✎ {each}") for each in row.notes)]
        if any(each.naming for each in tried.table.rows):
            return [standing, ("aside", _HOW_ROWS)]
        if not replay.turn:
            return [standing, ("aside", _HOW_BOXES if cursor.keys else _HOW)]
        last = narration.sentence(replay, replay.lines[-1])
        # It is cut between words, since '+16…' would misstate 160 points.
        cut = shortened(last, max(20, self.screen.size.width - 2))
        return [standing, ("aside", cut if cut == last else f"{cut.rpartition(' ')[0]} …")]

    def _correction(self) -> Story:
        cursor, tried = self.cursor, self.cursor.form
        first = cursor.changes[0]
        told = f"That was {first.shown}. Enter corrects it, and Esc leaves it."
        told = told if first.text else "Enter adds this to the earlier row, and Esc leaves it out."
        if first.control and first.control.movable and not cursor.values[first.id]:
            told += " A box's letter moves it there."
        warning = [each.message + "." for each in tried.violations] + [*tried.breaks]
        return [("", told), *(("fault", f"⚑ {each}") for each in warning[:1])]

    def draw(self, width: int, height: int) -> list[Text]:
        cursor, palette = self.cursor, self.palette
        if not cursor.at:
            return []
        asked = Text(
            f" {shortened(self._question(cursor.cells[cursor.at]), width // 2)} ", "bold reverse"
        )
        shown = cursor.text if cursor.is_typed else cursor.cells[cursor.at].shown
        text = plain(shown[-width // 3 :], "underline" if cursor.is_fresh else "")
        hint = plain(self._hint(cursor.control), palette.muted)
        return [joined(asked, " ", text, Text("▏", palette.accent), " ", hint)]

    def _question(self, cell: TableCell) -> str:
        replay, row = self.cursor.game.replay, self.cursor.row
        columns = self.cursor.form.table.columns
        who = next((each.name for each in columns if each.seats == cell.seats), "")
        if row is None or cell.role == "label":
            return "The row's name"
        what = cell.label if row.key.isdecimal() and cell.role == "fact" else row.label
        what = f"row {what}" if what.isdecimal() else what
        return one_line(" · ".join(filter(None, (who or replay.name(row.mover), what))))

    def _hint(self, control: Control) -> str:
        cursor = self.cursor
        value = evaluate(cursor.text) if cursor.text and control.kind == "number" else None
        if value is not None and written(value) != cursor.text:
            return f"= {written(value)}"
        offer = "" if cursor.text else control.offered or control.default
        can_pass = not (cursor.text or control.required or control.movable)
        enter = f"Enter: {offer or 'none'}" if offer or can_pass else ""
        return " · ".join(filter(None, (enter, self._allowed(control), control.help)))

    def _allowed(self, control: Control) -> str:
        if control.kind == "players":
            names = enumerate(self.cursor.game.replay.names, 1)
            return "  ".join(f"{seat} {shortened(name, 9)}" for seat, name in names)
        if control.kind == "yes-no":
            return "y or n"
        lowest, highest = control.lowest, control.highest
        is_range = lowest is not None and highest is not None
        is_whole = is_range and len(control.choices) == (highest or 0) - (lowest or 0) + 1
        if control.kind == "choice" or (0 < len(control.choices) < 9 and not is_whole):
            return " ".join(control.choices)
        if control.movable and control.choices and not is_whole:
            return f"0, or {control.choices[1]} to {control.choices[-1]}"
        return f"{written(lowest or 0)} to {written(highest or 0)}" if is_range else ""

    def _changed(self, said: Story | None = None) -> None:
        self.said = said or []
        self.keep()
        self.post_message(self.Changed())

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            event.prevent_default()
            self._type(event.character)
        else:
            self._word = ""

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        text = one_line(event.text)
        if evaluate(text) is None and self.cursor.control.kind == "number":
            self._begin_line(text)
        else:
            self.cursor.put(text[: limits.NAME_CHARACTERS])
            self._changed()

    def _type(self, letter: str) -> None:
        cursor = self.cursor
        kind, row = cursor.control.kind, cursor.row
        if self._word or (letter.isalpha() and not cursor.values):
            self._word += letter
        is_word = kind == "number" and letter.isalpha()
        is_notation = letter in ":=" or (is_word and cursor.is_fresh)
        if letter == " " and (kind == "number" or cursor.is_fresh):
            return self.action_go("in_order", 1) if cursor.is_typed else None
        if is_word and cursor.choose_row(letter.lower()):
            return self._changed()
        if self._is_no_value(letter) and cursor.choose_fact(bare(letter)):
            return self._changed()
        if is_word and cursor.is_fresh and row and row.naming:
            cursor.go_to(row.naming.id)
        elif cursor.is_fresh and letter == "/":
            return self._begin_line("")
        elif self._word and not cursor.changes and is_notation:
            # What looked like a box, a choice or a row's name starts `fours=12` or `birds: 12 9`.
            cursor.forget()
            cursor.go_on()
            return self._begin_line(self._word)
        cursor.put((("" if cursor.is_fresh else cursor.text) + letter)[: limits.NAME_CHARACTERS])
        return self._changed()

    def _begin_line(self, text: str) -> None:
        self._word = ""
        self.keep()
        self.post_message(self.LineBegun(text))

    def _is_no_value(self, letter: str) -> bool:
        """Whether the letter can be no part of what the cell at the cursor takes."""
        cursor = self.cursor
        control = cursor.control
        if not letter.isalpha() or control.kind in ("number", "text"):
            return letter.isalpha() and control.kind == "number"
        typed = "" if cursor.is_fresh else cursor.text
        words: Sequence[str] = control.choices or ("yes", "no")
        if control.kind == "players":
            typed, words = re.split("[ ,]", typed)[-1], [*cursor.game.replay.names, "nobody"]
        starts = (part for word in map(bare, words) for part in (word, *word.split()[1:]))
        return not any(each.startswith(bare(typed + letter)) for each in starts)

    def action_rub_out(self) -> None:
        cursor = self.cursor
        if len(cursor.text) > 1 or (cursor.text and cursor.cells[cursor.at].text):
            cursor.put(cursor.text[:-1])
        elif not cursor.changes or (cursor.is_typed and not cursor.cells[cursor.at].text):
            cursor.take_back()
        self._changed()

    def action_clear(self) -> None:
        cursor = self.cursor
        if cursor.at and cursor.cells[cursor.at].text:
            cursor.put("")
        elif cursor.is_typed:
            cursor.take_back()
        self._changed()

    def action_go(self, way: str, step: int) -> None:
        self.go_to(getattr(self.cursor, way)(step))

    def action_go_on(self) -> None:
        if self.cursor.changes:
            self.action_record()
        else:
            self.cursor.go_on()
            self._changed()

    def go_to(self, id: str) -> None:
        """Leaving a line that has been typed over records the correction."""
        cursor = self.cursor
        if id not in cursor.cells or self._is_unreadable():
            return
        before, target, self._word = cursor.at, cursor.cells[id], ""
        cursor.go_to(id)
        is_box = not target.turn and target.control and target.control.movable
        is_move = is_box and not all(cursor.values.values())
        if cursor.changes and cursor.changes[0].turn != target.turn and not is_move:
            cursor.go_to(before)
            self.action_record()
        else:
            self._changed()

    def _is_unreadable(self) -> bool:
        if mistake := self.cursor.is_typed and self.cursor.text and self.cursor.form.mistake:
            is_only_label = self.cursor.cells[self.cursor.at].role == "label"
            if is_only_label and len(self.cursor.values) == 1:
                return False
            self.refuse(f"✗ {mistake}")
        return bool(mistake)

    def refuse(self, fault: str, advice: str = "") -> None:
        """What was typed stays, and typing again replaces the cell."""
        self.cursor.is_fresh = True
        self._changed([("fault", fault), ("aside", advice)])

    def action_enter(self) -> None:
        cursor = self.cursor
        if not cursor.at:
            return None
        control, is_new = cursor.control, not cursor.cells[cursor.at].turn
        if is_new and not cursor.text and not cursor.changes:
            if cursor.form.due and (control.required or control.movable):
                return self.action_record()
            if control.offered or not (control.required or control.movable):
                cursor.put(control.offered)
        if self._is_unreadable():
            return None
        tried = cursor.form
        if tried.due or (tried.violations and _is_out_of_bounds(cursor.text, control)):
            return self.action_record()
        if cursor.is_typed or not is_new:
            cursor.go_on()
        return self._changed()

    def action_record(self) -> None:
        if self.cursor.form.entered:
            self.post_message(self.Submitted())
        elif mistake := self.cursor.form.mistake:
            self.refuse(f"✗ {mistake}")


def _is_out_of_bounds(text: str, control: Control) -> bool:
    value = evaluate(text) if control.kind == "number" else None
    if value is None:
        return False
    return (
        (bool(control.choices) and written(value) not in control.choices)
        or (control.lowest is not None and value < control.lowest)
        or (control.highest is not None and value > control.highest)
    )
