"""Doubts about who sat at the table."""

import re
from collections import Counter

from istanbul.exchange.days import is_written_date
from istanbul.exchange.sheets.doubts import Doubt, columns_are
from istanbul.exchange.sheets.guesser import pools, vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.seats import WRITER
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.interpreter.packed import split
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.text import listing, name_key, plural

# One play in so many may lack its players, as when a row is not filled in yet.
_FEW = 5
_NOT_ONE_NAME = re.compile(
    r"[\d\W]+|.*[^\W\d]\s?(?:[+&/|;:=]| vs?\.? | and )\s?\w.*|.*\d\s?[-–]\s?\d.*|true|false"
)


def no_header(survey: Survey, run: Run) -> Doubt | None:
    if survey.table.header.cells or survey.said:
        return None
    names = pools.naming(survey)
    others = [n for n in survey.unused(survey.has_words) if n not in names and not run.recipe.title]
    found = survey.as_found(survey.fields.values()) | {"title": survey.keys(others[:1])}
    if len(names) == 1:
        found[_player_or_list(survey, names[0])] = survey.keys(names)
        found["score"] = survey.keys(next(iter(pools.scores(survey, names, 1)), []))
    rest = listing([f"the {name} in {keys[0]}" for name, keys in found.items() if keys])
    answers = [
        columns_are(f"{label}, with {rest}" if rest else label, {**found, **hints.columns})
        for label, hints in pools.seatings(survey)
    ]
    if not answers and found.keys() & {"date", "players"}:
        answers = [columns_are(f"for {rest}", found)]
    first = ", ".join(survey.rows[0].cells if survey.rows else ())[:80]
    return Doubt(
        f"it starts with '{first}', and has no header with a column such as Date, Game or Player; "
        "--column FIELD=NUMBER says what a column holds",
        answers,
    )


def _player_or_list(survey: Survey, column: int) -> str:
    return "players" if survey.has_several(column) else "player"


def no_players(survey: Survey, run: Run) -> Doubt | None:
    """Only a sheet that has nothing else, or that counts plays, may be without them."""
    found, fields = survey.found, survey.fields
    is_log = "date" in fields or {"title", "quantity"} <= fields.keys()
    is_usual = 2 * sum(bool(play.seats) for play in run.details) >= len(run.plays)
    if is_usual or "no-players" in run.recipe.accept:
        return None
    named = pools.naming(survey)
    spare = survey.unused() + found.of("score", "place")
    if "quantity" in fields:
        # One more figure, such as a rating, does not make a tally into something else.
        figures = survey.unused(survey.has_numbers) if "date" not in fields else []
        spare = [n for n in named if pools.has_names(survey, n)] + figures * (len(figures) > 1)
    if not spare and is_log and not found.has_players:
        return None
    texts = named or list(filter(survey.has_words, spare))
    numbers = list(filter(survey.has_numbers, spare))
    answers = pools.seatings(survey)
    for column in texts[: 1 if answers else 4]:
        answers += survey.one_of("names them", _player_or_list(survey, column), [column])
    if len(numbers) > 1:
        answers.append(survey.answer("if the headings are people", "people", numbers))
    elif numbers:
        answers.append(survey.answer("if the scores are yours", f"score of {WRITER}", numbers))
    why = f", though it has {survey.quoted(spare)}" if spare else ""
    why += "" if is_log else ", and no dates, so it may be a list of games"
    return Doubt(f"it would give plays with no players{why}", [*answers, accepting("no-players")])


def only_winners(survey: Survey, run: Run) -> Doubt | None:
    """A sheet of winners alone must have no other column that could hold the losers."""
    if not survey.found.has_winners_only or "winner" in survey.given:
        return None
    spare = survey.unused(lambda n: 2 * len(survey.values(n)) > len(survey.rows))
    spare = [n for n in spare if not (survey.numbers_rows(n) or survey.has_flags(n))]
    spare = [column for column in spare if not survey.says(column, vocabulary.NOT_A_SEAT)]
    scores = [n for n in survey.found.of("score") if not survey.has_numbers(n)]
    if not (spare := [n for n in spare + scores if n not in survey.said]):
        return None
    answers = pools.seatings(survey)
    worded = [n for n in spare if survey.has_words(n) and not survey.mostly(n, is_written_date)]
    answers += survey.one_of("names the others", "losers", worded)
    answers.append(survey.answer("if only the winners are known", "ignore", spare))
    return Doubt(f"it would give only winners, though it has {survey.quoted(spare)}", answers)


def empty_plays(survey: Survey, run: Run) -> Doubt | None:
    """Whether more than a few plays have no players, though most have."""
    empty = [play.record.place for play in run.plays if not play.details.seats]
    is_many = 2 * len(empty) <= len(run.plays) < _FEW * len(empty)
    if not is_many or "no-players" in run.recipe.accept:
        return None
    question = f"{plural(len(empty), 'play')} would have no players, the first in {empty[0]}"
    return Doubt(question, [accepting("no-players")])


def one_writer(survey: Survey, run: Run) -> Doubt | None:
    """Whether the results that would all be the writer's come in groups, as those of a table."""
    column = survey.fields.get("id", survey.fields.get("date", -1))
    if run.recipe.first_seat != WRITER or len(survey.found.seats) > 1 or run.recipe.rows:
        return None
    sizes = Counter(survey.values(column) if column >= 0 else ()).values()
    if not (answers := pools.one_to_a_row(survey)) or len(sizes) < 2 or min(sizes) < 2:
        return None
    question = f"all results would be yours, but each {survey.quoted([column])} has several rows"
    return Doubt(question, [*answers, accepting("splits")])


def odd_names(survey: Survey, run: Run) -> Doubt | None:
    """A name that is a number, a result or several names comes from a cell that was misread."""
    found = survey.found
    holding = found.of("player", "players", "losers") or found.of("winner") * (not found.people)
    columns = [column for column in holding if column not in survey.said]
    names = dict.fromkeys(seat.name for play in run.details for seat in play.seats if seat.player)
    odd = next((name for name in names if _NOT_ONE_NAME.fullmatch(name.lower()[:200])), None)
    if found.has_winners_only and survey.words(found.fields["winner"]) in vocabulary.RESULT:
        # They may be words for a win and a loss that we do not know.
        odd = odd if any(map(is_given_name, names)) else next(iter(names), None)
    if not columns or odd is None:
        return None
    answers = [columns_are("if that is so", survey.as_found(columns))]
    if "player" in survey.fields:
        answers.append(survey.answer("if the cell lists the players", "players", columns[:1]))
    return Doubt(f"'{odd[:40]}' would be the name of one player", answers)


def dashed(survey: Survey, run: Run) -> Doubt | None:
    """Whether the cell of each seat has a name, a dash, and a deck or the like."""
    columns = [n for n in survey.found.of("player") if n not in survey.said]
    texts = [text for column in columns for text in survey.values(column)]
    with_dash = [text for text in texts if re.search(r"\w [-–] [^\W\d]", text)]
    if 2 * len(with_dash) <= len(texts):
        return None
    question = f"'{with_dash[0][:40]}' may be a player and a role, which --sql can part"
    return Doubt(question, [columns_are("if not", survey.as_found(columns))])


def unseated(survey: Survey, run: Run) -> Doubt | None:
    """Whether columns that are not used name people who would have no seat."""
    found, everyone = survey.found, {seat.player for play in run.details for seat in play.seats}
    roles = {name_key(seat.role or "") for play in run.details for seat in play.seats}
    # Whoever has a column of their own is seated there or not at all.
    roles.update(map(name_key, found.people) if "players" not in found.fields else ())

    def names_others(column: int) -> bool:
        standing = [
            {*map(name_key, split(text))} - {seat.player for seat in play.details.seats} - roles
            for play in run.plays
            if (text := play.record.rows[0][column])
        ]
        are_people = any(names & everyone for names in standing) or pools.has_names(survey, column)
        # A seat of its own may be rare, but then the players would not have a row each.
        usual = run.plays if "player" in survey.fields else standing
        return are_people and 2 * sum(map(bool, standing)) > len(usual)

    spare = survey.unused(survey.has_words)
    columns = [n for n in spare if not survey.says(n, vocabulary.NOT_A_SEAT) and names_others(n)]
    if not columns:
        return None
    answers = [survey.answer("to leave that out", "ignore", columns)]
    if found.seats or not found.has_players:
        # Where there are only winners, they have seat 1.
        keys = enumerate(survey.keys(columns), max(found.seats, default=1) + 1)
        seats = {f"players of seat {number}": [key] for number, key in keys}
        answers.insert(0, columns_are("if they played", seats))
    if found.has_winners_only and not survey.mostly(found.fields["winner"], is_given_name):
        answers[:0] = pools.seatings(survey)
    seem = "seem" if columns[1:] else "seems"
    return Doubt(f"{survey.quoted(columns)} {seem} to name people with no seat", answers)


def pairs(survey: Survey, run: Run) -> Doubt | None:
    """Whether four or six seats have two scores, or a winning team."""
    found = survey.found
    scores, names = found.of("score"), found.of("player")
    has_two = len(scores) == 2 or (
        "team" in survey.words(found.fields.get("winner")) and not scores
    )
    if not has_two or found.of("team") or len(names) not in (4, 6) or survey.said.keys() & names:
        return None
    alone = survey.answer("if each plays alone", "player", names)
    answers = [*pools.as_teams(survey, names, scores), alone]
    return Doubt(f"it has {len(names)} players but two results, which may be of teams", answers)
