"""Finding the columns: the user's word comes first, then the headings, then the values."""

from collections.abc import Callable, Sequence

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import headings, vocabulary, winners
from istanbul.exchange.sheets.columns import Columns, Survey
from istanbul.exchange.sheets.layouts import lists, numbered, people
from istanbul.exchange.sheets.table import Table
from istanbul.text import listing, name_key, suggestion


def find(table: Table, hints: Hints) -> Columns:
    survey = Survey(table.header, table.rows, hints)
    _take_given(survey)
    numbered.take(survey)
    _take_headings(survey)
    numbered.settle(survey)
    lists.settle(survey)
    people.take(survey)
    if not survey.found.has_players:
        numbered.take_unnumbered(survey)
    fields = survey.fields
    if "player" in fields and "score" not in fields:
        _take_only(survey, "score", ("total", "score", "points"), cells.is_number)
    if not survey.found.of("score"):
        fields.pop("part", None)
    if "player" in fields and _numbers_rows(survey):
        del fields["id"]
    _take_date(survey)
    survey.found.empty = {n for n in survey.found.unused if not survey.values(n)}
    return survey.found


def _take_given(survey: Survey) -> None:
    for name, given in survey.hints.columns.items():
        if name not in headings.FIELDS:
            hint = suggestion(name, headings.FIELDS) or f"; use {listing(headings.FIELDS, 'or')}"
            raise IstanbulError(f"--column knows no field '{name}'{hint}")
        columns = [column for text in given for column in _named(survey, text)]
        for number, column in enumerate(columns, 1):
            survey.free.pop(column, None)
            if name in headings.PEOPLE_FIELDS:
                person = headings.personal(survey.header[column])[0] or f"Player {column + 1}"
                survey.found.people.setdefault(person, {})[headings.PEOPLE_FIELDS[name]] = column
            elif len(columns) > 1 and name in headings.SEAT_FIELDS:
                survey.found.seats.setdefault(number, {})[name] = column
            elif name != "ignore":
                survey.fields[name] = column


def _named(survey: Survey, text: str) -> list[int]:
    """The columns meant by a heading, a number from 1, or several with commas between."""
    keys = [name_key(heading) for heading in survey.header.cells]
    if name_key(text) in keys:
        return [keys.index(name_key(text))]
    if "," in text:
        return [column for part in text.split(",") for column in _named(survey, part)]
    if number := cells.count(text):
        return [number - 1]
    shown = listing([f"'{heading}'" for heading in survey.header.cells[:40] if heading])
    raise IstanbulError(f"it has no column '{text}'; its columns are {shown}")


def _take_headings(survey: Survey) -> None:
    meanings = {n: found for n, text in survey.free.items() if (found := headings.meaning(text))}
    for column in sorted(meanings, key=lambda column: meanings[column][1]):
        name = _by_values(survey, column, meanings[column][0])
        if name == "people":
            continue
        may_be_empty = name in ("winner", "seat", "score_text", "anonymous") or not survey.rows
        if name and name not in survey.fields and (survey.values(column) or may_be_empty):
            survey.fields[name] = column
        elif name in ("score", "winner", "title", "date"):
            _refuse_twin(survey, column, name)
        # A heading that names a field is not a person, even if another column has that field.
        del survey.free[column]


def _refuse_twin(survey: Survey, column: int, name: str) -> None:
    other = survey.fields.get(name)
    is_twin = other is not None and survey.heading(other) == survey.heading(column)
    differs = survey.values(column) != survey.values(other)
    if is_twin and differs and name not in survey.hints.columns:
        raise IstanbulError(
            f"it has two columns called '{survey.header[column]}'; say which one counts, "
            f"as in --column {name}={column + 1}"
        )


def _by_values(survey: Survey, column: int, name: str) -> str | None:
    """The field, for headings that people use in two senses."""
    heading, values = survey.heading(column), survey.values(column)
    is_numbers = survey.mostly(column, cells.is_number)
    if not values:
        return name
    if name == "id" and heading == "game id" and "id" in survey.fields:
        return "bgg_id" if survey.found.is_from_bgg else None
    if name == "id" and "id" not in heading and not survey.mostly(column, _has_digit):
        return None
    if name == "title" and heading in ("games", "games played") and is_numbers:
        return "quantity"
    if name == "title" and _counts_up(values):
        return "id"
    if heading in vocabulary.RESULT and not survey.has_flags(column):
        if survey.mostly(column, lambda text: cells.rank(text) and not cells.is_number(text)):
            return "place"
        is_scores = survey.mostly(column, lambda text: _has_digit(text) and not winners.duel(text))
        return "score" if is_scores and not survey.mostly(column, _names_a_winner) else name
    if name == "cooperative" and not headings.says_cooperative(heading):
        return name if any(map(headings.says_cooperative, values)) else None
    if is_numbers and (heading == "victor" or _is_a_winner(survey, column)):
        return "people"
    if name == "score" and survey.header.cells.count(survey.header[column]) > 1:
        beside = headings.field_of(survey.header[column - 1]) if column else None
        return {"winner": "winning_score", "losers": "losing_score"}.get(beside or "", name)
    if name == "place" and not survey.mostly(column, cells.rank):
        if survey.mostly(column, lambda text: ">" in text):
            return "players"
        return "location" if heading in vocabulary.PLACE_OR_LOCATION else None
    if name in ("players", "player") and is_numbers and (name == "players" or heading == "spieler"):
        return "player_count"
    if name == "time" and heading == "time":
        is_clock = survey.mostly(column, lambda text: getattr(days.clock(text), "hour", 0) > 6)
        return "time" if is_clock else "minutes"
    if name in ("time", "end") and heading in ("start", "end"):
        return name if survey.mostly(column, days.clock) else None
    if name == "date" and not survey.mostly(column, days.is_date):
        if heading == "played" and is_numbers:
            return "quantity"
        return name if "date" in heading or survey.mostly(column, days.lacks_year) else None
    return name


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)


def _names_a_winner(text: str) -> bool:
    """As 'Player 2', 'Team 1' and 'Ann won 54-40' do, for all their digits."""
    words = headings.words(text).split()
    has_verdict = any(len(word) > 2 and cells.flag(word) is not None for word in words)
    return bool(headings.numbered(text)) or "team" in words or has_verdict


def _is_a_winner(survey: Survey, column: int) -> bool:
    """Somebody's name may be a heading in another language."""
    return any(
        headings.field_of(heading) == "winner" and survey.header[column] in survey.values(other)
        for other, heading in survey.free.items()
    ) or survey.header[column] in survey.values(survey.fields.get("winner"))


def _counts_up(values: list[str]) -> bool:
    """Whether a 'Game' column numbers the plays. 1830 and 504 are titles."""
    numbers = {cells.count(name_key(value).removeprefix("game").lstrip(" #")) for value in values}
    known = {number for number in numbers if number is not None}
    if known != numbers:
        return False
    return min(known) <= 1 or (len(known) > 1 and max(known) - min(known) < 2 * len(known))


def _numbers_rows(survey: Survey) -> bool:
    """Whether a plain 'ID' or '#' is new in every row, and so cannot be that of a play."""
    column = survey.fields.get("id")
    ids, names = survey.values(column), survey.values(survey.fields["player"])
    is_plain = survey.heading(column) in ("id", "no", "nr", "number")
    is_new = len(set(ids)) == len(survey.rows) and len(set(map(name_key, names))) > 1
    return is_plain and is_new and "id" not in survey.hints.columns


def _take_date(survey: Survey) -> None:
    """A date under any heading, or one whose year, or year and month, have their own columns."""
    fields = survey.fields
    parts = {
        part: column
        for column in range(len(survey.header.cells))
        for part, names in vocabulary.DATE_PARTS.items()
        if survey.heading(column) in names and survey.values(column)
    }
    if "date" not in fields:
        # The corner cell of a table is often left empty.
        survey.free |= {} if survey.header[0] or not survey.header.cells else {0: ""}
        for column in list(survey.free):
            if not vocabulary.NOT_THE_DAY_OF_PLAY.isdisjoint(survey.heading(column).split()):
                del survey.free[column]
        _take_only(survey, "date", (), lambda t: days.is_date(t) and not cells.is_number(t))
    day = fields.get("date", parts.get("day"))
    if {"year", "month"} <= parts.keys() and survey.mostly(day, _is_day_of_month):
        assert day is not None
        fields.update(date=day, month=parts["month"], year=parts["year"])
    elif "year" in parts and survey.mostly(fields.get("date"), days.lacks_year):
        fields["year"] = parts["year"]


def _is_day_of_month(text: str) -> bool:
    return 1 <= (cells.rank(text) or 0) <= 31


def _take_only(
    survey: Survey, name: str, words: Sequence[str], test: Callable[[str], bool]
) -> None:
    """Take the column for this field if just one could be it."""
    columns = [
        column
        for column in survey.free
        if not words or not set(words).isdisjoint(survey.heading(column).split())
        if survey.mostly(column, test)
    ]
    if len(columns) == 1:
        survey.fields[name] = columns[0]
    elif columns and (name == "date" or not survey.fields.keys() & {"winner", "place"}):
        shown = [survey.header[column] for column in columns[:10]]
        raise IstanbulError(
            f"the {name} could be in the column {listing(shown, 'or')}; say which, "
            f"as in --column '{name}={shown[0]}'"
        )
