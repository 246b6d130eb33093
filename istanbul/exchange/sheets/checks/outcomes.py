"""Doubts about how a play ended."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.plays import Hints
from istanbul.exchange.scoring import FEWEST_PLAYS, extreme_of, firsts_of, winners_extremes
from istanbul.exchange.sheets.doubts import Answer, Doubt, columns_are
from istanbul.exchange.sheets.guesser import headings, pools, vocabulary
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import run as interpreter
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.exchange.sheets.interpreter.winners import verdict
from istanbul.exchange.sheets.layout import Meaning
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.log.details import Details, Seat
from istanbul.text import name_key
from istanbul.titles import how_won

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
            return survey.may_be_under("the scores", "score", group)
    for column in () if has_scores else survey.unused(survey.has_numbers):
        fields = set(map(headings.field_of, survey.words(column).split()))
        if {"winner", "score"} <= fields:
            return survey.may_be_under("the winners' scores", "winning_score", [column])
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


def subtotal(survey: Survey, run: Run) -> Doubt | None:
    """Whether a later column is the score with the ones beside it added, or a small one taken."""
    score = survey.fields.get("score")
    if score is None or "player" not in survey.fields:
        return None
    if score in survey.said or survey.says(score, vocabulary.FINAL):
        return None
    spare = [*survey.unused(survey.has_numbers), *survey.found.of("category")]
    others, own = sorted(spare)[:_GROUPS_TRIED], survey.numbers(score)
    for final in (n for n in reversed(others) if n > score):
        gaps = [abs(a - b) for a, b in zip(survey.numbers(final), own, strict=True)]
        groups = [[n] for n in others if n < final] + [[n for n in others if score < n < final]]
        sums = (
            [abs(sum(row)) for row in zip(*map(survey.numbers, g), strict=True)] for g in groups
        )
        is_larger = sum(survey.numbers(final)) > sum(own)
        if any(gaps) and gaps in sums and (is_larger or 2 * sum(gaps) < sum(map(abs, own))):
            question = f"the score could be under any of {survey.quoted([final, score])}"
            return Doubt(question, survey.one_of("is it", "score", [final, score]))
    return None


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
            return survey.may_be_under("the winners", "winner", [column])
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


def allies(survey: Survey, run: Run) -> Doubt | None:
    """Whether a side that never wins belongs to another, as Hitler does to the Fascists."""
    found, won = survey.found, set(map(cells.words, survey.values(survey.fields.get("winner"))))
    sides = [column for seat in found.seats for column in found.naming(seat)]
    idle = [n for n in sides if survey.words(n) not in won and n not in survey.said]
    winning = [column for column in sides if survey.words(column) in won]
    if len(winning) < 2 or not idle or found.partners:
        return None
    answers = []
    for ally in sorted(winning, key=lambda column: (column > idle[0], abs(column - idle[0]))):
        teams = [[n, *idle * (n == ally)] for n in winning]
        seats = {f"players of seat {n}": survey.keys(team) for n, team in enumerate(teams, 1)}
        answers.append(columns_are(f"if it wins with {survey.quoted([ally])}", seats))
    answers.append(columns_are("if it stands alone", survey.as_found(sides)))
    return Doubt(f"{survey.quoted(idle)} never wins, and may be part of another side", answers)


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
    odd = (p.record.place for p in run.plays if winners_extremes([p.details]) not in ([], ["high"]))
    question = f"the winners often lack the best score under {survey.quoted(columns)}"
    where = "".join(f", as in {place}" for place in islice(odd, 1))
    return Doubt(question + where, _kept_or_not(survey, columns)[::-1])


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
