"""How much better than average a roll, a card or a demand tile was in the board game.

The rolls that move the governor, the smuggler and neutral merchants have no luck, since the
model does not look at where those stand.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from statistics import fmean

from istanbul.engine.outlook import Value
from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.choices import best_sale
from istanbul.rulesets.istanbul.board.reducer import apply, payout
from istanbul.rulesets.istanbul.board.state import Player, Position

_THROWS = list(product(range(1, 7), repeat=2))


def luck(
    states: Sequence[Position], events: Sequence[Event], value: Value[Position]
) -> Iterator[tuple[int, float]]:
    for index, (state, event) in enumerate(zip(states, events, strict=False)):
        found = None
        match event:
            case e.Rolled(purpose="tea house" | "black market") | e.RedUsed(turned=False):
                found = _of_roll(state, event, value)
            case e.Drew(pile=False):
                found = _of_card(state, event, value)
            case e.DemandSeen():
                found = _of_demand(state, event, value)
        if found is not None:
            yield index, found


def _of_roll(state: Position, roll: e.Rolled | e.RedUsed, value: Value[Position]) -> float | None:
    if (gamble := state.turn.gamble) is None:
        return None

    @cache
    def with_player(player: Player) -> float:
        return value(state.with_player(roll.seat, player))

    by_total = {total: with_player(payout(gamble, total)) for total in c.TOTALS}
    worth = {throw: by_total[sum(throw)] for throw in _THROWS}
    if isinstance(roll, e.Rolled) and "r" in gamble.before.tiles and "red" not in state.turn.used:
        again = fmean(worth.values())
        worth = {dice: max(kept, again, by_total[max(dice) + 4]) for dice, kept in worth.items()}
    seen = [
        each
        for throw, each in worth.items()
        if sum(throw) == roll.total and sorted(throw) == sorted(roll.dice or throw)
    ]
    return fmean(seen) - fmean(worth.values()) if seen else None


def _of_card(state: Position, draw: e.Drew, value: Value[Position]) -> float | None:
    copies = {card: state.unseen(card, reshuffled=state.deck <= 0) for card in c.CARDS}
    copies = {card: count for card, count in copies.items() if count > 0}
    if draw.card not in copies:
        return None
    worth = {card: value(apply(state, e.Drew(draw.seat, card))) for card in copies}
    return worth[draw.card] - fmean(worth.values(), list(copies.values()))


def _of_demand(state: Position, seen: e.DemandSeen, value: Value[Position]) -> float | None:
    tiles, seat = state.possible_demands(seen.market), state.clock.mover
    if len(tiles) < 2 or seen.goods not in tiles:
        return None

    def worth(tile: str) -> float:
        after = apply(state, e.DemandSeen(0, seen.market, tile))
        may_sell = after.turn.site == seen.market and after.turn.actions
        if may_sell and (goods := best_sale(after, seat, seen.market)):
            after = apply(after, e.Sold(seat, seen.market, goods[: c.MOST_SOLD]))
        return value(after)

    by_tile = {tile: worth(tile) for tile in tiles}
    return by_tile[seen.goods] - fmean(by_tile.values())
