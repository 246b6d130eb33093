"""The legal choices, each with its key and with what it costs and gives."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest
from math import ceil

from msgspec.structs import replace
from rich.cells import cell_len
from rich.text import Text
from textual import events

from istanbul.game.composer import Menu, Option
from istanbul_tui.panel import Panel, clickable, fit, joined, plain

_NARROWEST = 19
_GAPS = 5
"""The spaces around a key, and between a label and an effect."""
_SMALL_WORDS = ("a", "the", "for", "and", "with", "of", "to")


class ChoiceMenu(Panel):
    """It posts the whole line as it would be after the choice, or True for 'end the turn'."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu("", "")
        self._text, self._ready, self._first, self._page = "", False, 0, 1
        self._count = 0

    def show(self, menu: Menu, text: str, ready: bool) -> None:
        self.menu, self._text, self._ready, self._first = (
            _without_the_usual(_without_the_verb(menu)),
            text,
            ready,
            0,
        )
        self.redraw()

    def turn_page(self) -> None:
        self._first += self._page
        self._first *= self._first < self._count
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn_page()

    def on_panel_picked(self, event: Panel.Picked) -> None:
        if event.value is None:
            event.stop()
            self.turn_page()

    def _key(self, key: str) -> Text:
        return Text(f" {key} ", self.palette.accent + self.palette.squares[1])

    def draw(self, width: int, height: int) -> list[Text]:
        menu, palette = self.menu, self.palette
        lines = []
        if menu.keypad:
            keys = (
                clickable(
                    Text.assemble(self._key(key), f" {label} " if label != key else ""),
                    menu.pressed(self._text, key),
                )
                for key, label in menu.keypad.keys.items()
            )
            done = (
                []
                if menu.keypad.length
                else [clickable(self._key("space") + " done", f"{self._text} ")]
            )
            lines.append(Text(" ").join([Text(), *keys, *done]))
        if menu.hint and not menu.options[height - 2 :]:
            lines.append(Text.assemble(" ", plain(menu.hint, palette.muted)))
        cells, hidden = self._grid(width, height - 1 - len(lines))
        right = Text()
        if hidden:
            right += clickable(self._key("pgdn") + f" {hidden} more ", None)
        if self._ready:
            right += clickable(self._key("enter") + " record ", True)
        question = fit(Text.assemble(" ", plain(menu.question, "bold")), width - right.cell_len)
        return [question + right, *lines, *cells]

    def _grid(self, width: int, rows: int) -> tuple[list[Text], int]:
        """As few columns as hold the usual choices, so that each has room for its effect."""
        everything = self.menu.options
        if len(everything) > rows * (width // _NARROWEST) and self._text == self.menu.stem:
            everything = _in_families(self.menu)
        options, self._count = everything[self._first :], len(everything)
        if not options or rows < 1:
            return [], len(options)
        cells = [self._cell(option, width).cell_len + 2 for option in options]
        usual = sum(not option.rare for option in options) or len(options)
        roomy = min(width // max(cells), ceil(len(options) / rows))
        columns = max(1, roomy, min(ceil(usual / rows), width // min(_NARROWEST, max(cells))))
        self._page = columns * rows
        page = options[: self._page]
        parts = [page[at : at + rows] for at in range(0, len(page), rows)]
        sizes = [sum(_widths(part)) + _GAPS for part in parts]
        if sum(sizes) <= width:
            sizes = [size + min(8, (width - sum(sizes)) // len(sizes)) for size in sizes]
        else:
            sizes = [width // len(parts)] * len(parts)
        blocks = map(self._column, parts, sizes)
        lines = [joined(*row) for row in zip_longest(*blocks, fillvalue=Text())]
        return lines, len(everything) - len(page)

    def _column(self, options: Sequence[Option], width: int) -> list[Text]:
        """Keys line up, and so do effects where there is room for that."""
        keys, labels, effects = _widths(options)
        if keys + labels + effects + _GAPS > width:
            labels = _widths([each for each in options if each.effect] or options)[1]
        spare = width - keys - labels - effects - _GAPS
        labels = labels + (spare > 0) if effects and spare >= 0 else 0
        return [
            clickable(fit(joined(" ", self._cell(each, width - 1, keys, labels)), width), each.text)
            for each in options
        ]

    def _cell(self, option: Option, width: int, keys: int = 0, labels: int = 0) -> Text:
        key = self._key(option.key.rjust(keys) if option.key.isdigit() else option.key.ljust(keys))
        label = plain(option.label, self.palette.muted if option.rare else "")
        effect = plain(option.effect, self.palette.muted)
        room = width - key.cell_len - 1
        if label.cell_len + effect.cell_len >= room:
            cut = label[: _word_boundary(label.plain, max(16, room - effect.cell_len - 1), room)]
            # A label is shortened for its effect only if it still differs from the others.
            alike = sum(each.label.startswith(cut.plain) for each in self.menu.options)
            label = cut if alike <= 1 else label
        label = fit(label, max(labels, label.cell_len))
        parts = (key, label, effect if room - label.cell_len > 5 else Text())
        return Text(" ").join(part for part in parts if part)


def _widths(options: Sequence[Option]) -> tuple[int, int, int]:
    """Of the keys, the labels and the effects."""
    texts = zip(*((each.key, each.label, each.effect) for each in options), strict=True)
    keys, labels, effects = (max(map(cell_len, column)) for column in texts)
    return keys, labels, effects


def _in_families(menu: Menu) -> tuple[Option, ...]:
    """Choices that differ only in their colours as one, whose key opens the rest."""
    options: list[Option] = []
    for (letter, word), group in groupby(menu.options, lambda o: (o.key[0], o.label.split()[:1])):
        family = list(group)
        if len(family) < 3 or not word or not all(each.key.isalpha() for each in family):
            options += family
            continue
        effects = [each.effect.split(", ") for each in family]
        shared = ", ".join(part for part in effects[0] if all(part in each for each in effects))
        label = f"{word[0].rstrip(':')}…"
        options.append(Option(letter, label, menu.stem + letter, shared, family[0].rare))
    return tuple(options)


def _word_boundary(label: str, wanted: int, most: int) -> int:
    """Where to cut a label so that it ends in a whole word."""
    limit = min(wanted, most)
    if len(label) <= limit:
        return len(label)
    words = label[: limit + 1].split(" ")[:-1]
    while len(words) > 1 and words[-1] in _SMALL_WORDS:
        words.pop()
    return len(" ".join(words).rstrip(":,")) or limit


def _without_the_verb(menu: Menu) -> Menu:
    """A first word that all choices share is said once, after the question."""
    labels = [option.label.partition(" ") for option in menu.options]
    if len(labels) < 3 or len({verb for verb, _, _ in labels}) > 1 or not labels[0][2]:
        return menu
    pairs = zip(menu.options, labels, strict=True)
    options = tuple(replace(option, label=rest) for option, (_, _, rest) in pairs)
    return replace(menu, options=options, question=f"{menu.question} · {labels[0][0].rstrip(':')}")


def _without_the_usual(menu: Menu) -> Menu:
    """An effect that nearly all choices share is said once, after the question."""
    effects = [option.effect.split(", ") for option in menu.options if not option.rare]
    counts = Counter(part for parts in effects for part in parts if part)
    usual = [part for part, count in counts.items() if count > max(3, 0.6 * len(effects))]
    if not usual:
        return menu
    options = tuple(
        replace(
            each, effect=", ".join(part for part in each.effect.split(", ") if part not in usual)
        )
        for each in menu.options
    )
    return replace(menu, options=options, question=f"{menu.question}  (mostly {', '.join(usual)})")
