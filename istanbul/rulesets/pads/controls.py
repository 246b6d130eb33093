"""How each cell of a pad is filled, and in which order the cells are asked for."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from istanbul.rulesets import Control
from istanbul.rulesets.pads import checks, offers, rows, scoring
from istanbul.rulesets.pads.formulas import shown
from istanbul.rulesets.pads.pad import Field, Level, Pad
from istanbul.rulesets.pads.scope import Scope, seats_at
from istanbul.rulesets.pads.state import Sheet

_MOST_CHOICES = 31


def _is_expected(field: Field) -> bool:
    """A field with a default of its own is asked for, though it can be passed over."""
    return field.required or bool(field.blank) or field.section == "categories"


def _is_everybodys(field: Field) -> bool:
    return bool(field.level) and field.kind != "pick"


@lru_cache(maxsize=64)
def plain_controls(pad: Pad) -> dict[str, Control]:
    """What can be said of each field's cells without looking at the game."""
    controls = {}
    in_play = sorted(pad.in_play, key=lambda field: field.section != "boxes")
    for fields in (in_play, pad.at_end):
        is_turn = pad.has_turns and fields is in_play
        expected = [n for n, field in enumerate(fields) if _is_expected(field)]
        last = max(expected, default=-1)
        required = [n for n, field in enumerate(fields) if field.required]
        # Each field that everybody fills in ends a line, but the last takes the rest with it.
        ends = [n for n in required[:-1] if _is_everybodys(fields[n])]
        for n, field in enumerate(fields):
            # In a round of everybody's numbers, a stop at an optional one would break the run.
            is_in_run = _is_everybodys(field) or (_is_everybodys(fields[last]) and last >= 0)
            is_rare = is_in_run and not (_is_expected(field) or is_turn or field.kind == "pick")
            controls[field.name] = replace(
                _kind_of(field),
                required=field.required,
                prompted=n <= last and field.section != "boxes" and not is_rare,
                step=0 if is_turn else sum(end < n for end in ends),
                order=(n + len(fields) * is_rare) * 100,
                movable=is_turn and bool(pad.boxes),
                help=field.help,
            )
    return controls


def _kind_of(field: Field) -> Control:
    if field.kind == "pick":
        return Control(kind="players", lowest=field.picks[0], highest=field.picks[1])
    default = shown(field.blank) if field.blank else ""
    return Control(kind=field.kind, choices=field.choices, default=default)


def control_of(pad: Pad, field: Field, sheet: Sheet) -> Control:
    control = plain_controls(pad)[field.name]
    if field.kind == "pick" and field.level is Level.TEAM and field.picks[1] == 1:
        names = (rows.name_at(Level.TEAM, sheet, seat) for seat in seats_at(Level.TEAM, sheet))
        if all(teams := tuple(names)):
            return replace(control, kind="choice", choices=teams, lowest=None, highest=None)
    return control


def open_control(pad: Pad, field: Field, scopes: Sequence[Scope], place: int) -> Control:
    """The control of an empty cell in the open row, with its bounds and its offer."""
    sheet, scope = scopes[0].sheet, scopes[place]
    control = control_of(pad, field, sheet)
    if not rows.is_asked(field, scope):
        return put_off(control)
    fields = rows.open_fields(pad, sheet)
    is_passed = any(each.name in sheet.entries for each in fields[fields.index(field) + 1 :])
    control = replace(
        control,
        prompted=control.prompted and not is_passed,
        order=control.order + _order(pad, field, scopes, place),
    )
    if field.kind == "pick":
        return control
    is_box = field.section == "boxes"
    is_last = not is_box and rows.empty_places(pad, field, scopes) == [place]
    # The checks settle a value only among several cells: a lone one has optional fields to come.
    is_settled = is_last and field.required and len(rows.places_of(pad, field, scopes)) > 1
    offered = offers.offer(pad, sheet, field, place) if is_settled or field.offer else None
    control = replace(control, offered="" if offered is None else shown(offered))
    if field.kind != "number":
        return control
    lowest, highest = checks.bounds(field, scope)
    values = offers.candidates(field, scope) or ()
    if is_box and offered is None and len(values) == 2:
        control = replace(control, offered=shown(values[1]))
    choices = tuple(map(shown, values)) if len(values) <= _MOST_CHOICES else ()
    return replace(control, lowest=0 if is_box else lowest, highest=highest, choices=choices)


def put_off(control: Control) -> Control:
    return replace(control, later=True, required=False, prompted=False)


def _order(pad: Pad, field: Field, scopes: Sequence[Scope], place: int) -> int:
    """What is called before the play, such as a bid, goes round from the dealer's left."""
    controls = plain_controls(pad)
    is_call = not controls[field.name].step and any(controls[f.name].step for f in pad.in_play)
    dealer = scoring.dealer(pad, scopes) if is_call and field.level is Level.PLAYER else 0
    return (place - dealer - 1) % scopes[0].sheet.clock.seats if place else 0
