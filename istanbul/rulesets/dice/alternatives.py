"""Finding the payment that works, where the usual one would starve a later action.

Only goods of any kind can do that: a die and a marker of one colour are worth the same.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from msgspec.structs import replace

from istanbul.rulesets import Event
from istanbul.rulesets.dice import events as e
from istanbul.rulesets.dice.components import ANY, GOODS, UNSEEN, in_order
from istanbul.rulesets.dice.payment import cost_of, cover
from istanbul.rulesets.dice.reducer import apply
from istanbul.rulesets.dice.state import Position

_MOST_FREE_GOODS = 8
_LONGEST_TURN = 40


def other_payments(state: Position, events: Sequence[Event]) -> Iterator[list[Event]]:
    """The same turn with its goods of any kind paid in every possible way."""
    may_starve = (e.RubyBought, e.TileBought, e.CardTaken)
    if len(events) <= _LONGEST_TURN and any(isinstance(each, may_starve) for each in events[:-1]):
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
    if not isinstance(event, e.Paying) or event.pay is not None:
        return
    cost = cost_of(state, event)
    if not 0 < cost.count(ANY) <= _MOST_FREE_GOODS:
        return
    for kinds in combinations_with_replacement(GOODS, cost.count(ANY)):
        fixed = cost.replace(ANY, "") + "".join(kinds)
        paid = cover(fixed, state.turn.free, state.player(event.seat).markers)
        if not paid.missing and UNSEEN not in paid.dice:
            yield replace(event, pay=in_order(paid.dice + paid.markers))
