"""What a review looks at in a position of the board game."""

from pathlib import Path
from typing import NamedTuple

from istanbul.engine.flow import has_moved
from istanbul.engine.outlook import Outlook, stage, turns_behind
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.luck import luck
from istanbul.rulesets.istanbul.board.state import Player, Position, standing
from istanbul.rulesets.istanbul.board.strategy import cards_worth, goods_worth, prospects
from istanbul.rulesets.istanbul.letters import without

# How much of a ruby that can be paid for is as good as had, by the steps to it.
_NEARNESS = (0.55, 1.0, 1.0, 0.55, 0.55, 0.3, 0.3)
_MOST_LIRA = 60


class Features(NamedTuple):
    rubies: float
    lira: float
    lira_for_dealer: float
    goods: float
    goods_for_palace: float
    cards: float
    three_rows: float
    four_rows: float
    five_rows: float
    lone_tiles: float
    tile_pairs: float
    one_assistant: float
    two_assistants: float
    assistants: float
    family_at_home: float
    prospects: float
    rubies_payable: float
    ruby_in_reach: float
    one_ruby_short: float
    last_ruby_payable: float
    last_ruby_in_reach: float
    has_moved: float
    waits: float
    at_goal: float
    best_at_goal: float
    can_equal: float
    tie_break: float


def _payable(state: Position, player: Player, palace_share: float) -> list[int]:
    """The places where the player could get a ruby with what they hold."""
    places = []
    if player.lira >= state.dealer_price and not state.is_sold_out(c.DEALER):
        places.append(c.DEALER)
    if palace_share >= 1:
        places.append(c.PALACE)
    if player.capacity == c.FULL_CAPACITY - 1 and player.lira >= c.EXTENSION_PRICE:
        places.append(c.WAINWRIGHT)
    for place, colours in c.MOSQUES.items() if player.tiles else ():
        lacking = [colour for colour in colours if colour not in player.tiles]
        if len(lacking) == 1 and player.goods.count(lacking[0]) >= (
            state.tile_shows(lacking[0]) or 9
        ):
            places.append(place)
    return places


def _nearness(state: Position, player: Player, place: int) -> float:
    can_send = player.family == c.POLICE and (player.stack or c.POLICE in player.out)
    if can_send and 0 < state.distance(player.at, c.POLICE) <= 2:
        return 1
    steps = state.distance(player.at, place)
    if (steps in (3, 4) and "far" in player.hand) or (not steps and "stay" in player.hand):
        steps = 1
    return _NEARNESS[steps] * (1 if player.stack or place in player.out else 0.5)


def _palace_share(state: Position, player: Player) -> float:
    if state.is_sold_out(c.PALACE):
        return 0
    cost = state.palace_cost
    lacking = max(
        len(without(cost.replace(c.ANY, ""), player.goods)), len(cost) - len(player.goods)
    )
    return 1 - lacking / len(cost)


def _of_seat(state: Position, seat: int, best: tuple[int, ...]) -> Features:
    player, clock = state.player(seat), state.clock
    short, tiles = state.goal - player.rubies, player.tiles
    palace_share = _palace_share(state, player)
    payable = _payable(state, player, palace_share)
    nearness = max((_nearness(state, player, place) for place in payable), default=0)
    held = [(one in tiles) + (other in tiles) for one, other in c.MOSQUES.values()]
    moved, is_ending = has_moved(clock, seat), best[0] >= state.goal
    can_equal = is_ending and not moved and player.rubies + (nearness >= 1) >= best[0]
    lira_left = player.lira - state.dealer_price * (c.DEALER in payable and len(payable) == 1)
    return Features(
        rubies=player.rubies,
        lira=min(player.lira, _MOST_LIRA) / 10,
        lira_for_dealer=0
        if state.is_sold_out(c.DEALER)
        else min(player.lira / state.dealer_price, 1),
        goods=goods_worth(player) / 10,
        goods_for_palace=palace_share**2,
        cards=cards_worth(player) / 10,
        three_rows=player.capacity == 3,
        four_rows=player.capacity == 4,
        five_rows=player.capacity == 5,
        lone_tiles=held.count(1),
        tile_pairs=held.count(2),
        one_assistant=player.stack >= 1,
        two_assistants=player.stack >= 2,
        assistants=player.stack / 2,
        family_at_home=player.family == c.POLICE,
        prospects=prospects(state, player) / 10,
        rubies_payable=len(payable),
        ruby_in_reach=nearness,
        one_ruby_short=short == 1,
        last_ruby_payable=(short == 1) * nearness,
        last_ruby_in_reach=short == 1 and nearness >= 1 and not is_ending,
        has_moved=moved,
        waits=turns_behind(clock, seat),
        at_goal=short <= 0,
        best_at_goal=is_ending and standing(state, seat) == best,
        can_equal=can_equal,
        tie_break=can_equal and lira_left > best[1],
    )


def features(state: Position) -> tuple[tuple[float, ...], list[Features]]:
    clock = state.clock
    best = max(standing(state, seat) for seat in clock.playing)
    seats = [_of_seat(state, seat, best) for seat in range(1, clock.seats + 1)]
    ahead = max(
        each.rubies
        + 0.4 * each.ruby_in_reach
        + 0.3 * max(each.lira_for_dealer, each.goods_for_palace)
        for each in (seats[seat - 1] for seat in clock.playing)
    )
    return stage(state.goal - ahead, clock.seats), seats


OUTLOOK = Outlook(weights=Path(__file__).with_name("weights.json"), features=features, luck=luck)
