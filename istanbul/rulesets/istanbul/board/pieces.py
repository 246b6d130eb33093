"""Small changes to one player's things. No holding goes below zero or above its limit."""

from functools import lru_cache

from msgspec.structs import replace

from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.components import Card
from istanbul.rulesets.istanbul.board.state import Player
from istanbul.rulesets.istanbul.letters import LARGEST_HEAP, without


@lru_cache(maxsize=8192)
def _loaded(goods: str, capacity: int) -> str:
    return "".join(good * min(goods.count(good), capacity) for good in c.GOODS)


def trade(player: Player, lira: int = 0, gain: str = "", lose: str = "", rubies: int = 0) -> Player:
    goods = without(player.goods, lose) if lose else player.goods
    if gain:
        goods = _loaded(goods + gain, player.capacity)
    lira += player.lira
    return replace(player, lira=lira if lira > 0 else 0, goods=goods, rubies=player.rubies + rubies)


def leave_assistant(player: Player, place: int) -> Player:
    if not player.stack or place in player.out:
        return player
    return replace(player, stack=player.stack - 1, out=tuple(sorted((*player.out, place))))


def recall(player: Player, *places: int) -> Player:
    out = [*player.out]
    for place in places:
        if place in out:
            out.remove(place)
    return replace(player, stack=player.stack + len(player.out) - len(out), out=tuple(out))


def take_card(player: Player, card: Card | None) -> Player:
    if card is None:
        return replace(player, hidden=min(player.hidden + 1, LARGEST_HEAP))
    return replace(player, hand=(*player.hand, card)[-LARGEST_HEAP:])


def give_up_card(player: Player, card: Card | None) -> Player:
    if card is None:
        # Any of the cards may have gone, so none of the rest is known any more.
        return replace(player, hand=(), hidden=max(0, player.cards - 1))
    if card in player.hand:
        index = player.hand.index(card)
        return replace(player, hand=player.hand[:index] + player.hand[index + 1 :])
    return replace(player, hidden=max(0, player.hidden - 1))


def palace_payment(player: Player, cost: str, any_goods: str) -> str:
    """The cost with its goods of any kind filled in: as named, then from the largest heap."""
    paid = cost.replace(c.ANY, "") + any_goods[: cost.count(c.ANY)]
    while len(paid) < len(cost) and (left := without(player.goods, paid)):
        paid += max(c.GOODS, key=left.count)
    return paid
