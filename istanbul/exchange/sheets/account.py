"""Telling the user how a sheet was understood, and what may be amiss."""

from collections.abc import Iterator, Sequence

from istanbul.exchange.sheets import headings, vocabulary
from istanbul.exchange.sheets.columns import Columns
from istanbul.exchange.sheets.grid import Row
from istanbul.log.details import Details
from istanbul.text import listing, name_key

_MOST_NAMED = 12


def understood(columns: Columns) -> list[str]:
    header = columns.header
    used = [f"{name}={header[column] or column + 1}" for name, column in columns.fields.items()]
    for name in (*headings.SEAT_FIELDS, "players"):
        if each := [header[seat[name]] for seat in columns.seats.values() if name in seat]:
            used.append(f"{name}={','.join(each)}")
    return [f"layout: {columns.layout}", f"columns: {'; '.join(used)}"]


def warnings(columns: Columns, rows: Sequence[Row], plays: Sequence[Details]) -> Iterator[str]:
    if not plays:
        return
    fields, seats = columns.fields, [seat for play in plays for seat in play.seats]
    yield from _near_twins([play.title.name for play in plays], "titles")
    yield from _near_twins([seat.name for seat in seats if seat.player], "players")
    unused = [columns.header[column] for column in columns.unused if column not in columns.empty]
    lacks = {
        "no dates (--column date=COLUMN)": "date" not in fields,
        "no players (--column player=COLUMN)": not seats
        and bool(("quantity" not in fields and unused) or "score" in fields),
        "no scores or winners (--column score=COLUMN)": bool(seats)
        and not any(seat.score or seat.won is not None or seat.rank for seat in seats),
        "only winners, so it is left out of win rates (--column players=COLUMN)": (
            columns.has_winners_only
        ),
    }
    if missing := [what for what, holds in lacks.items() if holds]:
        yield f"found {listing(missing)}"
    is_guess = columns.people and not columns.of("played") and "players" not in fields
    if is_guess or columns.has_writer:
        yield f"read as {columns.layout}{_zeros(plays, len(columns.people))}"
    for column in columns.unused:
        heading = columns.header[column]
        is_round = headings.words(heading) in vocabulary.ROUND and rows[0][column] == "1"
        if is_round and columns.of("score"):
            yield f"each '{heading}' is read as a play; --column 'part={heading}' adds them up"
    if unused and not columns.is_ours:
        more = f" and {len(unused) - _MOST_NAMED} more" if len(unused) > _MOST_NAMED else ""
        yield f"columns kept in the log, but not used: {', '.join(unused[:_MOST_NAMED])}{more}"


def _near_twins(names: Sequence[str], command: str) -> list[str]:
    """Warnings of names that differ only in punctuation or accents, and may be slips."""
    spellings: dict[str, dict[str, str]] = {}
    for name in dict.fromkeys(names):
        spellings.setdefault(headings.words(name.lower()) or name, {})[name_key(name)] = f"'{name}'"
    return [
        f"{listing(list(twins.values()))} are kept apart; `istanbul {command} merge` joins them"
        for twins in spellings.values()
        if len(twins) > 1
    ]


def _zeros(plays: Sequence[Details], people: int) -> str:
    is_full = all(len(play.seats) == people for play in plays)
    has_zeros = any(seat.points == 0 for play in plays for seat in play.seats)
    return "; 0 is a score, and only an empty cell means absent" if is_full and has_zeros else ""
