"""A line of notation to events, and events back to a line, for any ruleset."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from istanbul import limits
from istanbul.engine import referee
from istanbul.engine.core_events import (
    COMMON_KINDS,
    COMMON_WORDS,
    Unseen,
    read_common,
    spell_common,
)
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.engine.words import Words
from istanbul.errors import IncompleteError, IstanbulError, NotationError
from istanbul.text import listing, name_key, suggestion

_COMMENT = re.compile(r"(^|\s)#.*", re.DOTALL)
_MOST_ALTERNATIVES = 2_000
# More than any line can hold, so reaching it means that a ruleset is going round in a circle.
_MOST_STEPS = 10 * limits.LINE_CHARACTERS


def is_blank(text: str) -> bool:
    """Whether a line holds nothing but spaces and a comment."""
    return not name_key(_COMMENT.sub("", text))


def find_seat(who: str, names: Sequence[str]) -> int | None:
    """The seat meant by a name, the start of a name, or a seat number."""
    key, keys = name_key(who), [name_key(name) for name in names]
    seats = [seat for seat, name in enumerate(keys, 1) if name == key]
    if not seats and key in map(str, range(1, len(names) + 1)):
        return int(key)
    seats = seats or [seat for seat, name in enumerate(keys, 1) if key and name.startswith(key)]
    if len(seats) > 1:
        options = listing([f"{names[seat - 1]} (seat {seat})" for seat in seats], "or")
        raise NotationError(f"'{who}' could be {options}; use the seat's number")
    return seats[0] if seats else None


def require_seat(who: str, names: Sequence[str]) -> int:
    seat = find_seat(who, names)
    if seat is None:
        hint = suggestion(who, names) or f"; the players are {listing(names) or 'unknown'}"
        raise NotationError(f"nobody here is called '{who.strip()}'{hint}")
    return seat


def split_line(rules: AnyRuleset, state: Any, text: str, names: Sequence[str], seat: int) -> Words:
    """The words of a line, without its comment. A leading 'NAME:' outranks `seat`."""
    if len(text) > limits.LINE_CHARACTERS:
        raise NotationError(f"a line can have at most {limits.LINE_CHARACTERS} characters")
    seat = seat or rules.flow.next_seat(state)
    if ":" not in text:
        return Words(_COMMENT.sub("", text), seat, names)
    # A name may itself hold a colon or a '#', so whole names are looked for first.
    keys = {name_key(name) for name in names}
    for colon in re.finditer(":", text):
        if name_key(text[: colon.start()]) in keys:
            seat = require_seat(text[: colon.start()], names)
            return Words(_COMMENT.sub("", text[colon.end() :]), seat, names, is_named=True)
    text = _COMMENT.sub("", text)
    who, found, rest = text.partition(":")
    # No label stands before 'adjust' or 'quit', so there a seat's number or a prefix will do.
    is_common = name_key(rest).partition(" ")[0] in COMMON_WORDS
    if found and (not rules.notation.has_labels or (is_common and find_seat(who, names))):
        return Words(rest, require_seat(who, names), names, is_named=True)
    return Words(text, seat, names)


def read_steps(rules: AnyRuleset, state: Any, words: Words) -> Iterator[tuple[list[Event], Any]]:
    """Each step's events, implied ones included, with the state after them."""
    rules.notation.translate(words)
    for _ in range(_MOST_STEPS):
        if not words.next_step():
            return
        events: list[Event] = []
        while (
            step := read_common(rules, state, words) or rules.notation.read(state, words)
        ) is None:
            implied = rules.notation.implied(state)
            if implied is None:
                raise _unknown_word(rules, state, words.peek())
            _append_implied(rules, events, implied)
            state = referee.apply(rules, state, implied)
        for event in step:
            state = referee.apply(rules, state, event)
        yield [*events, *step], state
    raise IstanbulError(f"the ruleset '{rules.name}' reads '{words.peek()}' without taking it")


def _append_implied(rules: AnyRuleset, events: list[Event], event: Event) -> None:
    if len(events) >= _MOST_STEPS:
        raise IstanbulError(f"the ruleset '{rules.name}' never stops implying {event}")
    events.append(event)


def _unknown_word(rules: AnyRuleset, state: Any, word: str) -> NotationError:
    known = [*rules.notation.words, *COMMON_WORDS]
    question = rules.notation.prompt(state).question
    if word in known:
        return NotationError(f"'{word}' cannot come here ({question})")
    hint = suggestion(word, known)
    return NotationError(f"cannot read '{word}' here{hint or f' ({question})'}")


def implied_events(rules: AnyRuleset, state: Any) -> list[Event]:
    """What the rest of the turn is if nothing more is typed."""
    events: list[Event] = []
    while (event := rules.notation.implied(state)) is not None:
        _append_implied(rules, events, event)
        state = referee.apply(rules, state, event)
    return events


def after_legal_implied(rules: AnyRuleset, state: Any) -> Any:
    """The state once what is implied has happened, as far as it breaks no rule."""
    events: list[Event] = []
    while (event := rules.notation.implied(state)) and not referee.check(rules, state, event):
        _append_implied(rules, events, event)
        state = referee.apply(rules, state, event)
    return state


def parse(rules: AnyRuleset, state: Any, text: str, names: Sequence[str], seat: int = 0) -> Move:
    """Read a line between two turns. It may well break the rules."""
    words = split_line(rules, state, text, names, seat)
    opening = after = referee.begin_turn(rules, state, words.seat)
    events: list[Event] = []
    for step, after in read_steps(rules, opening, words):  # noqa: B007
        events += step
    if not events:
        raise IncompleteError("the line is empty")
    if all(is_aside(rules, state, event) for event in events):
        return Move(words.seat, tuple(events), aside=True)
    events += implied_events(rules, after)
    move = Move(words.seat, tuple(events))
    return _best_reading(rules, state, opening, move)


def is_aside(rules: AnyRuleset, state: Any, event: Event) -> bool:
    if type(event) in COMMON_KINDS:
        return not isinstance(event, Unseen)
    return rules.notation.is_aside(state, event)


def _best_reading(rules: AnyRuleset, state: Any, opening: Any, move: Move) -> Move:
    best, fewest = move, None
    for events in islice(rules.notation.alternatives(opening, move.events), _MOST_ALTERNATIVES):
        if fewest is None:
            fewest = len(referee.play(rules, state, move).violations)
        if not fewest:
            break
        other = Move(move.seat, tuple(events))
        broken = len(referee.play(rules, state, other).violations)
        if broken < fewest:
            best, fewest = other, broken
    return best


def write(rules: AnyRuleset, move: Move, states: Sequence[Any], names: list[str]) -> str:
    """The standard notation of a line, given the state before each event. It has no 'NAME:'."""
    events, notation = move.events, rules.notation
    if notation.spell_line and COMMON_KINDS.isdisjoint(map(type, events)):
        return notation.spell_line(states[0], events)
    pieces, spell, count = [], notation.spell, len(events)
    for number, event in enumerate(events, 1):
        if type(event) in COMMON_KINDS:
            pieces.append(spell_common(event, move.seat, names))
        elif piece := spell(states[number - 1], event, events[number] if number < count else None):
            pieces.append(piece)
    return " ".join(pieces).replace(" ;", ";").removeprefix(";").strip()
