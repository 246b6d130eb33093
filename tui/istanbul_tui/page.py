"""What every full screen has: a title bar, help, and a way back."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul_tui.dialogs import HelpScreen
from istanbul_tui.navigation import Back, complain, tell
from istanbul_tui.panel import Panel, clickable, fit, joined, plain

_PINNED = ("help", "help_typing", "back", "leave", "app.quit")
_ALL_KEYS_CELLS = 146


class TitleBar(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._texts = "", ""

    def show(self, title: str, status: str = "") -> None:
        if self._texts != (title, status):
            self._texts = title, status
            self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        title, status = plain(f"{self._texts[0]}", "bold"), plain(self._texts[1])
        status = fit(status, min(status.cell_len, max(width // 2, width - title.cell_len - 4)))
        return [Text.assemble(" ", fit(title, width - status.cell_len - 3), " ", status)]


class KeyBar(Panel):
    """The keys that work now, as many as fit. Help and the way out always do, on the right."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """With `height: auto`, the keys get a second line unless the terminal is very wide."""
        return 1 if width >= _ALL_KEYS_CELLS else 2

    def draw(self, width: int, height: int) -> list[Text]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.enabled:
                by_action.setdefault(active.binding.action, active.binding)
        pinned = [by_action.pop(action) for action in _PINNED if action in by_action]
        lines, right = [Text()], joined(*map(self._entry, pinned))
        for entry in map(self._entry, by_action.values()):
            is_last = len(lines) >= height
            if lines[-1].cell_len + entry.cell_len + right.cell_len * is_last > width:
                if is_last:
                    break
                lines.append(Text())
            lines[-1] += entry
        *upper, left = lines + [Text()] * (height - len(lines))
        return [*upper, joined(fit(left, width - right.cell_len), right)]

    def _entry(self, binding: Binding) -> Text:
        key = self.app.get_key_display(binding)
        entry = Text.assemble(" ", (key, self.palette.accent), f" {binding.description} ")
        return clickable(entry, binding.key)

    def on_panel_picked(self, event: Panel.Picked) -> None:
        event.stop()
        self.app.simulate_key(event.value)


class Page(Screen[None]):
    """A binding's tooltip, or else its description, is its line in the help and the palette."""

    HELP: ClassVar[str] = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?"),
        Binding("f1", "help", "Help", show=False),
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]
    text_follows = False
    """Whether more letters have been typed already, so that drawing may be left to the last."""

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self.archive = archive

    def is_behind_for(self, key: str) -> bool:
        """Whether the key would act on something that work under way is about to replace.

        If so, it and the keys after it wait. Every page that loads in the background needs this.
        """
        return False

    def goes_to(self, key: str, widget: Widget) -> bool:
        active = self.active_bindings.get(key)
        return active is not None and active.node is widget

    def tell(self, message: str) -> None:
        tell(self.app, message)

    def complain(self, error: IstanbulError | OSError) -> None:
        complain(self.app, error)

    def commands(self) -> Iterator[tuple[str, Binding]]:
        """Each action that works now, with its keys."""
        by_action: dict[str, list[Binding]] = {}
        for kind in type(self).__mro__[: type(self).__mro__.index(Page) + 1]:
            for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ())):
                by_action.setdefault(binding.action, []).append(binding)
        for action, bindings in by_action.items():
            if bindings[0].description and self.check_action(action.partition("(")[0], ()):
                keys = dict.fromkeys(
                    _key_name(self.app.get_key_display(Binding(each.key, action)))
                    for each in bindings
                )
                yield " ".join(keys), bindings[0]

    def help_text(self) -> str:
        return self.HELP

    def help_sections(self) -> dict[str, dict[str, str]]:
        keys = {keys: binding.tooltip or binding.description for keys, binding in self.commands()}
        return {"Keys": keys | {"ctrl+p": "All commands, and the themes", "ctrl+q": "Quit"}}

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.help_text(), self.help_sections()))

    def action_back(self) -> None:
        self.post_message(Back())


def _key_name(display: str) -> str:
    return f"ctrl+{display[1:]}" if display.startswith("^") and len(display) > 1 else display
