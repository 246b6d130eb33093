"""One function for each type of event, without a long chain of `isinstance`."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from istanbul.engine.model import Event

S = TypeVar("S")
R = TypeVar("R")
E = TypeVar("E", bound=Event)


class ByEvent(Generic[S, R]):
    """A function of a state and an event. Events with no handler go to `default`, if given."""

    def __init__(self, default: Callable[[S, Any], R] | None = None) -> None:
        self._default = default
        self._handlers: dict[type[Event], Callable[[S, Any], R]] = {}

    def on(self, kind: type[E]) -> Callable[[Callable[[S, E], R]], Callable[[S, E], R]]:
        def register(handler: Callable[[S, E], R]) -> Callable[[S, E], R]:
            self._handlers[kind] = handler
            return handler

        return register

    def __call__(self, state: S, event: Event) -> R:
        handler = self._handlers.get(type(event), self._default)
        if handler is None:
            raise TypeError(f"no handler for {type(event).__name__}")
        return handler(state, event)


def handler_of(function: Callable[[S, Event], R], kind: type[Event]) -> Callable[[S, Any], R]:
    """What the function does with one type of event, looked up once for a hot loop."""
    if isinstance(function, ByEvent):
        return function._handlers.get(kind, function._default) or function
    return function
