"""Doubts about whether the rows are plays, and which rows make one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean, mean, median, mode, pstdev

from istanbul.exchange import cells
from istanbul.exchange.days import is_written_date
from istanbul.exchange.plays import Hints
from istanbul.exchange.scoring import winners_extremes
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.guesser import headings, vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.interpreter.run import Run, SheetPlay

# Fewer steps than this all go up by chance too often.
_FEWEST_STEPS = 6
_LARGEST_TABLE = 10
_MANY_A_DAY = 3
_EVEN = 0.35


def standings(survey: Survey, run: Run) -> Doubt | None:
    """Whether a list of people without a date is a league's table, and not one play."""
    fields = survey.fields
    if "player" not in fields or run.recipe.rows or fields.keys() & {"date", "id"}:
        return None
    counts = survey.unused(lambda column: survey.says(column, vocabulary.STANDINGS))
    is_bare = not survey.found.of("title", "winner", "category", "role", "team")
    is_crowd = any(len(play.seats) > (4 if is_bare else _LARGEST_TABLE) for play in run.details)
    if not (is_crowd or "quantity" in fields or counts):
        return None
    answer = Answer("if it is the result of one play", Hints(rows="plays"))
    return Doubt("it looks like a table of standings, which holds no plays", [answer])


def rounds(survey: Survey, run: Run) -> Doubt | None:
    """Whether several plays among the same people are the rounds of one."""
    fields, plays = survey.fields, run.details
    if run.recipe.rows or run.in_rounds or not any(s.points for p in plays for s in p.seats):
        return None
    sittings: dict[object, list[SheetPlay]] = defaultdict(list)
    for each, play in zip(run.plays, plays, strict=True):
        names = sorted(seat.name for seat in play.seats)
        sittings[each.record.text("id"), play.played_on, play.title.id, *names].append(each)
    groups, has_repeats = list(sittings.values()), len(sittings) < len(plays)
    counters = survey.unused(lambda n: has_repeats and _labels_rounds(survey, n, groups))
    is_running = _run_on([run.plays]) or _run_on(groups)
    if counters:
        why = f"{survey.quoted(counters[:1])} may number the rounds of a play, or name its parts"
    elif is_running:
        why = "each player's scores only grow or drift, as running totals do"
    elif run.recipe.blocks and _have_neighbours(groups) and not fields.keys() & {"winner", "title"}:
        why = "each score pad has several rows, which may be the rounds of a play"
    elif _are_whole_plays(survey, groups):
        return None
    elif has_repeats and "id" in fields:
        why = f"the same people have several rows under one {survey.quoted([fields['id']])}"
    elif "date" in fields and len(plays) >= _MANY_A_DAY * len(sittings):
        why = "the same people have many rows on one day, which may be the rounds of a play"
    elif survey.found.people and len(plays) > 2 and not fields.keys() & {"date", "id", "winner"}:
        if "title" in fields and len({play.title.id for play in plays}) < len(plays):
            return None
        why, counters = "no date or number shows that each row is a play", survey.unused()
    else:
        return None
    part = {"part": survey.keys(counters[:1])} if counters else {}
    answers = [
        Answer("if the rows are rounds that add up", Hints(rows="rounds", columns=part)),
        Answer("if they are running totals", Hints(rows="running-totals", columns=part)),
    ]
    others = survey.unused(lambda column: headings.field_of(survey.headings[column]) == "score")
    scores = survey.one_of("is the score", "score", others) if is_running and not part else []
    is_likelier = is_running or "total" in survey.words(fields.get("score")).split()
    return Doubt(why, [*scores, *answers[:: -1 if is_likelier else 1], accepting("splits")])


def _have_neighbours(sittings: Sequence[Sequence[SheetPlay]]) -> bool:
    pairs = (pair for each in sittings for pair in pairwise(p.record.rows[0].number for p in each))
    return any(second == first + 1 for first, second in pairs)


def _labels_rounds(survey: Survey, column: int, sittings: Sequence[Sequence[SheetPlay]]) -> bool:
    """By its heading, or as the sittings start alike: 1, 2… or Birds, Eggs…"""
    if survey.says(column, vocabulary.ROUND):
        return len(set(survey.values(column))) > 1
    labels = [[cells.words(play.record.rows[0][column]) for play in each] for each in sittings]
    first = mode(each[0] for each in labels)
    seconds = [b for each in labels for a, b in pairwise(each) if a == first] or [first]
    alike = seconds.count(mode(seconds)) * (mode(seconds) != first)
    is_alike = alike >= max(2, 0.75 * len(seconds), 0.75 * len(sittings))
    return is_alike and all(map(all, labels)) and not survey.mostly(column, is_given_name)


def _are_whole_plays(survey: Survey, sittings: Sequence[Sequence[SheetPlay]]) -> bool:
    """Whether each has its own winner, or final scores, which vary less than those of rounds."""
    plays = [play.details for each in sittings for play in each]
    scores, ends = [s.points or 0 for p in plays for s in p.seats], winners_extremes(plays)
    sizes = sorted(map(len, sittings))
    # A play of a few rounds may have even scores, but then no other play has just one.
    is_telling = sizes[0] == 1 or (sizes[-1] >= _MANY_A_DAY and "id" not in survey.fields)
    is_even = is_telling and pstdev(scores) < _EVEN * mean(scores)
    return is_even or max(ends.count("high"), ends.count("low")) > 0.7 * len(plays)


def _run_on(groups: Iterable[Sequence[SheetPlay]]) -> bool:
    """Whether each player's scores only grow, or stay far closer to the last than to their mean."""
    scores: dict[object, list[float]] = defaultdict(list)
    for number, plays in enumerate(groups):
        for seat in (seat for play in plays for seat in play.details.seats):
            scores[number, seat.name] += [] if seat.points is None else [seat.points]
    steps = [new - old for each in scores.values() for old, new in pairwise(each)]
    centred = ((each, fmean(each)) for each in scores.values() if len(each) > 1)
    spread = sum((score - centre) ** 2 for each, centre in centred for score in each)
    wander = len(steps) >= 2 * _FEWEST_STEPS and sum(step**2 for step in steps) < 0.7 * spread
    grow = len(steps) >= _FEWEST_STEPS and min(steps) >= 0
    return (grow or wander) and 2 * steps.count(0) <= len(steps)


def several_tables(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is not used parts the rows of a play into groups."""
    if "player" not in survey.fields or "id" in survey.fields:
        return None
    for column in survey.unused(lambda column: not survey.has_flags(column)):
        groups = [Counter(row[column] for row in play.record.rows) for play in run.plays]
        if any(len(each) > 1 for each in groups) and all(min(g.values()) > 1 for g in groups):
            meanings = {"for plays": "id", "for teams": "team", "for neither": "ignore"}
            return Doubt(
                f"{survey.quoted([column])} could part the rows of one day into plays or teams",
                [survey.answer(label, field, [column]) for label, field in meanings.items()],
            )
    return None


def misgrouped(survey: Survey, run: Run) -> Doubt | None:
    """Rows that are put together as a play must be like one: with company, and one winner."""
    if "player" not in survey.fields or run.recipe.rows or "id" in survey.given:
        return None
    tables = [(len(p.seats), sum(bool(s.won or s.rank == 1) for s in p.seats)) for p in run.details]
    usual = median([size for size, won in tables if won == 1] or [2])
    is_double = any(1 < won < size and won * usual <= size for size, won in tables)
    if is_double and not survey.found.of("id", "team"):
        question = "a play would have the seats and winners of two; --sql can number the plays"
        return Doubt(question, [Answer("if it is one", Hints(rows="plays"))])
    seats = {(p.played_on, p.title.id, s.name) for p in run.details for s in p.seats if p.played_on}
    is_shared = 0 < 3 * len({seat[:2] for seat in seats}) <= 2 * len(seats)
    if not is_shared or any(len(play.seats) > 1 for play in run.details):
        return None
    parting = survey.found.of("id", "time", "location")
    answers = [survey.answer("if they played together", "ignore", parting)] * bool(parting)
    return Doubt("each row would be a play of one player alone", [*answers, accepting("splits")])


def lost_dates(survey: Survey, run: Run) -> Doubt | None:
    if survey.fields.keys() & {"date", "quantity"}:
        return None
    dated = survey.unused(
        lambda n: survey.mostly(n, is_written_date) or "date" in survey.words(n).split()[:1]
    )
    return survey.may_be_under("the dates", "date", dated[:1]) if dated else None


def thin(survey: Survey, run: Run) -> Doubt | None:
    """Last, a sheet with no dates, numbered plays or winners must still look like plays."""
    found, plays = survey.found, run.details
    if found.of("date", "id", "winner", "own_result", "place") or run.recipe.rows:
        return None
    if "title" in found.fields:
        is_list = found.people and len({play.title.id for play in plays}) == len(plays) > 3
        question = is_list and "each game is there once and has no date, as in a list of ratings"
    else:
        is_lonely = found.has_players and 2 * sum(len(p.seats) > 1 for p in plays) <= len(plays)
        question = is_lonely and "no date, game, rival or winner shows that its rows are plays"
    return Doubt(question, [accepting("splits")]) if question else None
