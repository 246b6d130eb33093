"""How much better than average a roll or a reroll was in the dice game.

Cards and tiles have no luck here: a log does not hold the cards that were put aside, and the
printed deck is not known to us.
"""

from collections.abc import Iterator, Sequence

from istanbul.engine.outlook import Value
from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import UNSEEN, in_order
from istanbul.rulesets.istanbul.dice.payoff import Worths, payoffs
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.throws import Table, best_rerolls, mean_keeping, throws
from istanbul.rulesets.istanbul.letters import without

# The box has no more, and the number of throws grows steeply.
_MOST_DICE = 9


class _Throws:
    """The mover's chance after each throw, if the best use is made of it."""

    def __init__(self, state: Position, dice: int, value: Value[Position]) -> None:
        self._worths = Worths(state, value)
        self._gains = payoffs(state, dice, self._worths)
        self._dice, self._crystals = dice, state.player(state.clock.mover).crystals

    def _as_they_lie(self, rerolls: int) -> Table:
        cost = self._worths.crystal * rerolls
        chances = {gain: self._worths.chance(gain - cost) for gain in set(self._gains)}
        return [chances[gain] for gain in self._gains]

    def after(self, rerolls: int) -> Table:
        """A player who has a crystal left can try once more."""
        table = self._as_they_lie(rerolls)
        if rerolls >= self._crystals:
            return table
        return list(map(max, table, best_rerolls(self._as_they_lie(rerolls + 1), self._dice)))


def luck(
    states: Sequence[Position], events: Sequence[Event], value: Value[Position]
) -> Iterator[tuple[int, float]]:
    outcomes, dice, rerolls = None, 0, 0
    for index, event in enumerate(events):
        if not isinstance(event, e.Rolled | e.Rerolled):
            continue
        before, faces = states[index], states[index + 1].turn.faces
        rerolls += isinstance(event, e.Rerolled)
        if UNSEEN in faces or len(faces) > _MOST_DICE or before.turn.used:
            continue
        if outcomes is None or len(faces) != dice:
            dice = len(faces)
            outcomes = _Throws(before, dice, value)
        table = outcomes.after(rerolls)
        kept = without(faces, event.new) if isinstance(event, e.Rerolled) else ""
        yield index, table[throws(dice)[in_order(faces)]] - mean_keeping(table, dice, kept)
