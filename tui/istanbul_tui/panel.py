"""A widget that is drawn as lines of text. Users' text is never read as markup here."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import is_
from typing import Any, Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual import events
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from istanbul.presentation.scene import Scene
from istanbul.text import one_line
from istanbul_tui.palette import Palette, palette_for

T = TypeVar("T")
_MOST_LINES_KEPT = 500
_BLANK = Text()


def plain(text: str, style: Style | str = "") -> Text:
    """Any text, safe to show on one line."""
    return Text(one_line(text), style)


def joined(*parts: Text | str) -> Text:
    """`Text.assemble` at a third of its cost, for what is drawn at every step."""
    letters, spans = "", []
    for part in parts:
        if isinstance(part, str):
            letters += part
            continue
        at, letters = len(letters), letters + part.plain
        if part.style:
            spans.append(Span(at, len(letters), part.style))
        spans += [Span(at + start, at + end, style) for start, end, style in part.spans]
    return Text(letters, spans=spans)


def fit(text: Text, width: int, right: bool = False) -> Text:
    """The text, cut or padded to exactly so many cells."""
    gap = width - text.cell_len
    if gap >= 0:
        return joined(" " * gap, text) if right else joined(text, " " * gap)
    cut = Text.assemble(text)
    if width > 0:
        cut.truncate(width, overflow="ellipsis", pad=True)
    return cut if width > 0 else Text()


def clickable(text: Text, value: Any) -> Text:
    """Clicking the text makes its panel post `Picked` with the value."""
    text.stylize(_picking(value))
    return text


@lru_cache(1024, typed=True)
def _picking(value: Any) -> Style:
    return Style(meta={"picked": value})


@lru_cache(1024)
def _combined(*styles: Style | str) -> Style:
    return Style.combine(Style.parse(each) if isinstance(each, str) else each for each in styles)


def as_strip(line: Text, base: Style) -> Strip:
    letters, spans = line.plain, line.spans
    edges = sorted({0, len(letters), *(edge for span in spans for edge in span[:2])})
    styles: list[tuple[Style | str, ...]] = [(base, line.style)] * len(edges)
    for start, end, style in spans:
        for index in range(bisect_left(edges, start), bisect_left(edges, end)):
            styles[index] += (style,)
    pieces = zip(pairwise(edges), styles, strict=False)
    segments = [Segment(letters[start:end], _combined(*each)) for (start, end), each in pieces]
    return Strip(segments, line.cell_len)


def _changed_regions(before: list[Strip], after: list[Strip], width: int) -> Iterator[Region]:
    y = 0
    for is_same, run in groupby(map(is_, before, after)):
        height = len(list(run))
        if not is_same:
            yield Region(0, y, width, height)
        y += height


class Panel(Widget):
    """Redrawing costs no layout pass and repaints only the changed lines, which keeps it quick."""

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
        self._drawn_for: Size | None = None
        self._base = Style.null()
        self._rendered: dict[object, Strip] = {}
        self._own_padding: Spacing | None = None

    @property
    def palette(self) -> Palette:
        return palette_for(self.app.current_theme.dark)

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_for is None or self._drawn_for != (size := self.size):
            self._drawn_for = None
            self.refresh()
            return
        before, self._strips = self._strips, self._draw_strips(*size)
        if changed := list(_changed_regions(before, self._strips, size.width)):
            self.refresh(*changed)

    def _draw_strips(self, width: int, height: int) -> list[Strip]:
        if len(self._rendered) > _MOST_LINES_KEPT:
            self._rendered.clear()
        base, padding, strips = self._base, self._own_padding, []
        for line in [*self.draw(width, height), *[_BLANK] * height][:height]:
            key = line.plain, line.style, *line.spans
            if (strip := self._rendered.get(key)) is None:
                strip = as_strip(line, base).adjust_cell_length(width, base)
                if padding and padding.width:
                    strip = strip.crop_pad(width, padding.left, padding.right, base)
                self._rendered[key] = strip
            strips.append(strip)
        return strips

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn_for = None
        self.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The palette has no ANSI colours to translate, and that filter is slow."""
        filters = super().get_line_filters()
        return [each for each in filters if not isinstance(each, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != (size := self.size):
            self._rendered.clear()
            self._drawn_for, self._base = size, self.rich_style
            self._own_padding = self.styles.padding if self._is_plain else None
            self._strips = self._draw_strips(*size)
        if self._own_padding is None:
            return super().render_lines(crop)
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]

    @property
    def _is_plain(self) -> bool:
        """Whether Textual would only pad the lines, and so lose their cached escape codes."""
        gutter = self.styles.gutter
        return gutter == self.styles.padding and not (gutter.height or self.get_line_filters())

    def render_line(self, y: int) -> Strip:
        return self._strips[y]

    def on_click(self, event: events.Click) -> None:
        if "picked" in event.style.meta:
            self.post_message(self.Picked(self, event.style.meta["picked"]))


class Showing(Panel, Generic[T]):
    """A panel that draws one value."""

    subject: T

    def show(self, subject: T) -> None:
        self.subject = subject
        self.redraw()


class ScenePanel(Showing[Scene]):
    @property
    def scene(self) -> Scene:
        return self.subject
