"""Colours for dark and light themes. They only ever repeat what a letter or sign says."""

from dataclasses import dataclass
from functools import cache

from rich.style import Style
from textual.theme import Theme

from istanbul.engine.model import Tone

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


@dataclass(frozen=True, eq=False)
class Palette:
    seats: tuple[Style, ...]
    tones: dict[str, Style]
    muted: Style
    frame: Style
    accent: Style
    gain: Style
    loss: Style
    selected: Style
    squares: tuple[Style, Style]

    def seat(self, number: int) -> Style:
        return self.seats[(number - 1) % len(self.seats)] if number else self.muted

    def tone(self, name: Tone) -> Style:
        return self.tones.get(name, Style.null())


def _colour(colour: str) -> Style:
    return Style(color=colour)


@cache
def palette_for(dark: bool) -> Palette:
    def pick(on_dark: str, on_light: str) -> str:
        return on_dark if dark else on_light

    colours = {
        "red": pick("#ff7b72", "#b3261e"),
        "green": pick("#7ee787", "#1a6b2f"),
        "yellow": pick("#f2cc60", "#7d5700"),
        "blue": pick("#79c0ff", "#0b57a4"),
        "brown": pick("#d2a679", "#7a4a1d"),
        "pink": pick("#ff9bce", "#a3186b"),
        "cyan": pick("#56d4dd", "#00666e"),
        "muted": pick("#9aa0a8", "#585e66"),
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
        tones={name: _colour(each) for name, each in colours.items()}
        | {"strong": Style(bold=True)},
        muted=_colour(colours["muted"]),
        frame=_colour(pick("#4a4f57", "#a2a7ad")),
        accent=Style(color=pick("#f2cc60", "#7d5700"), bold=True),
        gain=Style(color=colours["green"], bold=True),
        loss=Style(color=colours["red"], bold=True),
        selected=Style(bgcolor=pick("#1f4266", "#b9d4f0"), bold=True),
        squares=(
            Style(bgcolor=pick("#1b1e23", "#f6f4ee")),
            Style(bgcolor=pick("#262a31", "#e6e2d7")),
        ),
    )
