"""Scrabble for two to four: scores alone, or words on the board, whose scores are worked out."""

from importlib import import_module

from istanbul.rulesets import Adjustments, Bots, Description, Notation, Ruleset, Turns
from istanbul.rulesets.scrabble import checks, describe, events, notation, position, reducer
from istanbul.rulesets.scrabble.course import course
from istanbul.rulesets.scrabble.drawing import DRAWING
from istanbul.rulesets.scrabble.statistics import SQL

RULES = Ruleset(
    name="scrabble",
    title="Scrabble",
    bgg_id=320,
    seats=range(2, 5),
    events=events.ALL,
    options=position.Options,
    start=position.start,
    apply=reducer.apply,
    check=checks.check,
    ending=position.ending,
    standing=lambda state, seat: (state.scores[seat - 1],),
    notation=Notation(
        read=notation.read,
        spell=notation.spell,
        prompt=notation.prompt,
        words=notation.WORDS,
        examples=notation.EXAMPLES,
        is_aside=notation.is_aside,
    ),
    description=Description(
        holdings=describe.holdings,
        narrate=describe.narrate,
        table=describe.table,
        advice=describe.advice,
    ),
    turns=Turns(begin=reducer.begin_turn, end=reducer.end_turn),
    adjustments=Adjustments(counters=reducer.counters, adjust=reducer.adjust),
    drawing=DRAWING,
    sql=SQL,
    course=course,
    bots=Bots(
        make_up=lambda state, random: import_module(f"{__name__}.bots").make_up(state, random),
        audit=checks.audit,
    ),
)
