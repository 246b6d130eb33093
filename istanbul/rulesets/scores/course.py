"""Which rows of a plain sheet are rounds, and which are categories."""

import re
from collections.abc import Iterator, Sequence

from istanbul.rulesets import Part, Stage
from istanbul.rulesets.scores.sheet import Sheet
from istanbul.text import fold

_MOST_PARTS = 2_000
_ROUND_WORDS = "round|rnd|r|hand|deal|turn|game|hole|leg|runde|spiel|manche|ronde|ronda"
_ROUND = re.compile(
    rf"(?:{_ROUND_WORDS})\W*(\d+)\b|#?(\d+)(?:\W*$|(?:\.|st|nd|rd|th)\s*(?:{_ROUND_WORDS})\b)"
)
_ANY_NUMBERED = re.compile(r"[^\W\d]+\W*(\d+)")


def course(sheets: Sequence[Sheet]) -> Iterator[Stage]:
    """A row is a round unless its label names a category.

    Rows for one player each make up a round together, and so do rows whose labels have the same
    round's number. Categories that come round again were rounds after all.
    """
    seats = range(1, sheets[0].clock.seats + 1)
    played, parts, number = [0] * len(seats), list[Part](), ""
    for before, sheet in zip([sheets[0], *sheets], sheets, strict=False):
        label, scorers = sheet.label, sheet.scorers
        is_row = sheet.clock.turn > before.clock.turn and bool(scorers)
        this = _round_number(label, is_in_rounds=not parts, played=max(played, default=0))
        if is_row and (this or not label):
            played = _after_round(played, sheet, is_same_round=bool(this) and this == number)
            parts, number = [], this
        elif is_row:
            if _comes_round(parts, label, scorers):
                played, parts = [max(played) + 1] * len(seats), []
            if len(parts) < _MOST_PARTS:
                parts += [Part(n, label, _total(sheet, n) - _total(before, n)) for n in scorers]
        rows_left = max(0, sheet.options.rounds - sheet.clock.turn)
        left = (rows_left,) * len(seats) if sheet.options.rounds else None
        yield Stage(tuple(played), left, parts=tuple(parts))


def _total(sheet: Sheet, seat: int) -> float:
    return sheet.totals[seat - 1] or 0


def _round_number(label: str, is_in_rounds: bool, played: int) -> str:
    """'3' for 'Round 3', '3rd hand' or '3'; and for 'Age 3' if that is the round to expect."""
    label = fold(label)
    if match := _ROUND.match(label):
        return match[1] or match[2]
    match = _ANY_NUMBERED.fullmatch(label)
    return match[1] if match and is_in_rounds and match[1] in (str(played), str(played + 1)) else ""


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
