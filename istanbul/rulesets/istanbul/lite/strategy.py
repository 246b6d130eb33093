"""The sensible bot's judgement in the simplified game. All worth is in lira."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from istanbul.rulesets import Choice, Event
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.events import GOODS, Kind
from istanbul.rulesets.istanbul.lite.reducer import apply, settle
from istanbul.rulesets.istanbul.lite.state import (
    PRICES,
    RUBY_PRICE,
    Player,
    Position,
    deal_of,
    distance,
    near,
)

_RUBY, _ASSISTANT, _MOVE = 40, 1.2, 2.5
_WORTH_AN_ASSISTANT = ("bank", "market")
_ACTIONS: dict[Kind | None, list[Event]] = {
    "bank": [e.Banked(0)],
    "market": [kind(0, good) for kind in (e.Bought, e.Sold) for good in GOODS],
    "caravanserai": [e.Swapped(0, give, take) for give, take in permutations(GOODS, 2)],
    "workshop": [e.Upgraded(0, good) for good in GOODS[:-1]],
    "jeweller": [e.RubyBought(0)],
}
Goods = tuple[int, ...]


def wanted(lira: int, goods: Goods) -> Kind:
    """The kind of place that the next step towards a ruby needs."""
    missing = [price for price, held in zip(PRICES.values(), goods, strict=True) if not held]
    return (
        "bank" if lira < min(missing, default=RUBY_PRICE) else "market" if missing else "jeweller"
    )


@lru_cache(maxsize=1024)
def moves_to(layout: tuple[Kind, ...], cell: int, kind: Kind) -> float:
    cells = [number for number, each in enumerate(layout, 1) if each == kind]
    return (
        min(((distance(cell, other) + 1) // 2 or 1.5 for other in cells), default=0) if cell else 0
    )


def holdings_worth(lira: int, goods: Goods) -> float:
    worth = min(lira, 12) + 0.3 * max(0, lira - 12)
    for price, held in zip(PRICES.values(), goods, strict=True):
        worth += (price + 3.5) * (held > 0) + (0.5 * price + 1.8) * (held > 1)
    return worth


@lru_cache(maxsize=65536)
def _results(kind: Kind | None, lira: int, goods: Goods, actions: int) -> dict[Kind, float]:
    """The best worth after exactly so many actions, for each kind of place wanted next."""
    if not actions:
        return {wanted(lira, goods): holdings_worth(lira, goods)}
    best: dict[Kind, float] = {}
    for action in _ACTIONS.get(kind, ()) if kind != "jeweller" or actions == 1 else ():
        deal = deal_of(action)
        held_enough = all(
            held >= deal.give.count(good) for good, held in zip(GOODS, goods, strict=True)
        )
        if held_enough and lira + deal.lira >= 0:
            after = settle(Player(lira=lira, goods=goods), deal)
            for next_kind, worth in _results(kind, after.lira, after.goods, actions - 1).items():
                best[next_kind] = max(best.get(next_kind, 0), worth + _RUBY * (kind == "jeweller"))
    return best


def _worth(state: Position, seat: int, may_go_on: bool = True) -> float:
    """The worth of a state if the rest of the turn is played well."""
    turn, player = state.turn, state.player(seat)
    if not turn.cell:
        return max(_worth(apply(state, e.Moved(seat, cell)), seat) for cell in near(player.at))
    kind, there = state.kind(turn.cell), turn.cell in player.out
    bonus = _ASSISTANT * (kind in _WORTH_AN_ASSISTANT)
    leaving = bonus * (not turn.helped and player.hand > 0)
    # For each number of further actions, what becomes of the assistant.
    plans = {0: 0.0}
    if may_go_on and not turn.done and turn.actions:
        plans = {0: leaving, 1: -bonus} if there and turn.actions == 1 else {0: leaving}
    elif may_go_on and not turn.done:
        plans |= {2: -bonus} if there else {}
        plans |= {1: leaving} if turn.cell != player.used else {1: -bonus} if there else {}
    placed = sum(_ASSISTANT for cell in player.out if state.kind(cell) in _WORTH_AN_ASSISTANT)
    return (
        _RUBY * player.rubies
        + placed
        + max(
            worth + extra - _MOVE * moves_to(state.layout, turn.cell, next_kind)
            for actions, extra in plans.items()
            for next_kind, worth in _results(kind, player.lira, player.goods, actions).items()
        )
    )


def rate(state: Position, choices: Sequence[Choice | None]) -> list[float]:
    seat = state.clock.mover
    return [
        _worth(apply(state, choice.events[0]), seat)
        if choice and choice.events
        else _worth(state, seat, may_go_on=False)
        for choice in choices
    ]
