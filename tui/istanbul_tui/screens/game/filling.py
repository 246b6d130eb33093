"""Recording a game that has a score table by its cells, with the typed line as a second way."""

from textual import on
from textual.widget import Widget

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game import narration
from istanbul.game.game import Game, RuleError
from istanbul.presentation.filling import fill
from istanbul_tui.cursor import Cursor
from istanbul_tui.dialogs import Confirm
from istanbul_tui.screens.game.cell_entry import KEYS, CellEntry
from istanbul_tui.screens.game.entry import Entry, Target
from istanbul_tui.screens.game.kept_cells import KeptCells
from istanbul_tui.screens.game.recording import Recording


class FillingCells(Recording):
    def __init__(
        self, archive: Archive, game: Game, turn: int = 0, recording: bool = False, text: str = ""
    ) -> None:
        super().__init__(archive, game, turn, recording, text)
        self.cells = CellEntry(game, KeptCells(archive, game))
        self.set_class(self._has_cells, "cells")

    @property
    def _has_cells(self) -> bool:
        replay = self.game.replay
        return replay.rules.drawing.sheet_line is not None and bool(replay.names)

    @property
    def is_filling(self) -> bool:
        return self.has_class("filling")

    def below(self) -> list[Widget]:
        return [*super().below(), self.cells]

    def help_sections(self) -> dict[str, dict[str, str]]:
        return super().help_sections() | ({"Keys": KEYS} if self.is_filling else {})

    def present(self) -> None:
        if self.is_filling:
            self.show(*self.cells.present())
        else:
            super().present()

    def tell(self, message: str) -> None:
        """A toast would cover the cell that is being filled."""
        if self.is_filling:
            self.cells.said = [("aside", message)]
            self.present()
        else:
            super().tell(message)

    def picked(self, value: object) -> None:
        if isinstance(value, tuple) and self.is_filling:
            self.cells.go_to(value[0])
        else:
            super().picked(value)

    def _set_typing(self, typing: bool) -> None:
        self.remove_class("filling")
        super()._set_typing(typing)

    def start_typing(self, text: str = "", target: Target | None = None) -> None:
        """With nothing to type yet, it is the grid that takes the keys."""
        super().start_typing(text, target)
        if self._has_cells and not text and target is None:
            self.add_class("filling")
            self.set_focus(self.cells)
            self.refresh_bindings()
            self.present()

    @on(CellEntry.LineBegun)
    def _line_begun(self, event: CellEntry.LineBegun) -> None:
        super().start_typing(event.text)

    @on(Entry.Changed)
    def _line_changed(self) -> None:
        """A line that has been recorded or rubbed out gives the grid back."""
        is_line = self.is_typing and not self.is_filling and not self.entry.target.verb
        if self._has_cells and is_line and not self.entry.field.value:
            self.start_typing()

    @on(CellEntry.Changed)
    def _cells_changed(self) -> None:
        self.present()

    @on(CellEntry.Submitted)
    def _cells_submitted(self) -> None:
        self._record_cells(force=False)

    def action_force(self) -> None:
        if self.is_filling:
            self._record_cells(force=True)
        else:
            super().action_force()

    def _record_cells(self, force: bool) -> None:
        """A correction that flags other turns, or takes a turn away, is confirmed first."""
        tried = self.cells.cursor.form
        if tried.entered is None:
            return
        is_weighty = tried.breaks or tried.entered.action == "strike"
        if not is_weighty or (tried.violations and not force):
            self._write_cells(force)
            return

        def answered(confirmed: bool | None) -> None:
            if confirmed is not None:
                self._write_cells(force)

        title = f"{tried.entered.action.capitalize()} turn {tried.entered.address}"
        self.app.push_screen(Confirm(title, lambda _: tried.effects), answered)

    def _write_cells(self, force: bool) -> None:
        cursor, before = self.cells.cursor, self.game.replay
        try:
            entered = fill(self.game, cursor.values, cursor.was, force=force)
        except RuleError as error:
            advice = "Type over what is wrong, or keep it as played with ctrl+f."
            self.cells.refuse(f"⚑ {error.violations[0].message}.", advice)
        except (IstanbulError, OSError) as error:
            self.cells.refuse(f"✗ {error}")
        else:
            replay = self.game.replay
            cursor.forget()
            self.cells.keep()
            cursor.catch_up()
            cursor.go_on()
            self.cells.said = []
            if entered and entered.correction:
                moved = "; ".join(narration.changes(replay, before.state, replay.state))
                self.cells.said = [("aside", f"Corrected. {moved}")]
            self.cursor = Cursor(replay).to(len(replay.lines))
            self._show_end()

    def action_undo_typing(self) -> None:
        if not self.is_filling:
            super().action_undo_typing()
            return
        self.cells.said = []
        if not self.cells.cursor.take_back():
            self.action_undo()
            self.cells.cursor.go_on()
        self.present()

    def action_undo(self) -> None:
        """Taking back the line that ended the game puts the table back to work."""
        was_over = self.game.replay.status != "playing"
        super().action_undo()
        if was_over and self._has_cells:
            self._record_on()

    def action_stop_typing(self) -> None:
        cursor = self.cells.cursor
        if self.is_filling and cursor.changes:
            cursor.forget()
            cursor.go_on()
            self.cells.said = []
            self.present()
        else:
            super().action_stop_typing()
