"""Who may act next, and when a round begins."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal

from msgspec import Struct

from istanbul.engine.model import Clock, S


def has_moved(clock: Clock, seat: int) -> bool:
    """Whether the seat has had its turn in a round of a rotation that is not yet complete."""
    return seat <= clock.last_mover < clock.next_seat


class Flow(Struct, Generic[S], frozen=True, eq=False):
    """Make one with `rotation`, `named`, `any_order` or `table`.

    Their functions are asked between turns. `round` gives the round of the next line, from 1.
    They may name a player who has left: the referee then passes for that seat, by a turn with no
    events.
    """

    kind: Literal["rotation", "named", "any order", "table"]
    awaited: Callable[[S], Sequence[int]]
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

    def can_resume(self) -> bool:
        """Whether recording can start in any round. Not if it is the state that counts them."""
        return self.round is None

    def due(self, state: S) -> Sequence[int]:
        """The seats that may act. If a ruleset waits only for those who left, the others may."""
        awaited, clock = self.awaited(state), state.clock
        if not clock.gone or not awaited:
            return awaited
        return [seat for seat in awaited if seat not in clock.gone] or clock.playing or awaited

    def absentee(self, state: S) -> int:
        """The seat that holds the game up because its player has left, or 0."""
        awaited = self.awaited(state)
        return awaited[0] if awaited and set(awaited) <= set(state.clock.gone) else 0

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

    def has_finished_round(self, state: S, seat: int) -> bool:
        """Whether the seat is known to have no turn left in a round that is still under way."""
        if self.kind == "rotation":
            return has_moved(state.clock, seat)
        is_under_way = self.round_of(state, seat) == state.clock.round
        return self.kind == "any order" and is_under_way and seat not in self.due(state)
