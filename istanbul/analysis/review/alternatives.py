"""Other ways to play a turn: leave the line at one of its choices, and let the bot go on."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from istanbul.analysis.bots import options_prompted
from istanbul.analysis.review.model import Model
from istanbul.engine import referee
from istanbul.engine.model import Choice, Event
from istanbul.engine.referee import Move, Outcome
from istanbul.game.replay import Played

_SAMPLES = 4
_LONGEST_TURN = 60


class Line(NamedTuple):
    """A whole turn. `luck` is that of its events from `start`, the first that differs.

    `made_up` has the indexes of the rolls and draws that are ours, and not the table's.
    """

    move: Move
    outcome: Outcome
    luck: float
    start: int
    made_up: tuple[int, ...] = ()


def alternatives(model: Model, played: Played) -> Iterator[tuple[Line, Line]]:
    """Pairs of the turn as played and of another legal one that starts in the same way."""
    events, seat = played.move.events, played.move.seat
    given = [index + 1 for index, event in enumerate(events) if model.outlook.is_given(event)]
    lucks = list(model.outlook.luck(played.states, events, model.value))
    outcome = Outcome(played.states, played.after, played.violations)
    for start in range(max(given, default=0), len(events) + 1):
        state = played.states[start]
        as_played = Line(
            played.move, outcome, sum(luck for at, luck in lucks if at >= start), start
        )
        for choice in _choices(model, state):
            step = choice.events if choice else ()
            if step[:1] != events[start : start + 1]:
                opening = Move(seat, (*events[:start], *step))
                if other := _finished(model, played.before, opening, start, go_on=bool(step)):
                    yield as_played, other


def best_opening(model: Model, before: Any, move: Move) -> tuple[Move, bool]:
    """The best way on for a turn that has begun, and whether it gets to the turn's end.

    It stops where chance decides. At each choice the bot's stands, unless the model finds
    another better by more than its own error.
    """
    rate = model.rules.bots.rate
    while len(move.events) < _LONGEST_TURN:
        state, start = _within(model, before, move), len(move.events)
        choices = _choices(model, state)
        ratings = rate(state, choices) if rate and len(choices) > 1 else [0.0] * len(choices)
        judged = []
        for _, choice in sorted(zip(ratings, choices, strict=True), key=lambda each: -each[0]):
            opening = Move(move.seat, (*move.events, *(choice.events if choice else ())))
            if line := _finished(model, before, opening, start, go_on=choice is not None):
                judged.append(
                    (model.chances(line.outcome.after)[move.seat - 1] - line.luck, opening)
                )
        if not judged:
            break
        best = max(judged, key=lambda each: each[0])
        _, chosen = best if model.is_beyond_error(judged[0][0], best[0]) else judged[0]
        if chosen == move:
            return move, True
        move = chosen
    return move, False


def _within(model: Model, before: Any, move: Move) -> Any:
    """The state after a turn's events so far."""
    state = referee.begin_turn(model.rules, before, move.seat)
    for event in move.events:
        state = referee.apply(model.rules, state, event)
    return state


def _choices(model: Model, state: Any) -> list[Choice | None]:
    """What the player was free to choose. There is nothing where chance has the next word."""
    return [each for each in _options(model, state, Random(0)) if not (each and each.weight)]


def _options(model: Model, state: Any, random: Random) -> list[Choice | None]:
    """Ending the turn comes first, so that it wins a tie."""
    options = options_prompted(model.rules, state, random)
    is_blind = partial(model.outlook.is_blind, state)
    steps = [each for each in options if each and each.events and not is_blind(each.events[0])]
    return [None, *steps] if None in options else [*steps]


def _rest(model: Model, state: Any, random: Random) -> tuple[list[Event], list[int]]:
    """The bot's end of the turn, and the indexes of the events in it that chance decided."""
    rules, events, made_up = model.rules, list[Event](), list[int]()
    while len(events) < _LONGEST_TURN and (options := _options(model, state, random)):
        ratings = rules.bots.rate(state, options) if rules.bots.rate and len(options) > 1 else [0.0]
        if (choice := options[ratings.index(max(ratings))]) is None:
            break
        for event in choice.events:
            state = referee.apply(rules, state, event)
        if choice.weight:
            made_up += range(len(events), len(events) + len(choice.events))
        events += choice.events
    return events, made_up


def _finished(model: Model, before: Any, opening: Move, start: int, go_on: bool) -> Line | None:
    """Where chance comes into it, the most ordinary of a few tries."""
    rules, found = model.rules, list[Line]()
    state = _within(model, before, opening)
    for attempt in range(_SAMPLES):
        rest, drawn = _rest(model, state, Random(attempt)) if go_on else ([], [])
        made_up = tuple(len(opening.events) + index for index in drawn)
        move = Move(opening.seat, (*opening.events, *rest))
        outcome = referee.play(rules, before, move)
        if outcome.violations:
            break
        lucks = model.outlook.luck(outcome.states[start:], move.events[start:], model.value)
        found.append(Line(move, outcome, sum(luck for _, luck in lucks), start, made_up))
        if abs(found[-1].luck) < 0.002:
            break
    return min(found, key=lambda line: abs(line.luck), default=None)
