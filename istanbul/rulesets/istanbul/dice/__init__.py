"""Istanbul: The Dice Game."""

from importlib import import_module

from istanbul.rulesets import Adjustments, Bots, Description, Notation, Ruleset, Setup, Turns
from istanbul.rulesets.istanbul.dice import (
    alternatives,
    box,
    checks,
    choices,
    counters,
    describe,
    drawing,
    events,
    german,
    reading,
    reducer,
    rows,
    spelling,
    standins,
    state,
    strategy,
)
from istanbul.rulesets.istanbul.statistics import sql_part

RULES = Ruleset(
    name="dice",
    title="Istanbul: The Dice Game",
    bgg_id=235488,
    revision=2,
    seats=range(2, 5),
    events=events.ALL,
    options=state.Options,
    start=state.start,
    apply=reducer.apply,
    check=checks.check,
    ending=state.ending,
    standing=state.standing,
    outlook=lambda: import_module(f"{__name__}.outlook").OUTLOOK,
    notation=Notation(
        read=reading.read,
        words=reading.WORDS,
        translate=german.GLOSSARY.translate,
        is_aside=events.is_aside,
        alternatives=alternatives.other_payments,
        spell=spelling.spell,
        prompt=choices.prompt,
        examples=reading.EXAMPLES,
    ),
    description=Description(
        holdings=describe.holdings,
        extras=describe.extras,
        table=describe.table,
        narrate=describe.narrate,
        advice=describe.advice,
    ),
    setup=Setup(
        prepare=box.prepare,
        file_options=("box",),
        remember=box.remember,
        steps={"the open tiles": "tiles"},
    ),
    turns=Turns(begin=reducer.begin_turn, end=reducer.end_turn, check_end=checks.check_end),
    adjustments=Adjustments(counters=counters.counters, adjust=counters.adjust),
    drawing=drawing.DRAWING,
    sql=sql_part(rows.TABLES, rows.rows),
    bots=Bots(
        audit=checks.audit,
        stand_ins=standins.settings,
        shuffle=standins.shuffle,
        deal=standins.deal,
        complete=standins.complete,
        rate=strategy.rate,
    ),
)
