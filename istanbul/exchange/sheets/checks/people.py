"""Doubts about columns that are headed by names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import median

from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.doubts import Answer, Doubt, columns_are
from istanbul.exchange.sheets.guesser import pools
from istanbul.exchange.sheets.guesser.names import is_given_name, is_name
from istanbul.exchange.sheets.guesser.people import MOST_COMPARED, is_worked_out
from istanbul.exchange.sheets.guesser.seats import WRITER
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.packed import split
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.text import name_key

_PLAYS_TO_A_WIN = 12


def strangers(survey: Survey, run: Run) -> Doubt | None:
    """Whether each heading that is taken for a person has evidence for it."""
    people, fields = survey.found.people, survey.fields
    column = {name: own.get("score", min(own.values())) for name, own in people.items()}
    guessed = [name for name in people if column[name] not in survey.said]
    if not guessed or "players" in fields:
        return None
    is_alone = len(people) == 1 and not survey.values(fields.get("winner"))
    are_months = "date" not in fields and len(people) > 2 and all(map(days.is_month, people))
    doubted = guessed if is_alone or are_months else _without_evidence(survey, column, guessed)
    if not doubted:
        return None
    theirs = {f"{f} of {name}": n for name in doubted for f, n in people[name].items()}
    they = "are people" if doubted[1:] else "is a person"
    are_people = {meaning: survey.keys([n]) for meaning, n in theirs.items()}
    answers = [
        survey.answer("to leave that out", "ignore", theirs.values()),
        columns_are(f"if {'they' if doubted[1:] else 'it'} {they}", are_people),
    ]
    others = [column[name] for name in people if name not in doubted]
    are_alike = all(_is_like(survey, column[name], others) for name in doubted)
    if others[1:] and are_alike and not _cancelling(survey, others):
        answers.reverse()
    elif not others[1:]:
        total = survey.keys([fields["score"]] if "score" in fields else [])
        parts = sorted([*column.values(), *survey.unused(survey.has_numbers) * len(total)])
        own = {f"category of {WRITER}": survey.keys(parts), f"score of {WRITER}": total}
        answers = [answers[1], columns_are("if it is all your own score", own), answers[0]]
        # People would have no common total, and would be among the winners.
        likeliest = 1 if total else 2 if survey.values(fields.get("winner")) else 0
        answers.insert(0, answers.pop(likeliest))
        answers[:0] = _other_owners(survey, column)
        named = pools.one_to_a_row(survey)
        answers = named + answers if pools.naming(survey) else answers + named
    quoted = survey.quoted([column[name] for name in doubted])
    return Doubt(f"nothing shows that {quoted} {they}", answers)


def _other_owners(survey: Survey, column: dict[str, int]) -> Iterator[Answer]:
    """The numbers may be parts of scores, as under 'Ann Birds'."""
    parts: dict[str, list[str]] = defaultdict(list)
    for heading, n in column.items():
        parts["category of " + re.split("[ _]", heading)[0]] += survey.keys([n])
    if len(parts) > 1 and all(keys[1:] for keys in parts.values()):
        yield columns_are("if they add up to the score of each person", parts)


def _without_evidence(survey: Survey, column: dict[str, int], guessed: Sequence[str]) -> list[str]:
    """The evidence is a mention, a given name, the archive, or being like those who have it."""
    winners = survey.values(survey.fields.get("winner"))
    texts = {text for n in survey.unused(survey.has_words) for text in survey.values(n)}
    named = {name_key(name) for text in {*winners, *texts} for name in split(text)}
    halves = {name: cells.words(name).partition(" ")[::2] for name in column}
    uses = Counter(half for each in halves.values() for half in each)

    def is_proven(name: str) -> bool:
        first, rest = halves[name]
        # As 'Ann Eggs' is, beside 'Ann', or beside 'Ann Birds' and 'Ben Eggs'.
        is_part = rest and ((first, "") in halves.values() or min(uses[first], uses[rest]) > 1)
        has_results = {"w", "l"} <= {text.lower() for text in survey.values(column[name])}
        has_a_role = survey.found.people[name].keys() >= {"score", "role"}
        is_told = name not in guessed or name_key(name) in named or has_a_role
        return is_told or ((is_name(name) or (has_results and not rest)) and not is_part)

    if table := _cancelling(survey, list(filter(survey.has_numbers, column.values()))):
        return [name for name in guessed if column[name] not in table]
    proven = list(filter(is_proven, column))
    # The categories of one game are not those of the next, but the people are.
    has_titles = len(set(survey.values(survey.fields.get("title")))) > 1
    has_company = 2 * len(proven) >= len(column) or (
        not winners and (has_titles or _take_turns_to_lead(survey, list(column.values())))
    )
    peers = [column[name] for name in proven or column]
    doubted = [name for name in column if name not in proven and not survey.is_known(name)]

    are_winners_named = not set(map(name_key, winners)).isdisjoint(map(name_key, column))

    def is_odd(name: str) -> bool:
        # Among those who win, somebody who never does may be a mean or a rating.
        never_wins = are_winners_named and len(survey.values(column[name])) > _PLAYS_TO_A_WIN
        is_phrase = halves[name][1] and name == survey.headings[column[name]]
        is_phrase = is_phrase and not (name.istitle() and is_given_name(halves[name][1]))  # Big Al
        return bool(never_wins or is_phrase) or not _is_like(survey, column[name], peers)

    odd = list(filter(is_odd, doubted))
    if has_company or (odd and proven):
        # One answer is for all, so the least likely are asked about first.
        return [name for name in odd if survey.has_flags(column[name])] or odd
    return doubted


def _cancelling(survey: Survey, columns: Sequence[int]) -> set[int]:
    """The columns, or all but one, if they add up to 0 as a table does in mahjong or poker."""
    rows = [row for row in zip(*map(survey.numbers, columns), strict=True) if any(row)]
    # Without a loss, a sum of 0 is only a row of noughts.
    totals = [(sum(row), (0, *row)) for row in rows if min(row) < 0 < max(row)]
    for index, left_out in enumerate([None, *columns]):
        if sum(abs(total - row[index]) < 0.5 for total, row in totals) > 0.8 * len(rows):
            return {column for column in columns if column != left_out}
    return set()


def _take_turns_to_lead(survey: Survey, columns: Sequence[int]) -> bool:
    """As rivals do from day to day. Categories seldom do, and have a total or more beside them."""
    leaders = {row.index(max(row)) for row in zip(*map(survey.numbers, columns), strict=True)}
    has_more = "score" in survey.fields or survey.unused(survey.has_numbers) or pools.naming(survey)
    is_series = any(survey.words(column)[-1:].isdigit() for column in columns)  # R1, R2, R3
    is_plain = "date" in survey.fields and not has_more and not is_series
    return is_plain and 2 * len(leaders) > len(columns)


def _is_like(survey: Survey, column: int, peers: Sequence[int]) -> bool:
    """Whether it has values of the others' kind and size, and is not worked out from them."""
    others = [peer for peer in peers if peer != column][:MOST_COMPARED]
    if not others or survey.has_flags(column) or not survey.has_numbers(column):
        kinds = {(survey.has_flags(n), survey.has_numbers(n)) for n in (column, *others)}
        return len(kinds) == 1 and column not in peers
    own, rows = survey.numbers(column), list(zip(*map(survey.numbers, others), strict=True))
    sizes = [median([abs(v) for v in each if v] or [0]) for each in (own, chain(*rows))]
    is_derived = is_worked_out(survey, column, others)
    could_be_ratings = median(map(max, own, map(max, rows))) < 10 and column in peers
    return max(sizes) <= 2 * min(sizes) and not is_derived and not could_be_ratings


def namesakes(survey: Survey, run: Run) -> Doubt | None:
    """Whether a person's name is one of our words, as Place and Day are."""
    people = survey.found.people
    theirs = {column for own in people.values() for column in own.values()}
    scores = [own["score"] for own in people.values() if "score" in own]
    if len(scores) < 2:
        return None
    taken = theirs | survey.said.keys()
    for column in (n for n in range(survey.table.width) if n not in taken):
        # One place for the whole table would be nobody's.
        is_suspect = min(scores) < column < max(scores) or column == survey.fields.get("place")
        is_suspect |= is_given_name(survey.headings[column])
        has_letters = {"w", "l"} == {text.lower() for text in survey.values(column)}
        is_suspect = (is_suspect and survey.has_numbers(column)) or has_letters
        if is_suspect and _is_like(survey, column, scores):
            person = survey.answer("if so", f"score of {survey.table.key(column)}", [column])
            answers = [person, columns_are("if not", survey.as_found([column]))]
            return Doubt(f"{survey.quoted([column])} may be a person", answers)
    return None


def passed_over(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is headed by a name is not used, as its cells are not like scores."""
    found = survey.found
    spare = survey.unused(survey.has_words)
    # Factions may sound like names, but the winners of a cooperative game have none.
    if not run.recipe.first_seat:
        spare = [column for column in spare if not survey.mostly(column, is_given_name)]
    owners = {n: re.split("['’]s ", survey.headings[n])[0] for n in spare}
    named = [
        n for n, name in owners.items() if " " not in cells.words(name) and is_given_name(name)
    ]
    has_people = found.people and "players" not in survey.fields
    if not (
        named if has_people else named[1:] and (run.recipe.first_seat or not found.has_players)
    ):
        return None
    # Those with other names have the same decks or factions, or win with theirs.
    roles = {text for n in [*named, *found.of("winner")] for text in survey.values(n)}
    named = survey.unused(lambda n: n in named or not roles.isdisjoint(survey.values(n)))
    answers = [
        columns_are(
            f"for {label}",
            {f"{field} of {owners.get(n, survey.table.key(n))}": survey.keys([n]) for n in named},
        )
        for label, field in (("people and their roles", "role"), ("their scores", "score"))
    ]
    answers.append(survey.answer("to leave that out", "ignore", named))
    names = "are names, but have" if named[1:] else "is a name, but has"
    return Doubt(f"{survey.quoted(named)} {names} no scores", answers)


def sidelined(survey: Survey, run: Run) -> Doubt | None:
    """Whether all would play alone, as a column such as 'Who' is about something else."""
    naming = [n for n in survey.found.of("player", "players") if n not in survey.said]
    spare = [*survey.unused(survey.has_numbers), *survey.found.of("score")]
    named = sorted(n for n in spare if is_given_name(survey.headings[n]))
    is_lonely = 2 * sum(len(play.seats) > 1 for play in run.details) < len(run.plays)
    if len(naming) != 1 or len(named) < 2 or not is_lonely:
        return None
    others = [*naming, *(n for n in survey.found.of("score") if n not in named)]
    theirs = {"people": survey.keys(named), "ignore": survey.keys(others)}
    answers = [
        columns_are("if they all played", theirs),
        columns_are("if not", survey.as_found(naming)),
    ]
    question = (
        f"{survey.quoted(named)} are names with scores, but {survey.quoted(naming)} has only one"
    )
    return Doubt(question, answers)


def absent(survey: Survey, run: Run) -> Doubt | None:
    """Whether nobody's cell is ever empty, and 0 is far more common than the scores near it."""
    people, scores = survey.found.people, [s.points for play in run.details for s in play.seats]
    is_full = len(people) > 2 and len(scores) == len(people) * len(run.plays)
    if run.recipe.zero or survey.found.of("played") or not is_full:
        return None
    near = sum(abs(score) < 2 for score in scores if score)
    if 7 * scores.count(0) < len(scores) or scores.count(0) <= 5 * near:
        return None
    answers = [
        Answer("if they were not there", Hints(zero="absent")),
        Answer("if it is a score", Hints(zero="score")),
    ]
    return Doubt("a 0 could mean that somebody did not play", answers)


def newcomers(survey: Survey, run: Run) -> Doubt | None:
    """For a recipe that is run as it is, on a sheet that somebody has joined since."""
    columns = survey.unused(survey.has_numbers) if run.layout.people else []
    keys = survey.keys(columns)
    answers = [
        columns_are("for more people", {f"score of {key}": [key] for key in keys}),
        survey.answer("to leave that out", "ignore", columns),
    ]
    return Doubt(f"the recipe says nothing of {survey.quoted(columns)}", answers) if keys else None
