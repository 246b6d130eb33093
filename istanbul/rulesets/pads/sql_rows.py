"""A pad's rows in the SQL tables `scores` and `entries`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from operator import itemgetter

from msgspec.structs import replace

from istanbul.engine.score_rows import EntryRow, ScoreRow
from istanbul.points import tidy
from istanbul.rulesets import Event, Row
from istanbul.rulesets.pads.pad import Field, Level, Pad
from istanbul.rulesets.pads.rows import field_of
from istanbul.rulesets.pads.scope import Scope, place_of, scopes_of
from istanbul.rulesets.pads.state import Entered, Picked, Points, Sheet

ADJUSTMENT = "adjustment"

_Lines = Sequence[tuple[Sequence[Event], Sheet]]
_Cell = tuple[tuple[int, ...], str]
"""A side's seats, and a label."""
_Written = dict[tuple[str, int], tuple[int, Field, Entered | Picked]]


def game_rows(pad: Pad, start: Sheet, lines: _Lines) -> Iterator[tuple[int, Row]]:
    return chain(_score_rows(pad, start, lines), _entry_rows(pad, start, lines))


def _by_side(sheet: Sheet, points: Iterable[Points]) -> dict[_Cell, float]:
    sums: dict[_Cell, float] = defaultdict(float)
    for each in points:
        sums[sheet.terms.side_of[each.seat], each.label] += each.points
    return sums


def _score_rows(pad: Pad, start: Sheet, lines: _Lines) -> Iterator[tuple[int, Row]]:
    found = [*_earned(pad, start, lines), *_categories(lines), *_bonuses(lines)]
    if lines and lines[-1][1].phase == "over" and lines[-1][1].has_scores:
        found += ((len(lines) - 1, cell, 0) for cell in _unscored(pad, start, found))
    totals: dict[tuple[int, ...], float] = defaultdict(float)
    for index, (side, label), points in sorted(found, key=itemgetter(0)):
        totals[side] = tidy(totals[side] + points)
        for seat in side:
            yield index, ScoreRow(seat, label or None, tidy(points), totals[side])


def _unscored(pad: Pad, start: Sheet, found: Iterable[tuple[int, _Cell, float]]) -> list[_Cell]:
    """A bonus or an extra that a side never gained is a 0, so that averages count it."""
    extras = (field.label for field in pad.in_play if field.points and not field.required)
    labels = dict.fromkeys(filter(None, (*extras, *pad.bonuses)))
    scored = {cell for _, cell, _ in found}
    return [cell for cell in product(start.terms.sides, labels) if cell not in scored]


def _earned(pad: Pad, before: Sheet, lines: _Lines) -> Iterator[tuple[int, _Cell, float]]:
    """What closed rows scored. Whatever else changed a total, the table has adjusted."""
    optional = {field.label: field.name for field in pad.in_play if not field.required}
    for index, (_, after) in enumerate(lines):
        if after.earned is not before.earned:
            row = None if after.last_row is before.last_row else after.last_row
            rest = {s: after.earned[s[0]] - before.earned[s[0]] for s in after.terms.sides}
            for cell, points in _by_side(after, row.points if row else ()).items():
                rest[cell[0]] -= points
                is_left_out = row and cell[1] in optional and optional[cell[1]] not in row.entries
                if points or not is_left_out:
                    yield index, cell, points
            yield from ((index, (s, ADJUSTMENT), left) for s, left in rest.items() if tidy(left))
        before = after


def _categories(lines: _Lines) -> Iterable[tuple[int, _Cell, float]]:
    """A category may depend on later ones, so it stands at the line that last changed it."""
    latest: dict[_Cell, tuple[int, _Cell, float]] = {}
    for index, (_, after) in enumerate(lines):
        latest = {
            cell: old if (old := latest.get(cell)) and old[2] == points else (index, cell, points)
            for cell, points in _by_side(after, after.categories).items()
        }
    return latest.values()


def _bonuses(lines: _Lines) -> Iterator[tuple[int, _Cell, float]]:
    """A bonus has a row when it is gained, and another if it is lost."""
    held: dict[_Cell, float] = {}
    for index, (_, after) in enumerate(lines):
        now = _by_side(after, after.bonuses if after.has_scores else ())
        for cell in held | now:
            if change := tidy(now.get(cell, 0) - held.get(cell, 0)):
                yield index, cell, change
        held = now


def _entry_rows(pad: Pad, before: Sheet, lines: _Lines) -> Iterator[tuple[int, Row]]:
    """A cell that is written twice in one row has only its last value."""
    written: _Written = {}
    for index, (events, after) in enumerate(lines):
        for event in events:
            if isinstance(event, Entered | Picked) and (field := field_of(pad, event)):
                written[field.name, place_of(field, after, event.seat)] = index, field, event
        if (row := after.last_row) and row is not before.last_row:
            clock = replace(before.clock, mover=row.mover)
            closing = replace(before, clock=clock, entries=row.entries, card=after.card)
            yield from _entries(written, after, scopes_of(pad, closing))
            written = {}
        before = after
    yield from _entries(written, before, scopes_of(pad, before) if before.phase == "over" else ())


def _entries(written: _Written, sheet: Sheet, scopes: Sequence[Scope]) -> Iterator[tuple[int, Row]]:
    for (name, place), (index, field, event) in written.items():
        if isinstance(event, Picked) and not place:
            continue
        given = True if isinstance(event, Picked) else event.value
        value, word = (None, given) if isinstance(given, str) else (float(given), None)
        for seat in sheet.terms.side_of[place] if field.level is Level.TEAM else (place,):
            is_bid = field.made and scopes and given is not False
            verdict = field.made.formula(scopes[seat]) if field.made and is_bid else None
            made = bool(verdict) if isinstance(verdict, int | float) else None
            yield index, EntryRow(seat, name, value, word, made, field.dice)
