"""A row of a score sheet as a line: `5 7 3`, `Ann=5 Ben=3+4`, `birds: 12 9 -`."""

import re

from istanbul.engine.lines import find_seat, require_seat
from istanbul.errors import IncompleteError
from istanbul.points import evaluate, joined_sums, refuse_grouped_digits, written
from istanbul.rulesets import Event, NotationError, Prompt, Words
from istanbul.rulesets.scores.sheet import Labelled, Scored, Sheet, offered_as
from istanbul.text import fold, listing, one_line, plural

EXAMPLES = {
    "12 9 14": "a round: a score for each player, in seat order; - leaves one out",
    "Ann=12 Ben=4+5": "scores by name; a score may be a sum",
    "birds: 12 9 14": "a row with a label",
    "Ann: 12": "a row for one player",
}
BLANK = "-"
_NAMED = re.compile(r"\s*([^=]+?)\s*=\s*(\S+)")
_WORDS_FIRST = re.compile(r"\s*(?:[^\W\d_][^\s\d=;:]*\s+)+")


def read(sheet: Sheet, words: Words) -> list[Event]:
    if words.position:
        raise NotationError("scores go on a line of their own")
    text, events = words.take_all(), list[Event]()
    label, colon, rest = text.rpartition(":")
    is_unlabelled = bool(colon and sheet.offered and not label.strip())
    if is_unlabelled:
        text = rest
    elif colon and offered_as(sheet, label):
        text = rest
        events.append(Labelled(0, offered_as(sheet, label)))
    elif colon and "=" not in label and not _is_name(text.partition("=")[0], words):
        text = rest
        if "=" not in rest and len(_cells(rest)) == 1 and find_seat(label, words.names):
            words.seat = require_seat(label, words.names)
        else:
            events.append(Labelled(0, one_line(label).replace(" ;", ";")))
    text = joined_sums(text)
    if not events and not words.seat and (label := _label_without_colon(text, words)):
        text = text[len(label) :]
        events.append(Labelled(0, offered_as(sheet, label) or one_line(label)))
    cells = _by_name(text, words) if "=" in text else _by_position(text, words)
    words.seat = 0
    if sheet.offered and not events and not is_unlabelled and len(cells) == len(words.names):
        events.append(Labelled(0, sheet.offered[0]))
    scored = [_scored(seat, cell) for seat, cell in sorted(cells.items()) if cell != BLANK]
    if not scored:
        raise IncompleteError("the row has no scores")
    return [*events, *scored]


def _label_without_colon(text: str, words: Words) -> str:
    """Words before a full row, as in `eggs 3 4 5`, unless they may be meant as a player."""
    match = _WORDS_FIRST.match(text)
    if match is None or len(words.names) < 2:
        return ""
    label, cells = match[0], _cells(text[match.end() :])
    is_row = len(cells) == len(words.names) and all(
        cell == BLANK or evaluate(cell) is not None for cell in cells
    )
    return label if is_row and not _is_name(label, words) else ""


def _is_name(text: str, words: Words) -> bool:
    return one_line(fold(text)) in map(fold, words.names)


def _cells(text: str) -> list[str]:
    return [cell.rstrip(",") for cell in fold(text).replace(";", " ").split() if cell != ","]


def _by_name(text: str, words: Words) -> dict[int, str]:
    cells: dict[int, str] = {}
    position = 0
    while match := _NAMED.match(text, position):
        seat = require_seat(match[1].strip("\"',; "), words.names)
        if seat in cells:
            raise NotationError(f"{words.names[seat - 1]} has two scores in this row")
        cells[seat], position = match[2].rstrip(",;"), match.end()
    if text[position:].strip():
        raise IncompleteError(f"expected NAME=SCORE, not '{text[position:].strip()}'")
    return cells


def _by_position(text: str, words: Words) -> dict[int, str]:
    cells = _cells(text)
    # With two players, 12,9 could be one score with a decimal comma.
    if len(cells) == 1 and 2 < cells[0].count(",") + 1 == len(words.names):
        cells = cells[0].split(",")
    if words.seat and len(cells) == 1:
        return {words.seat: cells[0]}
    # In `Ann 1 2 3`, the 2 is a score and must not be taken for the second seat.
    has_seat_number = any(cell.isdecimal() and not _is_name(cell, words) for cell in cells[::2])
    if cells and cells[0][0].isalpha() and len(cells) % 2 == 0 and not has_seat_number:
        pairs = zip(cells[::2], cells[1::2], strict=True)
        return _by_name(" ".join(f"{name}={cell}" for name, cell in pairs), words)
    for cell in cells:
        if cell != BLANK:
            _scored(0, cell)
    if words.seat or len(cells) != len(words.names):
        wanted = 1 if words.seat else len(words.names)
        count = f"{plural(wanted, 'score')}, not {len(cells)}"
        if len(cells) > wanted:
            raise NotationError(f"expected {count}")
        who = words.names[(words.seat or len(cells) + 1) - 1]
        raise IncompleteError(f"expected a score for {who}, or {BLANK} for none ({count})")
    return dict(enumerate(cells, 1))


def _scored(seat: int, cell: str) -> Scored:
    refuse_grouped_digits(cell)
    points = evaluate(cell)
    if points is None:
        raise NotationError(f"'{cell}' is not a number or a sum")
    # A sign left at the end would join the next score when the row is printed and read again.
    cell = cell.rstrip("+*")
    return Scored(seat, points, "" if cell == written(points) else cell)


def _cell(event: Scored) -> str:
    return event.text or written(event.points)


def spell(sheet: Sheet, event: Event, following: Event | None) -> str:
    if not isinstance(event, Scored):
        return f"{event.label}:" if isinstance(event, Labelled) else ""
    skipped = event.seat - (sheet.scorers[-1] if sheet.scorers else 0) - 1
    trailing = 0 if following else sheet.clock.seats - event.seat
    # Without the colon, it would be read as the offered row.
    colon = [":"] * bool(sheet.offered and not sheet.label and not sheet.scorers)
    return " ".join([*colon, *[BLANK] * skipped, _cell(event), *[BLANK] * trailing])


def next_up(sheet: Sheet) -> str:
    if not sheet.offered:
        return "In progress. Every row is filled in." if sheet.options.rows else ""
    later = sheet.offered[1:]
    then = listing(later if len(later) <= 4 else [*later[:3], f"{len(later) - 3} more"])
    return f"Next: {sheet.offered[0]}{f'; then {then}' if later else ''}."


def prompt(sheet: Sheet) -> Prompt:
    if sheet.offered:
        row = " ".join(("12", "9", "4+5")[seat % 3] for seat in range(sheet.clock.seats))
        return Prompt(f"Scores for {sheet.offered[0]}", hint=f"{row}, or LABEL: {row}")
    return Prompt("Scores for this row", hint="12 9 14, or Ann=12 Ben=4+5, or birds: 12 9 -")


def narrate(before: Sheet, event: Event, after: Sheet) -> str:
    if isinstance(event, Scored):
        category = f" for {after.label}" if after.label else ""
        return f"scores {written(event.points)}{category}"
    return ""
