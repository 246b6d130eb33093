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
    """A whole turn. `luck` is that of its events from `start`, the first that differs."""

    move: Move
    outcome: Outcome
    luck: float
    start: int
    sampled: bool = False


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
                if other := _finished(model, played, opening, start, go_on=bool(step)):
                    yield as_played, other


def _choices(model: Model, state: Any) -> list[Choice | None]:
    """What the player was free to choose. There is nothing where chance has the next word."""
    return [each for each in _options(model, state, Random(0)) if not (each and each.weight)]


def _options(model: Model, state: Any, random: Random) -> list[Choice | None]:
    """Ending the turn comes first, so that it wins a tie."""
    options = options_prompted(model.rules, state, random)
    is_blind = partial(model.outlook.is_blind, state)
    steps = [each for each in options if each and each.events and not is_blind(each.events[0])]
    return [None, *steps] if None in options else [*steps]


def _rest(model: Model, state: Any, random: Random) -> tuple[list[Event], bool]:
    """The bot's end of the turn, and whether chance had a part in it."""
    rules, events, sampled = model.rules, list[Event](), False
    while len(events) < _LONGEST_TURN and (options := _options(model, state, random)):
        ratings = rules.bots.rate(state, options) if rules.bots.rate and len(options) > 1 else [0.0]
        if (choice := options[ratings.index(max(ratings))]) is None:
            break
        for event in choice.events:
            state = referee.apply(rules, state, event)
        events, sampled = [*events, *choice.events], sampled or bool(choice.weight)
    return events, sampled


def _finished(model: Model, played: Played, opening: Move, start: int, go_on: bool) -> Line | None:
    """Where chance comes into it, the most ordinary of a few tries."""
    rules, state, found = model.rules, played.states[start], list[Line]()
    for event in opening.events[start:]:
        state = referee.apply(rules, state, event)
    for attempt in range(_SAMPLES):
        rest, sampled = _rest(model, state, Random(attempt)) if go_on else ([], False)
        move = Move(opening.seat, (*opening.events, *rest))
        outcome = referee.play(rules, played.before, move)
        if outcome.violations:
            break
        lucks = model.outlook.luck(outcome.states[start:], move.events[start:], model.value)
        found.append(Line(move, outcome, sum(luck for _, luck in lucks), start, sampled))
        if abs(found[-1].luck) < 0.002:
            break
    return min(found, key=lambda line: abs(line.luck), default=None)
