"""What a review looks at in a position of the simplified game. It has no chance, so no luck."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from istanbul.engine.outlook import Outlook, stage, turns_behind
from istanbul.rulesets.istanbul.lite.events import Kind
from istanbul.rulesets.istanbul.lite.state import (
    BANK_LIRA,
    GOAL,
    PRICES,
    RUBY_PRICE,
    Position,
    distance,
)
from istanbul.rulesets.istanbul.lite.strategy import holdings_worth

_TURNS_A_RUBY = 7


class Features(NamedTuple):
    rubies: float
    holdings: float
    goods_lacking: float
    banks_needed: float
    turns_needed: float
    help_at_banks: float
    help_at_markets: float
    assistants_out: float
    waits: float
    last_ruby_turns: float
    soonest: float
    soonest_at_last_ruby: float
    wins_next: float


class _Errands(NamedTuple):
    """What stands between a player and a ruby. `helped` cells have the player's assistant."""

    goods: int
    banks: int
    at: int
    helped: frozenset[int]


@lru_cache(maxsize=1024)
def _trips(layout: tuple[Kind, ...], start: int) -> dict[Kind, list[tuple[int, int]]]:
    """By kind of place: each cell, and the turns it takes to get there from another one."""
    trips: dict[Kind, list[tuple[int, int]]] = {"bank": [], "market": [], "jeweller": []}
    for cell, kind in enumerate(layout, 1):
        turns = (distance(start, cell) + 1) // 2 if start else 1
        trips.get(kind, []).append((cell, turns or 2))
    return trips


@lru_cache(maxsize=65536)
def _turns_needed(layout: tuple[Kind, ...], errands: _Errands) -> int:
    """The shortest way to the next ruby by banks, then markets, then a jeweller."""
    goods, banks, at, helped = errands
    kind: Kind = "bank" if banks else "market" if goods else "jeweller"
    visits, best = banks or goods, 3 * _TURNS_A_RUBY
    for cell, turns in _trips(layout, at)[kind]:
        turns = 1 if cell == at and cell in helped else turns
        if not visits:
            best = min(best, turns)
            continue
        # With an assistant there, two actions; or one, and two more by leaving one and staying.
        for extra, done in [(0, 2)] if cell in helped else [(0, 1), (1, 3)][: 1 + (visits > 1)]:
            left = max(0, visits - done)
            rest = _Errands(goods if banks else left, banks and left, cell, helped - {cell})
            best = min(best, turns + extra + _turns_needed(layout, rest))
    return best


def _errands(state: Position, seat: int) -> _Errands:
    player = state.player(seat)
    lacking = [price for price, held in zip(PRICES.values(), player.goods, strict=True) if not held]
    banks = max(0, -((player.lira - sum(lacking) - RUBY_PRICE) // BANK_LIRA))
    helped = frozenset(cell for cell in player.out if state.kind(cell) in ("bank", "market"))
    return _Errands(len(lacking), banks, player.at, helped)


def features(state: Position) -> tuple[tuple[float, ...], list[Features]]:
    clock, seats = state.clock, range(1, state.clock.seats + 1)
    errands = {seat: _errands(state, seat) for seat in seats}
    needed = {seat: _turns_needed(state.layout, errands[seat]) for seat in seats}
    later = {seat: _TURNS_A_RUBY * (GOAL - 1 - state.player(seat).rubies) for seat in seats}
    to_go = {seat: needed[seat] + later[seat] + turns_behind(clock, seat) for seat in seats}
    soonest = min(to_go[seat] for seat in clock.playing)

    def of_seat(seat: int) -> Features:
        player, is_last, is_soonest = state.player(seat), later[seat] <= 0, to_go[seat] == soonest
        helped = [] if is_last else [state.kind(cell) for cell in player.out]
        return Features(
            rubies=player.rubies,
            holdings=holdings_worth(player.lira, player.goods) / 10,
            goods_lacking=errands[seat].goods / 2,
            banks_needed=errands[seat].banks / 2,
            turns_needed=needed[seat] / 3,
            help_at_banks=helped.count("bank"),
            help_at_markets=helped.count("market"),
            assistants_out=len(helped) / 2,
            waits=turns_behind(clock, seat),
            last_ruby_turns=is_last / needed[seat],
            soonest=is_soonest,
            soonest_at_last_ruby=is_last and is_soonest,
            wins_next=is_last and is_soonest and needed[seat] == 1,
        )

    return stage(soonest / _TURNS_A_RUBY, clock.seats), [of_seat(seat) for seat in seats]


OUTLOOK = Outlook(weights=Path(__file__).with_name("weights.json"), features=features)
