"""Doubts about who played."""

import re
from collections.abc import Sequence
from statistics import mean, median

from istanbul.exchange import cells, days
from istanbul.exchange.sheets.checks.names import is_given_name, is_name
from istanbul.exchange.sheets.doubts import Doubt, columns_are
from istanbul.exchange.sheets.guesser import vocabulary
from istanbul.exchange.sheets.guesser.seats import WRITER
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.interpreter.packed import split
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.text import listing, name_key

_NOT_ONE_NAME = re.compile(
    r"[\d\W]+|.*[^\W\d]\s?(?:[+&/|;:=]| vs?\.? | and )\s?\w.*|.*\d\s?[-–]\s?\d.*|true|false"
)


def no_header(survey: Survey, run: Run) -> Doubt | None:
    if survey.table.header.cells or survey.said:
        return None
    fields = dict(sorted(survey.fields.items(), key=lambda each: each[1]))
    for column in survey.unused(survey.has_words):
        if _has_names(survey, column):
            is_list = survey.mostly(column, lambda text: split(text)[1:])
            fields.setdefault("players" if is_list else "player", column)
        elif not run.recipe.title:
            fields.setdefault("title", column)
    if "player" in fields and len(numbers := survey.unused(survey.has_numbers)) == 1:
        fields["score"] = numbers[0]
    label = listing([f"the {name} in column {column + 1}" for name, column in fields.items()])
    answer = columns_are(f"for {label}", {name: [str(n + 1)] for name, n in fields.items()})
    first = ", ".join(survey.rows[0].cells if survey.rows else ())[:80]
    return Doubt(
        f"it starts with '{first}', and has no header with a column such as Date, Game or Player; "
        "--column FIELD=NUMBER says what a column holds",
        [answer] if fields.keys() & {"date", "players"} else [],
    )


def _can_hold_seats(survey: Survey, column: int) -> bool:
    return vocabulary.NOT_A_SEAT.isdisjoint(survey.words(column).split())


def _has_names(survey: Survey, column: int) -> bool:
    def are_names(text: str) -> bool:
        return 2 * sum(map(is_given_name, split(text))) > len(split(text))

    return _can_hold_seats(survey, column) and survey.mostly(column, are_names)


def no_players(survey: Survey, run: Run) -> Doubt | None:
    """Only a sheet that has nothing else, or that counts plays, may be without them."""
    found, is_log = survey.found, survey.fields.keys() & {"date", "quantity"}
    if "no-players" in run.recipe.accept or 2 * sum(bool(p.seats) for p in run.details) >= len(
        run.plays
    ):
        return None
    named = survey.unused(lambda column: survey.has_words(column) and _has_names(survey, column))
    spare = named if "quantity" in survey.fields else survey.unused() + found.of("score", "place")
    if not spare and is_log and not found.has_players:
        return None
    texts = named or list(filter(survey.has_words, spare))
    numbers = list(filter(survey.has_numbers, spare))
    answers = [survey.answer("if each of those is a seat", "player", named)] * (len(named) > 1)
    answers += survey.one_of("lists them", "players", texts)
    if len(numbers) > 1:
        answers.append(survey.answer("if the headings are people", "people", numbers))
    elif numbers:
        answers.append(survey.answer("if the scores are yours", f"score of {WRITER}", numbers))
    why = f", though it has {survey.quoted(spare)}" if spare else ""
    why += "" if is_log else ", and no dates, so it may be a list of games"
    return Doubt(f"it would give plays with no players{why}", [*answers, accepting("no-players")])


def strangers(survey: Survey, run: Run) -> Doubt | None:
    """Whether each heading that is taken for a person has evidence for it."""
    people, fields = survey.found.people, survey.fields
    column = {name: min(own.values()) for name, own in people.items()}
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
    answers = [
        survey.answer("to leave that out", "ignore", theirs.values()),
        columns_are(
            f"if {'they' if doubted[1:] else 'it'} {they}",
            {m: survey.keys([n]) for m, n in theirs.items()},
        ),
    ]
    if len(people) - len(doubted) < 2:
        total = survey.keys([fields["score"]] if "score" in fields else [])
        own = {f"category of {WRITER}": survey.keys(column.values()), f"score of {WRITER}": total}
        answers = [answers[1], columns_are("if it is all your own score", own), answers[0]]
    return Doubt(
        f"nothing shows that {survey.quoted([column[n] for n in doubted])} {they}", answers
    )


def _without_evidence(survey: Survey, column: dict[str, int], guessed: Sequence[str]) -> list[str]:
    """The evidence is a win, a given name, the archive, or being just like those who have it."""
    won = {
        name_key(n) for text in set(survey.values(survey.fields.get("winner"))) for n in split(text)
    }
    headings = set(map(cells.words, column))

    def is_proven(name: str) -> bool:
        first, _, rest = cells.words(name).partition(" ")
        is_about_another = rest and first in headings
        return (
            name not in guessed or name_key(name) in won or (is_name(name) and not is_about_another)
        )

    proven = list(filter(is_proven, column))
    # The categories of one game are not those of the next, but the people are.
    has_titles = len(set(survey.values(survey.fields.get("title")))) > 1 and not won
    has_company = 2 * len(proven) >= len(column) or has_titles
    peers = [column[name] for name in proven or column]
    return [
        name
        for name in column
        if name not in proven
        if not (
            has_company and " " not in cells.words(name) and _is_like(survey, column[name], peers)
        )
        if not survey.is_known(name)
    ]


def _is_like(survey: Survey, column: int, peers: Sequence[int]) -> bool:
    """Whether it has values of the others' kind and size, and is not worked out from them."""
    others = [peer for peer in peers if peer != column]
    if not others or survey.has_flags(column) or not survey.has_numbers(column):
        kinds = {(survey.has_flags(n), survey.has_numbers(n)) for n in (column, *others)}
        return len(kinds) == 1 and column not in peers
    own, rows = survey.numbers(column), list(zip(*map(survey.numbers, others), strict=True))
    sizes = [median([abs(v) for v in each if v] or [0]) for each in (own, sum(rows, ()))]
    worked_out = zip(
        *((sum(r), mean(r), max(r), min(r), max(r) - min(r)) for r in rows), strict=True
    )
    is_derived = len(others) > 1 and any(
        all(abs(abs(ours) - theirs) <= 0.5 for ours, theirs in zip(own, values, strict=True))
        for values in worked_out
    )
    could_be_ratings = max(sizes) <= 10 and column in peers
    return max(sizes) <= 2 * min(sizes) and not is_derived and not could_be_ratings


def odd_names(survey: Survey, run: Run) -> Doubt | None:
    """A name that is a number, a result or several names comes from a cell that was misread."""
    found = survey.found
    holding = found.of("player", "players", "losers") or found.of("winner") * (not found.people)
    columns = [column for column in holding if column not in survey.said]
    names = dict.fromkeys(seat.name for play in run.details for seat in play.seats if seat.player)
    odd = next((name for name in names if _NOT_ONE_NAME.fullmatch(name.lower()[:200])), None)
    if not columns or odd is None:
        return None
    as_guessed = {str(found.meanings[column]): survey.keys([column]) for column in columns}
    answers = [columns_are("if that is so", as_guessed)]
    if "player" in survey.fields:
        answers.append(survey.answer("if the cell lists the players", "players", columns[:1]))
    return Doubt(f"'{odd[:40]}' would be the name of one player", answers)


def unseated(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is not used names people who would have no seat."""
    found, everyone = survey.found, {seat.player for play in run.details for seat in play.seats}
    roles = {name_key(seat.role or "") for play in run.details for seat in play.seats}
    for column in survey.unused(lambda n: survey.has_words(n) and _can_hold_seats(survey, n)):
        standing = [
            {*map(name_key, split(text))} - {seat.player for seat in play.details.seats} - roles
            for play in run.plays
            if (text := play.record.rows[0][column])
        ]
        are_people = any(names & everyone for names in standing) or _has_names(survey, column)
        if are_people and 2 * sum(map(bool, standing)) > len(standing):
            answers = [survey.answer("to leave it out", "ignore", [column])]
            if found.seats or not found.has_players:
                meaning = f"players of seat {max(found.seats) + 1}" if found.seats else "losers"
                answers.insert(0, survey.answer("if they played", meaning, [column]))
            return Doubt(f"{survey.quoted([column])} seems to name people with no seat", answers)
    return None


def passed_over(survey: Survey, run: Run) -> Doubt | None:
    """Whether a column that is headed by a name is not used, as its cells are not like scores."""
    has_people = survey.found.people and "players" not in survey.fields
    named = [n for n in survey.unused() if " " not in survey.words(n) and n in survey.free]
    named = [
        n for n in named if has_people and survey.has_words(n) and is_given_name(survey.headings[n])
    ]
    answers = [
        columns_are("if it is a person", {f"score of {key}": [key] for key in survey.keys(named)}),
        survey.answer("to leave it out", "ignore", named),
    ]
    return Doubt(f"{survey.quoted(named)} is a name, but has no scores", answers) if named else None


def newcomers(survey: Survey, run: Run) -> Doubt | None:
    """For a recipe that is run as it is, on a sheet that somebody has joined since."""
    columns = survey.unused(survey.has_numbers) if run.layout.people else []
    keys = survey.keys(columns)
    answers = [
        columns_are("for more people", {f"score of {key}": [key] for key in keys}),
        survey.answer("to leave that out", "ignore", columns),
    ]
    return Doubt(f"the recipe says nothing of {survey.quoted(columns)}", answers) if keys else None
