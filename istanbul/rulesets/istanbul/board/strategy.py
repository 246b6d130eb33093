"""The sensible bot's judgement in the board game. All worth is in lira."""

from collections.abc import Sequence

from istanbul.rulesets import Choice, Event
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.choices import actions, best_sale, moves
from istanbul.rulesets.istanbul.board.reducer import apply, pay_fees, payouts
from istanbul.rulesets.istanbul.board.state import Gamble, Player, Position
from istanbul.rulesets.istanbul.letters import without

_RUBY = 34
_GOODS = {"r": (0, 2.2, 4.2, 5.5, 6.3, 6.8), "b": (0, 3.5, 6.8, 9, 10, 11)}
_STACK = (-5, -1.8, -0.5, 0, 0.3, 0.5)
_CARDS = {"five": 4.5, "good": 2.5, "far": 2.5, "family": 2, "dealer": 3, "palace": 2, "post": 2.5}
_UNKNOWN_CARD = 2.6
_NEARNESS = (0.25, 0.5, 0.5, 0.25, 0.25, 0.12, 0.12)


def goods_worth(player: Player) -> float:
    return sum(_GOODS.get(good, _GOODS["r"])[player.goods.count(good)] for good in c.GOODS)


def cards_worth(player: Player) -> float:
    return sum(_CARDS.get(card, 1.5) for card in player.hand) + _UNKNOWN_CARD * player.hidden


def _belongings(player: Player) -> float:
    worth = _RUBY * player.rubies + min(player.lira, 30) + 0.4 * max(0, player.lira - 30)
    worth += goods_worth(player)
    worth += (0, 0, 0, 12, 24, 7)[player.capacity] + _STACK[min(player.stack, 5)]
    for first, second in c.MOSQUES.values():
        worth += (0, 13, 5)[(first in player.tiles) + (second in player.tiles)]
    worth += cards_worth(player)
    return worth + 1.5 * (player.family == c.POLICE)


def prospects(state: Position, player: Player) -> float:
    """The best deal that the player could make now, less for being far from it."""
    deals = [(c.FOUNTAIN, -_STACK[min(player.stack, 5)])]
    if player.lira >= state.dealer_price and not state.is_sold_out(c.DEALER):
        deals.append((c.DEALER, _RUBY - state.dealer_price))
    if player.lira >= c.EXTENSION_PRICE and player.capacity < c.FULL_CAPACITY:
        deals.append((c.WAINWRIGHT, 10 if player.capacity == 4 else 5))
    goods, cost = player.goods, state.palace_cost
    affordable = len(goods) >= len(cost) and not without(cost.replace(c.ANY, ""), goods)
    if affordable and not state.is_sold_out(c.PALACE):
        deals.append((c.PALACE, _RUBY - 2.5 * len(cost)))
    for colour in c.GOODS:
        held = goods.count(colour)
        if held > 1 and colour not in player.tiles and held >= (state.tile_shows(colour) or 9):
            has_other = any(each in player.tiles for each in c.MOSQUES[c.MOSQUE_OF[colour]])
            deals.append((c.MOSQUE_OF[colour], 23 if has_other else 11))
    for market in c.MARKETS if len(goods) > 2 else ():
        count = c.MOST_SOLD - len(without(state.possible_demands(market)[0], goods))
        deals.append((market, c.SALE_PRICES[market][max(count, 0)] - 2.3 * count))
    ready = player.stack or None
    gains = sorted(
        gain
        * _NEARNESS[state.distance(player.at, place)]
        * (1 if ready or place in player.out else 0.4)
        for place, gain in deals
    )
    return gains[-1] + 0.4 * sum(gains[:-1])


def value(state: Position, seat: int) -> float:
    player = state.player(seat)
    return _belongings(player) + prospects(state, player)


def _gamble_worth(state: Position, gamble: Gamble) -> float:
    return sum(ways * (_belongings(p) + prospects(state, p)) for ways, p in payouts(gamble)) / 36


def _expected(state: Position, seat: int) -> float:
    """The worth of a state once the step that is under way has run its course."""
    turn = state.turn
    if turn.gamble and turn.gamble.total is None:
        return _gamble_worth(state, turn.gamble)
    due = turn.due
    owed = {"draw": _UNKNOWN_CARD, "draw or pile": _UNKNOWN_CARD, "discard": -1.5, "reward": 3}
    owed |= {"pay governor": -1.7, "pay smuggler": -1.8}
    return value(state, seat) + sum(owed.get(each, 0) for each in due)


def _worth(state: Position, seat: int) -> float:
    """The worth of a state if the rest of the move and the action are played well."""
    turn = state.turn
    if not turn.site:
        return max(_after(state, move.events[0]) for move in moves(state)) + 3 * len(turn.due)
    if not turn.actions or turn.stopped:
        return _expected(state, seat)
    player = state.player(seat)
    if turn.arriving and (turn.assistant == "lacking" or player.lira < c.FEE * len(turn.owed)):
        return value(state, seat) - 3
    if 0 in turn.owed or turn.due[:1] == ("neutral merchant",):
        state = pay_fees(state, seat)
        while state.turn.due:
            state = apply(state, e.Rolled(seat, "neutral merchant", None))
    return max(_after(state, event) for event in _likely_actions(state, seat) or [e.Skipped(seat)])


def _likely_actions(state: Position, seat: int) -> list[Event]:
    """Enough of a place's actions to judge a visit by. Trying them all would triple the time."""
    site, player = state.turn.site, state.player(seat)
    if site == c.TEA_HOUSE:
        return [e.Called(seat, 7)]
    if site == c.BLACK_MARKET:
        return [e.Traded(seat, min(c.GOODS[:3], key=player.goods.count))]
    if site == c.POLICE:
        places = (
            place for place in c.PLACES if place != c.POLICE and _may_pay(state, player, place)
        )
        return [e.Sent(seat, place) for place in places] if player.family == c.POLICE else []
    if site in c.MARKETS and (goods := best_sale(state, seat, site)) is not None:
        return [e.Sold(seat, site, goods[: c.MOST_SOLD])] if goods else []
    if site == c.FOUNTAIN:
        return [e.Recalled(seat)]
    if not _may_pay(state, player, site):
        return []
    return [choice.events[0] for choice in actions(state)[:2]]


def _may_pay(state: Position, player: Player, place: int) -> bool:
    if place == c.PALACE:
        return len(player.goods) >= state.palace
    if place in c.MOSQUES:
        return any(player.goods.count(colour) > 1 for colour in c.MOSQUES[place])
    return player.lira >= {c.WAINWRIGHT: c.EXTENSION_PRICE, c.DEALER: state.dealer}.get(place, 0)


def _after(state: Position, event: Event) -> float:
    after = apply(state, event)
    catches = 3 * len(after.catchable(event.seat)) if isinstance(event, e.Moved) else 0
    return _worth(after, event.seat) + catches


def rate(state: Position, choices: Sequence[Choice | None]) -> list[float]:
    seat = state.clock.mover

    def worth(choice: Choice | None) -> float:
        gamble = state.turn.gamble
        if choice is None:
            return _expected(state, seat)
        if choice.events:
            return _after(state, choice.events[0])
        if choice.key == "a" and gamble:
            return _gamble_worth(state, gamble)
        return float("-inf")

    return list(map(worth, choices))
