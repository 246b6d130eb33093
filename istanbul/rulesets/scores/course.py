"""Which rows of a plain sheet are rounds, and which are categories."""

import re
from collections.abc import Iterator, Sequence

from istanbul.rulesets import Part, Stage
from istanbul.rulesets.scores.sheet import Sheet
from istanbul.text import fold

_MOST_PARTS = 2_000
_WORD = (
    "(?:round|rnd|r|hand|deal|turn|game|hole|leg|set|frame|inning|age|era|epoch|season|day|year"
    "|runde|spiel|manche|ronde|ronda)"
)
_ROUND = re.compile(rf"\b{_WORD}\W*(\d+)\b|^#?(\d+)(?:\W*$|(?:\.|st|nd|rd|th)\s*{_WORD}\b)")


def course(sheets: Sequence[Sheet]) -> Iterator[Stage]:
    """A row is a round unless its label names a category.

    Rows for one player each make up a round together, and so do rows whose labels have the same
    round's number. Categories that come round again were rounds after all.
    """
    seats = range(1, sheets[0].clock.seats + 1)
    played, parts, number = [0] * len(seats), list[Part](), ""
    cycle: list[str] = []
    for before, sheet in zip([sheets[0], *sheets], sheets, strict=False):
        label, scorers = sheet.label, sheet.scorers
        if sheet.clock.turn > before.clock.turn and scorers:
            this = _round_number(label)
            if not any(played) and len({part.label for part in parts}) > 1:
                this = ""  # Among categories, "Round 1" is one more, as for that round's goal.
            if not cycle and _comes_round(parts, label, scorers):
                cycle = list(dict.fromkeys(part.label for part in parts))
                played = [max(played) + 1] * len(seats)
            if this or not label or label in cycle:
                is_same_round = label in cycle[1:] or (bool(this) and this == number)
                played, parts, number = _after_round(played, sheet, is_same_round), [], this
            elif len(parts) < _MOST_PARTS:
                parts += [Part(n, label, _total(sheet, n) - _total(before, n)) for n in scorers]
        rows_left = max(0, sheet.options.rounds - sheet.clock.turn)
        left = (rows_left,) * len(seats) if sheet.options.rounds else None
        yield Stage(tuple(played), left, parts=tuple(parts))


def is_surely_a_round(label: str) -> bool:
    """Unlike 'Age 2' or 'Species 2', which may be either."""
    return bool(_ROUND.match(fold(label)))


def _total(sheet: Sheet, seat: int) -> float:
    return sheet.totals[seat - 1] or 0


def _round_number(label: str) -> str:
    """'3' for 'Round 3', '3rd hand', 'maki (round 3)' or '3'."""
    match = _ROUND.search(fold(label))
    return match[1] or match[2] if match else ""


def _comes_round(parts: Sequence[Part], label: str, scorers: Sequence[int]) -> bool:
    first = parts[0].label if parts else None
    return label == first and any(part.label == first and part.seat in scorers for part in parts)


def _after_round(played: list[int], sheet: Sheet, is_same_round: bool) -> list[int]:
    most, mover = max(played), sheet.clock.partners(sheet.scorers[0])
    if sheet.options.rounds or not set(mover).issuperset(sheet.scorers):
        return [most + (not is_same_round)] * len(played)
    if played[mover[0] - 1] == most and not is_same_round:
        played, most = [most] * len(played), most + 1
    return [most if seat in mover else count for seat, count in enumerate(played, 1)]
