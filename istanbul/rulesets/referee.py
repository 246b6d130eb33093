"""Running events through a ruleset, with the turn order that all games share."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from istanbul.rulesets.common import COMMON_EVENTS, Adjusted, Quit, Resumed, Unseen
from istanbul.rulesets.model import Event, Violation
from istanbul.rulesets.protocol import AnyRuleset


class Move(Struct, frozen=True):
    """The meaning of one line: a turn of `seat`, or an aside between turns."""

    seat: int
    events: tuple[Event, ...]
    aside: bool = False


class Outcome(Struct, frozen=True):
    """`states` holds the state before each event, and the one after the last."""

    states: list[Any]
    after: Any
    violations: list[Violation]


def begin_turn(rules: AnyRuleset, state: Any, seat: int) -> Any:
    clock = state.clock
    new_round = seat <= clock.last_mover or not clock.round
    clock = replace(clock, mover=seat, round=clock.round + new_round)
    return rules.begin_turn(replace(state, clock=clock))


def end_turn(rules: AnyRuleset, state: Any) -> Any:
    state = rules.end_turn(state)
    clock = state.clock
    clock = replace(clock, turn=clock.turn + 1, mover=0, last_mover=clock.mover)
    return _with_ending(rules, replace(state, clock=clock))


def _with_ending(rules: AnyRuleset, state: Any) -> Any:
    clock = state.clock
    ending = rules.ending(state)
    if ending == "round":
        over = clock.over or clock.next_seat <= clock.last_mover
    else:
        over = ending == "now"
    over = over or (bool(clock.gone) and len(clock.playing) < 2)
    return state if over == clock.over else replace(state, clock=replace(clock, over=over))


def apply(rules: AnyRuleset, state: Any, event: Event) -> Any:
    if not isinstance(event, COMMON_EVENTS):
        return rules.apply(state, event)
    clock, seat = state.clock, event.seat
    if isinstance(event, Adjusted):
        counter = rules.counters(state, seat).get(event.counter)
        if counter is not None:
            value = event.amount + (counter.value if event.relative else 0)
            value = max(counter.lowest, min(counter.highest, value))
            state = rules.adjust(state, seat, event.counter, value)
        clock = replace(clock, unsure=tuple(other for other in clock.unsure if other != seat))
    elif isinstance(event, Unseen):
        clock = replace(clock, unsure=tuple(sorted({*clock.unsure, seat})))
    elif isinstance(event, Quit) and seat:
        clock = replace(clock, gone=tuple(sorted({*clock.gone, seat})))
    elif isinstance(event, Resumed):
        clock = replace(clock, round=event.round, last_mover=max(seat - 1, 0))
        if seat <= 1 and event.round > 1:
            clock = replace(clock, round=event.round - 1, last_mover=clock.seats)
    return replace(state, clock=clock)


def check(rules: AnyRuleset, state: Any, event: Event) -> list[Violation]:
    if isinstance(event, COMMON_EVENTS):
        return []
    violations = list(rules.check(state, event))
    if violations and event.seat in state.clock.unsure:
        return [violation for violation in violations if violation.certain]
    return violations


def check_end(rules: AnyRuleset, state: Any) -> list[Violation]:
    unsure = state.clock.mover in state.clock.unsure
    return [violation for violation in rules.check_end(state) if violation.certain or not unsure]


def _check_turn_order(rules: AnyRuleset, state: Any, seat: int) -> list[Violation]:
    clock = state.clock
    if clock.over:
        return [Violation("turn.game-over", "the game is already over")]
    if rules.seated and seat != clock.next_seat:
        message = f"it is the turn of seat {clock.next_seat}, not of seat {seat}"
        return [Violation("turn.order", message)]
    return []


def play(rules: AnyRuleset, state: Any, move: Move) -> Outcome:
    """Check and apply a line. This never fails, whatever corrections have done to the game."""
    clock = state.clock
    violations: list[Violation] = []
    missing = max([move.seat, *(event.seat for event in move.events)])
    if missing > clock.seats:
        clock = replace(clock, turn=clock.turn + (not move.aside))
        violations.append(Violation("turn.no-seat", f"the game has no seat {missing}"))
        return Outcome([state] * (len(move.events) + 1), replace(state, clock=clock), violations)
    if not move.aside:
        violations += _check_turn_order(rules, state, move.seat)
        state = begin_turn(rules, state, move.seat)
    states = [state]
    for event in move.events:
        violations += check(rules, state, event)
        state = apply(rules, state, event)
        states.append(state)
    if move.aside:
        return Outcome(states, _with_ending(rules, state), violations)
    if not _is_unseen(move.events):
        violations += check_end(rules, state)
    return Outcome(states, end_turn(rules, state), violations)


def _is_unseen(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Unseen) for event in events)
