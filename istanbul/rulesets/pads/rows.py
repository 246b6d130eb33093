"""The open row: which cells it asks for, and what a line writes into it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul.points import tidy
from istanbul.rulesets import updated
from istanbul.rulesets.pads.pad import Field, Level, Pad
from istanbul.rulesets.pads.scope import Scope, holds, place_of, playing, scopes_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet

_TYPES = {"number": float, "yes-no": bool, "choice": str}


def field_of(pad: Pad, event: Entered | Picked) -> Field | None:
    """The event's field, if the event fits it. After a change of the pad, it may not."""
    field = pad.fields.get(event.field)
    if field is None or isinstance(event, Picked):
        return field if field and field.kind == "pick" else None
    is_for_somebody = event.seat or field.level is Level.TABLE
    return field if type(event.value) is _TYPES.get(field.kind) and is_for_somebody else None


def with_line(pad: Pad, sheet: Sheet) -> Sheet:
    """The sheet with the turn's events written in, but not yet scored."""
    entries, card, phase = dict(sheet.entries), sheet.card, sheet.phase
    empty = (None,) * (sheet.clock.seats + 1)
    for event in sheet.line:
        if (field := field_of(pad, event)) is None:
            continue
        name, place = field.name, place_of(field, sheet, event.seat)
        cells = [*entries.get(name, empty)]
        if type(event) is Entered:
            cells[place] = tidy(value) if type(value := event.value) is float else value
        else:
            # The table's cell says that the field is given, even if it picks nobody.
            cells[0], cells[place] = False, bool(place)
        entries[name] = tuple(cells)
        if field.section == "boxes":
            boxes = card.get(name, empty)
            filled = tidy(float(boxes[place] or 0) + float(cells[place] or 0))
            card = card | {name: updated(boxes, place, filled)}
        elif field.section == "categories" and phase == "play":
            phase = "categories"
    return replace(sheet, entries=entries, card=card, phase=phase, line=())


def is_in_play(pad: Pad, sheet: Sheet) -> bool:
    """Whether the open row is a round or a turn, and not the categories."""
    return sheet.phase == "play" or not pad.at_end


def open_fields(pad: Pad, sheet: Sheet) -> tuple[Field, ...]:
    return pad.in_play if is_in_play(pad, sheet) else pad.at_end


def next_mover(pad: Pad, sheet: Sheet, last: int) -> int:
    """Who has the turn after the seat `last`. A player whose card is full is passed over."""
    if not pad.has_turns or not is_in_play(pad, sheet):
        return 0
    seats = playing(sheet) or [1]
    if sheet.named_mover in seats:
        return sheet.named_mover
    in_order = sorted(seats, key=lambda seat: seat <= last)
    with_room = (seat for seat in in_order if not pad.boxes or free_boxes(pad, sheet, seat))
    return next(with_room, in_order[0])


def mover_of(pad: Pad, sheet: Sheet) -> int:
    return sheet.clock.mover or next_mover(pad, sheet, sheet.clock.last_mover)


def is_asked(field: Field, scope: Scope) -> bool:
    return field.when is None or holds(field.when, scope)


def free_boxes(pad: Pad, sheet: Sheet, seat: int) -> list[Field]:
    card = sheet.card
    free = [box for box in pad.boxes if box.name not in card or card[box.name][seat] is None]
    if any(box.when for box in free):
        scope = scopes_of(pad, sheet)[seat]
        return [box for box in free if is_asked(box, scope)]
    return free


def places_of(pad: Pad, field: Field, scopes: Sequence[Scope]) -> Sequence[int]:
    """The cells that a field has in the open row. In a turn, only the mover's is asked for."""
    sheet = scopes[0].sheet
    places: Sequence[int]
    if field.kind == "pick":
        places = (0,)
    elif pad.has_turns and field.section != "categories":
        places = (place_of(field, sheet, mover_of(pad, sheet)),)
    else:
        places = seats_at(field.level, sheet)
    return [each for each in places if is_asked(field, scopes[each])] if field.when else places


def empty_places(pad: Pad, field: Field, scopes: Sequence[Scope]) -> list[int]:
    cells = scopes[0].sheet.entries.get(field.name)
    return [each for each in places_of(pad, field, scopes) if not cells or cells[each] is None]


def missing(pad: Pad, scopes: Sequence[Scope]) -> Iterator[tuple[Field, list[int]]]:
    """Each required field that the open row still lacks, with its empty cells."""
    for field in open_fields(pad, scopes[0].sheet):
        if field.required and (places := empty_places(pad, field, scopes)):
            yield field, places


def closes(pad: Pad, scopes: Sequence[Scope]) -> bool:
    """Whether the row closes with the line that is written in. A turn always does."""
    sheet = scopes[0].sheet
    if pad.has_turns and is_in_play(pad, sheet):
        return True
    return bool(sheet.entries) and next(missing(pad, scopes), None) is None


def owner_of(field: Field, sheet: Sheet, place: int) -> str:
    """The name of the player or the team that a cell belongs to, and '' for the table."""
    return name_at(field.level, sheet, place)


def name_at(level: Level, sheet: Sheet, seat: int) -> str:
    clock = sheet.clock
    if not level or not seat or (level is Level.TEAM and sheet.terms.cooperative):
        return ""
    teams = (team.name for team in clock.teams if seat in team.seats and level is Level.TEAM)
    return next(teams, clock.name(seat))
