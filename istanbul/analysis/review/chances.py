"""A game's chances of winning, by its ruleset's model or by its running score."""

from collections.abc import Sequence
from typing import NamedTuple

from istanbul.analysis.review.earlier import Past, is_untitled
from istanbul.analysis.review.findings import Basis
from istanbul.analysis.review.model import model_of
from istanbul.analysis.review.running.forecast import forecast
from istanbul.analysis.review.running.prior import Prior, prior_for
from istanbul.analysis.review.running.swing import Swing, is_usable, learned
from istanbul.analysis.review.running.tally import Tally, kind_of
from istanbul.analysis.review.running.track import Point, track_of
from istanbul.game.replay import Replay
from istanbul.points import written
from istanbul.presentation.series import states_by_line
from istanbul.text import listing, plural

FEWEST_GAMES = 3
_MOST_SIDES, _MOST_TOTALS = 30, 3_000
_FITTED = "Chances come from a model fitted on games between bots, and not tested on people."


class Chances(NamedTuple):
    """`by_line` has each seat's chance at the start and after each line, unless there are none.

    `note` says what they rest on, or why there are none. `remark` is the same in a few words.
    """

    basis: Basis
    note: str
    by_line: Sequence[list[float]] = ()
    remark: str = ""
    earlier_games: int = 0
    prior_games: int = 0


def chances_of(replay: Replay, past: Past, track: Sequence[Point] | None = None) -> Chances:
    if model := model_of(replay.rules):
        by_line = [model.chances(state) for state in states_by_line(replay)]
        note = f"{_FITTED} {model.outlook.caveat}".strip()
        return Chances("model", note, by_line, "by a model fitted on simulated games")
    track = track_of(replay) if track is None else track
    if track and not max(track[-1].played) and (track[-1].stage.parts or _is_timeless(track)):
        note = "Categories are counted at the end, so there are no chances and no lead changes."
        return Chances("categories", note)
    if reason := _obstacle(replay, track):
        return Chances("lead", f"{reason}, so the review follows the scores.")
    kind, prior = kind_of(replay), prior_for(replay)
    own = [tally for tally in past if is_usable(tally) and tally.kind.is_like(kind)]
    if prior is None and len(own) < FEWEST_GAMES:
        return Chances("lead", _too_few(replay, len(own)), earlier_games=len(own))
    return _from_scores(replay, track, own, prior)


def _is_timeless(track: Sequence[Point]) -> bool:
    left = track[0].stage.left
    return left is not None and not any(left)


def _obstacle(replay: Replay, track: Sequence[Point]) -> str:
    sides = len(replay.sides)
    if not track:
        return "This game has no model of the chances"
    if sides < 2:
        return "With one side there is no lead, and no rival to have a chance against"
    if sides > _MOST_SIDES or sides * len(track) > _MOST_TOTALS:
        return f"Chances are for up to {_MOST_SIDES} sides, and {_MOST_TOTALS:,} lines times sides"
    return ""


def _too_few(replay: Replay, count: int) -> str:
    title = replay.details.title
    if is_untitled(title.id):
        return (
            "The review shows the lead and no chances: those are learned from earlier games of "
            "a title, and this sheet has none. `edit --title` gives it one."
        )
    return (
        f"The review shows the lead and no chances: learning how far scores swing in {title.name} "
        f"takes {FEWEST_GAMES} earlier games that were kept by rounds and finished, and there "
        f"{'is' if count == 1 else 'are'} {f'only {count}' if count else 'none'}."
    )


def _from_scores(
    replay: Replay, track: Sequence[Point], own: Sequence[Tally], prior: Prior | None
) -> Chances:
    sides = replay.sides
    swing = learned(own, len(sides), prior.swing if prior else None)
    by_side = forecast(track, swing, sides, kind_of(replay).lowest_wins)
    side_of = dict(sorted((seat, n) for n, side in enumerate(sides) for seat in side.seats))
    by_line = [[chances[index] for index in side_of.values()] for chances in by_side]
    if replay.status == "finished" and (result := _result(replay)):
        by_line[-1] = [result[index] for index in side_of.values()]
    sources = [f"your {plural(len(own), 'earlier game')}"] * bool(own)
    sources += [f"{prior.games} recorded {prior.source}"] if prior else []
    note = (
        f"Chances rest on the lead, on {_what_is_left(track[-1], swing)}, and on how far the "
        f"scores swung in {listing(sources)}."
    )
    if not own:
        note += " You have no earlier game of this title."
    remark = f"from {plural(len(own), 'earlier game')}" if own else "from others' games"
    return Chances("scores", note, by_line, remark, len(own), prior.games if prior else 0)


def _what_is_left(point: Point, swing: Swing) -> str:
    if point.stage.free:
        return "the boxes that are free"
    if point.stage.target is not None:
        often_stop = sum(swing.stops.values()) > sum(swing.lengths.values()) / 2
        return f"the way to {written(point.stage.target)}{' or to an early stop' * often_stop}"
    return "the usual number of rounds" if point.stage.left is None else "what is left to play"


def _result(replay: Replay) -> list[float]:
    """Each side's part of the win. Empty if nobody is known to have won."""
    standings = replay.standings
    won = [any(standings[seat - 1].won for seat in side.seats) for side in replay.sides]
    return [each / sum(won) for each in won] if any(won) else []
