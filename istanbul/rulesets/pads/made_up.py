"""Random lines that pass a pad's checks, for simulated games and the conformance suite."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.rulesets.pads import checks, offers, rows
from istanbul.rulesets.pads.pad import Field, Pad
from istanbul.rulesets.pads.scope import Scope, scopes_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet

_MOST_TRIES = 600
_OPEN_ROUNDS = 8
_OPTIONAL_SHARE = 0.2
Cell = tuple[Field, int]
Line = dict[Cell, Sequence[Entered | Picked]]


class NoLineFoundError(IstanbulError):
    """Chance does not meet the pad's checks. They may be strict, or impossible."""


def make_up(pad: Pad, sheet: Sheet, random: Random) -> Sequence[Entered | Picked]:
    """The rest of the open row. Cells that a failing check reads are drawn until none fails."""
    is_open_ended = not (pad.ends or pad.boxes or sheet.terms.rounds)
    is_last = pad.at_end and is_open_ended and sheet.round > _OPEN_ROUNDS and not sheet.entries
    scopes = scopes_of(pad, replace(sheet, phase="categories") if is_last else sheet)
    cells = _cells(pad, scopes, random)
    line: Line = {}
    for _ in range(min(_MOST_TRIES, 1 + limits.PAD_GAME_STEPS // 2 // (pad.steps * len(scopes)))):
        line = line or {cell: _drawn(cell, scopes, random) for cell in cells}
        tried = replace(sheet, line=_events(line))
        written = scopes_of(pad, rows.with_line(pad, tried))
        failing = [
            check for check, _, held in checks.failing(pad, tried, written, True) if not held
        ]
        suspects = [cell for cell in cells if failing and cell[0].name in failing[0].rule.reads]
        if suspects:
            cell = random.choice(suspects)
            line[cell] = _mended(pad, replace(sheet, line=_events(line | {cell: ()})), cell, random)
            continue
        # A formula that fails is the pad's mistake and not the line's, and must come to light.
        broken = [each for each in checks.check_line(pad, tried) if each.rule != "pad.formula"]
        if tried.line and not broken:
            return tried.line
        line = {}
    last = "".join(
        f" (the last: {each.message})" for each in islice(checks.check_line(pad, tried), 1)
    )
    raise NoLineFoundError(f"no random line passes the checks of {pad.id}{last}")


def _events(line: Line) -> tuple[Entered | Picked, ...]:
    return tuple(event for events in line.values() for event in events)


def _cells(pad: Pad, scopes: Sequence[Scope], random: Random) -> list[Cell]:
    sheet = scopes[0].sheet
    fields = [field for field in rows.open_fields(pad, sheet) if field.section != "boxes"]
    if pad.boxes and rows.is_in_play(pad, sheet):
        fields.insert(0, random.choice(rows.free_boxes(pad, sheet, sheet.clock.mover) or pad.boxes))
    return [(field, place) for field in fields for place in rows.empty_places(pad, field, scopes)]


def _drawn(cell: Cell, scopes: Sequence[Scope], random: Random) -> Sequence[Entered | Picked]:
    (field, place), sheet = cell, scopes[0].sheet
    if not field.required and field.section != "boxes" and random.random() > _OPTIONAL_SHARE:
        return ()
    if field.kind == "pick":
        seats = seats_at(field.level, sheet)
        count = min(
            len(seats),
            random.randint(max(1, field.picks[0]), min(field.picks[1], field.picks[0] + 1)),
        )
        return [Picked(seat, field.name) for seat in sorted(random.sample(seats, count))]
    values = offers.candidates(field, scopes[place])
    if not values:
        lowest, highest = checks.bounds(field, scopes[place])
        first = round((lowest if lowest is not None else min(0, (highest or 0) - 20)) / field.step)
        values = range(first * field.step, (first + 21) * field.step, field.step)
    # Small numbers first: it is they that add up to a round's tricks or points.
    is_shared = field.kind == "number" and field.section == "fields" and place
    return [
        offers.entered(
            field, place, values[int(len(values) * random.random() ** (2 if is_shared else 1))]
        )
    ]


def _mended(pad: Pad, sheet: Sheet, cell: Cell, random: Random) -> Sequence[Entered | Picked]:
    field, place = cell
    scopes = scopes_of(pad, rows.with_line(pad, sheet))
    is_worth_solving = field.required and field.kind == "number" and random.random() < 0.5
    if is_worth_solving and (values := offers.allowed(pad, sheet, field, place)):
        return [offers.entered(field, place, random.choice(values))]
    return _drawn(cell, scopes, random)
