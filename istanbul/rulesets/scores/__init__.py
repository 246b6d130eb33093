"""A score sheet for any title: rows of scores, added up."""

from istanbul import limits
from istanbul.rulesets import Adjustments, Bots, Description, Flow, Notation, Ruleset, Sql, Turns
from istanbul.rulesets.scores import drawing, notation, sheet
from istanbul.rulesets.scores.course import course

RULES = Ruleset(
    name="scores",
    title="Score sheet",
    revision=2,
    seats=range(limits.SEATS + 1),
    flow=Flow.table(),
    events=(sheet.Scored, sheet.Labelled),
    options=sheet.Options,
    start=sheet.start,
    apply=sheet.apply,
    check=lambda state, event: (),
    ending=sheet.ending,
    standing=sheet.standing,
    scoring=sheet.scoring,
    notation=Notation(
        has_labels=True,
        read=notation.read,
        spell=notation.spell,
        prompt=notation.prompt,
        examples=notation.EXAMPLES,
    ),
    description=Description(
        holdings=sheet.holdings, narrate=notation.narrate, next_up=notation.next_up
    ),
    turns=Turns(begin=sheet.begin_row),
    adjustments=Adjustments(counters=sheet.counters, adjust=sheet.adjust),
    drawing=drawing.DRAWING,
    sql=Sql(rows=sheet.rows),
    course=course,
    bots=Bots(stand_ins=lambda seats: {"rounds": 8}, make_up=sheet.made_up_row),
)
