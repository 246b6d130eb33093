"""How good the chances from running scores are, on real games that the fit did not see.

ISTANBUL_REAL_FILES=… uv run --group fit python tests/bench/chances_quality.py [--seed N] [TITLE]...
"""

import argparse
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr

sys.path.insert(0, str(Path(__file__).parent.parent.parent / "scripts"))

from fit_priors import fitted
from istanbul.analysis.review.chances import FEWEST_GAMES
from istanbul.analysis.review.running.forecast import forecast
from istanbul.analysis.review.running.swing import learned
from istanbul.analysis.review.running.tally import round_gains, tally_of, variance
from istanbul.analysis.review.running.track import by_turn, track_of
from istanbul.analysis.review.story import winning_sides
from istanbul.archive import Archive
from real_records import TITLES, read, replayed, replays

FOLDS, RESAMPLES = 7, 400
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(40)
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.001)


class Game:
    """Its moments are the ends of all turns but the last."""

    def __init__(self, replay):
        self.sides, self.track, self.tally = replay.sides, track_of(replay), tally_of(replay)
        self.moments = by_turn(replay)[1:-1]
        won = np.array([side in winning_sides(replay) for side in self.sides], float)
        self.outcome = won / won.sum() if won.any() else None
        self.variances = [variance(gains) for _, gains in round_gains(self.track)]

    def ours(self, swing):
        chances = list(forecast(self.track, swing, self.sides, self.tally.kind.lowest_wins))
        return np.array([chances[index] for index in self.moments])

    def normal(self, spread):
        """Each side adds a normal amount for each turn that it turned out to have left."""
        sign, rows = -1 if self.tally.kind.lowest_wins else 1, []
        for index in self.moments:
            point = self.track[index]
            left = np.mean(np.subtract(self.track[-1].played, point.played))
            z = sign * np.array(point.totals) / (spread * max(left, 0.5) ** 0.5)
            below = ndtr(z[:, None, None] - z[None, :, None] + NODES)
            wins = (below.prod(axis=1) / ndtr(NODES).clip(1e-300)) @ WEIGHTS
            rows.append(wins / wins.sum())
        return np.array(rows)


def paired_cards(cards, archive):
    """Solo cards as games of two. Each card is in one game."""
    for first, second in zip(cards[::2], cards[1::2], strict=False):
        lines = [
            line for pair in zip(first["lines"], second["lines"], strict=True) for line in pair
        ]
        yield replayed(archive, first | {"players": ["Ann", "Ben"], "lines": lines}, {})


def games_of(records, random, scratch):
    if records.name == "yahtzee":
        cards = read(records.name)
        found = list(paired_cards(random.sample(cards, len(cards)), Archive(scratch)))
    else:
        found = replays(records, scratch)
    return random.sample([*map(Game, found)], len(found))


def forecasts(records, games, random):
    """By method, for each game with a winner: its chances and its outcome."""
    found = defaultdict(list)
    for fold in range(FOLDS):
        others = [game for n, game in enumerate(games) if n % FOLDS != fold]
        prior = fitted(records, [game.tally for game in others]).swing
        spread = np.mean([each for game in others for each in game.variances]) ** 0.5
        if prior.boxes:
            spread = np.mean([sd**2 for _, sd in prior.boxes.values()]) ** 0.5
        for game in (game for game in games[fold::FOLDS] if game.outcome is not None):
            few = [each.tally for each in random.sample(others, FEWEST_GAMES)]
            ours = game.ours(prior)
            for method, chances in (
                ("ours", ours),
                ("uniform", np.full_like(ours, 1 / len(game.sides))),
                ("normal", game.normal(spread)),
                ("few", game.ours(learned(few, len(game.sides)))),
            ):
                found[method].append((chances, np.broadcast_to(game.outcome, chances.shape)))
    return found


def briers(games):
    return np.array([((chances - won) ** 2).sum(axis=1).mean() for chances, won in games])


def with_error(values, sign=""):
    return f"{values.mean():{sign}.3f} ± {values.std(ddof=1) / len(values) ** 0.5:.3f}"


def slope(games):
    """The power of the chances that would have fitted best, and its error by game."""

    def derivatives(power):
        for chances, won in games:
            logs, powered = np.log(chances), chances**power
            yield ((won - powered / powered.sum(axis=1, keepdims=True)) * logs).sum(axis=1).mean()

    best = brentq(lambda power: sum(derivatives(power)), 0.01, 10)
    curvature = (sum(derivatives(best - 0.01)) - sum(derivatives(best + 0.01))) / 0.02
    return f"{best:.2f} ± {np.linalg.norm(list(derivatives(best))) / curvature:.2f}"


def bands(games, seed):
    """In each band of chance: the mean chance, and how often it came true."""
    draws = np.random.default_rng(seed).integers(len(games), size=(RESAMPLES, len(games)))
    for low, high in pairwise(BANDS):
        inside = [(chances >= low) & (chances < high) for chances, _ in games]
        pairs = zip(games, inside, strict=True)
        sums = np.array([(m.sum(), chances[m].sum(), won[m].sum()) for (chances, won), m in pairs])
        count, said, came = sums.sum(axis=0)
        again = sums[draws].sum(axis=1)
        error = np.std((again[:, 2] - again[:, 1]) / again[:, 0].clip(1))
        yield f"{100 * said / count:.0f}: {100 * came / count:.0f} ± {100 * error:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("titles", nargs="*", default=list(TITLES))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    scores, calibration = [], []
    for title in arguments.titles:
        random = Random(f"{arguments.seed}/{title}")
        with TemporaryDirectory() as scratch:
            games = games_of(TITLES[title], random, Path(scratch))
        found = forecasts(TITLES[title], games, random)
        ours, normal = briers(found["ours"]), briers(found["normal"])
        row = [title, str(len(ours)), with_error(ours), f"{briers(found['uniform']).mean():.3f}"]
        row += [f"{normal.mean():.3f}", with_error(ours - normal, "+")]
        scores.append([*row, f"{briers(found['few']).mean():.3f}"])
        calibration.append([title, slope(found["ours"]), *bands(found["ours"], arguments.seed)])
    for table in (scores, calibration):
        print("\n".join(f"| {' | '.join(row)} |" for row in table), end="\n\n")


if __name__ == "__main__":
    main()
