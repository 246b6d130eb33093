"""A pad's lines and position in words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from istanbul.points import tidy, written
from istanbul.rulesets import Prompt
from istanbul.rulesets.pads import rows, scoring
from istanbul.rulesets.pads.formulas import shown
from istanbul.rulesets.pads.pad import Field, Level, Pad
from istanbul.rulesets.pads.reading import NOBODY
from istanbul.rulesets.pads.scope import holds, scopes_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet
from istanbul.text import listing, one_line


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def narrate_line(pad: Pad, before: Sheet, events: Sequence[Entered | Picked], after: Sheet) -> str:
    """What was written down, and then what it scored."""
    facts = [
        _fact(pad, before, name, [*same]) for name, same in groupby(events, lambda each: each.field)
    ]
    mover = before.clock.name(before.clock.mover) if rows.is_in_play(pad, after) else ""
    told = f"{mover}: {', '.join(facts)}." if mover else " ".join(f"{_capital(f)}." for f in facts)
    is_plain = not mover and len(facts) == 1 and _are_the_points(before, events, after)
    told, scored = "" if is_plain else told, _scored(before, after)
    heading = "That makes" if told.startswith("Points") else "Points"
    return " ".join(filter(None, (told, scored and f"{heading}: {scored}.")))


def _are_the_points(before: Sheet, events: Sequence[Entered | Picked], after: Sheet) -> bool:
    """Whether the line closes a round, and only states each side's points or new total."""
    values = [(each.seat, each.value) for each in events if isinstance(each, Entered)]
    gains = all(value == after.totals[seat] - before.totals[seat] for seat, value in values)
    totals = all(value == after.totals[seat] for seat, value in values)
    is_whole_round = after.last_row is not before.last_row and not before.entries
    return is_whole_round and len(values) == len(after.terms.sides) and (gains or totals)


def _fact(pad: Pad, sheet: Sheet, name: str, run: Sequence[Entered | Picked]) -> str:
    field = pad.fields.get(name)
    if field is None:
        return one_line(name)
    is_turn = bool(sheet.clock.mover) and field.section != "categories"
    values = []
    for event in run:
        owner = rows.owner_of(field, sheet, event.seat)
        if isinstance(event, Picked):
            values.append(owner or NOBODY)
        else:
            is_plain = not owner or (is_turn and event.seat == sheet.clock.mover)
            values.append(shown(event.value) if is_plain else f"{owner} {shown(event.value)}")
    return f"{field.label}{' ' if is_turn else ': '}{', '.join(values)}"


def _scored(before: Sheet, after: Sheet) -> str:
    closed = after.last_row is not before.last_row and not before.clock.mover
    changes = [
        (rows.name_at(Level.TEAM, after, seat) or "The table", tidy(after.totals[seat] - old), seat)
        for seat in seats_at(Level.TEAM, after)
        if (old := before.totals[seat]) != after.totals[seat] or (closed and after.has_scores)
    ]
    told = [
        f"{name} {'+' * (change > 0)}{written(change)} (now {written(after.totals[seat])})"
        for name, change, seat in changes
    ]
    return ", ".join(told)


def holdings(pad: Pad, sheet: Sheet, seat: int) -> dict[str, Any]:
    running = {
        each.label: value
        if type(value := sheet.running[name][seat]) in (int, float)
        else shown(value)
        for name, each in pad.running.items()
        if each.label
    }
    return {"score": sheet.totals[seat] if sheet.has_scores else None} | running


def round_title(pad: Pad, sheet: Sheet) -> str:
    if not rows.is_in_play(pad, sheet):
        return "Final scoring" if pad.in_play else "Scoring"
    return f"Round {sheet.round}{f' of {sheet.terms.rounds}' if sheet.terms.rounds else ''}"


def next_up(pad: Pad, sheet: Sheet) -> str:
    """Where the game stands, as in 'Round 3 of 15, dealt by Cy. Next: tricks.'"""
    scopes = scopes_of(pad, sheet)
    dealer = sheet.clock.name(scoring.dealer(pad, scopes))
    where = f"{round_title(pad, sheet)}{f', dealt by {dealer}' if dealer else ''}."
    if mover := rows.mover_of(pad, sheet):
        return f"{where} {sheet.clock.name(mover)} to play."
    waiting = [_waiting(sheet, field, places) for field, places in rows.missing(pad, scopes)]
    return f"{where} Next: {listing(waiting)}." if waiting else where


def _waiting(sheet: Sheet, field: Field, places: list[int]) -> str:
    if field.name not in sheet.entries:
        return field.label
    return f"{field.label} ({', '.join(rows.owner_of(field, sheet, each) for each in places)})"


def remarks(pad: Pad, sheet: Sheet) -> Iterator[str]:
    scopes = scopes_of(pad, rows.with_line(pad, sheet)) if pad.remarks else []
    for remark in pad.remarks:
        for seat in seats_at(remark.rule.level, sheet):
            if holds(remark.rule, scopes[seat]):
                owner = rows.name_at(remark.rule.level, sheet, seat)
                yield f"{owner}{': ' * bool(owner)}{remark.message(scopes[seat])}"
    if lacking := _unwritten_tie_break(pad, sheet):
        lines = "; ".join(example(pad, field) for field in lacking)
        yield f"The totals are level. To break the tie, fix the last line and add {lines}"


def _unwritten_tie_break(pad: Pad, sheet: Sheet) -> list[Field]:
    """The categories of a tie-break that was needed, but left out. Ties show only at the end."""
    if sheet.phase != "over" or sheet.winners is not None or not sheet.has_scores:
        return []
    pick = min if sheet.terms.lowest_wins else max
    level = _best(seats_at(Level.TEAM, sheet), sheet.totals, pick)
    for rule, values in zip(pad.ties, sheet.ties, strict=True):
        fields = [field for field in pad.at_end if field.name in rule.reads]
        if len(level) > 1 and fields and not any(field.name in sheet.entries for field in fields):
            return fields
        level = _best(level, values, max)
    return []


def _best(seats: Sequence[int], values: Sequence[float], pick: Callable[..., float]) -> list[int]:
    best = pick((values[seat] for seat in seats), default=0)
    return [seat for seat in seats if values[seat] == best]


def prompt(pad: Pad, sheet: Sheet) -> Prompt:
    sheet = rows.with_line(pad, sheet)
    fields = [field for field, _ in rows.missing(pad, scopes_of(pad, sheet))]
    if pad.boxes and rows.is_in_play(pad, sheet):
        fields += rows.free_boxes(pad, sheet, rows.mover_of(pad, sheet))[:1]
    hint = "; ".join(example(pad, field) for field in (fields or rows.open_fields(pad, sheet))[:3])
    return Prompt(round_title(pad, sheet), hint=hint)


def example(pad: Pad, field: Field) -> str:
    """How a field is typed."""
    value = {"number": "N", "yes-no": "yes", "choice": "WORD", "pick": "NAME"}[field.kind]
    if field.kind == "pick" or field.level is Level.TABLE:
        return f"{field.name}: {value}{'…' * (field.picks[1] > 1)}"
    is_turn = pad.has_turns and field.section != "categories"
    if not is_turn and field in pad.in_play and not any(each.required for each in pad.in_play):
        return f"NAME: {field.name}={value}"
    return f"{field.name}={value}" if is_turn else f"{field.name}: {value} {value}…"


def meaning(pad: Pad, field: Field) -> str:
    """What a field is, for the help."""
    is_turn = pad.has_turns and field.section != "categories"
    whose = ("", "for each team", "" if is_turn else "for each player")[field.level]
    facts = [
        field.help or field.label,
        listing(field.choices, "or"),
        whose * (field.kind != "pick"),
        "optional" * (not field.required and field.section != "boxes"),
    ]
    return "; ".join(filter(None, facts))
