"""A position's chances of winning, from a ruleset's features and its fitted weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log
from operator import mul
from typing import Any

import msgspec

from istanbul.engine import referee
from istanbul.engine.outlook import Outlook
from istanbul.engine.protocol import AnyRuleset

_SMALLEST_GAIN = 0.01


class Fit(msgspec.Struct, frozen=True):
    """`weights` has a row for each feature, and in it a number for each of the context's.

    `sharpness` multiplies the strengths, by the number of players. `error` is in log-odds.
    """

    seed: str
    games: int
    weights: Mapping[str, Sequence[float]]
    sharpness: Mapping[int, float] = {}
    error: float = 0


def contenders(rules: AnyRuleset, state: Any) -> list[int]:
    """The seats that can still win: in the last round, not those who are done and behind."""
    clock = state.clock
    playing: list[int] = clock.playing or list(range(1, clock.seats + 1))
    if not clock.over and not rules.ending(state):
        return playing
    scoring = rules.scoring(state)
    if clock.over and scoring.winners is not None:
        return list(scoring.winners)
    sign = -1 if scoring.lowest_wins else 1
    standings = {seat: [sign * part for part in rules.standing(state, seat)] for seat in playing}
    best = max(standings.values())
    if clock.over:
        return [seat for seat in playing if standings[seat] == best]
    return [
        seat
        for seat in playing
        if standings[seat][:1] == best[:1]
        or not all(rules.flow.has_finished_round(state, each) for each in clock.partners(seat))
    ]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return log(chance / (1 - chance))


class Model:
    def __init__(self, rules: AnyRuleset, outlook: Outlook[Any], fit: Fit) -> None:
        self.rules, self.outlook, self.fit = rules, outlook, fit

    def chances(self, state: Any) -> list[float]:
        """Each seat's chance between two turns. A shared win counts as a part of one."""
        seats = contenders(self.rules, state)
        strengths = dict.fromkeys(seats, 0.0)
        if len(seats) > 1 and not state.clock.over:
            context, features = self.outlook.features(state)
            sharpness = self.fit.sharpness.get(state.clock.seats, 1)
            weights = [sharpness * sum(map(mul, row, context)) for row in self.fit.weights.values()]
            strengths = {seat: sum(map(mul, weights, features[seat - 1])) for seat in seats}
        top = max(strengths.values(), default=0)
        odds = [0.0] * state.clock.seats
        for seat, strength in strengths.items():
            odds[seat - 1] = exp(strength - top)
        total = sum(odds) or 1
        return [each / total for each in odds]

    def is_beyond_error(self, chance: float, higher: float) -> bool:
        is_felt = higher - chance >= _SMALLEST_GAIN
        return is_felt and log_odds(higher) - log_odds(chance) > self.fit.error

    def value(self, state: Any) -> float:
        """The mover's chance if the turn ended in this state."""
        seat: int = state.clock.mover
        return self.chances(referee.end_turn(self.rules, state))[seat - 1]


@cache
def model_of(rules: AnyRuleset) -> Model | None:
    if rules.outlook is None:
        return None
    outlook = rules.outlook()
    return Model(rules, outlook, msgspec.json.decode(outlook.weights.read_bytes(), type=Fit))
