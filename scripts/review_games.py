"""Bot games for fitting and measuring the review. A game depends only on its seed and number."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from istanbul.analysis import bots
from istanbul.analysis.simulation import Simulation, moves
from istanbul.engine import referee
from istanbul.engine.referee import Move
from istanbul.game.results import decide
from istanbul.log.details import Seat

BATCH = 100


@dataclass(frozen=True)
class Sample:
    """The positions between the turns of a game, and each seat's share of the win."""

    states: list[Any]
    shares: list[float]


@dataclass(frozen=True)
class Batch:
    """`style` is a bot's name, or 'mixed'.

    Every third mixed game is erratic until somebody has a few rubies, and counts only from then
    on. That shows the fit the poor positions which the sensible bot would never get into.
    """

    ruleset: str
    seats: int
    style: str
    seed: str
    number: int
    keep: Path | None = None

    def samples(self) -> Iterator[Sample]:
        replay = Simulation(self.ruleset, ["sensible"] * self.seats, 0).empty().replay
        rules, seats = replay.rules, replay.details.seats
        for erratic_until, game in self.games(replay.rules, replay.start):
            states = [replay.start]
            for move in game:
                states.append(referee.play(rules, states[-1], move).after)
            if states[-1].clock.over:
                counted = [s for s in states[1:-1] if _most_rubies(rules, s) >= erratic_until]
                yield Sample(counted, shares(rules, states[-1], seats))

    def games(self, rules: Any, start: Any) -> list[tuple[int, list[Move]]]:
        name = f"{self.ruleset}-{self.seats}-{self.style}-{self.seed}-{self.number}"
        if self.keep and (self.keep / name).exists():
            kept: list[tuple[int, list[Move]]] = pickle.loads((self.keep / name).read_bytes())
            return kept
        games = [self._play(rules, start, Random(f"{name}/{n}"), n) for n in range(BATCH)]
        if self.keep:
            self.keep.mkdir(parents=True, exist_ok=True)
            (self.keep / name).write_bytes(pickle.dumps(games))
        return games

    def _play(self, rules: Any, start: Any, random: Random, number: int) -> tuple[int, list[Move]]:
        erratic_until = random.randint(1, 4) if self.style == "mixed" and number % 3 == 0 else 0

        def bot(rules: Any, state: Any, options: bots.Options, random: Random) -> Any:
            if erratic_until and _most_rubies(rules, state) < erratic_until:
                return bots.erratic_bot(rules, state, options, random)
            return bots.BOTS.get(self.style, bots.sensible_bot)(rules, state, options, random)

        return erratic_until, list(moves(rules, start, [bot] * self.seats, random))


def _most_rubies(rules: Any, state: Any) -> float:
    return float(max(rules.standing(state, seat)[0] for seat in state.clock.playing))


def shares(rules: Any, state: Any, seats: tuple[Seat, ...]) -> list[float]:
    won = [bool(standing.won) for standing in decide(rules, state, seats)]
    return [each / sum(won) for each in won]
