"""The meaning of each column: the user's word comes first, then its heading, then its values."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations, groupby

from istanbul.exchange import cells, days
from istanbul.exchange.days import is_written_date
from istanbul.exchange.sheets.guesser import headings, lists, people, seats, vocabulary
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import packed, winners
from istanbul.exchange.sheets.interpreter.details import says_cooperative
from istanbul.exchange.sheets.layout import IGNORE, Meaning
from istanbul.text import listing, name_key

_MOST_CATEGORIES = 24
_MOST_LEFT_OUT = 4
_LIKE_A_DATE = re.compile(r"\d\d\D\d+\D\d")


def find(survey: Survey, more_people: bool) -> None:
    """Fill in `survey.found`."""
    found, fields = survey.found, survey.fields
    for link in survey.recipe.links:
        if not link.show and (key := survey.table.require(link.column)) in survey.free:
            fields.setdefault("id", key)
            del survey.free[key]
    _drop_side_table(survey)
    seats.take(survey)
    _take_headings(survey)
    if "username" in fields and not found.has_players:
        fields["player"] = fields.pop("username")
    seats.take_opponents(survey)
    lists.settle(survey)
    if more_people:
        people.take(survey)
    _take_date(survey)
    if "winning_role" in fields and not found.of("winner"):
        fields["winner"] = fields.pop("winning_role")
    # The user may have added a seat to those that are found here.
    if not found.has_players or min(found.seats, default=0) > 2:
        seats.take_unnumbered(survey)
    _take_scores(survey)
    first = min((row.number for row in survey.rows), default=0)
    above = (" ".join(row.cells) for row in survey.table.grid.rows[:5] if row.number < first)
    if fields.keys().isdisjoint({"title", "lowest_wins"}) and any(
        map(vocabulary.LOWEST_WINS.search, above)
    ):
        survey.propose(wins="lowest")
    if not found.of("score", "category") and "part" not in survey.given:
        fields.pop("part", None)
    if "player" in fields and "id" not in survey.given and _is_id_of_rows(survey):
        del fields["id"]


def _drop_side_table(survey: Survey) -> None:
    """Leave out a summary beside the plays: past an empty column, with each name once."""
    header = survey.headings
    runs = groupby(range(len(header)), key=lambda column: bool(header[column]))
    for block in [list(run) for is_filled, run in runs if is_filled][1:]:
        start, titles = block[0], [header[n] for n in block]
        label = headings.field_of(titles[0])
        before = {*map(headings.field_of, filter(None, header[:start]))}
        is_seat = headings.numbered(titles[0]) or {*titles} <= {*header[:start]}
        labels = survey.values(start)
        # Columns that only stand apart hold what the plays would otherwise lack, or another seat.
        if (
            before & {label, None, "player", "players", "winner"}
            and not (is_seat or label == "winner")
            and any(cells.mentions_total(t) or headings.field_of(t) == "quantity" for t in titles)
            and not survey.values(start - 1)
            and 0 < len(set(labels)) == len(labels)
            and not any(map(cells.is_number, labels))
        ):
            survey.said = dict.fromkeys(range(start, len(header)), IGNORE) | survey.said
            survey.free = {n: text for n, text in survey.free.items() if n < start}
            return


def _take_headings(survey: Survey) -> None:
    meanings = {n: found for n, text in survey.free.items() if (found := headings.meaning(text))}
    for column in sorted(meanings, key=lambda column: meanings[column][1]):
        name, values = meanings[column][0], survey.values(column)
        field = _by_values(survey, column, name) if values else name
        if field == "people":
            continue
        other = survey.fields.get(field or "")
        may_be_empty = field in ("winner", "seat", "score_text", "anonymous") or not survey.rows
        if field and other is None and (values or may_be_empty):
            survey.fields[field] = column
        elif field in {"score", "winner", "title", "date"} - survey.given and other is not None:
            is_twin = survey.words(other) == survey.words(column) and values != survey.values(other)
            if is_twin:
                _ask_which(survey, field, [other, column])
        # A heading that names a field is not a person, even if another column has that field.
        del survey.free[column]


def _ask_which(survey: Survey, field: str, columns: Sequence[int]) -> None:
    headings = listing([f"'{survey.headings[column]}'" for column in columns[:4]], "or")
    survey.ask(f"the {field} could be under {headings}", *survey.one_of("is it", field, columns))


def _by_values(survey: Survey, column: int, name: str) -> str | None:
    """The field, for headings that people use in two senses."""
    heading, is_numbers = survey.words(column), survey.has_numbers(column)

    def mostly(test: Callable[[str], object]) -> bool:
        return survey.mostly(column, test)

    if name in ("player", "title", "started", "id") and mostly(is_written_date):
        return "date"
    if name == "id" and heading == "game id" and "id" in survey.fields:
        return "bgg_id" if survey.found.is_from_bgg else None
    if name == "id" and "id" not in heading and not mostly(_has_digit):
        return None
    if name == "title" and heading in ("games", "games played") and is_numbers:
        return "quantity"
    if name == "title" and mostly(winners.duel):
        return "winner"
    is_first = survey.recipe.sideways and not column
    if (name == "title" or is_first) and _numbers_plays(survey.values(column)):
        return "id"
    if name == "winner" and heading.endswith(" by") and is_numbers:
        return name if {*survey.values(column)} <= {"1", "2"} else None  # a seat, or the margin
    if heading == "party" and not survey.has_several(column):
        return None
    if heading in vocabulary.RESULT and not all(map(winners.verdict, survey.values(column))):
        if mostly(lambda text: cells.rank(text) and not cells.is_number(text)):
            return "place"
        is_scores = mostly(lambda text: _has_digit(text) and not winners.duel(text))
        return "score" if is_scores and not mostly(_names_a_winner) else name
    if name == "cooperative" and not says_cooperative(heading):
        return name if any(map(says_cooperative, survey.values(column))) else None
    # Somebody's name may be a heading in another language.
    won = [n for n, text in enumerate(survey.headings) if headings.field_of(text) == "winner"]
    if is_numbers and (
        heading == "victor" or any(survey.headings[column] in survey.values(n) for n in won)
    ):
        return "people"
    stems = [text.partition(" [")[0] for text in survey.headings if text.endswith("]")]
    if stems.count(survey.headings[column].partition(" [")[0]) > 1:
        return "people"  # A form's grid has 'Score [Ann]' and 'Score [Ben]'.
    if name == "score" and survey.headings.count(survey.headings[column]) > 1:
        beside = headings.field_of(survey.headings[column - 1]) if column else None
        return {"winner": "winning_score", "losers": "losing_score"}.get(beside or "", name)
    if name == "place" and not mostly(_has_places):
        if mostly(packed.is_list):
            return "players"
        return "location" if heading in vocabulary.PLACE_OR_LOCATION else None
    if name in ("players", "player") and is_numbers and (name == "players" or heading == "spieler"):
        return "player_count"
    if name == "time" and heading == "time":
        is_of_day = mostly(lambda text: getattr(days.clock(text), "hour", 0) > 6)
        return "time" if is_of_day else "minutes"
    if name in ("time", "end") and heading in ("start", "end"):
        return name if mostly(days.clock) else None
    if name == "date" and not mostly(days.is_date):
        if heading == "played" and is_numbers:
            return "quantity"
        is_meant = "date" in heading or any(map(_LIKE_A_DATE.search, survey.values(column)[:200]))
        return name if is_meant or mostly(days.lacks_year) else None
    return name


def _has_places(text: str) -> bool:
    return all(map(cells.is_number, re.split("[/;,|]", text))) or bool(cells.rank(text))


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)


def _names_a_winner(text: str) -> bool:
    """As 'Player 2', 'Team 1' and 'Ann won 54-40' do, for all their digits."""
    words = cells.words(text).split()
    has_verdict = any(len(word) > 2 and cells.flag(word) is not None for word in words)
    return bool(headings.numbered(text)) or "team" in words or has_verdict


def _numbers_plays(values: list[str]) -> bool:
    """Whether a 'Game' column numbers the plays. 1830 and 504 are titles."""
    numbers = {
        cells.count(re.sub(r"^(g|game|spiel|match)?[ #_-]*", "", name_key(v))) for v in values
    }
    known = {number for number in numbers if number is not None}
    return known == numbers and (min(known) <= 1 or 0 < max(known) - min(known) < 2 * len(known))


def _is_id_of_rows(survey: Survey) -> bool:
    """Whether a plain 'ID' or '#' is new in every row, and so cannot be that of a play."""
    column, names = survey.fields.get("id"), survey.values(survey.fields["player"])
    is_new = len({*survey.values(column)}) == len(survey.rows) and len({*map(name_key, names)}) > 1
    return is_new and survey.words(column) in ("id", "no", "nr", "number")


def _take_date(survey: Survey) -> None:
    """A date under any heading, or one whose year, or year and month, have their own columns."""
    fields = survey.fields
    parts = {
        part: column
        for column in range(survey.table.width)
        for part, names in vocabulary.DATE_PARTS.items()
        if survey.words(column) in names and survey.values(column) and column not in survey.said
    }
    dated = survey.unused(
        lambda n: survey.mostly(n, lambda t: is_written_date(t) or (not n and days.lacks_year(t)))
    )
    dated = [n for n in dated if not re.search(vocabulary.NOT_THE_DAY_OF_PLAY, survey.words(n))]
    for name in ("time", "end"):
        if "date" not in fields and survey.mostly(fields.get(name), is_written_date):
            fields["date"] = fields.pop(name)
    if "date" not in fields and dated:
        fields["date"] = dated[0]
        if len(dated) > 1:
            _ask_which(survey, "date", dated)
    day = fields.get("date", parts.get("day", -1))
    has_days = survey.mostly(day, lambda text: 0 < (cells.rank(text) or 0) < 32)
    if has_days and {"year", "month"} <= parts.keys():
        fields.update(date=day, month=parts["month"], year=parts["year"])
    elif "year" in parts and survey.mostly(fields.get("date"), days.lacks_year):
        fields["year"] = parts["year"]


def _take_scores(survey: Survey) -> None:
    """Columns are categories if they add up to a score, and the score if others add up to it."""
    found, fields = survey.found, survey.fields
    spare = survey.unused(lambda n: survey.has_numbers(n) and not survey.has_flags(n))
    if spare and "player" in fields and "score" not in fields and "category" not in survey.given:
        highest = max(spare, key=lambda column: sum(survey.numbers(column)))
        named = [n for n in spare if survey.says(n, cells.word_set("total score points"))]
        if len(survey.rows) > 3 and _addends(survey, highest, spare):
            fields["score"] = highest
        elif len(named) == 1 and len(spare) == 1:
            fields["score"] = named[0]
    owners: dict[int | str | None, dict[str, int]] = {None: fields} if "player" in fields else {}
    for owner, own in (owners | found.seats | found.people).items():
        mark = cells.words(owner) if isinstance(owner, str) else rf"(p|player|seat) ?{owner}"
        is_alone = owner is None or len(found.seats) + len(found.people) == 1
        theirs = [n for n in spare if is_alone or re.search(rf"\b{mark}\b", survey.words(n))]
        for column in _addends(survey, own["score"], theirs) if "score" in own else ():
            found.put(column, Meaning("category", owner))


def _addends(survey: Survey, total: int, columns: Sequence[int]) -> Sequence[int]:
    columns = [column for column in columns if column != total]
    if not 1 < len(columns) <= _MOST_CATEGORIES or "category" in survey.given:
        return ()
    numbers = {column: survey.numbers(column) for column in (total, *columns)}
    excess = {r: sum(numbers[n][r] for n in columns) - t for r, t in enumerate(numbers[total]) if t}

    def holds(left_out: Sequence[int], rows: Sequence[int]) -> bool:
        fits = sum(abs(sum(numbers[n][r] for n in left_out) - excess[r]) < 1e-6 for r in rows)
        return fits > max(0.7 * len(rows), len(left_out))

    for size in range(min(_MOST_LEFT_OUT, len(columns) - 2) + 1):
        for left_out in combinations(columns, size):
            if holds(left_out, list(excess)[:8]) and holds(left_out, list(excess)):
                return [column for column in columns if column not in left_out]
    return ()
