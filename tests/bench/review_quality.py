"""How good the review is, on bot games that the fit never saw.

uv run --group fit python tests/bench/review_quality.py [chances|luck|moves|time]...
"""

import argparse
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

import numpy as np

ROOT = Path(__file__).parent.parent.parent
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "scripts")]

from istanbul import parallel  # noqa: E402
from istanbul.analysis.review.better import better_move, chance_ahead  # noqa: E402
from istanbul.analysis.review.model import contenders, model_of  # noqa: E402
from istanbul.analysis.review.summary import played_turns, review  # noqa: E402
from istanbul.analysis.simulation import Simulation  # noqa: E402
from istanbul.engine import registry  # noqa: E402
from istanbul.engine.outlook import stage  # noqa: E402
from istanbul.game.draft import branch  # noqa: E402
from review_games import BATCH, Batch  # noqa: E402
from rigged import blundering, loaded, played  # noqa: E402
from softmax_fit import Cases, fit  # noqa: E402

# A tenth counts if it has positions from so many games: those of one game rise and fall together.
ENOUGH_GAMES = 300


def rubies_and_seat(rules, state):
    """The baseline: each ruby count and each seat has weights, which vary with the top count."""
    seats = range(state.clock.seats)
    rubies = [min(int(rules.standing(state, seat + 1)[0]), 6) for seat in seats]
    rows = [
        [*(own == n for n in range(1, 7)), own == max(rubies), *(seat == n for n in seats[1:])]
        for seat, own in zip(seats, rubies, strict=True)
    ]
    return stage(getattr(state, "goal", 5) - max(rubies), len(seats))[:3], rows


def cases_of(batch):
    """For the model and for the baseline."""
    rules, samples = registry.load(batch.ruleset), list(batch.samples())
    baseline = Cases.of(samples, partial(rubies_and_seat, rules), lambda s: s.clock.playing)
    if batch.style == "mixed":
        return None, baseline
    return Cases.of(samples, rules.outlook().features, partial(contenders, rules)), baseline


def gathered(ruleset, seats, style, seed, games, keep):
    batches = [Batch(ruleset, seats, style, seed, n, keep) for n in range(games // BATCH)]
    ours, baselines = zip(*parallel.in_parallel(cases_of, batches), strict=True)
    return ours[0] and Cases.joined(ours), Cases.joined(baselines)


def calibration(cases, chances):
    """The observed win rate less the mean chance, in each tenth that has enough cases."""
    games = np.cumsum(np.diff(cases.games, prepend=-1) != 0)
    tenths = np.minimum((10 * chances).astype(int), 9)
    return [
        (cases.shares - chances)[tenths == tenth].mean()
        if len(set(games[(tenths == tenth).any(axis=1)])) >= ENOUGH_GAMES
        else None
        for tenth in range(10)
    ]


def chances(ruleset, seats, asked):
    model = model_of(registry.load(ruleset))
    weights, known = np.array(list(model.fit.weights.values())), model.fit
    training = gathered(ruleset, seats, "mixed", known.seed, known.games, asked.keep)[1]
    baseline_weights = fit([training.some(60_000)])
    for style, games in (("sensible", asked.games), ("erratic", asked.games // 4)):
        ours, baseline = gathered(ruleset, seats, style, asked.seed, games, asked.keep)
        said = np.exp(ours.log_chances(known.sharpness[seats] * weights))
        brier = ((said - ours.shares) ** 2).sum(axis=1).mean()
        other = ((np.exp(baseline.log_chances(baseline_weights)) - ours.shares) ** 2).sum(1).mean()
        gaps = calibration(ours, said)
        worst = max(abs(gap) for gap in gaps if gap is not None)
        shown = " ".join("    -" if gap is None else f"{gap:+.2f}" for gap in gaps)
        yield (
            f"{style}: Brier {brier:.3f}, baseline {other:.3f}, {1 - brier / other:.0%} better; "
            f"tenths {shown}; worst {worst:.3f}"
        )


def mean_and_error(values):
    return f"{100 * fmean(values):+.1f} ± {100 * stdev(values) / len(values) ** 0.5:.1f}"


def luck_of(job):
    ruleset, seats, seed, is_loaded = job
    return review(played(ruleset, seats, seed, **({"rig": loaded} if is_loaded else {}))).luck


def luck(ruleset, seats, asked):
    def totals(games, is_loaded):
        jobs = [(ruleset, seats, f"{asked.seed}/{is_loaded}/{n}", is_loaded) for n in range(games)]
        return list(parallel.in_parallel(luck_of, jobs))

    fair = totals(asked.games // 20, False)
    yield f"fair dice: mean luck {mean_and_error([fmean(game) for game in fair])} points"
    if ruleset != "lite":
        cheats = [game[0] for game in totals(asked.games // 50, True)]
        yield f"loaded dice: {mean_and_error(cheats)}, lucky in {fmean(c > 0 for c in cheats):.0%}"


def search_of(job):
    """One planted blunder, the turn before it, and what each suggestion gains if played out."""
    ruleset, seats, seed = job
    turn = Random(seed).randint(2, played(ruleset, seats, seed).turn - 1)
    replay = played(ruleset, seats, seed, blundering({turn}))
    model, lines, found = model_of(replay.rules), played_turns(replay), []
    for line in (lines[turn], lines[turn - 1]):
        move = better_move(replay, model, line)
        ends = move and (line.after, branch(replay, line.turn - 1).add(move.line).after)
        results = [chance_ahead(model, end, move.seat, 999, f"end{seed}") for end in ends or ()]
        found.append(move and (move.gain, results[1] - results[0]))
    return found


def moves(ruleset, seats, asked):
    jobs = [(ruleset, seats, f"{asked.seed}/{n}") for n in range(asked.games // 40)]
    blunders, ordinary = zip(*parallel.in_parallel(search_of, jobs), strict=True)
    said, got = zip(*filter(None, blunders + ordinary), strict=True)
    yield (
        f"found {fmean(map(bool, blunders)):.0%} of {len(jobs)} blunders, named "
        f"{fmean(map(bool, ordinary)):.0%} of ordinary turns; claimed {100 * fmean(said):+.1f},"
        f" played out {mean_and_error(got)} points"
    )


def seconds(*arguments):
    start = time.perf_counter()
    command = [sys.executable, "-m", "istanbul_cli", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def timing(ruleset, seats, asked):
    ratios, searches = [], []
    with TemporaryDirectory() as folder:
        for number in range(3):
            log = Path(folder, "game.jsonl")
            game = Simulation(ruleset, ["sensible"] * seats, asked.seed).play(number, "game")
            log.write_bytes(game.encode())
            pairs = [(seconds("review", log), seconds("show", log)) for _ in range(5)]
            ours, shown = map(median, zip(*pairs, strict=True))
            ratios.append(ours / shown)
        searches.append(seconds("review", log, "--moves"))
    yield f"review takes at most {max(ratios):.1f}× show; with --moves {searches[0]:.1f} s"


PARTS = {"chances": chances, "luck": luck, "moves": moves, "time": timing}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--rulesets", default="board,dice,lite")
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games between runs")
    asked = parser.parse_args()
    parallel.enabled = True
    for part in asked.parts:
        for ruleset in asked.rulesets.split(","):
            for seats in registry.load(ruleset).seats:
                for line in PARTS[part](ruleset, seats, asked):
                    print(f"{ruleset} {seats}: {line}", flush=True)
