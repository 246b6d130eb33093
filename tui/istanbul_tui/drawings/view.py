"""The moment of a game that is on the screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from istanbul.game.replay import Replay


@dataclass(frozen=True)
class View:
    """`state` follows the first `shown` lines, and `before` is the step to compare it with.

    While a line is being typed, `typed` is its text and `targets` maps the keys on offer to
    the line that each would make.
    """

    replay: Replay
    shown: int
    before: Any
    state: Any
    mover: int = 0
    typed: str | None = None
    targets: Mapping[str, str] = field(default_factory=dict)

    @property
    def at_end(self) -> bool:
        return self.state is self.replay.state
