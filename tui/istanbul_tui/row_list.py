"""A long list under a heading. Only the rows in sight are drawn, unlike in Textual's table."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from istanbul_tui.panel import as_strip, joined

_AHEAD = 10


class RowList(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--heading", "rows--even", "rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("up,k", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("g,home,ctrl+home", "first", show=False),
        Binding("G,end,ctrl+end", "last", show=False),
    ]

    class NearEnd(Message):
        """The last rows are in sight, or about to be."""

    class WentToEnd(Message):
        pass

    class Chosen(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.cursor = self.count = 0
        self._heading = Text()
        self._draw_row: Callable[[int], Text] = lambda index: Text()

    def show(self, heading: Text, count: int, draw_row: Callable[[int], Text]) -> None:
        self._heading, self.count, self._draw_row = heading, count, draw_row
        self.cursor = max(0, min(self.cursor, count - 1))
        self.virtual_size = Size(0, count + 1)
        self.refresh()

    @property
    def _rows_in_sight(self) -> int:
        return max(self.size.height - 1, 1)

    def move_to(self, row: int) -> None:
        before, self.cursor = self.cursor, max(0, min(row, self.count - 1))
        self.refresh_line(before + 1)
        self.refresh_line(self.cursor + 1)
        top = max(min(self.scroll_offset.y, self.cursor), self.cursor - self._rows_in_sight + 1)
        self.scroll_to(y=top, animate=False, force=True)
        self._look_ahead()

    def on_resize(self) -> None:
        self.move_to(self.cursor)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._look_ahead()

    def _look_ahead(self) -> None:
        if max(self.scroll_offset.y + self._rows_in_sight, self.cursor) + _AHEAD > self.count:
            self.post_message(self.NearEnd())

    def render_line(self, y: int) -> Strip:
        row, style = self.scroll_offset.y + y - 1, self.rich_style
        if y and row >= self.count:
            return Strip.blank(self.size.width, style)
        if not y or row == self.cursor or row % 2 == 0:
            part = "heading" if not y else "cursor" if row == self.cursor else "even"
            style = self.get_component_rich_style(f"rows--{part}")
        line = joined(" ", self._draw_row(row) if y else self._heading)
        return as_strip(line, style).adjust_cell_length(self.size.width, style)

    def on_click(self, event: events.Click) -> None:
        """A click on the row that has the cursor chooses it."""
        row = self.scroll_offset.y + event.y - 1
        if event.y and row == self.cursor:
            self.action_choose()
        elif event.y and row < self.count:
            self.move_to(row)

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen())

    def action_step(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * self._rows_in_sight)

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.post_message(self.WentToEnd())
        self.move_to(self.count - 1)
