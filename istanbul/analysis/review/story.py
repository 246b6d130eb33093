"""How a game went in a few sentences: the margin, the lead, and the winner's way back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from istanbul.analysis.review.findings import Comeback, Review
from istanbul.analysis.review.lead import in_time
from istanbul.analysis.review.running.track import Point, by_turn
from istanbul.engine.model import Side
from istanbul.game import narration, sides
from istanbul.game.replay import Replay
from istanbul.points import tidy
from istanbul.presentation.series import percent
from istanbul.text import listing

# A comeback is worth telling if the chance fell below this part of a fair share.
_DANGER = 0.75


class _RoundEnd(NamedTuple):
    """Everybody has had as many turns. `behind` is how far each side that has a score trails."""

    turn: int
    round: int
    behind: dict[Side, float]


def winning_sides(replay: Replay) -> list[Side]:
    standings = replay.standings if replay.status == "finished" else ()
    won = {seat for seat, standing in enumerate(standings, 1) if standing.won}
    return [side for side in replay.sides if won.intersection(side.seats)]


def is_overruled(replay: Replay) -> bool:
    """Whether a declared score differs from what the lines add up to."""
    return any(
        seat.score is not None
        and (seat.points,) != tuple(replay.rules.standing(replay.state, n))[:1]
        for n, seat in enumerate(replay.details.seats, 1)
    )


def behind(replay: Replay, state: Any) -> dict[Side, float]:
    rules = replay.rules
    leaders = sides.leaders(rules, state, replay.sides)
    if not leaders:
        return {}
    best, gone = sides.standing_of(rules, state, leaders[0])[0], set(state.clock.gone)
    standings = {side: sides.standing_of(rules, state, side) for side in replay.sides}
    return {
        side: tidy(abs(best - standing[0]))
        for side, standing in standings.items()
        if standing and not gone.issuperset(side.seats)
    }


def with_story(found: Review, replay: Replay, track: Sequence[Point]) -> Review:
    if len(replay.sides) < 2:
        return found
    ends, winners = _round_ends(replay, track), winning_sides(replay)
    comebacks = (_comeback(found, replay, side, ends) for side in winners)
    comeback = max(filter(None, comebacks), key=lambda each: each.deficit, default=None)
    story = [*_margin(replay, winners), *_lead(replay, ends, winners)]
    if comeback and _was_in_danger(found, comeback):
        story.append(comeback.text)
    return replace(found, comeback=comeback, story=story)


def _was_in_danger(found: Review, comeback: Comeback) -> bool:
    lowest = comeback.lowest_chance
    return lowest is None or lowest < _DANGER / len(found.sides)


def _round_ends(replay: Replay, track: Sequence[Point]) -> list[_RoundEnd]:
    ends, lines = dict[int, _RoundEnd](), by_turn(replay)
    for turn, state in in_time(replay, track):
        if track:
            point = track[lines[turn]]
            round = point.rounds * (max(point.played) == point.rounds)
        else:
            round = state.clock.round * replay.rules.flow.is_between_rounds(state)
        # Where a round counts as played from its first row, it ends with the last that scores.
        is_further_row = (
            not replay.rules.flow.round and track and not track[lines[turn]].stage.parts
        )
        if round and (round not in ends or is_further_row):
            end = _RoundEnd(turn, round, behind(replay, state))
            if round not in ends or end.behind != ends[round].behind:
                ends[round] = end
    return list(ends.values())


def _margin(replay: Replay, winners: Sequence[Side]) -> Iterator[str]:
    gaps = behind(replay, replay.state)
    leaders = [side for side, gap in gaps.items() if not gap]
    if len(leaders) != 1 or len(gaps) < 2 or is_overruled(replay):
        return
    gap = min(gap for gap in gaps.values() if gap)
    first = _with_members(replay, leaders[0])
    next_best = listing([_with_members(replay, side) for side in gaps if gaps[side] == gap])
    if replay.status == "playing":
        yield f"{first} leads {next_best} by {_amount(replay, gap)}."
    elif winners == leaders:
        yield f"{first} finished {_amount(replay, gap)} ahead of {next_best}."


def _with_members(replay: Replay, side: Side) -> str:
    names = [replay.name(seat) for seat in side.seats]
    return side.name if side.name == " & ".join(names) else f"{side.name} ({listing(names)})"


def _amount(replay: Replay, points: float) -> str:
    return narration.show_holding(replay.rules.drawing.score, points).strip()


def _lead(replay: Replay, ends: Sequence[_RoundEnd], winners: Sequence[Side]) -> Iterator[str]:
    """The lead is compared at the ends of rounds, so that moving first does not take it."""
    holders: list[Side] = []
    since, changes = 0, -1
    for end in ends:
        # A lead changes hands once all who had it are behind, be it one side or several.
        holders = [side for side in holders if end.behind.get(side) == 0]
        if not holders:
            holders = [side for side, gap in end.behind.items() if not gap]
            since, changes = end.round, changes + 1
    if len(ends) < 2 or (len(holders) != 1 and not changes):
        return
    holder = holders[0] if len(holders) == 1 else None
    times = {1: "once", 2: "twice"}.get(changes, f"{changes} times")
    if holder and not changes:
        if not winners or holder in winners:
            yield f"{holder.name} was never behind after a round."
    elif holder and holder in winners and since == ends[-1].round:
        yield f"The lead changed hands {times}, and {holder.name} took it in the last round."
    elif holder and holder in winners:
        yield f"The lead changed hands {times}, and {holder.name} had it from round {since} on."
    else:
        yield f"From round to round, the lead changed hands {times}."


def _comeback(
    found: Review, replay: Replay, side: Side, ends: Sequence[_RoundEnd]
) -> Comeback | None:
    last = found.turns[-1].turn
    earlier = [end for end in ends if end.turn < last and end.behind.get(side)]
    if not earlier:
        return None
    worst = max(reversed(earlier), key=lambda end: end.behind[side])
    deficit = worst.behind[side]
    text = f"{side.name} won from {_amount(replay, deficit)} behind after round {worst.round}"
    lowest = None
    if found.has_chances:
        chances = [(turn.win_chance or [])[side.seats[0] - 1] for turn in found.turns]
        lowest = min(chances)
        turn = chances.index(lowest)
        when = "" if turn == worst.turn else f" after {found.moment(turn)}"
        text += f", and from a chance of {percent(lowest)}{when}" if turn else ""
    return Comeback(side.name, side.seats, worst.turn, worst.round, deficit, lowest, f"{text}.")
