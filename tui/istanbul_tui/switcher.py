"""A form's choice among a few words."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from istanbul_tui.panel import Panel, clickable


class Switcher(Panel, can_focus=True):
    """One of a few words, chosen with the arrow keys, its first letter or the mouse."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous"),
        Binding("right", "turn(1)", "Next"),
        Binding("space", "turn(0)", "Again"),
    ]

    class Changed(Message):
        def __init__(self, id: str | None) -> None:
            super().__init__()
            self.id = id

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.labels: list[str] = []
        self.value = ""

    def offer(self, labels: list[str], value: str = "") -> None:
        self.labels, self.value = labels, value or next(iter(labels), "")
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        chosen = "bold reverse" if self.has_focus else "bold"
        words = (
            clickable(
                Text(f"[{each}]", chosen) if each == self.value else Text(each, self.palette.muted),
                each,
            )
            for each in self.labels
        )
        return [Text.assemble((" · ", self.palette.frame)).join(words)]

    def watch_has_focus(self, _: bool) -> None:
        self.redraw()

    def action_turn(self, step: int) -> None:
        self._choose(self.labels[(self.labels.index(self.value) + step) % len(self.labels)])

    def on_key(self, event: events.Key) -> None:
        letter = event.character if event.is_printable else None
        if word := letter and next((w for w in self.labels if w.startswith(letter)), None):
            event.stop()
            self._choose(word)

    def on_panel_picked(self, event: Panel.Picked) -> None:
        self._choose(event.value)

    def _choose(self, value: str) -> None:
        self.offer(self.labels, value)
        self.post_message(self.Changed(self.id))
