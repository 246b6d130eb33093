"""Seats that only their cells show: columns that draw on the same names, under any heading."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from istanbul.exchange.sheets.doubts import Answer, columns_are
from istanbul.exchange.sheets.guesser import vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.packed import split, spread


def has_names(survey: Survey, column: int) -> bool:
    def are_names(text: str) -> bool:
        return 2 * sum(map(is_given_name, split(text))) > len(split(text))

    return not survey.says(column, vocabulary.NOT_A_SEAT) and survey.mostly(column, are_names)


def naming(survey: Survey) -> list[int]:
    """The unused columns with given names, or with the same words or ids as another.

    One that repeats a name of its own row, as that of a winner or a dealer does, is no seat.
    """
    spare = survey.unused(lambda n: survey.has_words(n) or survey.words(n).endswith(" id"))
    spare = [column for column in spare if not survey.has_flags(column)]
    held = {column: survey.names(column) for column in spare}
    pools = {column: set().union(*rows) for column, rows in held.items()}
    uses = Counter(name for pool in pools.values() for name in pool)
    shared = [n for n, pool in pools.items() if pool and fmean(uses[e] > 1 for e in pool) >= 0.5]
    named = [column for column in spare if has_names(survey, column)]
    # Decks and factions are a pool of their own.
    people = set().union(*(pools[column] for column in named or shared[:1]))
    columns = [n for n in spare if n in named or (n in shared and pools[n] & people)]
    seats = Counter((r, name) for n in columns for r, row in enumerate(held[n]) for name in row)
    for column in columns[::-1]:
        own = [(number, name) for number, row in enumerate(held[column]) for name in row]
        if sum(seats[each] > 1 for each in own) > 0.8 * len(own):
            seats.subtract(own)
            columns.remove(column)
    return columns


def scores(survey: Survey, names: Sequence[int], size: int) -> list[list[int]]:
    """Groups of so many unused columns of numbers: each after its names, or headed alike."""
    spare = survey.unused(lambda n: survey.has_numbers(n) and not survey.numbers_rows(n))
    spare = [n for n in spare if n not in names and not survey.says(n, vocabulary.NOT_A_SCORE)]
    # 'Home Goals' is like 'Away Goals', and 'sets 1' like 'sets 2'.
    alike: dict[str, list[int]] = defaultdict(list)
    for column in spare:
        for word in {*re.findall(r"[^\W\d]+", survey.words(column)), ""}:
            alike[word].append(column)
    beside = tuple(column + 1 for column in names if column + 1 in spare)
    groups = dict.fromkeys([beside, *sorted(map(tuple, alike.values()))])
    return [list(group) for group in groups if len(group) == size]


def as_teams(survey: Survey, names: Sequence[int], results: Sequence[int]) -> Iterator[Answer]:
    """Two teams, of the first and the second half of the seats, or of every other one."""
    half = len(names) // 2
    for teams in ((names[:half], names[half:]), (names[::2], names[1::2])):
        columns = {}
        for number, team in enumerate(teams, 1):
            columns[f"players of seat {number}"] = survey.keys(team)
            columns[f"score of seat {number}"] = survey.keys(results[number - 1 : number])
        yield columns_are(f"if {survey.quoted(teams[0])} are a team", columns)


def seatings(survey: Survey) -> list[Answer]:
    """The ways in which the columns of names could be the seats, the likeliest first."""
    names = naming(survey)
    if len(names) < 2:
        return []
    has_lists = any(map(survey.has_several, names))
    seats = {"players" if has_lists else "player": survey.keys(names)}
    blank = [""] * len(names)
    answers = [
        columns_are(f"for seats that score {survey.quoted(g)}", seats | {"score": survey.keys(g)})
        for g in scores(survey, names, len(names))[:2]
    ]
    for column in survey.unused(lambda n: survey.mostly(n, lambda text: spread(text, blank)))[:1]:
        label = f"for seats with their scores in {survey.quoted([column])}"
        answers.append(columns_are(label, seats | {"score": survey.keys([column])}))
    plain = [columns_are(f"if each of {survey.quoted(names)} is a seat", seats)]
    results = next(iter(scores(survey, names, 2)), []) if names[2:] else []
    if not (answers or results or "winner" in survey.fields):
        later = {f"players of seat {n}": [key] for n, key in enumerate(survey.keys(names), 1)}
        first = {"winner": later.pop("players of seat 1")}
        plain.append(columns_are(f"if {survey.quoted(names[:1])} won", first | later))
    teams = list(as_teams(survey, names, results)) if len(names) in (4, 6) else []
    return answers + (teams + plain if results or has_lists else plain + teams)


def one_to_a_row(survey: Survey) -> list[Answer]:
    columns = naming(survey) or survey.unused(survey.has_words)
    return survey.one_of("names the player of each row", "player", columns)
