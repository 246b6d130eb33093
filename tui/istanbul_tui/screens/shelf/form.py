"""Putting a title on the shelf, or changing what is known of it."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label, Static

from istanbul import limits
from istanbul.errors import IstanbulError, explain
from istanbul.presentation.shelf import ShelfEntry
from istanbul.text import one_line, printable
from istanbul_tui.dialogs import Dialog


class TitleForm(Dialog[str]):
    """`save` takes the title, and the players and minutes if they were changed."""

    CSS = """
    TitleForm {
        Horizontal { height: 1; }
        Label { width: 9; text-style: bold; }
        .dialog Input { width: 1fr; margin: 0; }
        #fault { color: $text-error; }
    }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", "Previous field", priority=True),
        Binding("down", "app.focus_next", "Next field", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        entry: ShelfEntry | None,
        save: Callable[[str, str | None, str | None], str],
    ) -> None:
        super().__init__()
        self._heading, self._save = heading, save
        self._before = ("", "", "")
        if entry:
            self._before = (one_line(entry.title), entry.players_text, entry.minutes_text)

    def compose(self) -> ComposeResult:
        hints = {"Title": "", "Players": "such as 2-4", "Minutes": "such as 45, or 30-60"}
        rows = []
        for (label, hint), value in zip(hints.items(), self._before, strict=True):
            field = Input(value, hint, compact=True, max_length=limits.IMPORTED_NAME_CHARACTERS)
            field.disabled = label == "Title" and bool(value)
            rows.append(Horizontal(Label(label), field))
        keys = "↑↓ field · enter save · esc cancel"
        box = self.frame(self._heading, keys, *rows, Static(id="fault", markup=False))
        box.can_focus = False
        yield box

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        title, *typed = (each.value.strip() for each in self.query(Input))
        players, minutes = (
            None if now == before else now or "0"
            for now, before in zip(typed, self._before[1:], strict=True)
        )
        try:
            self.dismiss(self._save(title, players, minutes))
        except (IstanbulError, OSError) as error:
            self.query_one("#fault", Static).update(f"✗ {printable(explain(error))}")
