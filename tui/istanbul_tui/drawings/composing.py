"""The scene while a line is being typed."""

from dataclasses import dataclass

from istanbul.game.composer import Option
from istanbul.presentation.scene import Scene


@dataclass(frozen=True)
class Composing(Scene):
    """`state` previews the `text` so far, and `options` are the choices that could follow it."""

    text: str = ""
    options: tuple[Option, ...] = ()
