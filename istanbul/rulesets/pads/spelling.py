"""A pad's events as a line of notation."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from istanbul.rulesets import SheetCell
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


def sheet_line(pad: Pad, sheet: Sheet, cells: Sequence[SheetCell], names: Sequence[str]) -> str:
    """The line that fills these cells. A player's field with no seat is the mover's."""
    position = {name: index for index, name in enumerate(pad.fields)}
    is_turn = pad.has_turns and any(pad.fields[cell.field] in pad.in_play for cell in cells)
    boxes = (cell.seats[0] for cell in cells if pad.fields[cell.field] in pad.boxes)
    named = next(boxes, 0)
    mover = (named or rows.mover_of(pad, sheet) or 1) if is_turn else 0

    def rank(cell: SheetCell) -> tuple[object, ...]:
        is_anothers = is_turn and bool(cell.seats) and mover not in cell.seats
        return is_anothers, cell.field not in [box.name for box in pad.boxes], position[cell.field]

    events = [
        event
        for cell in sorted(cells, key=lambda cell: (rank(cell), cell.seats))
        for event in _events(pad.fields[cell.field], sheet, cell, mover)
    ]
    line = spell_line(pad, replace(sheet, clock=replace(sheet.clock, mover=mover)), events)
    return f"{_typed_name(Level.PLAYER, sheet, named)}: {line}" if named else line


def _events(field: Field, sheet: Sheet, cell: SheetCell, mover: int) -> list[Entered | Picked]:
    if field.kind != "pick":
        # Only the text is spelled, so the value need only be of the field's type.
        value = {"number": 0.0, "yes-no": False}.get(field.kind, "")
        place = place_of(field, sheet, cell.seats[0] if cell.seats else mover)
        return [Entered(place, field.name, value, cell.text)]
    if cell.control and cell.control.kind == "choice":
        teams = seats_at(Level.TEAM, sheet)
        seats = [seat for seat in teams if rows.name_at(Level.TEAM, sheet, seat) == cell.text]
    else:
        seats = [place_of(field, sheet, int(seat)) for seat in cell.text.split()]
    return [Picked(seat, field.name) for seat in dict.fromkeys(seats)]
