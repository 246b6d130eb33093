"""The optional part of a ruleset that lets a review say who is likely to win."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from istanbul.engine.model import Clock, Event, S

Value = Callable[[S], float]
"""The mover's chance of winning if the turn ended in this state."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Outlook(Generic[S]):
    """A seat's strength is a weighted sum of its features, each times each number of the context.

    The chances are the softmax of the strengths.
    """

    weights: Path
    """A JSON file, as scripts/fit_review.py writes it."""
    features: Callable[[S], tuple[Sequence[float], Sequence[Any]]]
    """Between turns: the context, such as how late it is, and a named tuple for each seat."""
    luck: Callable[[Sequence[S], Sequence[Event], Value[S]], Iterable[tuple[int, float]]] = (
        lambda states, events, value: ()
    )
    """For each chance event of a turn, its index and its value less the mean of its outcomes."""
    is_given: Callable[[Event], bool] = lambda event: False
    """Whether a better move must start after this event, as after the dice that open a turn."""
    is_blind: Callable[[S, Event], bool] = lambda state, event: False
    """Whether the event needs something that the log does not hold, and so is never suggested."""
    caveat: str = ""
    """What readers should know beyond the model having been fitted on bots."""


def turns_behind(clock: Clock, seat: int) -> float:
    """How long the seat waits for its next turn, in rounds of a rotation."""
    return (seat - clock.next_seat) % clock.seats / clock.seats


def stage(points_to_go: float, seats: int) -> tuple[float, ...]:
    """A context for a race: the same lead counts for more the nearer the leader is to the end."""
    late = (1 + 2 * max(0.0, points_to_go)) ** -0.5
    return 1, late, late * late, 2 / seats, late * 2 / seats
