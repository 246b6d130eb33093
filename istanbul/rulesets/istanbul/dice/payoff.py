"""About the most that a player could make of each possible throw.

A turn has hundreds of throws, too many to play out. So the model is asked once what a marker, a
tile or a ruby would be worth in log-odds, and the goods dice and the other dice are judged apart.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from math import exp, log
from operator import add

from msgspec.structs import replace

from istanbul.engine.outlook import Value
from istanbul.rulesets.istanbul.dice import worth as w
from istanbul.rulesets.istanbul.dice.components import BROWN, CARD, COIN, GOODS, Effect, Tile
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.throws import throws

_MOST_ACTIONS = 3
# A gain is a whole number: its log-odds in steps of _STEP, times _FIELD, plus its rubies.
_STEP, _FIELD = 0.001, 4
_NEARLY_SURE = 0.9995
# Where the open tiles are not recorded, each of these is assumed to be there half of the time.
_USUAL_TILES = tuple(Tile("action", good * 3) for good in GOODS)


@cache
def _split_throws(dice: int) -> list[tuple[w.Counts, tuple[int, int]]]:
    return [
        (tuple(map(throw.count, GOODS)), (throw.count(COIN), throw.count(CARD)))
        for throw in throws(dice)
    ]


def _gain(log_odds: float, rubies: int = 0) -> int:
    return _FIELD * round(max(log_odds, 0) / _STEP) + rubies


class Worths:
    """What things would add to the mover's log-odds of winning, each as a gain."""

    def __init__(self, state: Position, value: Value[Position]) -> None:
        self._state, self._value = state, value
        player = state.player(state.clock.mover)
        self._by_rubies = [self._with(rubies=player.rubies + n) for n in range(_MOST_ACTIONS + 1)]
        now, *more = self._by_rubies
        self._a_ruby = max((each - now) / count for count, each in enumerate(more, 1))
        self.ruby = _gain(self._a_ruby, rubies=1)
        self.marker = _gain((self._with(markers=player.markers + "rb") - now) / 2)
        self.brown = max(self.marker, _gain(self._with(markers=player.markers + BROWN) - now))
        self.crystal = _gain(self._with(crystals=player.crystals + 1) - now)
        lira = (self._with(lira=player.lira + 4) - now) / 4
        self.coin = _gain(2 * lira)
        self.cards = [
            _gain(each * max(lira, self.marker * _STEP / _FIELD / 5)) for each in w.CARDS_UP
        ]
        poorer = self._with(lira=max(0, player.lira - state.price("lira")))
        self.lira_for_ruby = _gain(now - poorer)

    def _with(self, **holdings: object) -> float:
        state, seat = self._state, self._state.clock.mover
        chance = self._value(state.with_player(seat, replace(state.player(seat), **holdings)))
        chance = min(max(chance, 1 - _NEARLY_SURE), _NEARLY_SURE)
        return log(chance / (1 - chance))

    def tile(self, effect: Effect, share: float) -> int:
        state = self._state
        player = state.player(state.clock.mover)
        completes = len(player.tiles) + 1 >= state.tiles_for_ruby and not player.mosque_ruby
        richer = self._with(
            tiles=(*player.tiles, effect), mosque_ruby=player.mosque_ruby or completes
        )
        return _gain(share * (richer - self._by_rubies[0])) + self.ruby * completes

    def chance(self, gain: int) -> float:
        """Rubies are looked up and not added, since the last ones are worth far more."""
        steps, rubies = divmod(gain, _FIELD)
        log_odds = self._by_rubies[rubies] + steps * _STEP - self._a_ruby * rubies
        return 1 / (1 + exp(-max(log_odds, -50)))


class _Uses:
    def __init__(self, state: Position, dice: int, worths: Worths) -> None:
        seat = state.clock.mover
        self.lira, self.means = state.player(seat).lira, w.means_of(state, seat)
        self.worths, self.actions = worths, min(state.turn.actions, _MOST_ACTIONS)
        row = _USUAL_TILES if state.row is None else state.row
        share = 0.5 if state.row is None else 1
        by_effect = {each: worths.tile(each, share) for each in {tile.effect for tile in row}}
        self.tiles = [(tile.cost, by_effect[tile.effect]) for tile in row]
        one_of_each = max([2 * worths.marker, *(g for cost, g in self.tiles if cost == GOODS)])
        self.trades = (0, 0, worths.crystal, max(worths.crystal, worths.brown), one_of_each)
        self.by_colour = [
            [self._of_colour(colour, count) for count in range(dice + 1)] for colour in range(4)
        ]

    def _of_colour(self, colour: int, count: int) -> list[tuple[int, int]]:
        """What dice of one colour can buy, best first, each with the brown markers it takes."""
        means, worths, uses = self.means, self.worths, [(0, 0)]
        offers = [(means.prices[colour], worths.ruby), (2, worths.marker)]
        offers += [(len(cost), gain) for cost, gain in self.tiles if set(cost) == {GOODS[colour]}]
        for cost, gain in offers:
            short = max(0, cost - count)
            if (brown := max(0, short - means.markers[colour])) <= means.brown:
                uses.append((gain - worths.marker * short, brown))
        return sorted(uses, reverse=True)

    def _colours_apart(self, counts: Iterable[int]) -> list[int]:
        gains, brown = [], self.means.brown
        for uses in sorted(map(list.__getitem__, self.by_colour, counts), reverse=True):
            for gain, taken in uses:
                if taken <= brown:
                    gains.append(gain)
                    brown -= taken
                    break
        return gains

    def _totals(self, gains: list[int]) -> list[int]:
        """The best sum for no action, for one, and so on."""
        return [0, *accumulate(sorted([*gains, 0, 0, 0], reverse=True)[: self.actions])]

    def of_goods(self, counts: w.Counts) -> list[int]:
        means, kinds = self.means, len(counts) - counts.count(0)
        best = self._totals(self._colours_apart(counts))
        if kinds >= 2:
            rest = self._colours_apart([count and count - 1 for count in counts])
            best = list(map(max, best, self._totals([self.trades[kinds], *rest])))
        short = max(means.prices[4] - sum(counts), 4 - kinds)
        lacking = list(map(add, counts, means.markers)).count(0)
        if lacking <= means.brown and short <= sum(means.markers) + means.brown:
            mixed = self.worths.ruby - self.worths.marker * short
            best = list(map(max, best, self._totals([mixed])))
        return best

    def of_others(self, coins: int, cards: int) -> list[int]:
        worths, price = self.worths, self.means.prices[5]
        ruby, card = worths.ruby - worths.lira_for_ruby, worths.cards[min(cards, 3)]
        best = self._totals([coins * worths.coin, card, ruby * (self.lira >= price)])
        if self.lira < price <= self.lira + 2 * coins:
            best[2:] = map(max, best[2:], self._totals([ruby, card])[1:])
        return best


def payoffs(state: Position, dice: int, worths: Worths) -> list[int]:
    """The gain of each throw, for the player who is about to act."""
    uses, split = _Uses(state, dice, worths), _split_throws(dice)
    goods = {counts: uses.of_goods(counts) for counts in {counts for counts, _ in split}}
    others = {pair: uses.of_others(*pair)[::-1] for pair in {pair for _, pair in split}}
    return [max(map(add, goods[counts], others[pair])) for counts, pair in split]
