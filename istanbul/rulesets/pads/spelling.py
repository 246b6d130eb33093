"""A pad's events as a line of notation."""

import re
from collections.abc import Sequence
from itertools import groupby

from istanbul.rulesets.pads import rows
from istanbul.rulesets.pads.formulas import shown
from istanbul.rulesets.pads.pad import Field, Level, Pad
from istanbul.rulesets.pads.reading import LEFT_OUT, NOBODY
from istanbul.rulesets.pads.scope import place_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet
from istanbul.text import name_key


def spell_line(pad: Pad, sheet: Sheet, events: Sequence[Entered | Picked]) -> str:
    parts: list[tuple[int, str]] = []
    for name, same in groupby(events, key=lambda event: event.field):
        run, field = [*same], pad.fields.get(name)
        if field is None or not all(rows.field_of(pad, event) for event in run):
            parts += [(0, f"{name}: {cell_text(event)}") for event in run]
        elif field.kind == "pick":
            who = (_typed_name(field.level, sheet, event.seat) for event in run)
            parts.append((0, f"{name}: {' '.join(who)}"))
        else:
            parts += _value_parts(pad, sheet, field, run)
    return "; ".join(
        text
        for seat, same in groupby(parts, key=lambda part: part[0])
        for text in _joined(pad, sheet, seat, [text for _, text in same])
    )


def cell_text(event: Entered | Picked) -> str:
    return str(event.seat) if isinstance(event, Picked) else event.text or shown(event.value)


def _value_parts(
    pad: Pad, sheet: Sheet, field: Field, run: Sequence[Entered | Picked]
) -> list[tuple[int, str]]:
    """Each part with its seat if it is one player's `field=value`, and otherwise with 0."""
    if field.level is Level.TABLE:
        return [(0, f"{field.name}: {cell_text(event)}") for event in run]
    places, mover = [*seats_at(field.level, sheet)], sheet.clock.mover
    cells = {place_of(field, sheet, event.seat): _word(field, event) for event in run}
    is_in_order = [place for place in places if place in cells] == [each.seat for each in run]
    is_movers = [*cells] == [place_of(field, sheet, mover)] and field.section != "categories"
    if is_in_order and (not is_movers if mover else len(run) > 1 or len(places) == 1):
        return [(0, f"{field.name}: {' '.join(cells.get(place, LEFT_OUT) for place in places)}")]
    return [(mover if is_movers else e.seat, f"{field.name}={_word(field, e)}") for e in run]


def _word(field: Field, event: Entered | Picked) -> str:
    return cell_text(event).replace(" ", "_")


def _joined(pad: Pad, sheet: Sheet, seat: int, texts: list[str]) -> list[str]:
    if not seat:
        return texts
    named = "" if seat == sheet.clock.mover else f"{_typed_name(Level.PLAYER, sheet, seat)}: "
    return [named + " ".join(texts)]


def _typed_name(level: Level, sheet: Sheet, seat: int) -> str:
    """A name that would not be read back as this seat gives way to the seat's number."""
    if not seat:
        return NOBODY
    name, names = rows.name_at(level, sheet, seat), [*map(name_key, sheet.clock.names)]
    is_own = names.count(name_key(name)) == (name == sheet.clock.name(seat))
    return name if name and is_own and not re.search("[;:=#,]", name) else str(seat)
