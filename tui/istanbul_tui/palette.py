"""Colours for dark and light themes. They only ever repeat what a letter or sign says."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rich.style import Style
from textual.theme import Theme

DARK = Theme(
    "istanbul-dark",
    primary="#2b6cb0",
    accent="#f2cc60",
    foreground="#e4e6ea",
    background="#14161a",
    surface="#1b1e23",
    panel="#262c36",
)
LIGHT = Theme(
    "istanbul-light",
    primary="#1f5c99",
    accent="#7d5700",
    foreground="#1f2328",
    background="#fdfcf9",
    surface="#f3f1ea",
    panel="#e4e0d5",
    dark=False,
)
_GOODS = {
    "red": ("red", "fabric", "cloth", "rubies", "r"),
    "green": ("green", "spice", "pepper", "g"),
    "yellow": ("yellow", "fruit", "saffron", "y"),
    "blue": ("blue", "jewelry", "jewellery", "glass", "b"),
    "brown": ("brown", "j"),
}


@dataclass(frozen=True, eq=False)
class Palette:
    seats: tuple[Style, ...]
    things: dict[str, Style]
    muted: Style
    frame: Style
    accent: Style
    gain: Style
    loss: Style
    selected: Style
    squares: tuple[Style, Style]

    def seat(self, number: int) -> Style:
        return self.seats[(number - 1) % len(self.seats)] if number else self.muted

    def thing(self, name: str) -> Style:
        return self.things.get(name, Style.null())


def _colour(colour: str) -> Style:
    return Style(color=colour)


@cache
def palette_for(dark: bool) -> Palette:
    def pick(on_dark: str, on_light: str) -> str:
        return on_dark if dark else on_light

    goods = {
        "red": pick("#ff7b72", "#b3261e"),
        "green": pick("#7ee787", "#1a6b2f"),
        "yellow": pick("#f2cc60", "#7d5700"),
        "blue": pick("#79c0ff", "#0b57a4"),
        "brown": pick("#d2a679", "#7a4a1d"),
    }
    seats = [
        pick("#56d4dd", "#00666e"),
        pick("#ffa657", "#9c4400"),
        pick("#d2a8ff", "#6b2fb8"),
        pick("#b4e073", "#446b00"),
        pick("#ff9bce", "#a3186b"),
    ]
    return Palette(
        seats=tuple(map(_colour, seats)),
        things={name: _colour(goods[key]) for key, names in _GOODS.items() for name in names},
        muted=_colour(pick("#9aa0a8", "#585e66")),
        frame=_colour(pick("#4a4f57", "#a2a7ad")),
        accent=Style(color=pick("#f2cc60", "#7d5700"), bold=True),
        gain=Style(color=goods["green"], bold=True),
        loss=Style(color=goods["red"], bold=True),
        selected=Style(bgcolor=pick("#1f4266", "#b9d4f0"), bold=True),
        squares=(
            Style(bgcolor=pick("#1b1e23", "#f6f4ee")),
            Style(bgcolor=pick("#262a31", "#e6e2d7")),
        ),
    )


def tokens(names: Sequence[str]) -> list[str]:
    """A capital letter for each player's pieces: initials if they all differ, else A, B, C."""
    initials = [name[:1].upper() for name in names]
    if len(set(initials)) == len(names) and all(
        "A" <= each <= "Z" and len(each) == 1 for each in initials
    ):
        return initials
    return [chr(ord("A") + index % 26) for index in range(len(names))]
