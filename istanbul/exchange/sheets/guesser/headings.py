"""What a column's heading says that it holds."""

import re
from functools import lru_cache

from istanbul.exchange import cells
from istanbul.exchange.cells import words
from istanbul.exchange.sheets.guesser import vocabulary
from istanbul.exchange.sheets.layout import SEAT_FIELDS

_NUMBER = "|".join(vocabulary.NUMBERS)
_SEAT = rf"(?:{vocabulary.SEAT}) ?(?P<seat>\d{{1,3}}|(?<= )(?:[a-h]|{_NUMBER})\b)"
_NUMBERED = [
    re.compile(rf"{_SEAT}(?: s\b)? ?(?P<what>.*)"),
    re.compile(rf"(?P<what>.+?) {_SEAT}"),
    re.compile(r"(?P<what>\D+?) ?(?P<seat>\d{1,2}|(?<= )[a-h])"),
    re.compile(r"team ?(?P<seat>\d{1,2}|(?<= )[a-h]) (?P<what>.+)"),
    re.compile(r"(?P<seat>[a-h]) (?P<what>score|points)"),
]
_SIDE = rf"(?P<side>{'|'.join(vocabulary.SIDES)}|winner|loser|t(?:eam)? ?\d|team [a-d]\b)"
_SIDED = [
    re.compile(rf"{_SIDE}(?: team)? ?(?P<what>.*)"),
    re.compile(rf"(?P<what>.+?) {_SIDE}"),
    re.compile(rf"(?:{vocabulary.SEAT}) ?(?P<side>[ab]) ?(?P<what>\d)"),
]
_QUALIFIER = re.compile(r"[(\[].*|[ _]finale?$", re.IGNORECASE)
_MEMBER = re.compile(rf"(?:{vocabulary.SEAT}|{vocabulary.POSITIONS})? ?[\dab]?")
_MEANINGS = {
    words(heading).replace(" ", ""): (field, rank)
    for field, headings in vocabulary.HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


@lru_cache(maxsize=4096)
def meaning(heading: str) -> tuple[str, int] | None:
    """The field, and how far down its list the heading is. A unit or 'final' is ignored."""
    for text in (words(heading), words(_QUALIFIER.sub("", heading[:100]))):
        if found := _MEANINGS.get(text.replace(" ", "")):
            return found
    fitting = (f for f, each in vocabulary.PATTERNS.items() if re.match(each, words(heading)))
    return next(((field, len(_MEANINGS)) for field in fitting), None)


def field_of(heading: str) -> str | None:
    return (meaning(heading) or (None,))[0]


def numbered(heading: str) -> tuple[int, str] | None:
    """The seat and its field, for 'Player 2', 'P2 score', 'Player two' or 'Deck 2'."""
    is_feminine = heading.endswith(("(e)", "(a)", "/a"))
    for match in filter(None, (each.fullmatch(words(heading)) for each in _NUMBERED)):
        seat, field = match["seat"], field_of(match["what"] or "player")
        if field == "losers" and seat.isdigit():  # They come after the winner.
            return int(seat) + 1, "player"
        if field in (*SEAT_FIELDS, "players") and not is_feminine:
            names = vocabulary.NUMBERS if len(seat) > 1 else "abcdefgh"
            return int(seat) if seat.isdigit() else names.index(seat) + 1, field
    return None


def placed(heading: str) -> tuple[int, str] | None:
    """The place and its field, for '1st', 'Second place score' or 'Runner-up'."""
    if place := not heading.isdigit() and cells.rank(heading[:20]):
        return (place, "player") if place < 1000 else None
    text = re.sub(r"^runners? up", "2nd", words(heading))
    text = re.sub(r"^(?:place|platz) (\d)$", r"\1 place", text)
    ordinal, *rest = text.split() or [""]
    what = [word for word in rest if field_of(word) != "place"]
    place = cells.rank(ordinal) if not ordinal.isdigit() or what != rest else None
    field = field_of(" ".join(what) or "player")
    fits = field in ("player", "score", "role")
    return (place, field) if place and place < 1000 and field and fits else None


def sided(heading: str) -> tuple[str, str] | None:
    """The side and its field, for 'White', 'Red Defense', 'Team 1 Player 2' or 'Loser 2'."""
    for match in filter(None, (each.fullmatch(words(heading)) for each in _SIDED)):
        field = "player" if _MEMBER.fullmatch(match["what"]) else field_of(match["what"])
        if field in ("player", "score"):
            return match["side"].replace(" ", ""), field
    return None


def personal(heading: str) -> tuple[str, str | None]:
    """The person, and the field if it is said, for 'Ann', 'Ann_won' or 'Score Ann'."""
    text = heading.strip()[:100]
    for gap in re.finditer(r"(?:['’]s)?[ _:.(\[-]+|(?<=[a-z])(?=Score|Points)", text):
        before, after = text[: gap.start()], text[gap.end() :].removesuffix(")").removesuffix("]")
        for who, what in ((before, after), (after, before)):
            field = {"played": "played", "wins": "winner"}.get(words(what)) or field_of(what)
            if who and field in ("played", "score", "winner", "place", "team", "role"):
                return who, field
    return text, None
