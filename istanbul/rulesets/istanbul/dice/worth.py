"""A quick estimate of what holdings and dice are worth, in lira."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from istanbul.rulesets.istanbul.dice.components import AREAS, BROWN, CARD, COIN, GOODS
from istanbul.rulesets.istanbul.dice.state import Position

RUBY, MARKER, CRYSTAL, TILE = 19, 2.8, 1.8, 2.5
TILE_INCOME = {"lira": 3, "card": 3, "die": 2.5, "action": 1.5, "crystal": 1.5}
CARDS_UP = (0, 3.3, 4.6, 5.4)
_OUT_OF_REACH = 99
Counts = tuple[int, ...]


class Gain(NamedTuple):
    """`worth` includes the rubies."""

    worth: float
    rubies: int = 0


class Means(NamedTuple):
    """What a player can add to the dice: markers by colour, brown ones, and the areas' prices."""

    markers: Counts
    brown: int
    prices: Counts
    tile: float


def turns_left(state: Position) -> float:
    return 1.1 * max(0, state.goal - 1 - max(player.rubies for player in state.players))


def prices_of(state: Position) -> Counts:
    return tuple(_OUT_OF_REACH if state.is_empty(area) else state.price(area) for area in AREAS)


def means_of(state: Position, seat: int) -> Means:
    markers = state.player(seat).markers
    tile = TILE + 2 * turns_left(state)
    return Means(tuple(map(markers.count, GOODS)), markers.count(BROWN), prices_of(state), tile)


def _uses(dice: Counts, means: Means) -> Iterator[tuple[Gain, Counts, int]]:
    """Each good use of the goods dice: its gain, the dice left, and the markers that it takes."""
    for index, (count, held, price) in enumerate(
        zip(dice, means.markers, means.prices, strict=False)
    ):
        if not count and not held:
            continue
        for cost, gain in ((price, Gain(RUBY, 1)), (3, Gain(means.tile)), (2, Gain(MARKER))):
            short = max(0, cost - count)
            if short <= held + means.brown:
                left = (*dice[:index], max(0, count - cost), *dice[index + 1 :])
                yield Gain(gain.worth - MARKER * short, gain.rubies), left, short
    kinds, one_each = 4 - dice.count(0), tuple(max(0, count - 1) for count in dice)
    if kinds >= 2:
        yield Gain((CRYSTAL, MARKER + 0.7, 2 * MARKER)[kinds - 2]), one_each, 0
    lacking = sum(not count and not held for count, held in zip(dice, means.markers, strict=True))
    short = max(means.prices[4] - sum(dice), 4 - kinds)
    if lacking <= means.brown and short <= sum(means.markers) + means.brown:
        left = one_each if means.prices[4] == 4 else (0, 0, 0, 0)
        yield Gain(RUBY - MARKER * short, 1), left, short


@lru_cache(maxsize=65536)
def _goods_gains(dice: Counts, means: Means, actions: int) -> tuple[Gain, ...]:
    """The gains of a series of actions, each the best that is left."""
    best = max(_uses(dice, means), default=None) if actions else None
    if best is None or best[0].worth <= 0:
        return ()
    gain, left, markers_used = best
    if markers_used:
        means = means._replace(markers=(0, 0, 0, 0), brown=0)
    return (gain, *_goods_gains(left, means, actions - 1))


def best_use(faces: str, lira: int, means: Means, actions: int) -> Gain:
    """About the most that so many actions make of these dice."""
    coins, price = 2 * faces.count(COIN), means.prices[5]
    gains = [*_goods_gains(tuple(map(faces.count, GOODS)), means, min(actions, 4))]
    gains += [Gain(coins), Gain(CARDS_UP[min(faces.count(CARD), 3)])]
    if lira >= price:
        gains.append(Gain(RUBY - price, 1))
    best = sorted(gains, reverse=True)[:actions]
    plain = Gain(sum(gain.worth for gain in best), sum(gain.rubies for gain in best))
    if actions >= 2 and lira < price <= lira + coins:
        return max(plain, Gain(coins + RUBY - price, 1))
    return plain
