"""A recipe for one table: proposed by the guesser, tried out, and put to the checks."""

from collections.abc import Sequence

from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.checks import outcomes, people, plays, seats
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.grid import Grid
from istanbul.exchange.sheets.guesser import columns, pools
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.interpreter.run import Run, run
from istanbul.exchange.sheets.layout import IGNORE
from istanbul.text import listing, name_key

# The first that has a doubt is the only one heard: its answer changes what the others look at.
CHECKS = (
    people.passed_over,
    people.sidelined,
    seats.no_players,
    people.strangers,
    seats.one_writer,
    people.namesakes,
    seats.odd_names,
    seats.dashed,
    seats.pairs,
    plays.standings,
    outcomes.no_results,
    outcomes.whose_result,
    outcomes.allies,
    outcomes.lost_scores,
    outcomes.half_scored,
    outcomes.subtotal,
    plays.rounds,
    outcomes.lost_winners,
    outcomes.lost_places,
    seats.unseated,
    seats.only_winners,
    seats.empty_plays,
    plays.several_tables,
    plays.misgrouped,
    outcomes.contradicted,
    people.absent,
    outcomes.places_or_scores,
    plays.lost_dates,
    plays.thin,
)


def tried(survey: Survey, more_people: bool) -> tuple[Run, list[Doubt]]:
    """`more_people` is false if the user has listed all the columns that are people."""
    columns.find(survey, more_people)
    found = run(survey.table, survey.proposal())
    ranks = [column for column in survey.found.of("place") if column not in survey.said]
    if ranks and outcomes.results_conflict(found.details):
        survey.said |= dict.fromkeys(ranks, IGNORE)
        found = run(survey.table, survey.proposal())
        what = "not used, as its 1 is seldom the winner and it may be the turn order"
        found.findings.remarks.add(survey.quoted(ranks), what)
    if doubt := seats.no_header(survey, found):
        return found, [doubt]
    if found.findings.skipped and not found.plays:
        question = "none of its rows is a play; --column or --sql says how to read it"
        return found, [Doubt(question, pools.seatings(survey))]
    if survey.doubts or survey.found.is_ours or survey.found.is_from_bgg or not found.plays:
        return found, survey.doubts
    return found, next(([doubt] for check in CHECKS if (doubt := check(survey, found))), [])


def titles(found: Run) -> list[Answer]:
    """The columns that could name the game, and the tab's name."""
    survey, tab = Survey(found.table, found.recipe, found.layout.meanings), found.table.grid.name
    people = {seat.player for play in found.details for seat in play.seats}
    spare = survey.unused(lambda n: people.isdisjoint(map(name_key, survey.values(n))))
    answers = survey.one_of("names it", "title", list(filter(survey.has_words, spare)))
    is_named = tab and not tab.lower().startswith("sheet")
    return answers + [Answer(f"if it is {tab}", Hints(title=tab))] * bool(is_named)


def players_elsewhere(tabs: Sequence[Grid]) -> Doubt:
    names = [grid.name for grid in tabs[:6]]
    answers = [Answer(f"to read '{name}' instead", Hints(sheets=[name])) for name in names]
    return Doubt(
        f"it would give plays with no players, who may be in {listing(names, 'or')}; "
        "--sql or a recipe's links can join sheets",
        [*answers, accepting("no-players")],
    )
