"""The expected points from every card on, worked out backwards from the full card.

Arrays have a row for each roll or keep, and a column for each card with the same boxes filled.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from istanbul.analysis.yahtzee import card
from istanbul.analysis.yahtzee.card import BONUS_AT, FIVE_OF_A_KIND, FULL_CARD, UPPER, Rules

Values = NDArray[np.float64]
SHAPE = (FULL_CARD + 1, 2, BONUS_AT + 1)
"""A table is indexed by a card's `filled`, `earns_extra` and `upper`."""

_FACES = range(1, 7)
_KEEPS = [list(combinations_with_replacement(_FACES, size)) for size in range(6)]
_ROLLS = _KEEPS[5]
_ROW = {keep: row for keeps in _KEEPS for row, keep in enumerate(keeps)}
_ONE_MORE = [
    np.array([[_ROW[tuple(sorted((*keep, face)))] for keep in keeps] for face in _FACES])
    for keeps in _KEEPS[:5]
]
_ONE_LESS = [
    np.array([[_ROW[keep[:die] + keep[die + 1 :]] for keep in _KEEPS[size]] for die in range(size)])
    for size in range(1, 6)
]


def solve(rules: Rules, progress: Callable[[int, int], None]) -> Values:
    table = np.zeros(SHAPE)
    boxes = range(len(card.BOXES))
    scores = np.array([[card.score(rules, box, roll) for roll in _ROLLS] for box in boxes])
    outcomes = [np.unique(points, return_inverse=True) for points in scores]
    throws = [_ROW[tuple(sorted(dice))] for dice in product(_FACES, repeat=5)]
    chances = np.bincount(throws) / len(throws)
    for filled in reversed(range(FULL_CARD)):
        has_five, open_boxes = filled >> FIVE_OF_A_KIND & 1, card.open_boxes(filled)
        # Below this sum the bonus is out of reach, so all such cards are worth the same.
        to_get = sum(5 * (box + 1) for box in open_boxes if box < len(UPPER))
        hopeless = max(0, BONUS_AT - 1 - to_get)
        extra, upper = np.mgrid[: 1 + has_five, hopeless : BONUS_AT + 1].reshape(2, -1)
        turn = _Turn(rules, table, filled, extra, upper)
        best = np.full((len(_ROLLS), len(upper)), -np.inf)
        for box in open_boxes:
            points, of_roll = outcomes[box]
            np.maximum(best, turn.worth(box, points)[of_roll], out=best)
        if has_five:
            for face in _FACES:
                best[_ROW[(face,) * 5]] = turn.further_five((face,) * 5)
        first_roll = _before_keeping(_before_keeping(best))
        table[filled, extra, upper] = np.einsum("r,rc->c", chances, first_roll)
        table[filled, :, :hopeless] = table[filled, :, hopeless, None]
        if filled % 64 == 0:
            progress(FULL_CARD - filled, FULL_CARD)
    return table


class _Turn:
    """What filling a box is worth, now and later, on each card with the same boxes filled."""

    def __init__(
        self,
        rules: Rules,
        table: Values,
        filled: int,
        extra: NDArray[np.intp],
        upper: NDArray[np.intp],
    ) -> None:
        self.rules, self.table, self.filled = rules, table, filled
        self.extra, self.upper = extra, upper

    def worth(self, box: int, points: NDArray[np.intp]) -> Values:
        gain, extra, upper = points[:, None], self.extra, self.upper
        if box < len(UPPER):
            upper = np.minimum(upper + gain, BONUS_AT)
            gain = gain + self.rules.bonus * ((upper == BONUS_AT) & (self.upper < BONUS_AT))
        elif box == FIVE_OF_A_KIND:
            extra = (gain > 0).astype(np.intp)
        later: Values = self.table[self.filled | 1 << box][extra, upper]
        worth: Values = later + gain
        return worth

    def further_five(self, dice: card.Dice) -> Values:
        worths = [
            self.worth(box, np.array([_score(self.rules, box, dice, as_joker)]))[0]
            for box, as_joker in card.choices(self.rules, self.filled, dice)
        ]
        best: Values = np.max(worths, axis=0) + self.rules.extra_points * self.extra
        return best


_score = cache(card.score)


def _after_keeping(of_rolls: Values) -> list[Values]:
    """The mean worth of each keep, by its size: that of one die more, over its six faces."""
    by_size = [of_rolls]
    for one_more in reversed(_ONE_MORE):
        by_size.append(by_size[-1][one_more].sum(axis=0) / 6)
    return by_size[::-1]


def _before_keeping(of_rolls: Values) -> Values:
    """The worth of each roll when any of its dice may be rolled once more."""
    best, *larger = _after_keeping(of_rolls)
    for keeps, one_less in zip(larger, _ONE_LESS, strict=True):
        best = np.maximum(keeps, best[one_less].max(axis=0))
    return best
