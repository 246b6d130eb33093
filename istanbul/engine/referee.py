"""Running events through a ruleset, with the turns, rounds and endings that all games share."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine.core_events import COMMON_KINDS, Adjusted, Quit, Resumed, Unseen
from istanbul.engine.dispatch import handler_of
from istanbul.engine.model import Event, Violation
from istanbul.engine.protocol import AnyRuleset
from istanbul.text import listing


class Move(Struct, frozen=True, gc=False):
    """The meaning of one line: a turn of `seat`, or an aside between turns."""

    seat: int
    events: tuple[Event, ...]
    aside: bool = False


class Outcome(Struct, frozen=True, gc=False):
    """`states` holds the state before each event, and the one after the last."""

    states: list[Any]
    after: Any
    violations: list[Violation]


def begin_turn(rules: AnyRuleset, state: Any, seat: int) -> Any:
    clock = replace(state.clock, mover=seat, round=rules.flow.round_of(state, seat))
    return rules.turns.begin(replace(state, clock=clock))


def end_turn(rules: AnyRuleset, state: Any) -> Any:
    state = rules.turns.end(state)
    clock = state.clock
    clock = replace(clock, turn=clock.turn + 1, mover=0, last_mover=clock.mover)
    state = replace(state, clock=clock)
    if clock.over or clock.gone or rules.ending(state):
        return _settled(rules, state)
    return state


def _settled(rules: AnyRuleset, state: Any) -> Any:
    """The state between two lines: over if the game has ended, and waiting for nobody who left."""
    state = _with_ending(rules, state)
    # A seat can be the last of one round and the first of the next.
    for _ in range(2 * len(state.clock.gone)):
        if state.clock.over or not (seat := rules.flow.absentee(state)):
            break
        passed = rules.turns.end(begin_turn(rules, state, seat))
        state = _with_ending(rules, replace(passed, clock=state.clock))
    return state


def _with_ending(rules: AnyRuleset, state: Any) -> Any:
    clock = state.clock
    ending = rules.ending(state)
    if ending == "round":
        over = clock.over or rules.flow.is_between_rounds(state)
    else:
        over = ending == "now"
    if clock.gone:
        left = {clock.partners(seat) if rules.setup.teams else seat for seat in clock.playing}
        over = over or len(left) < 2
    return state if over is clock.over else replace(state, clock=replace(clock, over=over))


@cache
def _reducers(rules: AnyRuleset) -> dict[type[Event], Callable[[Any, Any], Any]]:
    """For each type of event, the function that applies it."""
    reducers = {kind: handler_of(rules.apply, kind) for kind in rules.events}
    reducers.update((kind, partial(_apply_common, rules)) for kind in COMMON_KINDS)
    return reducers


@cache
def _checks(rules: AnyRuleset) -> dict[type[Event], Callable[[Any, Any], Iterable[Violation]]]:
    """For each type of event, the function that checks it."""
    checks = {kind: handler_of(rules.check, kind) for kind in rules.events}
    return checks | dict.fromkeys(COMMON_KINDS, lambda state, event: ())


def apply(rules: AnyRuleset, state: Any, event: Event) -> Any:
    return _reducers(rules)[type(event)](state, event)


def _apply_common(rules: AnyRuleset, state: Any, event: Event) -> Any:
    clock, seat = state.clock, event.seat
    if isinstance(event, Adjusted):
        counter = rules.adjustments.counters(state, seat).get(event.counter)
        if counter is not None:
            value = event.amount + (counter.value if event.relative else 0)
            value = max(counter.lowest, min(counter.highest, value))
            state = rules.adjustments.adjust(state, seat, event.counter, value)
        clock = replace(clock, unsure=tuple(other for other in clock.unsure if other != seat))
    elif isinstance(event, Unseen):
        clock = clock.doubting(seat)
    elif isinstance(event, Quit) and seat:
        clock = replace(clock, gone=tuple(sorted({*clock.gone, seat})))
    elif isinstance(event, Resumed):
        clock = replace(clock, round=event.round, last_mover=max(seat - 1, 0))
        if seat <= 1 and event.round > 1:
            clock = replace(clock, round=event.round - 1, last_mover=clock.seats)
    return replace(state, clock=clock)


def check(rules: AnyRuleset, state: Any, event: Event) -> list[Violation]:
    return _verifiable(_checks(rules)[type(event)](state, event), state, event.seat)


def _verifiable(violations: Iterable[Violation], state: Any, seat: int) -> list[Violation]:
    if seat in state.clock.unsure:
        return [violation for violation in violations if violation.certain]
    return [*violations]


def check_end(rules: AnyRuleset, state: Any) -> list[Violation]:
    return _verifiable(rules.turns.check_end(state), state, state.clock.mover)


def _check_turn_order(
    rules: AnyRuleset, state: Any, seat: int, names: Sequence[str]
) -> list[Violation]:
    if state.clock.over:
        return [Violation("turn.game-over", "the game is already over")]
    due = rules.flow.due(state)
    if due and seat not in due:
        whose = listing([f"{_called(each, names)}'s" for each in due], "or")
        return [Violation("turn.order", f"it is {whose} turn, not {_called(seat, names)}'s")]
    return []


def _called(seat: int, names: Sequence[str]) -> str:
    is_named = 0 < seat <= len(names) and names.count(names[seat - 1]) == 1
    return names[seat - 1] if is_named else f"seat {seat}"


def play(rules: AnyRuleset, state: Any, move: Move, names: Sequence[str] = ()) -> Outcome:
    """Check and apply a line. This never fails, whatever corrections have done to the game."""
    before, seats = state, state.clock.seats
    if move.seat > seats:
        return _stranded(before, move)
    violations = []
    if not move.aside:
        violations = _check_turn_order(rules, state, move.seat, names)
        state = begin_turn(rules, state, move.seat)
    states, seen, checks, reducers = [state], True, _checks(rules), _reducers(rules)
    for event in move.events:
        if event.seat > seats:
            return _stranded(before, move)
        if (kind := type(event)) is Unseen:
            seen = False
        for violation in checks[kind](state, event):
            violations += _verifiable([violation], state, event.seat)
        state = reducers[kind](state, event)
        states.append(state)
    if move.aside:
        return Outcome(states, _settled(rules, state), violations)
    for violation in rules.turns.check_end(state) if seen else ():
        violations += _verifiable([violation], state, move.seat)
    return Outcome(states, end_turn(rules, state), violations)


def fold(rules: AnyRuleset, state: Any, moves: Iterable[Move]) -> Any:
    """The state in which `play` would leave these lines, without its checks and its states."""
    seats, reducers = state.clock.seats, _reducers(rules)
    for move in moves:
        before = state
        if move.seat > seats:
            state = _stranded(before, move).after
            continue
        if not move.aside:
            state = begin_turn(rules, state, move.seat)
        for event in move.events:
            if event.seat > seats:
                state = _stranded(before, move).after
                break
            state = reducers[type(event)](state, event)
        else:
            state = _settled(rules, state) if move.aside else end_turn(rules, state)
    return state


def _stranded(state: Any, move: Move) -> Outcome:
    """A line for a seat that the game lacks does nothing, but is still a turn."""
    missing = max([move.seat, *(event.seat for event in move.events)])
    clock = replace(state.clock, turn=state.clock.turn + (not move.aside))
    violation = Violation("turn.no-seat", f"the game has no seat {missing}")
    return Outcome([state] * (len(move.events) + 1), replace(state, clock=clock), [violation])
