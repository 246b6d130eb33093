"""What a review looks at in a position of the dice game."""

from functools import cache, lru_cache
from math import comb
from pathlib import Path
from typing import NamedTuple

from istanbul.engine.flow import has_moved
from istanbul.engine.outlook import Outlook, stage, turns_behind
from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import BROWN, GOODS, TILE_LIRA
from istanbul.rulesets.istanbul.dice.luck import luck
from istanbul.rulesets.istanbul.dice.state import BASE_DICE, Player, Position, standing
from istanbul.rulesets.istanbul.dice.worth import Counts, prices_of


class Features(NamedTuple):
    rubies: float
    lira: float
    lira_for_ruby: float
    crystals: float
    markers: float
    brown: float
    lira_tiles: float
    card_tiles: float
    die_tiles: float
    action_tiles: float
    other_tiles: float
    mosque_near: float
    ruby_next: float
    two_rubies_next: float
    one_ruby_short: float
    last_ruby_next: float
    last_two_next: float
    overtakes: float
    has_moved: float
    waits: float
    at_goal: float
    best_at_goal: float
    can_equal: float
    tie_break: float


@cache
def _at_least(needed: int, dice: int, faces: int, throws: int) -> float:
    """The chance that so many dice show one of so many faces, keeping the hits between throws."""
    hit = 1 - (1 - faces / 6) ** throws
    hits = range(max(needed, 0), dice + 1)
    return min(1.0, sum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in hits))


@lru_cache(maxsize=4096)
def _next_turn(player: Player, prices: Counts, tiles_for_ruby: int) -> tuple[float, float]:
    """Rough chances of at least one ruby, and of two, in the player's next turn."""
    tiles, markers = player.tiles, player.markers
    dice = min(BASE_DICE + tiles.count("die"), 9)
    throws = 1 + min(player.crystals + tiles.count("crystal"), 1)
    brown = markers.count(BROWN)
    colours = [
        _at_least(price - markers.count(good) - brown, dice, 1, throws)
        for good, price in zip(GOODS, prices, strict=False)
    ]
    kinds = min(4, len(set(markers) - {BROWN}) + brown)
    mixed = _at_least(prices[4] - len(markers), dice, 4, 1) * (0.3, 0.45, 0.65, 0.85, 1)[kinds]
    mosque = 0.6 * (len(tiles) == tiles_for_ruby - 1 and not player.mosque_ruby)
    none, one = (1 - mixed) * (1 - mosque), mixed * (1 - mosque) + (1 - mixed) * mosque
    for chance in colours:
        none, one = none * (1 - chance), one * (1 - chance) + none * chance
    lacking = prices[5] - player.lira - TILE_LIRA * tiles.count("lira")
    by_lira = _at_least((lacking + 1) // 2, dice, 1, throws)
    # Two rubies for goods compete for the same dice and markers.
    two_for_goods = 0.3 * (1 - none - one)
    return 1 - none * (1 - by_lira), (1 - none) * by_lira + two_for_goods * (1 - by_lira)


def _of_seat(state: Position, seat: int, prices: Counts, best: tuple[int, int]) -> Features:
    player, clock = state.player(seat), state.clock
    tiles, short, own = player.tiles, state.goal - player.rubies, standing(state, seat)
    one, two = _next_turn(player, prices, state.tiles_for_ruby)
    moved, is_ending = has_moved(clock, seat), best[0] >= state.goal
    behind = best[0] - player.rubies
    can_equal = (
        is_ending
        and not moved
        and (1 if behind < 1 else one if behind == 1 else two * (behind == 2))
    )
    counted = [tiles.count(effect) for effect in ("lira", "card", "die", "action")]
    return Features(
        rubies=player.rubies,
        lira=min(player.lira, 40) / 10,
        lira_for_ruby=min(player.lira / prices[5], 1),
        crystals=min(player.crystals, 4) / 2,
        markers=min(len(player.markers), 10) / 3,
        brown=min(player.markers.count(BROWN), 6) / 3,
        lira_tiles=counted[0],
        card_tiles=counted[1],
        die_tiles=counted[2],
        action_tiles=counted[3],
        other_tiles=len(tiles) - sum(counted),
        mosque_near=0 if player.mosque_ruby else min(len(tiles) / state.tiles_for_ruby, 1) ** 2,
        ruby_next=one,
        two_rubies_next=two,
        one_ruby_short=short == 1,
        last_ruby_next=(short == 1 and not is_ending) * one,
        last_two_next=(short in (1, 2) and not is_ending) * two,
        overtakes=is_ending and not moved and (one if behind == 0 else two * (behind == 1)),
        has_moved=moved,
        waits=turns_behind(clock, seat),
        at_goal=short <= 0,
        best_at_goal=is_ending and own == best,
        can_equal=can_equal,
        tie_break=can_equal * max(-2, min(2, (own[1] - best[1]) / 10)),
    )


def features(state: Position) -> tuple[tuple[float, ...], list[Features]]:
    clock, prices = state.clock, prices_of(state)
    best = max(standing(state, seat) for seat in clock.playing)
    seats = [_of_seat(state, seat, prices, best) for seat in range(1, clock.seats + 1)]
    ahead = max(seats[seat - 1].rubies + 0.6 * seats[seat - 1].ruby_next for seat in clock.playing)
    return stage(state.goal - ahead, clock.seats), seats


def _is_blind(state: Position, event: Event) -> bool:
    if isinstance(event, e.TileBought):
        return event.tile not in (state.row or ())
    return isinstance(event, e.BazaarVisited | e.CardTaken | e.CardDeclined)


OUTLOOK = Outlook(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    luck=luck,
    is_given=lambda event: isinstance(event, e.Rolled | e.Rerolled),
    is_blind=_is_blind,
    caveat="They used our stand-in tiles and cards. Luck counts the dice, not the cards or tiles.",
)
