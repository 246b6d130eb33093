"""A place in a game, and the ways to move it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from istanbul.game.replay import Played, Replay
from istanbul.presentation.scene import Scene, scene_after


@dataclass(frozen=True)
class Cursor:
    """After `shown` lines; with `events`, after only so many events of the last of them."""

    replay: Replay
    shown: int = 0
    events: int | None = None

    @property
    def line(self) -> Played | None:
        return self.replay.lines[self.shown - 1] if self.shown else None

    @property
    def at_end(self) -> bool:
        return self.shown == len(self.replay.lines) and self.events is None

    @property
    def scene(self) -> Scene:
        scene = scene_after(self.replay, self.shown)
        if self.line is None or self.events is None:
            return scene
        before, state = self.line.states[self.events - 1 : self.events + 1]
        return replace(scene, before=before, state=state)

    def to(self, shown: int) -> "Cursor":
        return Cursor(self.replay, max(0, min(shown, len(self.replay.lines))))

    def to_turn(self, turn: int) -> "Cursor":
        """A turn itself, without the asides that follow it; turn 0 is the whole setup."""
        lines = self.replay.lines
        return self.to(
            sum(
                line.turn < turn or (line.turn == turn and not (line.aside and turn))
                for line in lines
            )
        )

    def by_turn(self, step: int) -> "Cursor":
        return self.to(self.shown + (0 if self.events is not None and step > 0 else step))

    def by_event(self, step: int) -> "Cursor":
        count = len(self.line.move.events) if self.line else 0
        wanted = (count if self.events is None else self.events) + step
        if wanted < 1:
            return self.to(self.shown - 1)
        if wanted <= count:
            return Cursor(self.replay, self.shown, wanted if wanted < count else None)
        following = self.to(self.shown + 1)
        if (
            following.shown == self.shown
            or not following.line
            or len(following.line.move.events) < 2
        ):
            return following
        return Cursor(self.replay, following.shown, 1)

    def by_round(self, step: int) -> "Cursor":
        """To the end of a round."""
        rounds = [line.after.clock.round for line in self.replay.lines]
        ends = [0, *(n for n in range(1, len(rounds)) if rounds[n] != rounds[n - 1]), len(rounds)]
        if step > 0:
            return self.to(next((end for end in ends if end > self.shown), len(rounds)))
        return self.to(next((end for end in reversed(ends) if end < self.shown), 0))

    def to_next(self, wanted: Callable[[Played], object]) -> "Cursor | None":
        """The next such line, going round from the end to the start."""
        lines = self.replay.lines
        order = [*range(self.shown, len(lines)), *range(self.shown)]
        return next((self.to(index + 1) for index in order if wanted(lines[index])), None)
