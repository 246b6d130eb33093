"""Finding the payment that works, where the usual one would starve a later action.

A die and a marker of one colour are mostly worth the same, so it takes goods of any kind to do
that, or the house rule that keeps markers for purchases.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from msgspec.structs import replace

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import ANY, GOODS, UNSEEN, in_order
from istanbul.rulesets.istanbul.dice.payment import cost_of, cover
from istanbul.rulesets.istanbul.dice.reducer import apply
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.letters import without

_MOST_FREE_GOODS = 8
_MOST_DICE = 9
_LONGEST_TURN = 40
_PURCHASES = (e.RubyBought, e.TileBought, e.CardTaken)


def other_payments(state: Position, events: Sequence[Event]) -> Iterator[list[Event]]:
    """The same turn with its purchases paid in every way that could matter."""
    if len(events) <= _LONGEST_TURN and any(isinstance(each, _PURCHASES) for each in events[:-1]):
        yield from _variants(state, events)


def _variants(state: Position, events: Sequence[Event]) -> Iterator[list[Event]]:
    if not events:
        yield []
        return
    for event in _ways_to_pay(state, events[0]):
        after = apply(state, event) if isinstance(event, e.ALL) else state
        for rest in _variants(after, events[1:]):
            yield [event, *rest]


def _ways_to_pay(state: Position, event: Event) -> Iterator[Event]:
    yield event
    if not isinstance(event, _PURCHASES) or event.pay is not None:
        return
    cost = cost_of(state, event)
    if not state.options.markers_everywhere:
        yield from _sparing_dice(state, event, cost)
    if not 0 < cost.count(ANY) <= _MOST_FREE_GOODS:
        return
    for kinds in combinations_with_replacement(GOODS, cost.count(ANY)):
        fixed = cost.replace(ANY, "") + "".join(kinds)
        paid = cover(fixed, state.turn.free, state.player(event.seat).markers)
        if not paid.missing and UNSEEN not in paid.dice:
            yield replace(event, pay=in_order(paid.dice + paid.markers))


def _sparing_dice(state: Position, event: e.Paying, cost: str) -> Iterator[Event]:
    dice = in_order("".join(face for face in state.turn.free if face in GOODS))[:_MOST_DICE]
    markers = state.player(event.seat).markers
    payments: dict[str, None] = {}
    for count in range(1, len(dice) + 1):
        for spared in dict.fromkeys(combinations(dice, count)):
            paid = cover(cost, without(dice, "".join(spared)), markers)
            if paid.markers and not paid.missing:
                payments[f"{in_order(paid.dice)}+{in_order(paid.markers)}"] = None
    yield from (replace(event, pay=pay) for pay in payments)
