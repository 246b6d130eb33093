"""Keys that arrive faster than the screens act on them."""

import asyncio
import time
from collections import deque
from typing import Any

from textual.app import App
from textual.events import Event

from istanbul_tui.page import Page

_CALM_TICKS = 8
_PATIENCE_SECONDS = 2


class TypeAhead:
    """Holds each key back until the one before it has had its whole effect.

    Textual gives a letter to the input field at once, but Enter only after a round of messages.
    Left alone, a quick `2`, Enter, `3` would record `23`, and a key meant for the next dialog
    would go to the one that is closing.
    """

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[Event] = deque()
        self._released: Event | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def holds(self, key: Event) -> bool:
        """Whether the key must wait. If so, it is posted again in its turn."""
        if key is self._released:
            return False
        if self._task:
            self._waiting.append(key)
            self._announce_text()
            return True
        self._task = asyncio.create_task(self._release_in_turn())
        return False

    async def _release_in_turn(self) -> None:
        try:
            await self._calm()
            while self._waiting and self._app.screen_stack:
                self._released = self._waiting.popleft()
                self._announce_text()
                self._app.post_message(self._released)
                await self._calm()
        finally:
            self._task = None

    def _announce_text(self) -> None:
        if isinstance(page := self._app.screen, Page):
            page.text_follows = bool(self._waiting and getattr(self._waiting[0], "is_printable", 0))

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
