"""The list that drops from a field while a name is typed into it."""

from collections.abc import Collection, Sequence

from rich.text import Text

from istanbul.query.completion import Suggestion, matching
from istanbul.text import bare, name_key, plural
from istanbul_tui.panel import Panel, clickable, fit, joined, plain
from istanbul_tui.screens.play.fields import Field

SEPARATOR = ";"
_MOST, _CELLS = 5, 56


class Offers(Panel):
    """Its last line is the text as typed, unless that is a known name."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._lines: list[tuple[str, str]] = []
        self._before, self._at = "", 0

    def offer(self, field: Field, known: Sequence[Suggestion], taken: Collection[str]) -> None:
        self._before, typed = "", field.value.strip()
        if field.kind == "expansion" and SEPARATOR in typed:
            before, _, typed = typed.rpartition(SEPARATOR)
            self._before, typed = f"{before}{SEPARATOR} ", typed.strip()
        if not bare(typed):
            self.display = False
            return
        names = {each.name: each for each in known[::-1] if name_key(each.name) not in taken}
        found = matching((each for each in known if names.get(each.name) is each), typed, _MOST)
        found.sort(key=lambda each: name_key(each.name) != name_key(typed))
        self._lines = [(each.name, _remark(each)) for each in found]
        if not found or name_key(found[0].name) != name_key(typed):
            self._lines.append((typed, "as typed"))
        # Letters from the middle of a name are offered, but are not taken for it unasked.
        names_of_first = (found[0].name, *found[0].also) if found else ()
        is_start = any(_starts_words(bare(typed), bare(name)) for name in names_of_first)
        self._at = 0 if is_start else len(self._lines) - 1
        self._place(field)

    def _place(self, field: Field) -> None:
        (x, y), screen, height = field.region.offset, self.screen.size, len(self._lines)
        self.styles.width, self.styles.height = _CELLS, height
        top = y + 1 if y + height < screen.height - 1 else y - height
        self.styles.offset = (max(0, min(x, screen.width - _CELLS)), top)
        self.display = True
        self.redraw()

    @property
    def chosen(self) -> str:
        return self._before + self._lines[self._at][0]

    def choose(self, index: int) -> None:
        self._at = index % len(self._lines)
        self.redraw()

    def step(self, by: int) -> None:
        self.choose(self._at + by)

    def draw(self, width: int, height: int) -> list[Text]:
        lines = []
        for index, (name, remark) in enumerate(self._lines):
            mark = "▸" if index == self._at else " "
            line = joined(mark, fit(plain(name), width - len(remark) - 3), " ")
            line += Text(f"{remark} ", self.palette.muted)
            if index == self._at:
                line.stylize(self.palette.selected)
            lines.append(clickable(line, index))
        return lines


def _starts_words(typed: str, name: str) -> bool:
    return all(f" {word}" in f" {name}" for word in typed.split())


def _remark(each: Suggestion) -> str:
    if not each.games:
        return "not played yet"
    return ", ".join(filter(None, (plural(each.games, "game"), str(each.last_played or ""))))
