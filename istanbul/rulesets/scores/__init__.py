"""A score sheet for any title: rows of scores, added up."""

from istanbul import limits
from istanbul.rulesets import Ruleset
from istanbul.rulesets.scores import notation, sheet

RULES = Ruleset(
    name="scores",
    title="Score sheet",
    seats=range(limits.SEATS + 1),
    seated=False,
    events=(sheet.Scored, sheet.Labelled),
    options=sheet.Options,
    start=sheet.start,
    begin_turn=sheet.begin_row,
    apply=sheet.apply,
    check=lambda state, event: (),
    ending=sheet.ending,
    standing=sheet.standing,
    scoring=sheet.scoring,
    counters=sheet.counters,
    adjust=sheet.adjust,
    read=notation.read,
    spell=notation.spell,
    prompt=notation.prompt,
    examples=notation.EXAMPLES,
    holdings=sheet.holdings,
    narrate=notation.narrate,
    tables=(sheet.ScoreRow,),
    rows=sheet.rows,
)
