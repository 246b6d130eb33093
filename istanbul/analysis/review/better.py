"""The search for better moves. The model proposes, and a short look ahead by bots must agree."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import fmean, stdev
from typing import Any

from istanbul.analysis.bots import play_turn, sensible_bot
from istanbul.analysis.review.alternatives import Line, alternatives
from istanbul.analysis.review.findings import BetterMove
from istanbul.analysis.review.model import Model, model_of
from istanbul.analysis.review.summary import played_turns
from istanbul.engine import referee
from istanbul.engine.core_events import COMMON_EVENTS
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game import narration
from istanbul.game.replay import Played, Replay
from istanbul.log.history import UNWRITTEN
from istanbul.text import listing, plural

_CANDIDATES = 2
_ROUNDS_AHEAD = 2
# After each of these numbers of playouts, a move that is clearly no better is dropped.
_PLAYOUTS = (4, 8, 16)


def better_moves(
    replay: Replay, progress: Callable[[int, int], object] = lambda done, total: None
) -> Iterator[BetterMove]:
    """In the order of play. `progress` gets the turns done and their number; it may raise."""
    model = model_of(replay.rules)
    lines = list(played_turns(replay).values()) if model else []
    for done, line in enumerate(lines):
        progress(done, len(lines))
        if model and (found := better_move(replay, model, line)):
            yield found
    progress(len(lines), len(lines))


def _can_be_judged(line: Played) -> bool:
    """Not a turn that broke a rule, and none where the player's holdings are in doubt."""
    unusual = any(isinstance(event, COMMON_EVENTS) for event in line.move.events)
    return not (line.violations or unusual or line.move.seat in line.before.clock.unsure)


def better_move(replay: Replay, model: Model, line: Played) -> BetterMove | None:
    if not _can_be_judged(line):
        return None
    seat, proposals = line.move.seat, {}
    reached = model.chances(line.after)[seat - 1]
    for played, other in alternatives(model, line):
        old, new = reached - played.luck, model.chances(other.outcome.after)[seat - 1] - other.luck
        if model.is_beyond_error(old, new):
            proposals[other.move] = (new - old, played, other)
    for gain, played, other in sorted(proposals.values(), key=lambda each: -each[0])[:_CANDIDATES]:
        try:
            confirmed = _gain_ahead(model, seat, played, other)
        except IstanbulError:
            return None  # Corrections have left a position that bots cannot play.
        if confirmed:
            return _described(replay, model, line, other, min(gain, confirmed))
    return None


def chance_ahead(model: Model, state: Any, seat: int, rounds: int, seed: object) -> float:
    """The seat's chance after bots have played on. Equal seeds give each turn equal dice."""
    for turn in range(rounds * len(state.clock.playing)):
        if state.clock.over:
            break
        move = play_turn(model.rules, state, sensible_bot, Random(f"{seed}/{turn}"))
        state = referee.play(model.rules, state, move).after
    return model.chances(state)[seat - 1]


def _gain_ahead(model: Model, seat: int, played: Line, other: Line) -> float | None:
    """What the other line gains with average luck, if that is beyond error and noise."""
    olds, news = list[float](), list[float]()
    for count in _PLAYOUTS:
        for seed in range(len(olds), count):
            for line, chances in ((played, olds), (other, news)):
                ahead = chance_ahead(model, line.outcome.after, seat, _ROUNDS_AHEAD, seed)
                chances.append(ahead - line.luck)
        old, new = fmean(olds), fmean(news)
        noise = stdev(b - a for a, b in zip(olds, news, strict=True)) / count**0.5
        if not model.is_beyond_error(old, new + noise):
            return None
    return new - old if model.is_beyond_error(old, new) and new - old > 2 * noise else None


def _described(replay: Replay, model: Model, line: Played, other: Line, gain: float) -> BetterMove:
    instead, sampled = replay.play(UNWRITTEN, other.move, line.before), bool(other.made_up)
    story = listing(_phrases(replay, model, instead, other)) or "ends the turn sooner"
    worth = f"about {plural(round(100 * gain), 'point')} more{' on average' * sampled}"
    opening = Move(line.move.seat, other.move.events[: min(other.made_up, default=None)])
    return BetterMove(
        turn=line.turn,
        seat=line.move.seat,
        played=replay.notation(line),
        line=replay.notation(instead),
        gain=gain,
        sampled=sampled,
        text=f"{replay.name(line.move.seat)} {story}, for {worth}.",
        opening=replay.notation(replay.play(UNWRITTEN, opening, line.before)),
    )


def _phrases(replay: Replay, model: Model, instead: Played, other: Line) -> list[str]:
    """No made-up roll or card is told, nor anything after the first that makes a difference."""
    events = other.move.events
    lucky = {index for index, _ in model.outlook.luck(instead.states, events, model.value)}
    end = min(lucky.intersection(other.made_up), default=len(events))
    told = (n for n in range(other.start, end) if events[n].seat and n not in other.made_up)
    phrases = [phrase for index in told if (phrase := narration.phrase(replay, instead, index))]
    return phrases + ["sees what chance brings"] * (end < len(events))
