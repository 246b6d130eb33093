"""Scores, places and winners. Every screen and table gets them from here."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from istanbul.engine.protocol import AnyRuleset
from istanbul.game.sides import sides_of
from istanbul.log.details import Seat
from istanbul.log.records import Standing

Strength = tuple[float, ...]


def scores_only(rules: AnyRuleset, state: Any, seats: Sequence[Seat]) -> tuple[Standing, ...]:
    """The standings of a game that has no result."""
    return tuple(
        Standing(score[0] if score else None, None, None) for score in _scores(rules, state, seats)
    )


def _scores(rules: AnyRuleset, state: Any, seats: Sequence[Seat]) -> list[Strength]:
    scores = []
    for number, seat in enumerate(seats, 1):
        if seat.score is None:
            scores.append(tuple(map(float, rules.standing(state, number))))
        else:
            scores.append(() if seat.points is None else (seat.points,))
    return scores


def decide(rules: AnyRuleset, state: Any, seats: Sequence[Seat]) -> tuple[Standing, ...]:
    """The result if the game ends here: by winner flags first, then ranks, then scores.

    If no seat has a flag, the best side wins. If all are flagged as not winning, that is a loss
    in a cooperative game or where the rules say so, and otherwise says nothing about who won.
    """
    scores = _scores(rules, state, seats)
    scoring = rules.scoring(state)
    places: list[int | None] = [None] * len(seats)
    if scoring.winners is not None and all(seat.won is None for seat in seats):
        seats = [replace(seat, won=n in scoring.winners) for n, seat in enumerate(seats, 1)]
    won = [seat.won for seat in seats]
    if not scoring.cooperative:
        names = [seat.name for seat in seats]
        sides = [[seat - 1 for seat in side.seats] for side in sides_of(rules, state, names)]
        sign = -1 if scoring.lowest_wins else 1
        signed = [tuple(sign * part for part in score) for score in scores]
        for number in state.clock.gone:
            signed[number - 1] = (float("-inf"),)
        winning = _winning(seats, sides, signed)
        won = [False if scoring.winners == () else None] * len(seats)
        if any(winning):
            for side, wins, place in zip(
                sides, winning, _places(seats, sides, signed, winning), strict=True
            ):
                for index in side:
                    places[index], won[index] = place, wins and seats[index].won is not False
    return tuple(
        Standing(score[0] if score else None, place, wins)
        for score, place, wins in zip(scores, places, won, strict=True)
    )


def _strengths(
    seats: Sequence[Seat], sides: list[list[int]], scores: list[Strength]
) -> list[Strength]:
    """Higher is better, and empty is unknown. A team's score is repeated, not added up."""
    ranks = [min(filter(None, (seats[index].rank for index in side)), default=0) for side in sides]
    best = [max(scores[index] for index in side) for side in sides]
    if all(ranks) or not any(best):
        return [(-rank,) if rank else () for rank in ranks]
    return best


def _winning(seats: Sequence[Seat], sides: list[list[int]], scores: list[Strength]) -> list[bool]:
    if any(seat.won is not None for seat in seats):
        return [any(seats[index].won for index in side) for side in sides]
    strengths = _strengths(seats, sides, scores)
    best = max(strengths, default=())
    return [len(sides) > 1 and bool(best) and strength == best for strength in strengths]


def _places(
    seats: Sequence[Seat], sides: list[list[int]], scores: list[Strength], winning: list[bool]
) -> list[int | None]:
    losers = [side for side, wins in zip(sides, winning, strict=True) if not wins]
    strengths = _strengths(seats, losers, scores)
    second = len(sides) - len(losers) + 1
    loser_places = (
        second + sum(other > strength for other in strengths)
        if strength or len(losers) == 1
        else None
        for strength in strengths
    )
    return [1 if wins else next(loser_places) for wins in winning]
