"""What can go into an empty cell, and the value that the others settle."""

from collections.abc import Sequence
from itertools import islice
from math import ceil, floor

from msgspec.structs import replace

from istanbul import limits
from istanbul.rulesets.pads import checks, rows
from istanbul.rulesets.pads.formulas import Failure, Value
from istanbul.rulesets.pads.pad import Field, Pad
from istanbul.rulesets.pads.scope import Scope, scopes_of
from istanbul.rulesets.pads.state import Entered, Sheet

_MOST_CANDIDATES = 250


def entered(field: Field, place: int, value: Value, text: str = "") -> Entered:
    return Entered(place, field.name, float(value) if field.kind == "number" else value, text)


def candidates(field: Field, scope: Scope) -> Sequence[Value] | None:
    """Every value that a cell can have by itself, or None if there are too many to list."""
    if field.kind != "number":
        return field.choices or (False, True)
    lowest, highest = checks.bounds(field, scope)
    numbers: Sequence[int] = field.values
    if not numbers and lowest is not None and highest is not None and not field.decimals:
        numbers = range(ceil(lowest / field.step) * field.step, floor(highest) + 1, field.step)
    if not 0 < len(numbers) <= _MOST_CANDIDATES:
        return None
    numbers = sorted({0, *numbers}) if field.section == "boxes" else numbers
    return [number for number in numbers if not checks.fault_of(field, number, scope)]


def allowed(pad: Pad, sheet: Sheet, field: Field, place: int) -> Sequence[Value] | None:
    """The candidates that break no check, given the rest of the row and the waiting line.

    If the cell is the last that the row needs, optional fields count as left out.
    """
    values = candidates(field, scopes_of(pad, rows.with_line(pad, sheet))[place])
    related = tuple(check for check in pad.checks if field.name in check.rule.reads)
    if values is None or not related:
        return values
    if len(values) * sheet.clock.seats * pad.steps > limits.PAD_GAME_STEPS // 2:
        return None

    def passes(value: Value) -> bool:
        tried = replace(sheet, line=(*sheet.line, entered(field, place, value)))
        scopes = scopes_of(pad, rows.with_line(pad, tried))
        failing = checks.failing(pad, tried, scopes, rows.closes(pad, scopes))
        return not any(check in related for check, _, _ in failing)

    return [*filter(passes, values)]


def offer(pad: Pad, sheet: Sheet, field: Field, place: int) -> Value | None:
    """The value that the pad suggests for a cell, or the only one that its checks leave."""
    if field.kind == "pick":
        return None
    if field.offer:
        scope = scopes_of(pad, rows.with_line(pad, sheet))[place]
        value = field.offer.formula(scope)
        fits = not isinstance(value, Failure) and isinstance(value, str) == bool(field.choices)
        if fits and not isinstance(value, Failure) and not checks.fault_of(field, value, scope):
            return bool(value) if field.kind == "yes-no" else value
    left = [*islice(allowed(pad, sheet, field, place) or (), 2)]
    return left[0] if len(left) == 1 else None
