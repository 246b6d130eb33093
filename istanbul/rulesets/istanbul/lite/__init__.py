"""The simplified Istanbul that circulates in Persian: a different, smaller game."""

from importlib import import_module

from istanbul.rulesets import (
    Adjustments,
    Bots,
    Description,
    Drawing,
    Notation,
    Ruleset,
    Setup,
    Turns,
)
from istanbul.rulesets.istanbul.lite import (
    checks,
    choices,
    counters,
    describe,
    events,
    notation,
    persian,
    reducer,
    setup,
    state,
    strategy,
)
from istanbul.rulesets.istanbul.statistics import sql_part

RULES = Ruleset(
    name="lite",
    title="Istanbul (simplified)",
    seats=range(2, 5),
    events=events.ALL,
    options=state.Options,
    start=setup.start,
    apply=reducer.apply,
    check=checks.check,
    ending=state.ending,
    standing=lambda position, seat: (position.player(seat).rubies,),
    outlook=lambda: import_module(f"{__name__}.outlook").OUTLOOK,
    notation=Notation(
        read=notation.read,
        words=notation.WORDS,
        translate=persian.GLOSSARY.translate,
        implied=choices.implied,
        is_aside=lambda position, event: isinstance(event, events.SETUP),
        spell=notation.spell,
        prompt=choices.prompt,
        examples=notation.EXAMPLES,
    ),
    description=Description(
        holdings=describe.holdings,
        extras=describe.extras,
        narrate=describe.narrate,
        advice=setup.advice,
    ),
    setup=Setup(layouts=setup.layouts, steps=setup.STEPS),
    turns=Turns(end=reducer.end_turn, check_end=checks.check_end),
    adjustments=Adjustments(counters=counters.counters, adjust=counters.adjust),
    drawing=Drawing(places=describe.places, score="rubies", looks=describe.LOOKS),
    sql=sql_part(describe.TABLES, describe.rows),
    bots=Bots(audit=checks.audit, shuffle=setup.shuffle, rate=strategy.rate),
)
