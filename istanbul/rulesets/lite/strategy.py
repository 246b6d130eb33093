"""The sensible bot's judgement in the simplified game. All worth is in lira."""

from collections.abc import Sequence

from istanbul.rulesets import Choice
from istanbul.rulesets.lite.choices import prompt
from istanbul.rulesets.lite.reducer import apply
from istanbul.rulesets.lite.state import PRICES, RUBY_PRICE, Position, distance

_RUBY = 40


def value(state: Position, seat: int) -> float:
    player = state.player(seat)
    worth = _RUBY * player.rubies + min(player.lira, 12) + 0.3 * max(0, player.lira - 12)
    missing = []
    for price, held in zip(PRICES.values(), player.goods, strict=True):
        worth += (price + 3.5) * min(held, 1) + (0.5 * price + 1.8) * min(max(held - 1, 0), 1)
        missing += [price] * (not held)
    worth += sum(1.2 for cell in player.out if state.kind(cell) in ("bank", "market"))
    worth += 0.3 * min(player.hand, 4)
    short = player.lira < min(missing, default=RUBY_PRICE)
    wanted = "bank" if short else "market" if missing else "jeweller"
    cells = [cell for cell, kind in enumerate(state.layout, 1) if kind == wanted]
    moves = min(((distance(player.at, cell) + 1) // 2 or 1.5 for cell in cells), default=0)
    return worth - 2.5 * moves


def _worth(state: Position, seat: int) -> float:
    """The worth of a state if the rest of the turn is played well."""
    turn = state.turn
    stop = [value(state, seat)] if turn.actions or turn.done else []
    choices = () if turn.done or turn.actions > 1 else prompt(state).choices
    return max([*stop, *(_worth(apply(state, c.events[0]), seat) for c in choices if c.events)])


def rate(state: Position, choices: Sequence[Choice | None]) -> list[float]:
    seat = state.clock.mover
    return [
        value(state, seat) if choice is None else _worth(apply(state, choice.events[0]), seat)
        for choice in choices
    ]
