"""Sheets with a column for each person, in whose heading the name stands."""

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.sheets import headings, packed, vocabulary, winners
from istanbul.exchange.sheets.columns import Fields, Survey
from istanbul.text import listing, name_key

People = dict[str, Fields]


def take(survey: Survey) -> None:
    found, fields = survey.found, survey.fields
    if found.seats or found.people or "player" in fields:
        return
    mentioned = {
        name_key(name)
        for column in (fields.get("winner"), fields.get("players"))
        for lists in [packed.Lists(survey.values(column))]
        for text in set(survey.values(column))
        for name in lists.split(text)
    }
    people = _candidates(survey, mentioned)
    if "players" in fields:
        if "score" not in fields:
            found.people = {n: own for n, own in people.items() if name_key(n) in mentioned}
        return
    if mentioned.isdisjoint(map(name_key, people)):
        if "quantity" in fields:
            return
        _refuse_doubtful(people, survey)
    found.people = people
    _settle_marks(survey)


def _candidates(survey: Survey, mentioned: set[str]) -> People:
    people: People = {}
    said = {column: headings.personal(heading) for column, heading in survey.free.items()}
    # 'Ann Birds' is not a person beside 'Ann Total'.
    prefixes = tuple(f"{headings.words(name)} " for name, what in said.values() if what)
    scorers = {name for name, what in said.values() if what in (None, "score")}
    for column, (name, what) in said.items():
        is_named = name_key(name) in mentioned or _is_max_or_min(survey, column, name)
        is_part = not what and headings.words(name).startswith(prefixes)
        if not is_named and (is_part or not headings.could_be_a_name(name)):
            continue
        # Beside scores, 'Ann wins' counts up.
        is_tally = name in scorers and "wins" in survey.heading(column).split()
        if what == "winner" and (is_tally or not survey.has_flags(column)):
            continue
        if what in ("team", "role") or survey.mostly(column, _is_result):
            people.setdefault(name, {}).setdefault(what or "score", column)
    return {name: own for name, own in people.items() if own.keys() - {"team", "role"}}


def _is_max_or_min(survey: Survey, column: int, name: str) -> bool:
    """Whether it is a person of that name, and not a copy of the best or worst score."""
    return name_key(name) in ("max", "min") and any(
        row[column] and row.cells.count(row[column]) == 1 for row in survey.rows
    )


def _is_result(text: str) -> bool:
    text, _ = packed.unmarked(text)
    is_word = winners.verdict(text) == "draw" or cells.flag(text) is not None
    is_word |= name_key(text) in (*vocabulary.ABSENT, "dnf")
    return cells.is_number(text) or is_word or cells.rank(text) is not None


def _refuse_doubtful(people: People, survey: Survey) -> None:
    names = ",".join(people)
    if len(people) == 1:
        raise IstanbulError(
            f"its column '{names}' could be a person's scores or something else; give "
            f"--column 'people={names}' or --column 'ignore={names}'"
        )
    if people and "date" not in survey.fields and all(map(days.is_month, people)):
        raise IstanbulError(
            f"its columns {listing(list(people))} look like months, and a play needs a day or "
            f"none; give --column 'ignore={names}' --column quantity=COLUMN to count the plays, "
            f"or --column 'people={names}' if they are people"
        )


def _settle_marks(survey: Survey) -> None:
    """Columns of nothing but 1 and 0 say who was there, or who won."""
    people = survey.found.people
    columns = [own["score"] for own in people.values() if own.keys() == {"score"}]
    values = {cells.whole(text) for column in columns for text in survey.values(column)}
    if len(columns) < len(people) or "1" not in values or not all(map(survey.has_flags, columns)):
        return
    marks = [[cells.flag(row[column]) for column in columns] for row in survey.rows]
    if survey.values(survey.fields.get("winner")) or not any(False in row for row in marks):
        what = "played"
    elif 4 * sum(row.count(True) == 1 for row in marks) >= 3 * len(marks):
        what = "winner"
    else:
        names = ",".join(people)
        raise IstanbulError(
            "its 1 and 0 could say who played or who won; give "
            f"--column 'people_played={names}' or --column 'people_won={names}'"
        )
    for own in people.values():
        own[what] = own.pop("score")
