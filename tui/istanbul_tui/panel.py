"""A widget that is drawn as lines of text. Users' text is never read as markup here."""

from typing import Any

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from istanbul.text import one_line
from istanbul_tui.palette import Palette, palette_for


def plain(text: str, style: Style | str = "") -> Text:
    """Any text, safe to show on one line."""
    return Text(one_line(text), style)


def fit(text: Text, width: int, right: bool = False) -> Text:
    """The text, cut or padded to exactly so many cells."""
    gap = width - text.cell_len
    if gap >= 0:
        return Text.assemble(" " * gap, text) if right else Text.assemble(text, " " * gap)
    cut = Text.assemble(text)
    if width > 0:
        cut.truncate(width, overflow="ellipsis", pad=True)
    return cut if width > 0 else Text()


def clickable(text: Text, value: Any) -> Text:
    """Clicking the text makes its panel post `Picked` with the value."""
    text.stylize(Style(meta={"picked": value}))
    return text


class Panel(Widget):
    """Redrawing one costs no layout pass, which keeps stepping and typing quick."""

    ALLOW_SELECT = False

    class Picked(Message):
        def __init__(self, panel: "Panel", value: Any) -> None:
            super().__init__()
            self.panel, self.value = panel, value

        @property
        def control(self) -> "Panel":
            return self.panel

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._drawn_for: object = None

    @property
    def palette(self) -> Palette:
        return palette_for(self.app.current_theme.dark)

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        self._drawn_for = None
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn_for = None

    def render_line(self, y: int) -> Strip:
        width, height = size = self.size
        if self._drawn_for != size:
            self._drawn_for, base, console = size, self.rich_style, self.app.console
            self._strips = [
                Strip(Text.assemble(line).render(console))
                .apply_style(base)
                .adjust_cell_length(width, base)
                for line in self.draw(width, height)[:height]
            ]
        return self._strips[y] if y < len(self._strips) else Strip.blank(width, self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if "picked" in event.style.meta:
            self.post_message(self.Picked(self, event.style.meta["picked"]))
