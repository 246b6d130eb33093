"""The part of a Yahtzee card that matters for the rest of the game, and what dice score on it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = ("three_kind", "four_kind", "full_house", "small_straight", "large_straight")
BOXES = (*UPPER, *LOWER, "yahtzee", "chance")
FIVE_OF_A_KIND = BOXES.index("yahtzee")
FULL_CARD = (1 << len(BOXES)) - 1
BONUS_AT = 63

Dice = tuple[int, ...]


class Rules(Struct, frozen=True):
    """`fixed` is what a full house, the two straights and five of a kind are worth."""

    bonus: int = 35
    extra_points: int = 100
    jokers: Literal["free", "forced", "none"] = "free"
    fixed: tuple[int, int, int, int] = (25, 30, 40, 50)


class Card(Struct, frozen=True):
    """`filled` has a bit for each box, and `upper` stops counting where the bonus is earned."""

    filled: int = 0
    upper: int = 0
    earns_extra: bool = False

    def after(self, box: int, points: int) -> "Card":
        upper = min(BONUS_AT, self.upper + points) if box < len(UPPER) else self.upper
        earns_extra = self.earns_extra or (box == FIVE_OF_A_KIND and points > 0)
        return Card(self.filled | 1 << box, upper, earns_extra)


def open_boxes(filled: int) -> list[int]:
    return [box for box in range(len(BOXES)) if not filled >> box & 1]


def score(rules: Rules, box: int, dice: Dice, as_joker: bool = False) -> int:
    if box < len(UPPER):
        return (box + 1) * dice.count(box + 1)
    counts, faces = sorted(Counter(dice).values()), set(dice)
    run = max(
        length for low in faces for length in range(6) if faces >= {*range(low, low + length)}
    )
    house, small, large, five = rules.fixed
    fits, points = {
        "three_kind": (counts[-1] >= 3, sum(dice)),
        "four_kind": (counts[-1] >= 4, sum(dice)),
        "full_house": (counts == [2, 3] or as_joker, house),
        "small_straight": (run >= 4 or as_joker, small),
        "large_straight": (run == 5 or as_joker, large),
        "yahtzee": (counts == [5], five),
        "chance": (True, sum(dice)),
    }[BOXES[box]]
    return points if fits else 0


def is_further_five(filled: int, dice: Dice) -> bool:
    return len(set(dice)) == 1 and bool(filled >> FIVE_OF_A_KIND & 1)


def choices(rules: Rules, filled: int, dice: Dice) -> Iterator[tuple[int, bool]]:
    """Each box that the dice may go in, and whether they are a Joker there.

    A further five of a kind is a Joker once the upper box of its face is filled. Forced, it must
    go in that box, failing that in a lower one, and only then in another upper one.
    """
    boxes, as_joker = open_boxes(filled), False
    if rules.jokers != "none" and is_further_five(filled, dice):
        as_joker = dice[0] - 1 not in boxes
        if rules.jokers == "forced":
            lower = [box for box in boxes if box >= len(UPPER)]
            boxes = (lower or boxes) if as_joker else [dice[0] - 1]
    return ((box, as_joker) for box in boxes)
