"""Who may act next, and when a round begins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal

from istanbul.engine.model import S


@dataclass(frozen=True, eq=False)
class Flow(Generic[S]):
    """Make one with `rotation`, `named`, `any_order` or `table`.

    Their functions are asked between turns. `round` gives the round of the next line, from 1.
    """

    kind: Literal["rotation", "named", "any order", "table"]
    due: Callable[[S], Sequence[int]]
    round: Callable[[S], int] | None = None

    @staticmethod
    def rotation() -> "Flow[S]":
        """Turns go round in seat order."""
        return Flow("rotation", lambda state: (state.clock.next_seat,))

    @staticmethod
    def named(seat: Callable[[S], int], round: Callable[[S], int]) -> "Flow[S]":
        """The state says whose turn it is, as where the winner of a trick leads."""
        return Flow("named", lambda state: (seat(state),), round)

    @staticmethod
    def any_order(waiting: Callable[[S], Sequence[int]], round: Callable[[S], int]) -> "Flow[S]":
        """Any seat that is still `waiting` may act. A line with no name is for the first."""
        return Flow("any order", waiting, round)

    @staticmethod
    def table(round: Callable[[S], int] | None = None) -> "Flow[S]":
        """It is nobody's turn in particular. Without `round`, each line is a round."""
        return Flow("table", lambda state: (), round)

    def has_movers(self) -> bool:
        """Whether each turn is one seat's."""
        return self.kind != "table"

    def has_order(self) -> bool:
        """Whether a turn's seat follows from its place in the game, and not from who typed it."""
        return self.kind in ("rotation", "named")

    def next_seat(self, state: S) -> int:
        """The seat of a line that names nobody. It is 0 if the line is the table's."""
        due = self.due(state)
        return due[0] if due else 0

    def round_of(self, state: S, seat: int) -> int:
        """The round that the next line would belong to, if it were this seat's."""
        if self.round:
            return self.round(state)
        clock = state.clock
        return clock.round + (seat <= clock.last_mover or not clock.round)

    def is_between_rounds(self, state: S) -> bool:
        return 0 < state.clock.round < self.round_of(state, self.next_seat(state))
