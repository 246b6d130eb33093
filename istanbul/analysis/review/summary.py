"""A game's review, but for the better moves. Each turn's figures depend on no later turn."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from istanbul.analysis.review.findings import Moment, Review, Turn, TurningPoint, points
from istanbul.analysis.review.lead import lead_changes
from istanbul.analysis.review.model import Model, contenders, model_of
from istanbul.engine.core_events import Adjusted, Unseen
from istanbul.errors import IstanbulError
from istanbul.game import narration
from istanbul.game.replay import Played, Replay
from istanbul.points import tidy
from istanbul.presentation.series import percent
from istanbul.text import listing, plural

_TURNING_POINTS = 4
_SMALLEST_SWING = 0.05
_SMALLEST_MOMENT = 0.005
_FITTED = "Chances come from a model fitted on games between bots, and not tested on people."


def review(replay: Replay) -> Review:
    model = model_of(replay.rules)
    if not replay.turn and (model is None or replay.status != "playing"):
        raise IstanbulError(f"game {replay.id} has no turns to review, only its result")
    moments = moments_of(replay, model) if model else []
    turns = turns_of(replay, model, moments)
    basics: dict[str, Any] = {
        "id": replay.id,
        "ruleset": replay.rules.name,
        "players": replay.names,
        "turns": turns,
    }
    if model is None:
        note = "This game has no model of the chances, so the review follows the scores."
        changes = list(lead_changes(replay))
        return Review(**basics, turning_points=changes, luck=None, notes=[note])
    own = [[m for m in moments if m.seat == seat] for seat in range(1, len(replay.names) + 1)]
    return Review(
        **basics,
        turning_points=_turning_points(replay, turns),
        luck=[sum((moment.luck for moment in each), 0.0) for each in own],
        best_moments=[_most(each, 1) for each in own],
        worst_moments=[_most(each, -1) for each in own],
        notes=[*_reservations(replay), f"{_FITTED} {model.outlook.caveat}".strip()],
    )


def played_turns(replay: Replay) -> dict[int, Played]:
    return {line.turn: line for line in replay.lines if not line.aside}


def moments_of(replay: Replay, model: Model) -> list[Moment]:
    found = []
    for line in played_turns(replay).values():
        if line.is_stranded or line.before.clock.over or not line.move.seat:
            continue
        for index, luck in model.outlook.luck(line.states, line.move.events, model.value):
            subject = "" if line.move.events[index].seat else "the table "
            text = subject + narration.phrase(replay, line, index)
            found.append(Moment(line.turn, line.move.seat, luck, text))
    return found


def turns_of(replay: Replay, model: Model | None, moments: list[Moment]) -> list[Turn]:
    states = {0: replay.start} | {line.turn: line.after for line in replay.lines}
    played, luck = played_turns(replay), dict.fromkeys(states, 0.0)
    for moment in moments:
        luck[moment.turn] += moment.luck
    seats = range(1, len(replay.names) + 1)
    return [
        Turn(
            turn,
            played[turn].move.seat or None if turn else None,
            model.chances(state) if model else None,
            [next(map(tidy, replay.rules.standing(state, seat)), None) for seat in seats],
            luck[turn],
        )
        for turn, state in states.items()
    ]


def _most(moments: list[Moment], sign: int) -> Moment | None:
    felt = (moment for moment in moments if sign * moment.luck >= _SMALLEST_MOMENT)
    return max(felt, key=lambda moment: sign * moment.luck, default=None)


def _turning_points(replay: Replay, turns: list[Turn]) -> list[TurningPoint]:
    swings = []
    for before, after in pairwise(turns):
        pairs = list(zip(before.win_chance or (), after.win_chance or (), strict=True))
        sizes = [abs(new - old) for old, new in pairs]
        seat = sizes.index(max(sizes)) + 1
        if after.seat and after.seat <= len(sizes) and sizes[after.seat - 1] > 0.8 * max(sizes):
            seat = after.seat
        if max(sizes) >= _SMALLEST_SWING:
            swings.append((max(sizes), after, seat, *pairs[seat - 1]))
    swings = sorted(swings, key=lambda swing: -swing[0])[:_TURNING_POINTS]
    found = []
    for _, turn, seat, old, new in sorted(swings, key=lambda swing: swing[1].turn):
        story = " ".join(
            narration.sentence(replay, line) for line in replay.lines if line.turn == turn.turn
        )
        change = f"{'rises' if new > old else 'falls'} from {percent(old)} to {percent(new)}"
        lucky = seat == turn.seat and abs(turn.luck) >= _SMALLEST_SWING / 2
        luck = f" (luck {points(turn.luck)})" if lucky else ""
        text = f"{replay.name(seat)}'s chance {change}{luck}. {story}"
        found.append(TurningPoint(turn.turn, seat, new - old, text + _tie_break(replay, turn)))
    return found


def _tie_break(replay: Replay, turn: Turn) -> str:
    """Without this, a chance that falls to nothing with the last point would be a riddle."""
    scores, chances = [score or 0 for score in turn.scores], turn.win_chance or []
    level = [chance for score, chance in zip(scores, chances, strict=True) if score == max(scores)]
    if len(level) < 2 or 1 not in level:
        return ""
    return f" {replay.name(chances.index(1) + 1)} has the better tie-break."


def _turn_numbers(numbers: list[int]) -> str:
    shown = [str(number) for number in dict.fromkeys(numbers)]
    more = [plural(len(shown) - 5, "other")] if len(shown) > 5 else []
    return f"{'turn' if len(shown) == 1 else 'turns'} {listing(shown[:5] + more)}"


def _reservations(replay: Replay) -> Iterator[str]:
    def turns_with(kind: type) -> list[int]:
        lines = replay.lines
        return [each.turn for each in lines if any(isinstance(e, kind) for e in each.move.events)]

    if not replay.state.clock.over:
        how = "is not finished" if replay.status == "playing" else "was stopped early"
        yield f"The game {how}: the last chances are those of playing on."
    elif replay.status == "finished":
        by_rules = [replay.name(seat) for seat in contenders(replay.rules, replay.state)]
        if by_rules != replay.winners:
            yield f"The chances follow the rules, which give the win to {listing(by_rules)}."
    if flagged := [line.turn for line in replay.lines if line.violations]:
        yield f"A rule is broken in {_turn_numbers(flagged)}; the review takes it as played."
    if adjusted := turns_with(Adjusted):
        yield f"Adjustments count as part of {_turn_numbers(adjusted)}."
    if unseen := turns_with(Unseen):
        yield f"Nobody saw {_turn_numbers(unseen)}, so the holdings after that may be wrong."
