"""Istanbul, the board game, without its expansions."""

from importlib import import_module

from istanbul.rulesets import (
    Adjustments,
    Bots,
    Description,
    Notation,
    Ruleset,
    Setup,
    Turns,
)
from istanbul.rulesets.istanbul.board import (
    checks,
    choices,
    counters,
    describe,
    drawing,
    events,
    german,
    narration,
    reading,
    reducer,
    rows,
    setup,
    spelling,
    state,
    strategy,
)
from istanbul.rulesets.istanbul.statistics import sql_part

RULES = Ruleset(
    name="board",
    title="Istanbul",
    bgg_id=148949,
    seats=range(2, 6),
    events=events.ALL,
    options=state.Options,
    start=setup.start,
    apply=reducer.apply,
    check=checks.check,
    ending=state.ending,
    standing=state.standing,
    outlook=lambda: import_module(f"{__name__}.outlook").OUTLOOK,
    notation=Notation(
        read=reading.read,
        words=reading.WORDS,
        translate=german.GLOSSARY.translate,
        implied=choices.implied,
        is_aside=events.is_aside,
        spell=spelling.spell,
        prompt=choices.prompt,
        examples=reading.EXAMPLES,
    ),
    description=Description(
        holdings=describe.holdings,
        extras=describe.extras,
        table=describe.table,
        narrate=narration.narrate,
        advice=setup.advice,
    ),
    setup=Setup(prepare=setup.prepare, layouts=setup.layouts, steps=setup.STEPS),
    turns=Turns(end=reducer.end_turn, check_end=checks.check_end),
    adjustments=Adjustments(counters=counters.counters, adjust=counters.adjust),
    drawing=drawing.DRAWING,
    sql=sql_part(rows.TABLES, rows.rows),
    bots=Bots(
        audit=checks.audit, shuffle=setup.shuffle, complete=setup.complete, rate=strategy.rate
    ),
)
