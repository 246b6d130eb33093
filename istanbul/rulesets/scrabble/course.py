"""How many turns a game of Scrabble has left, from the tiles that are still to be played."""

from collections.abc import Iterator, Sequence

from istanbul.rulesets import Stage
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.tiles import RACK

_USUAL_SET = 100
# The pace starts at so many tiles a turn, with the weight of so many turns, and follows the game.
_PACE, _PACE_TURNS = 4.0, 16


def course(positions: Sequence[Position]) -> Iterator[Stage]:
    count = positions[0].clock.seats
    played, racks, held = [0] * count, [RACK] * count, RACK
    for before, position in zip([positions[0], *positions], positions, strict=False):
        mover, laid = position.clock.last_mover - 1, len(position.laid) - len(before.laid)
        if position.clock.turn > before.clock.turn:
            played[mover], held = position.clock.round, racks[mover]
        if laid:
            racks[mover] = min(RACK, held - laid + (before.in_bag or 0)) if laid > 0 else held
        left = _by_seat(position, _turns_left(position, racks))
        if position.in_bag == 0:  # With few tiles left, a turn is worth less.
            left = tuple(
                min(turns, (tiles + 1) / (_PACE + 1))
                for turns, tiles in zip(left, racks, strict=True)
            )
        yield Stage(tuple(played), left)


def _in_order(position: Position) -> list[int]:
    clock = position.clock
    return sorted(clock.playing, key=lambda seat: (seat - clock.next_seat) % clock.seats)


def _turns_left(position: Position, racks: Sequence[int]) -> float:
    order, laid = _in_order(position), len(position.laid)
    if position.in_bag == 0:
        if any(racks[seat - 1] <= 0 for seat in order):
            return 0
        # A full rack mostly takes two turns, and the last tiles one.
        needs = (1 + max(0, racks[seat - 1] - 2) / (RACK - 2) for seat in order)
        return min((n + 1 + len(order) * (need - 1) for n, need in enumerate(needs)), default=0)
    seen = max(0, position.clock.turn - position.unplaced)
    pace = (laid + _PACE * _PACE_TURNS) / (seen + _PACE_TURNS)
    in_bag = position.in_bag
    if in_bag is None:
        unplayed = (position.tiles.size or _USUAL_SET) - laid - pace * position.unplaced
        return max(len(order), (unplayed - RACK * len(order)) / pace + len(order) + 1)
    return in_bag / pace + len(order) + 1


def _by_seat(position: Position, turns: float) -> tuple[float, ...]:
    """Nobody knows who will have the last turn, so those who are up sooner get a part more."""
    order = _in_order(position)
    shares = {
        seat: max(0, turns + (len(order) - 1) / 2 - place) / len(order) if turns else 0
        for place, seat in enumerate(order)
    }
    if 0 < turns < len(order):
        shares = {seat: min(1, max(0, turns - place)) for place, seat in enumerate(order)}
    return tuple(shares.get(seat, 0) for seat in range(1, position.clock.seats + 1))
