"""Small windows over a screen: help, a question, a short menu, and a preview to confirm."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from istanbul import limits
from istanbul.text import one_line, printable

T = TypeVar("T")
_KEY_NAMES = {"enter": "enter", "esc": "escape", "f1": "f1", "r": "r"}


def _clickable(keys: str) -> Content:
    """In 'enter confirm · esc cancel', a click on either part presses its key."""
    parts = []
    for part in keys.split(" · "):
        key = _KEY_NAMES.get(part.split()[0])
        action = Style.from_meta({"@click": f"app.simulate_key('{key}')"})
        parts.append(Content(part).stylize(action) if key else Content(part))
    return Content(" · ").join(parts)


class Dialog(ModalScreen[T | None]):
    """Escape gives None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]

    def frame(self, title: str, keys: str, *contents: Widget) -> VerticalScroll:
        box = VerticalScroll(*contents, classes="dialog")
        box.border_title, box.border_subtitle = Content(one_line(title)), _clickable(keys)
        return box

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """A second click or key must not close the screen underneath as well."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def action_cancel(self) -> None:
        self.dismiss(None)


class HelpScreen(Dialog[None]):
    """An introduction, and tables of two columns under their headings."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1,q,enter", "cancel", "Close")]

    def __init__(
        self, text: str, sections: Mapping[str, Mapping[str, str]], title: str = "Help"
    ) -> None:
        super().__init__()
        self._text, self._sections, self._title = text, sections, title

    def compose(self) -> ComposeResult:
        parts: list[Text | Table] = [Text(printable(self._text))] if self._text else []
        for heading, rows in self._sections.items():
            table = Table.grid(padding=(0, 2))
            table.add_column(style="bold", max_width=38)
            for left, right in rows.items():
                table.add_row(Text(one_line(left)), Text(one_line(right)))
            parts += [Text.assemble("\n" if parts else "", (one_line(heading), "underline")), table]
        yield self.frame(self._title, "↑↓ scroll · esc close", Static(Group(*parts)))


class Ask(Dialog[str]):
    AUTO_FOCUS = "Input"

    def __init__(self, question: str, value: str = "", hint: str = "") -> None:
        super().__init__()
        self._question, self._value, self._hint = question, value, hint

    def compose(self) -> ComposeResult:
        field = Input(
            one_line(self._value), self._hint, compact=True, max_length=limits.LINE_CHARACTERS
        )
        yield self.frame(self._question, "enter confirm · esc cancel", field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.dismiss(event.value.strip() or None)


class Pick(Dialog[int]):
    """Each item has a key and a label. It gives the index of the one picked."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, question: str, items: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._question, self._items = question, items

    def compose(self) -> ComposeResult:
        rows = [
            Text.assemble((f" {key} ", "bold"), " ", one_line(label)) for key, label in self._items
        ]
        yield self.frame(
            self._question, "its key, or ↑↓ enter · esc cancel", OptionList(*rows, compact=True)
        )

    def on_key(self, event: events.Key) -> None:
        keys = [key for key, _ in self._items]
        if event.character in keys:
            event.stop()
            self.dismiss(keys.index(event.character))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Confirm(Dialog[bool]):
    """Shows what a change would do. It gives whether its switch, if it has one, was on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "confirm", "Confirm"),
        Binding("r", "switch", "Switch"),
    ]

    def __init__(
        self, title: str, effects: Callable[[bool], Sequence[str]], switch: str = ""
    ) -> None:
        super().__init__()
        self._title, self._effects, self._switch, self._on = title, effects, switch, False

    def compose(self) -> ComposeResult:
        keys = "enter confirm · " + f"r {self._switch} · " * bool(self._switch) + "esc cancel"
        yield self.frame(self._title, keys, Static(self._text()))

    def _text(self) -> Text:
        lines, broken = [], 0
        for effect in map(one_line, self._effects(self._on)):
            turn, breaks, rule = effect.partition(" now breaks a rule:")
            lines.append(
                Text.assemble((f"⚑ {turn}", "bold"), breaks, rule) if breaks else Text(effect)
            )
            broken += bool(breaks)
        if broken > 2:
            lines.insert(
                0,
                Text(
                    f"{broken} new flags. The later turns are kept as they were played.\n", "bold"
                ),
            )
        if self._switch:
            lines.insert(0, Text(f"[{'x' if self._on else ' '}] {self._switch}\n", "bold"))
        return Text("\n").join(lines)

    def action_switch(self) -> None:
        self._on = bool(self._switch) and not self._on
        self.query_one(Static).update(self._text())

    def action_confirm(self) -> None:
        self.dismiss(self._on)
