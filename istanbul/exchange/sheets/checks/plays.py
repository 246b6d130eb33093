"""Doubts about what a play is, and how it ended."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean, mean, median, mode, pstdev

from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.plays import Hints
from istanbul.exchange.scoring import FEWEST_PLAYS, extreme_of, firsts_of, winners_extremes
from istanbul.exchange.sheets.doubts import Answer, Doubt, columns_are
from istanbul.exchange.sheets.guesser import headings, pools, vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import run as interpreter
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.interpreter.run import Run, SheetPlay
from istanbul.exchange.sheets.interpreter.winners import verdict
from istanbul.exchange.sheets.layout import Meaning
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.log.details import Details, Seat
from istanbul.text import name_key
from istanbul.titles import how_won

# Fewer steps than this all go up by chance too often.
_FEWEST_STEPS = 6
_LARGEST_TABLE = 10
_MANY_A_DAY = 3
_EVEN = 0.35
_ROWS_TRIED, _GROUPS_TRIED = 200, 12
# Not a time or a date.
_SCORES = re.compile(r"(?!\d\d?:\d\d|\d{4}-\d\d-).*\d.*")


def _possible_scores(survey: Survey) -> list[list[int]]:
    """The unused columns that could be the scores: one for each seat, or else one for all."""
    found = survey.found
    names = [column for seat in sorted(found.seats) for column in found.naming(seat)]
    groups = pools.scores(survey, names, len(found.seats)) if len(found.seats) > 1 else []
    spare = survey.unused(
        lambda n: survey.mostly(n, _SCORES.fullmatch) and not survey.numbers_rows(n)
    )
    return groups or [[n] for n in spare if not survey.says(n, vocabulary.NOT_A_SCORE)]


def _possible_winners(survey: Survey, run: Run) -> list[int]:
    """The unused columns that say yes and no, name a seat, or repeat two or three words."""
    seats = [seat for play in run.details for seat in play.seats]
    names = {name_key(text) for seat in seats for text in (seat.name, seat.role) if text}

    def is_named(column: int) -> bool:
        is_count = survey.has_numbers(column) and "id" not in survey.words(column).split()
        return not is_count and survey.mostly(column, lambda text: name_key(text) in names)

    spare = survey.unused(lambda n: not survey.says(n, vocabulary.NOT_THE_WINNER))
    words = {n: survey.values(n) for n in filter(survey.has_words, spare)}
    few = [n for n, texts in words.items() if 1 < len(set(texts)) < min(4, len(texts))]
    return [*dict.fromkeys([n for n in spare if survey.has_flags(n) or is_named(n)] + few)]


def _tried(survey: Survey, run: Run, field: str, group: Sequence[int]) -> list[Details]:
    """The first plays, if the column had that meaning, or the columns had it for their seats."""
    owners = sorted(survey.found.seats) if group[1:] else [None]
    more = {key: str(Meaning(field, n)) for key, n in zip(survey.keys(group), owners, strict=True)}
    top = replace(survey.table, rows=survey.table.rows[:_ROWS_TRIED])
    try:
        return interpreter.run(top, run.recipe.plus(Recipe(columns=more))).details
    except IstanbulError:  # Another column has that meaning, though it is empty.
        return []


def no_results(survey: Survey, run: Run) -> Doubt | None:
    seats = [seat for play in run.details for seat in play.seats]
    if (
        not seats
        or "winner" in survey.given
        or any(seat.score or seat.won or seat.rank for seat in seats)
    ):
        return None
    won = _possible_winners(survey, run)
    groups = [group for group in _possible_scores(survey) if group[0] not in won or group[1:]]
    groups.sort(key=lambda group: -sum(map(abs, survey.numbers(group[0]))))
    scores = sorted({column for group in groups for column in group})
    answers = [survey.answer(f"for scores in {survey.quoted(g)}", "score", g) for g in groups[:4]]
    for group in (group for group in groups[:4] if _could_be_places(survey, group)):
        places = survey.answer(f"for places in {survey.quoted(group)}", "place", group)
        answers.insert(len(answers) if scores[1:] else 0, places)
    answers += survey.one_of("says who won", "winner", won)
    if len(scores) > 1 and "player" in survey.fields:
        answers.insert(0, survey.answer("if they add up to the score", "category", scores))
        answers += [Answer("if each column is a play", Hints(sideways=True))] * (not run.plays[1:])
    spare = sorted({*scores, *won, *survey.found.of("losers") * survey.found.has_players})
    answers.append(survey.answer("to go without", "ignore", spare))
    question = f"it would give no scores or winners, though it has {survey.quoted(spare)}"
    return Doubt(question, answers) if spare else None


def _could_be_places(survey: Survey, group: Sequence[int]) -> bool:
    """Whether the numbers are 1, 2, 3… with no gap. Some count from 0."""
    found = {n for column in group for t in survey.values(column) for n in re.findall(r"\d+", t)}
    return found - {"0"} == {str(n) for n in range(1, len(found - {"0"}) + 1)}


def lost_scores(survey: Survey, run: Run) -> Doubt | None:
    """Whether the winners have no scores, but the highest numbers in a column that is not used."""
    has_scores = any(seat.score for play in run.details for seat in play.seats)
    for group in () if has_scores else _possible_scores(survey)[:_GROUPS_TRIED]:
        ends = winners_extremes(_tried(survey, run, "score", group))
        if ends.count("high") >= max(2, 0.9 * len(ends)) and not survey.has_flags(group[0]):
            return _may_be_under(survey, "the scores", "score", group)
    for column in () if has_scores else survey.unused(survey.has_numbers):
        fields = set(map(headings.field_of, survey.words(column).split()))
        if {"winner", "score"} <= fields:
            return _may_be_under(survey, "the winners' scores", "winning_score", [column])
    return None


def half_scored(survey: Survey, run: Run) -> Doubt | None:
    """Whether only one of several seats has a score, though there are numbers for each."""
    seats, scores = survey.found.seats, survey.found.of("score")
    is_ours = len(seats) > 1 and len(scores) == 1 and scores[0] not in survey.said
    groups = _possible_scores(survey) if is_ours and "score" not in survey.fields else []
    groups = [group if group[1:] else [*scores, *group] for group in groups]
    answers = [
        survey.answer(f"for scores in {survey.quoted(group)}", "score", group)
        for group in groups[:4]
        if len(group) == len(seats)
    ]
    question = f"{survey.quoted(scores)} would give a score to only one side"
    return Doubt(question, [*answers, *_kept_or_not(survey, scores)]) if answers else None


def lost_winners(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is not used picks the best score as a rule, but not as we would."""
    is_said = survey.found.of("winner", "own_result", "place") or run.recipe.wins
    for column in () if is_said else _possible_winners(survey, run)[:_GROUPS_TRIED]:
        plays = [p for p in _tried(survey, run, "winner", [column]) if how_won.are_rivals(p.seats)]
        ends = winners_extremes(plays)
        follows = max(ends.count("high"), ends.count("low")) >= 0.7 * len(ends)
        seats = ((s, p.seats) for p in plays for s in p.seats if s.points is not None)
        differs = any(bool(s.won) != (extreme_of(at, [s]) in ("high", None)) for s, at in seats)
        if follows and differs and 2 * len(plays) > min(len(run.plays), _ROWS_TRIED // 10):
            return _may_be_under(survey, "the winners", "winner", [column])
    return None


def lost_places(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is not used has one word or number for whoever scored least."""
    if "player" not in survey.fields or survey.found.of("winner", "place") or run.recipe.wins:
        return None
    scored = [(p.record.rows, [seat.points or 0 for seat in p.details.seats]) for p in run.plays]
    plays = [(rows, rows[s.index(min(s))]) for rows, s in scored if len({*s}) > 1]
    for n in survey.unused(lambda n: not survey.says(n, vocabulary.NOT_THE_WINNER)):
        marks = Counter(low[n] for rows, low in plays if [r[n] for r in rows].count(low[n]) == 1)
        if any(
            text and count >= max(FEWEST_PLAYS, 0.9 * len(plays)) for text, count in marks.items()
        ):
            places = survey.one_of("has the places", "place", [n]) * survey.has_numbers(n)
            lowest = Answer("if the lowest wins", Hints(lowest_wins=True))
            answers = [*places, lowest, survey.answer("if the highest wins", "ignore", [n])]
            return Doubt(f"{survey.quoted([n])} may say who won", answers)
    return None


def _may_be_under(survey: Survey, what: str, field: str, group: Sequence[int]) -> Doubt:
    answers = [survey.answer("if so", field, group), survey.answer("if not", "ignore", group)]
    return Doubt(f"{what} may be under {survey.quoted(group)}", answers)


def whose_result(survey: Survey, run: Run) -> Doubt | None:
    """Results must tell the sides apart, unless something shows that they played together."""
    found, fields = survey.found, survey.fields
    columns = [fields["winner"]] if "winner" in fields else found.of("score")
    tables = [play.seats for play in run.details if play.seats[1:]]
    is_said = (
        fields.keys() & {"player", "own_result", "cooperative"} or survey.said.keys() & columns
    )
    if is_said or not columns or len(tables) < (1 if found.seats else FEWEST_PLAYS):
        return None
    values = set(survey.values(columns[0]))
    texts = {*survey.headings, *values, *survey.values(fields.get("title")), run.recipe.title or ""}
    is_cooperative = any(re.search(vocabulary.COOPERATIVE, cells.words(text)) for text in texts)
    # Beside 0, a 1 is not the number of a seat.
    is_told = 2 * sum(map(_are_told_apart, tables)) >= len(tables)
    if is_cooperative or (is_told and not ("winner" in fields and {"0", "1"} <= values)):
        return None
    answers = _kept_or_not(survey, columns)
    if values == {"1", "2"}:
        answers.insert(0, survey.answer("if it says which seat won", "winner", columns[:1]))
    elif values and all(map(verdict, values)):
        answers[0] = survey.answer("if they play together", "winner", columns[:1])
        answers.insert(0, survey.answer("if it is the first player's", "own_result", columns[:1]))
    return Doubt(f"it is not clear whose result {survey.quoted(columns)} is", answers)


def _kept_or_not(survey: Survey, columns: Sequence[int]) -> list[Answer]:
    kept = columns_are("to take it as it is", survey.as_found(columns))
    return [kept, survey.answer("to leave that out", "ignore", columns)]


def _are_told_apart(seats: Sequence[Seat]) -> bool:
    """By a win or a place, or else by a score for every side."""
    marks = {(seat.won, seat.rank) for seat in seats}
    are_scored = all(seat.points is not None or seat.team for seat in seats)
    return are_scored if marks == {(None, None)} else len(marks) > 1


def results_conflict(plays: Sequence[Details]) -> bool:
    """Whether the firsts are often not the winners, or neither have the best score of the title."""
    by_title: dict[str, Counter[str]] = defaultdict(Counter)
    for play in plays:
        firsts, ends = firsts_of(play.seats), winners_extremes([play])
        if firsts and play.seats[1:] and any(seat.won for seat in play.seats):
            ends = ["won" if any(seat.won for seat in firsts) else "neither"]
        by_title[play.title.id].update(ends)
    right = sum(counts["won"] + max(counts["high"], counts["low"]) for counts in by_title.values())
    return right < 0.7 * sum(counts.total() for counts in by_title.values())


def contradicted(survey: Survey, run: Run) -> Doubt | None:
    columns = [column for column in survey.found.of("score") if column not in survey.said]
    if not columns or len(run.plays) < FEWEST_PLAYS or not results_conflict(run.details):
        return None
    question = f"the winners often lack the best score under {survey.quoted(columns)}"
    return Doubt(question, _kept_or_not(survey, columns)[::-1])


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


def places_or_scores(survey: Survey, run: Run) -> Doubt | None:
    """Whether every play's scores are 1, 2, 3…, with nothing else to show who won."""
    tables = [[seat.points or 0 for seat in play.seats] for play in run.details if play.seats[1:]]
    are_places = sum(1 in each and {*each} <= {*range(len(each) + 1)} for each in tables)
    is_headed = (
        not survey.found.people
        and survey.words(survey.fields.get("score")) not in vocabulary.RESULT
    )
    is_said = run.recipe.wins or any(s.won or s.rank for p in run.details for s in p.seats)
    # A column that calls itself the score is believed between two, where 2 to 1 is usual.
    evidence = sum(len(each) > 2 if is_headed else len(each) - 1 for each in tables)
    if is_said or evidence < FEWEST_PLAYS or are_places < 0.8 * len(tables):
        return None
    lowest = Hints(lowest_wins=True, zero="absent" if any(0 in each for each in tables) else None)
    highest = Answer("if they are scores", Hints(lowest_wins=False))
    return Doubt(
        "its numbers could be places or scores", [Answer("if 1 is the winner", lowest), highest]
    )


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
