"""The moment of a game that is being looked at."""

from dataclasses import dataclass
from typing import Any

from istanbul.game.replay import Replay


@dataclass(frozen=True)
class Scene:
    """`state` follows the first `shown` lines, and `before` is the step to compare it with.

    `mover` is the seat that took that step.
    """

    replay: Replay
    shown: int
    before: Any
    state: Any
    mover: int = 0

    @property
    def at_end(self) -> bool:
        return self.state is self.replay.state


def scene_after(replay: Replay, shown: int) -> Scene:
    """The scene after so many lines."""
    if not shown:
        return Scene(replay, 0, replay.start, replay.start)
    line = replay.lines[shown - 1]
    return Scene(replay, shown, line.before, line.after, 0 if line.aside else line.move.seat)


def scene_at(replay: Replay, turn: int | None = None) -> Scene:
    """The scene after a turn and the asides that follow it, or at the end."""
    if turn is None:
        return scene_after(replay, len(replay.lines))
    return scene_after(replay, sum(line.turn <= turn for line in replay.lines))
