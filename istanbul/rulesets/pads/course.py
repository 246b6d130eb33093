"""How far a game on a pad has come, for the review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul import limits
from istanbul.rulesets import Part, Stage
from istanbul.rulesets.pads import rows
from istanbul.rulesets.pads.pad import Pad
from istanbul.rulesets.pads.scope import holds, scopes_of
from istanbul.rulesets.pads.state import Points, Sheet


def course(pad: Pad, sheets: Sequence[Sheet]) -> Iterator[Stage]:
    seats = range(1, sheets[0].clock.seats + 1)
    target, boxes = _target(pad, sheets[0]), {box.label for box in pad.boxes}
    played, filled, row = [0] * len(seats), defaultdict[tuple[int, str], float](float), None
    for sheet in sheets:
        if sheet.last_row is not row and (row := sheet.last_row):
            closes_round = sheet.round > row.round or sheet.phase != "play"
            if closes_round and not (row.mover and sheet.phase == "over"):
                played = [row.round] * len(seats)
            elif row.mover:
                played[row.mover - 1] = row.round
            for each in row.points:
                if each.label in boxes:
                    filled[each.seat, each.label] += each.points
        free = tuple(_free(pad, sheet, seat) for seat in seats) if boxes else ()
        left: tuple[float, ...] | None = None
        if sheet.phase != "play":
            left = (0,) * len(seats)
        elif boxes:
            left = tuple(len(boxes.intersection(labels)) for labels in free)
        elif sheet.terms.rounds:
            left = tuple(max(0, sheet.terms.rounds - count) for count in played)
        counts_bonuses = boxes or not pad.in_play or (pad.wins and sheet.phase == "over")
        points = [Points(seat, label, value) for (seat, label), value in filled.items()]
        points += sheet.categories + (sheet.bonuses if counts_bonuses else ())
        parts = (
            Part(seat, each.label, each.points)
            for each in points
            for seat in sheet.terms.side_of[each.seat]
            if seat
        )
        yield Stage(tuple(played), left, target, tuple(parts), free)


def _free(pad: Pad, sheet: Sheet, seat: int) -> tuple[str, ...]:
    """The empty boxes, and the bonuses that they can still earn."""
    boxes = rows.free_boxes(pad, sheet, seat)
    earned = {each.label for each in sheet.bonuses if each.seat == seat and each.points}
    bonuses = (
        label
        for label, rule in pad.bonuses.items()
        if label not in earned and any(box.name in rule.reads for box in boxes)
    )
    return (*(box.label for box in boxes), *bonuses)


def _target(pad: Pad, start: Sheet) -> float | None:
    """The nearest total at which `ends` holds for a narrow leader, or else the option `target`."""
    if (ends := pad.ends) is None:
        return None
    own, first = start.terms.side_of[1], start.totals[1]

    def is_end(gain: int) -> bool:
        others = gain - (1 if gain > 0 else -1)
        totals = (first + (gain if seat in own else others) for seat in range(len(start.totals)))
        sheet = replace(start, totals=tuple(totals), clock=replace(start.clock, mover=1))
        return holds(ends, scopes_of(pad, sheet)[1])

    for sign in (1, -1):
        near, far = 1, limits.PAD_NUMBER
        if is_end(sign * far) and not is_end(sign * near):
            while far - near > 1:
                middle = (near + far) // 2
                near, far = (near, middle) if is_end(sign * middle) else (middle, far)
            return first + sign * far
    named = start.terms.options.get("target")
    return named if type(named) is int and named > first else None
