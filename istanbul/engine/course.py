"""The optional part of a ruleset that lets a review follow a running score."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from istanbul.engine.model import S


class Part(Struct, frozen=True, gc=False):
    """Points of a seat's total that belong to a category or a box, and to no round."""

    seat: int
    label: str
    points: float


class Stage(Struct, frozen=True, gc=False):
    """How far a game has come. Tuples of numbers go by seat."""

    played: tuple[int, ...]
    """The rounds in which each seat has had its go at scoring."""
    left: tuple[float, ...] | None = None
    """The rounds that each has to come, or an estimate. None if the length is open."""
    target: float | None = None
    """The total that ends the play when a side reaches it."""
    parts: tuple[Part, ...] = ()
    free: tuple[tuple[str, ...], ...] = ()
    """The labels of the boxes that each seat has yet to fill during play."""


Course = Callable[[Sequence[S]], Iterable[Stage]]
"""Given the state at the start and after each line, a stage for each that uses no later state."""
