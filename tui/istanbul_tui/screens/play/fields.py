"""The form's widgets: a text that completes, a tick, and one person's row."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label

from istanbul import limits
from istanbul.play_form import Person
from istanbul.query.completion import Kind
from istanbul.text import one_line
from istanbul_tui.panel import Panel


class Field(Input):
    """It completes names of a `kind`. `settled` is its text as it was filled in or accepted."""

    def __init__(self, name: str, kind: Kind | None = None, placeholder: str = "") -> None:
        super().__init__(
            placeholder=placeholder, classes=name, compact=True, max_length=limits.NOTE_CHARACTERS
        )
        self.topic, self.kind = name, kind
        self.settled = self._given = ""

    def fill(self, text: str) -> None:
        self._given, self.settled = text, one_line(text)
        with self.prevent(Input.Changed):
            self.value = self.settled

    @property
    def text(self) -> str:
        """A text that was left alone keeps its line breaks."""
        return self._given if self.value == one_line(self._given) else self.value.strip()


class Tick(Panel, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,x", "turn", "Tick", key_display="space"),
        Binding("left", "app.focus_previous", show=False),
        Binding("right", "app.focus_next", show=False),
    ]

    class Turned(Message):
        def __init__(self, tick: "Tick") -> None:
            super().__init__()
            self.tick = tick

    def __init__(self, topic: str) -> None:
        super().__init__()
        self.topic, self.is_on = topic, False

    def put(self, is_on: bool) -> None:
        self.is_on = is_on
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        style = "bold reverse" if self.has_focus else "bold" if self.is_on else self.palette.muted
        return [Text.assemble(("[x]" if self.is_on else "[ ]", style))]

    def watch_has_focus(self, _: bool) -> None:
        self.redraw()

    def on_click(self) -> None:  # type: ignore[override]
        self.action_turn()

    def action_turn(self) -> None:
        self.put(not self.is_on)
        self.post_message(self.Turned(self))


class SeatRow(Horizontal):
    def __init__(self, number: int) -> None:
        self.who, self.score = Field("name", "person", "add a player"), Field("score")
        self.team, self.role = Field("team"), Field("role", "role")
        self.won, self.started = Tick("won"), Tick("started")
        self.cells: list[Widget] = [self.who, self.score, self.team, self.role]
        self.cells += [self.won, self.started]
        super().__init__(Label(f"{number:>2}"), *self.cells, classes="seat")
        self.display = False

    @property
    def person(self) -> Person:
        texts = (self.who.text, self.score.text, self.team.text, self.role.text)
        return Person(*texts, started=self.started.is_on, won=self.won.is_on)

    def fill(self, person: Person) -> None:
        self.who.fill(person.name)
        self.score.fill(person.score)
        self.team.fill(person.team)
        self.role.fill(person.role)
        self.won.put(person.won)
        self.started.put(person.started)
