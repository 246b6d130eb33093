"""Scores that come in parts: a row for each round or category, or a column for each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from istanbul.exchange import cells
from istanbul.exchange.plays import PlayRow
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter.packed import Texts
from istanbul.exchange.sheets.interpreter.table import id_key
from istanbul.exchange.sheets.layout import PART, Fields
from istanbul.points import tidy, written
from istanbul.text import name_key, one_line

_RESULTS = ("winner", "place")


def plays(rows: Iterable[Row], fields: Fields) -> list[list[Row]]:
    """The rows of one id, date and title are a play, until a player has a round again.

    Where nothing numbers the plays or the rounds, a blank row also ends a play.
    """
    found: list[dict[object, Row]] = []
    latest: dict[tuple[str, ...], dict[object, Row]] = {}
    marks = [fields.get(name) for name in ("id", "date", "title")]
    previous = 0
    for row in rows:
        key = tuple(id_key(row[column]) for column in marks)
        cell = name_key(row[fields.get("player")]), id_key(row[fields.get("part")])
        has_ended = row.number > previous + 1 and not fields.keys() & {"id", "part"}
        if key not in latest or has_ended or cell in latest[key]:
            found.append({})
            latest[key] = found[-1]
        latest[key][cell if "part" in fields else row.number], previous = row, row.number
    return [list(play.values()) for play in found]


def merged(rows: Iterable[tuple[str, Iterable[Texts]]]) -> list[Texts]:
    """One seat for each player, from the label and the seats of each row.

    A winner or a place that changes from row to row is a round's, and says nothing of the play.
    """
    seats: dict[tuple[str, int], Texts] = {}
    results: dict[object, set[str]] = defaultdict(set)
    turns = Counter[object]()
    for label, gathered in rows:
        namesakes = Counter[str]()
        for texts in gathered:
            name = name_key(texts.get("player", ""))
            namesakes[name] += 1
            seat = seats.setdefault(who := (name, namesakes[name]), {})
            turns[who] += 1
            for field, text in texts.items():
                if field == "score":
                    field = "score" if cells.is_total(label) else PART + (label or str(turns[who]))
                elif field.startswith(PART):
                    field = f"{PART}{label or turns[who]} {field.removeprefix(PART)}"
                elif field in _RESULTS:
                    results[who, field].add(name_key(text))
                seat.setdefault(field, text)
    unsteady = {field for field in _RESULTS for who in seats if len(results[who, field]) > 1}
    return [{f: text for f, text in seat.items() if f not in unsteady} for seat in seats.values()]


def added_up(
    seats: Sequence[Texts], points: Callable[[str], float | None], is_running: bool
) -> tuple[PlayRow, ...]:
    """The play's rows. Each seat that states no score gets its total as one."""
    parts = list(dict.fromkeys(name for seat in seats for name in seat if name.startswith(PART)))
    if not parts:
        return ()
    numbers = [cells.count(name.removeprefix(PART)) for name in parts]
    if None not in numbers:
        parts.sort(key=lambda name: cells.count(name.removeprefix(PART)) or 0)
    columns = []
    for seat in seats:
        values = [points(seat[name]) if name in seat else None for name in parts]
        if is_running:
            before = accumulate(values, lambda old, new: old if new is None else new, initial=0.0)
            pairs = zip(values, before, strict=False)
            values = [None if total is None else total - (old or 0) for total, old in pairs]
        if known := [value for value in values if value is not None]:
            seat.setdefault("score", written(tidy(sum(known))))
        columns.append([None if value is None else tidy(value) for value in values])
    labels = (one_line(name.removeprefix(PART)) if None in numbers else "" for name in parts)
    return tuple(map(PlayRow, labels, zip(*columns, strict=True)))
