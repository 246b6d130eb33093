"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import vocabulary

ROWS_ABOVE = 40
# What `--column` takes for columns that are named after people, and what they then hold.
PEOPLE_FIELDS = {
    "people": "score",
    "people_place": "place",
    "people_won": "winner",
    "people_played": "played",
}
FIELDS = (*vocabulary.HEADINGS, *PEOPLE_FIELDS, "ignore")
SEAT_FIELDS = (
    *("player", "score", "winner", "place", "team", "role", "started", "first_play", "username"),
)
_NUMBER = "|".join(vocabulary.NUMBERS)
_SEAT = rf"(?:{vocabulary.SEAT}) ?(?P<seat>\d{{1,3}}|(?<= )(?:[a-h]|{_NUMBER})\b)"
_NUMBERED = [
    re.compile(rf"{_SEAT}(?: s\b)? ?(?P<what>.*)"),
    re.compile(rf"(?P<what>.+?) {_SEAT}"),
    re.compile(r"(?P<what>\D+?) ?(?P<seat>\d{1,2}|(?<= )[a-h])"),
    re.compile(r"team (?P<seat>\d{1,2}|[a-h]) (?P<what>.+)"),
]
_LAST_RANK = 1000


@lru_cache(maxsize=4096)
def words(heading: str) -> str:
    """The heading as plain words: 'gameNum', 'Game #' and 'game_num' have the same shape."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", cells.plain(spaced)))


_MEANINGS = {
    words(heading).replace(" ", ""): (field, rank)
    for field, headings in vocabulary.HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


def meaning(heading: str) -> tuple[str, int] | None:
    """The field, and how far down its list the heading is. A unit in brackets is ignored."""
    for text in (words(heading), words(re.sub(r"[(\[].*", "", heading[:100]))):
        if found := _MEANINGS.get(text.replace(" ", "")):
            return found
    for field, question in vocabulary.QUESTIONS.items():
        if re.match(question, words(heading)):
            return field, _LAST_RANK
    return None


def field_of(heading: str) -> str | None:
    found = meaning(heading)
    return found[0] if found else None


def numbered(heading: str) -> tuple[int, str] | None:
    """The seat and its field, for 'Player 2', 'P2 score', 'Player two' or 'Deck 2'."""
    if heading.endswith(("(e)", "(a)", "/a")):
        return None  # a feminine ending
    for pattern in _NUMBERED:
        if match := pattern.fullmatch(words(heading)):
            field = field_of(match["what"] or "player")
            if field in SEAT_FIELDS:
                return _seat_number(match["seat"]), field
    return None


def _seat_number(text: str) -> int:
    if text in vocabulary.NUMBERS:
        return vocabulary.NUMBERS.index(text) + 1
    return int(text) if text.isdigit() else ord(text) - ord("a") + 1


def placed(heading: str) -> tuple[int, str] | None:
    """The place and its field, for '1st', 'Second place score' or 'Runner-up'."""
    text = re.sub(r"^runners? up", "2nd", words(heading))
    text = re.sub(r"^(?:place|platz) (\d)$", r"\1 place", text)
    ordinal, *rest = text.split() or [""]
    what = [word for word in rest if field_of(word) != "place"]
    place = cells.rank(ordinal) if not ordinal.isdigit() or what != rest else None
    field = field_of(" ".join(what) or "player")
    return (place, field) if place and field in ("player", "score", "role") else None


def personal(heading: str) -> tuple[str, str | None]:
    """The person, and the field if it is said, for 'Ann', 'Ann_won' or 'Score Ann'."""
    text = heading.strip()[:100]
    for gap in re.finditer(r"(?:['’]s)?[ _:(-]+", text):
        before, after = text[: gap.start()], text[gap.end() :].removesuffix(")")
        for who, what in ((before, after), (after, before)):
            field = {"played": "played", "wins": "winner"}.get(words(what)) or field_of(what)
            if field in ("played", "score", "winner", "place", "team", "role"):
                return who, field
    return text, None


def could_be_a_name(name: str) -> bool:
    parts = words(name).split()
    is_short = 0 < len(parts) <= 3 and not parts[0].isdigit()
    return is_short and vocabulary.NOT_A_NAME.isdisjoint(parts)


def says_cooperative(text: str) -> bool:
    return words(text).replace(" ", "") in vocabulary.COOPERATIVE


def is_total(text: str) -> bool:
    return re.fullmatch(vocabulary.TOTALS, words(text)) is not None


def mentions_total(text: str) -> bool:
    return re.search(rf"\b(?:{vocabulary.TOTALS}|win)\b", words(text)) is not None


def likeness(row: Sequence[str], hints: Hints) -> int:
    """How much the row looks like the header."""
    row = [cell for cell in row[:200] if cell.strip()]
    if any(days.is_date(cell) for cell in row):
        return 0
    named = {words(name) for names in hints.columns.values() for name in names}
    fields = set(filter(None, map(field_of, row)))
    seats = set(filter(None, map(numbered, row)))
    known = 2 * len(fields) + min(len(seats), 3) + 2 * sum(words(cell) in named for cell in row)
    # A title above the table, such as 'Scores', is one cell.
    return known and known + (len(row) > 1)
