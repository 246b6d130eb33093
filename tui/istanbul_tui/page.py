"""What every full screen has: a title bar, help, and a way back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.screen import Screen

from istanbul_tui.dialogs import HelpScreen
from istanbul_tui.panel import Panel, fit, plain

if TYPE_CHECKING:
    from istanbul_tui.app import IstanbulApp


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


class Page(Screen[None]):
    """A binding's tooltip, or else its description, is its line in the help and the palette."""

    HELP: ClassVar[str] = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?"),
        Binding("f1", "help", "Help", show=False),
        Binding("escape", "back", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]
    app: "IstanbulApp"

    def commands(self) -> Iterator[tuple[str, Binding]]:
        """Each action that works now, with its keys."""
        by_action: dict[str, list[Binding]] = {}
        for kind in type(self).__mro__[: type(self).__mro__.index(Page) + 1]:
            for binding in Binding.make_bindings(vars(kind).get("BINDINGS", ())):
                by_action.setdefault(binding.action, []).append(binding)
        for action, bindings in by_action.items():
            if bindings[0].description and self.check_action(action.partition("(")[0], ()):
                keys = dict.fromkeys(_key_name(self.app.get_key_display(each)) for each in bindings)
                yield " ".join(keys), bindings[0]

    def help_sections(self) -> dict[str, dict[str, str]]:
        keys = {keys: binding.tooltip or binding.description for keys, binding in self.commands()}
        return {"Keys": keys | {"ctrl+p": "All commands, and the themes", "ctrl+q": "Quit"}}

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self.HELP, self.help_sections()))

    def action_back(self) -> None:
        self.app.go_back()


def _key_name(display: str) -> str:
    return f"ctrl+{display[1:]}" if display.startswith("^") and len(display) > 1 else display
