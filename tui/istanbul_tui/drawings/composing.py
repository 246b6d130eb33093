"""The scene while a line or a cell is being typed."""

from dataclasses import dataclass

from istanbul.game.composer import Option
from istanbul.presentation.grid import Focus
from istanbul.presentation.scene import Scene
from istanbul.presentation.score_table import ScoreTable


@dataclass(frozen=True)
class Composing(Scene):
    """`state` previews the `text` so far, and `options` are the choices that could follow it."""

    text: str = ""
    options: tuple[Option, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Filling(Scene):
    """The score table with the cells that are typed so far."""

    table: ScoreTable
    focus: Focus
