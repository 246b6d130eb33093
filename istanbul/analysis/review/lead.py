"""Where the lead changed hands. Drawing level with a leader does not take it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from istanbul.analysis.review.findings import TurningPoint
from istanbul.analysis.review.running.track import Point, by_turn
from istanbul.engine.model import Side
from istanbul.game import sides
from istanbul.game.replay import Replay
from istanbul.points import tidy
from istanbul.presentation.series import states_by_turn
from istanbul.text import listing


def in_time(replay: Replay, track: Sequence[Point]) -> Iterator[tuple[int, Any]]:
    """Each turn and its state, but of the categories at the end only the last."""
    for turn, (state, index) in enumerate(
        zip(states_by_turn(replay), by_turn(replay), strict=True)
    ):
        is_last = turn == replay.turn and replay.status != "playing"
        if is_last or not track or not any(track[index].categories):
            yield turn, state


def lead_changes(replay: Replay, moments: Iterable[tuple[int, Any]]) -> Iterator[TurningPoint]:
    rules, holders = replay.rules, list[Side]()
    for turn, state in moments:
        leading = sides.leaders(rules, state, replay.sides)
        next_best = sides.leaders(rules, state, [s for s in replay.sides if s not in leading])
        passed = [side for side in holders if side not in leading]
        if not next_best or (holders and not passed):
            continue
        if not set(holders).isdisjoint(leading):
            verb, passed = "now share the lead" if leading[1:] else "takes the lead alone", []
        elif passed:
            verb = f"{'take' if leading[1:] else 'takes'} the lead from {_names(passed)}"
        else:
            verb = "share the lead" if leading[1:] else "takes the lead"
        behind = sides.leaders(rules, state, passed) or next_best
        best, other = (sides.standing_of(rules, state, each[0])[0] for each in (leading, behind))
        text = f"{_names(leading)} {verb}, {tidy(best)} to {tidy(other)}."
        yield TurningPoint(turn, leading[0].seats[0], None, text)
        holders = leading


def _names(named: Sequence[Side]) -> str:
    return listing([side.name for side in named])
