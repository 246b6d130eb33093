"""Sheets with a column for each person, in whose heading the name stands."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from istanbul.exchange import cells
from istanbul.exchange.sheets.guesser import headings, pools, vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name, is_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import packed, winners
from istanbul.exchange.sheets.interpreter.seats import NO_RESULT
from istanbul.exchange.sheets.interpreter.stacked import LABELS
from istanbul.exchange.sheets.layout import Fields
from istanbul.text import name_key

# In fewer rows, a score may equal a sum or a margin by chance.
_FEWEST_ROWS = 4
_WIDE_APART = 6
# To compare each column with every other would take long in a very wide sheet.
MOST_COMPARED = 50


def take(survey: Survey) -> None:
    found, fields = survey.found, survey.fields
    if found.seats or "player" in fields or {"players", "score"} <= fields.keys():
        return
    texts = {text for column in found.of("winner", "players") for text in survey.values(column)}
    mentioned = {name_key(name) for text in texts for name in (text, *packed.split(text))}
    people, is_first = _candidates(survey, mentioned), not found.people
    if (
        is_first
        and not any(map(is_given_name, people))
        and _are_in_cells(survey, people, mentioned)
    ):
        return
    named = {n for n in people if name_key(n) in mentioned or is_name(n) or survey.is_known(n)}
    _drop_helpers(survey, people, named)
    if len(people) == 1 and survey.words(fields.get("score")) == "player score":
        people["Player"] = {"score": fields.pop("score")}  # beside 'Computer score'
    if fields.keys() & {"quantity", "losers"} and mentioned.isdisjoint(map(name_key, people)):
        return
    for name, own in people.items():
        if "players" not in fields or name_key(name) in mentioned:
            found.people[name] = own | found.people.get(name, {})
    if is_first and "players" not in fields:
        _settle_marks(survey)


def _candidates(survey: Survey, mentioned: set[str]) -> dict[str, Fields]:
    people: dict[str, Fields] = {}
    said = {column: headings.personal(heading) for column, heading in survey.free.items()}
    if survey.recipe.blocks and _has_labels(survey):
        said.pop(LABELS, None)
    # 'Ann Birds' is not a person beside 'Ann Total'.
    prefixes = tuple(f"{cells.words(name)} " for name, what in said.values() if what)
    scorers = {name for name, what in said.values() if what in (None, "score")}
    for column, (name, what) in said.items():
        words = cells.words(name).split()
        stems = [word.rstrip("0123456789") for word in words]
        could_be = 0 < len(words) <= 3 and vocabulary.NOT_A_NAME.isdisjoint(stems)
        is_part = not what and " ".join(words).startswith(prefixes)
        could_be &= not name[:1].isdigit() and not name.endswith("?") and not is_part
        if name_key(name) in ("max", "min"):  # A person, unless it copies the best or worst score.
            could_be = any(row[column] and row.cells.count(row[column]) == 1 for row in survey.rows)
        # Beside scores, 'Ann wins' counts up.
        is_tally = name in scorers and "wins" in survey.words(column).split()
        if what == "winner" and (is_tally or not survey.has_flags(column)):
            continue
        has_results = what in ("team", "role") or survey.mostly(column, _is_result)
        if has_results and (could_be or name_key(name) in mentioned):
            people.setdefault(name, {}).setdefault(what or "score", column)
    return {name: own for name, own in people.items() if own.keys() - {"team", "role"}}


def _has_labels(survey: Survey) -> bool:
    """Whether the first column of score pads names or counts their rows, whatever its heading."""
    steps = pairwise([0, *survey.numbers(LABELS)])
    return not survey.has_numbers(LABELS) or all(new in (old + 1, 1) for old, new in steps)


def _are_in_cells(survey: Survey, headed: Iterable[str], mentioned: set[str]) -> bool:
    """Whether several columns hold names, which are the winners' and not the headings."""
    columns = pools.naming(survey)
    names = {name for column in columns for row in survey.names(column) for name in row}
    has_winners = not mentioned or not mentioned.isdisjoint(names)
    return len(columns) > 1 and has_winners and names.isdisjoint(map(name_key, headed))


def _drop_helpers(survey: Survey, people: dict[str, Fields], named: set[str]) -> None:
    """Leave out tick boxes among scores, and what is worked out from the scores before it."""
    scores = {name: own["score"] for name, own in people.items() if "score" in own}
    has_numbers = sum(map(survey.has_numbers, scores.values())) > 1
    before: list[int] = []
    for name, column in scores.items():
        is_box = has_numbers and survey.has_flags(column) and not survey.has_numbers(column)
        is_enough = _telling_rows(survey, column, before) >= _FEWEST_ROWS * (1 + (name in named))
        if (is_box and name not in named) or (is_enough and is_worked_out(survey, column, before)):
            del people[name]
        else:
            before.append(column)


def _telling_rows(survey: Survey, column: int, others: Sequence[int]) -> int:
    """Where scores lie close together, any of them is near the mean."""
    if survey.numbers_rows(column):
        return len(survey.rows) // 2
    rows = _compared(survey, column, others)
    return sum(of[-1] - of[0] >= _WIDE_APART for _, of in rows if of)


def _compared(
    survey: Survey, column: int, others: Sequence[int]
) -> Iterator[tuple[float, list[float]]]:
    """Each number of the column, with the others' of its row from low to high."""
    columns = map(survey.points, (column, *others[:MOST_COMPARED]))
    for own, *rest in zip(*columns, strict=True):
        if own is not None:
            yield own, sorted(each for each in rest if each is not None)


def is_worked_out(survey: Survey, column: int, others: Sequence[int]) -> bool:
    """Whether it numbers the rows, or is the others' sum, mean, count, best, worst or margin."""
    if survey.numbers_rows(column):
        return True
    fits, are_apart = [], False
    for value, of in _compared(survey, column, others):
        if len(of) > 1:
            made = (sum(of), fmean(of), len(of), of[-1], of[0])
            margins = (of[-1] - of[-2], of[-1] - of[0])
            gaps = [*(value - each for each in made), *(abs(value) - each for each in margins)]
            fits.append([abs(gap) <= 0.5 for gap in gaps])
            are_apart |= len(set(of)) == len(of)  # Otherwise it may be a partner's score.
    return (
        are_apart
        and 2 * len(fits) > len(survey.points(column))
        and any(map(all, zip(*fits, strict=True)))
    )


def _is_result(text: str) -> bool:
    text, _ = packed.unmarked(text.partition(" (")[0])
    is_word = cells.flag(text) is not None or winners.verdict(text) == "draw"
    is_none = cells.is_broken(text) or name_key(text) in NO_RESULT
    return cells.is_number(text) or is_word or is_none or bool(cells.rank(text))


def _settle_marks(survey: Survey) -> None:
    """Columns of nothing but 1 and 0, or with one tick in each row, say who was there or won."""
    people = survey.found.people.values()
    columns = [own["score"] for own in people if own.keys() == {"score"}]
    if len(columns) < len(people) or not all(map(survey.has_flags, columns)):
        return
    values = {cells.whole(text) for column in columns for text in survey.values(column)}
    marks = [[cells.flag(row[column]) for column in columns] for row in survey.rows]
    has_noes = any(False in row for row in marks)
    has_winners = survey.values(survey.fields.get("winner"))
    has_one = 4 * sum(row.count(True) == 1 for row in marks) >= 3 * len(marks)
    is_in_doubt = not has_winners and has_noes != has_one and len(columns) > 1
    if "1" not in values and not values > {"0"} and (has_noes or not is_in_doubt):
        return
    if is_in_doubt:
        played = survey.answer("for who played", "people_played", columns)
        won = survey.answer("for who won", "people_won", columns)
        answers = (won, played) if has_one else (played, won)
        survey.ask("its marks could say who played or who won", *answers)
    for own in people:
        own["played" if has_winners or not has_noes else "winner"] = own.pop("score")
