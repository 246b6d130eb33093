"""Typing a line: the field, the menu above it, and the preview that they give."""

from dataclasses import dataclass
from typing import Any, ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Input, Label

from istanbul import limits
from istanbul.game import narration
from istanbul.game.composer import Composer, Composition, Menu
from istanbul.game.replay import Replay
from istanbul.text import one_line, printable
from istanbul_tui.drawings.composing import Composing
from istanbul_tui.panel import Panel, fit, plain
from istanbul_tui.screens.game.menu import ChoiceMenu

_FIRST_TURN = "Type a choice's key and a space, or click it. Enter records the whole turn."
_ROW = "Enter records a row. When the game is over, press ctrl+t and e."


@dataclass(frozen=True)
class Target:
    """Where the line goes: at the end, or as a fix or an insert after `shown` lines."""

    verb: str = ""
    address: str = ""
    shown: int = 0
    seat: int = 0


def _setup_example(replay: Replay) -> str:
    examples = replay.rules.notation.examples.items()
    return next((line for line, meaning in examples if meaning.startswith("setup")), "")


class LineInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+f,ctrl+z,ctrl+y", "pass_on", show=False)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """These keys belong to the screen."""
        return action != "pass_on"

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)


class Entry(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", "Complete", show=False),
        Binding("pagedown,down", "more", "More choices", show=False),
    ]

    class Changed(Message):
        pass

    class Submitted(Message):
        pass

    def __init__(self, replay: Replay) -> None:
        super().__init__(id="entry")
        self.replay, self.target = replay, Target()
        self.field = LineInput(
            compact=True, select_on_focus=False, max_length=limits.LINE_CHARACTERS + 1
        )
        self.field.cursor_blink = False
        self._menu, self._label = ChoiceMenu(), Label(markup=False)
        self._composed: tuple[object, Composition] | None = None

    def compose(self) -> ComposeResult:
        yield self._menu
        yield Horizontal(self._label, self.field, id="typing")

    @property
    def _shown(self) -> int:
        return self.target.shown if self.target.verb else len(self.replay.lines)

    @property
    def _state(self) -> Any:
        return self.replay.lines[self._shown - 1].after if self._shown else self.replay.start

    @property
    def _is_before_play(self) -> bool:
        return not self._shown or not self.replay.lines[self._shown - 1].turn

    @property
    def _composer(self) -> Composer:
        return Composer(self.replay, self._state, self.target.seat)

    @property
    def composition(self) -> Composition:
        key = (self.replay, self._shown, self.target, self.field.value)
        if self._composed is None or self._composed[0] != key:
            self._composed = key, self._composer.compose(self.field.value)
        return self._composed[1]

    def present(self) -> tuple[Composing, list[tuple[str, str]]]:
        """Bring the menu up to date, and give the position and the words to go with it."""
        replay, text, composed = self.replay, self.field.value, self.composition
        who = replay.name(composed.seat) or f"Row {self._state.clock.turn + 1}"
        setting_up = self.target.address == "0"
        label = f"{self.target.verb} {self.target.address} {who}".strip()
        label = "fix the setup" if setting_up else label
        label = fit(plain(label), min(plain(label).cell_len, 24)).plain
        if self._label.content != label:
            self._label.update(label)
        if setting_up and not text.strip():
            composed = replace(composed, menu=Menu("What should the setup say?", ""))
        self._menu.show(composed.menu, text, composed.is_ready)
        state, before = composed.state, self._state
        if not text.strip() and self._shown and replay.rules.flow.has_movers():
            state, before = before, replay.lines[self._shown - 1].before
        options = composed.menu.options
        scene = Composing(replay, self._shown, before, state, composed.seat, text, options)
        return scene, self._story(composed)

    def _story(self, composed: Composition) -> list[tuple[str, str]]:
        replay = self.replay
        if composed.mistake:
            return [("fault", f"✗ {composed.mistake}")]
        if composed.violations:
            return [
                ("fault", f"⚑ {composed.violations[0].message}."),
                ("aside", "ctrl+f keeps it as played."),
            ]
        if composed.played and self.field.value.strip():
            told = [("", narration.sentence(replay, composed.played))]
            if composed.is_ready:
                flags = composed.played.violations
                return [*(("fault", f"⚑ {each.message}.") for each in flags), *told]
            # While the menu asks for what is lacking, it need not be said again.
            if composed.played.violations and not (composed.menu.options or composed.menu.keypad):
                return [("aside", f"As it stands, {composed.played.violations[0].message}.")]
            return told
        advice = [("result", text) for text in narration.advice(replay, self._state)]
        examples = _setup_example(replay) if self._is_before_play else ""
        if self.target.address == "0":
            return [("aside", f"For example: {examples or 'players Ann Ben'}")]
        if self.field.value.strip():
            return advice
        if self._is_before_play or not replay.rules.flow.has_movers():
            how = ("aside", _FIRST_TURN if replay.rules.flow.has_movers() else _ROW)
            return [*advice, how, ("aside", examples and f"Setup, if you like: {examples}")]
        last = replay.lines[self._shown - 1]
        return [*advice, ("aside", f"{last.address}. {narration.sentence(replay, last)}")]

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        event.stop()
        if (safe := printable(event.value)) != event.value:
            self.field.value = one_line(safe)
        self.post_message(self.Changed())

    @on(Input.Submitted)
    def _submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.post_message(self.Submitted())

    @on(Panel.Picked)
    def _picked(self, event: Panel.Picked) -> None:
        event.stop()
        if event.value is True:
            self.post_message(self.Submitted())
        else:
            self.field.put(event.value)

    def action_complete(self) -> None:
        text = self.field.value
        completed = self._composer.complete(text)
        # With nothing to complete, Tab goes on to the next word, as to a sheet's next cell.
        self.field.put(completed if completed != text or not text else text.rstrip() + " ")

    def action_more(self) -> None:
        self._menu.turn_page()
