"""Keys that arrive faster than the screens act on them."""

import asyncio
import time
from collections import deque
from typing import Any

from textual.app import App
from textual.command import CommandPalette
from textual.events import Event, Key

from istanbul_tui.navigation import tell
from istanbul_tui.page import Page

_CALM_TICKS = 8
_PATIENCE_SECONDS = 2
_LOOK_EVERY_SECONDS = 0.005
# An Escape that comes sooner into a wait was typed ahead, and takes its turn.
_REACTION_SECONDS = 0.5
_WAYS_OUT = ("escape", "ctrl+q")


class TypeAhead:
    """Holds each key back until the ones before it have had their whole effect.

    Textual gives a letter to the input field at once, but Enter only after a round of messages.
    Left alone, a quick `2`, Enter, `3` would record `23`, and a key meant for the next dialog
    would go to the one that is closing. A key also waits for a list that is still being loaded,
    so that keys do the same however fast they come.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[Event] = deque()
        self._released: Event | None = None
        self._task: asyncio.Task[None] | None = None
        self._stalled_at: float | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def holds(self, key: Event) -> bool:
        """Whether the key must wait. If so, it is posted again in its turn."""
        if key is self._released:
            return False
        if _name(key) in _WAYS_OUT and self._seconds_stalled > _REACTION_SECONDS:
            self._waiting.clear()
            held = False
        elif held := self.busy or self._is_early(key):
            self._waiting.append(key)
        self._announce_text()
        self._task = self._task or asyncio.create_task(self._release_in_turn())
        return held

    @property
    def _seconds_stalled(self) -> float:
        return 0 if self._stalled_at is None else time.monotonic() - self._stalled_at

    def _is_early(self, key: Event) -> bool:
        screen = next(reversed(self._app.screen_stack), None)
        if screen is None or _name(key) == "ctrl+q":
            return False
        if isinstance(screen, CommandPalette):
            searching = any(w.node is screen and not w.is_finished for w in self._app.workers)
            return searching and _name(key) in ("enter", "up", "down")
        return isinstance(screen, Page) and (
            not screen.is_mounted or screen.is_behind_for(_name(key))
        )

    async def _release_in_turn(self) -> None:
        try:
            await self._calm()
            while self._waiting and self._app.screen_stack and self._app.is_running:
                if self._is_early(self._waiting[0]):
                    await self._stall()
                else:
                    self._released = self._waiting.popleft()
                    self._announce_text()
                    self._app.post_message(self._released)
                await self._calm()
        finally:
            self._task = self._stalled_at = None

    async def _stall(self) -> None:
        self._stalled_at, told = time.monotonic(), False
        while self._waiting and self._app.is_running and self._is_early(self._waiting[0]):
            if not told and (told := self._seconds_stalled > _PATIENCE_SECONDS):
                tell(self._app, "Your keys are waiting for the screen. Esc drops them.")
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
        self._stalled_at = None

    def _announce_text(self) -> None:
        following = self._waiting[0] if self._waiting else None
        for screen in self._app.screen_stack:
            if isinstance(screen, Page):
                screen.text_follows = isinstance(following, Key) and following.is_printable

    async def _calm(self) -> None:
        calm, deadline = 0, time.monotonic() + _PATIENCE_SECONDS
        while calm < _CALM_TICKS and time.monotonic() < deadline and self._app.is_running:
            await asyncio.sleep(0)
            calm = 0 if self._has_work() else calm + 1

    def _has_work(self) -> bool:
        screens = self._app.screen_stack
        if self._app.message_queue_size or not all(screen.is_mounted for screen in screens):
            return True
        focused = screens[-1].focused if screens else None
        nodes = [*screens, *(focused.ancestors_with_self if focused else ())]
        return any(node.message_queue_size for node in nodes)


def _name(typed: Event) -> str:
    return typed.key if isinstance(typed, Key) else "paste"
