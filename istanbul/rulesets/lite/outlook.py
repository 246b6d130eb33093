"""What a review looks at in a position of the simplified game. It has no chance, so no luck."""

from pathlib import Path
from typing import NamedTuple

from istanbul.rulesets.lite.state import BANK_LIRA, GOAL, PRICES, RUBY_PRICE, Position, near
from istanbul.rulesets.lite.strategy import holdings_worth, moves_to, wanted
from istanbul.rulesets.outlook import Outlook, stage, turns_behind

_TURNS_A_RUBY = 7


class Features(NamedTuple):
    rubies: float
    holdings: float
    goods_lacking: float
    banks_needed: float
    can_pay: float
    detour: float
    help_at_banks: float
    help_at_markets: float
    help_in_reach: float
    assistants_out: float
    waits: float
    last_ruby_turns: float
    soonest: float
    wins_next: float


def _turns_needed(state: Position, seat: int) -> tuple[float, int, int, float]:
    """About how many turns the next ruby takes; the goods and bank visits lacking; the detour."""
    player = state.player(seat)
    lacking = [price for price, held in zip(PRICES.values(), player.goods, strict=True) if not held]
    banks = max(0, -((player.lira - sum(lacking) - RUBY_PRICE) // BANK_LIRA))
    detour = max(0.0, moves_to(state.layout, player.at, wanted(player.lira, player.goods)) - 1)
    return (
        1 + detour + 0.75 * (len(lacking) + banks) + 0.25 * bool(lacking or banks),
        len(lacking),
        banks,
        detour,
    )


def features(state: Position) -> tuple[tuple[float, ...], list[Features]]:
    clock, seats = state.clock, []
    needs = [_turns_needed(state, seat) for seat in range(1, clock.seats + 1)]
    to_go = [
        _TURNS_A_RUBY * (GOAL - 1 - player.rubies) + need[0] + turns_behind(clock, seat)
        for seat, (player, need) in enumerate(zip(state.players, needs, strict=True), 1)
    ]
    soonest = min(to_go[seat - 1] for seat in clock.playing)
    for seat, (player, (turns, goods, banks, detour)) in enumerate(
        zip(state.players, needs, strict=True), 1
    ):
        helped = [state.kind(cell) for cell in player.out]
        reach = near(player.at) if player.at else []
        useful = ["market"] * bool(goods) + ["bank"] * bool(banks)
        is_last = player.rubies >= GOAL - 1
        seats.append(
            Features(
                rubies=player.rubies,
                holdings=holdings_worth(player.lira, player.goods) / 10,
                goods_lacking=goods / 2,
                banks_needed=banks / 2,
                can_pay=not goods and not banks,
                detour=detour,
                help_at_banks=helped.count("bank") * (banks > 1 or not is_last),
                help_at_markets=helped.count("market") * (goods > 1 or not is_last),
                help_in_reach=any(
                    state.kind(cell) in useful for cell in player.out if cell in reach
                ),
                assistants_out=len(player.out) / 2,
                waits=turns_behind(clock, seat),
                last_ruby_turns=is_last / turns,
                soonest=to_go[seat - 1] == soonest,
                wins_next=is_last and turns == 1 and to_go[seat - 1] == soonest,
            )
        )
    return stage(soonest / _TURNS_A_RUBY, clock.seats), seats


OUTLOOK = Outlook(weights=Path(__file__).with_name("weights.json"), features=features)
