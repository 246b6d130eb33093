"""The simplified Istanbul that circulates in Persian: a different, smaller game."""

from importlib import import_module

from istanbul.rulesets import Ruleset
from istanbul.rulesets.istanbul.lite import (
    checks,
    choices,
    counters,
    describe,
    events,
    notation,
    reducer,
    setup,
    state,
    strategy,
)

RULES = Ruleset(
    name="lite",
    title="Istanbul (simplified)",
    seats=range(2, 5),
    events=events.ALL,
    options=state.Options,
    start=setup.start,
    apply=reducer.apply,
    end_turn=reducer.end_turn,
    check=checks.check,
    check_end=checks.check_end,
    ending=state.ending,
    standing=lambda position, seat: (position.player(seat).rubies,),
    counters=counters.counters,
    adjust=counters.adjust,
    audit=checks.audit,
    read=notation.read,
    words=notation.WORDS,
    implied=choices.implied,
    is_aside=lambda position, event: isinstance(event, events.SETUP),
    spell=notation.spell,
    prompt=choices.prompt,
    examples=notation.EXAMPLES,
    layouts=setup.layouts,
    holdings=describe.holdings,
    extras=describe.extras,
    places=describe.places,
    narrate=describe.narrate,
    advice=setup.advice,
    tables=describe.TABLES,
    rows=describe.rows,
    shuffle=setup.shuffle,
    rate=strategy.rate,
    outlook=lambda: import_module(f"{__name__}.outlook").OUTLOOK,
)
