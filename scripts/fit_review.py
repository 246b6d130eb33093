"""Refit the review's models: `uv run --group fit python scripts/fit_review.py [RULESET]...`"""

import argparse
import json
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

from istanbul import parallel
from istanbul.analysis.review.better import chance_ahead
from istanbul.analysis.review.model import Fit, Model, contenders, log_odds
from istanbul.engine import registry
from istanbul.engine.protocol import AnyRuleset
from review_games import BATCH, Batch
from softmax_fit import Cases, fit

POSITIONS = 60_000
SMOOTHINGS = 3
TRUST_A_ROUND = 0.7
ERROR_POSITIONS, ERROR_PLAYOUTS = 100, 12


def cases_of(batch: Batch) -> Cases:
    rules = registry.load(batch.ruleset)
    assert rules.outlook
    return Cases.of(batch.samples(), rules.outlook().features, partial(contenders, rules))


def fitted_weights(groups: dict[int, Cases]) -> Any:
    weights = fit([cases.some(POSITIONS) for cases in groups.values()])
    for _ in range(SMOOTHINGS):
        smoothed = (each.smoothed(weights, TRUST_A_ROUND ** (1 / n)) for n, each in groups.items())
        weights = fit([cases.some(POSITIONS) for cases in smoothed], weights)
    return weights


def measured_error(model: Model, states: list[Any]) -> float:
    """How far, in log-odds, its view of an open position usually is from its view a round later."""
    gaps = []
    for number, state in enumerate(states):
        seat = state.clock.last_mover or 1
        if 0.1 < (now := model.chances(state)[seat - 1]) < 0.9:
            seeds = [f"{number}/{playout}" for playout in range(ERROR_PLAYOUTS)]
            later = fmean(chance_ahead(model, state, seat, 1, seed) for seed in seeds)
            gaps.append(abs(log_odds(later) - log_odds(now)))
    return median(gaps)


def refit(rules: AnyRuleset, seed: str, games: int, keep: Path | None) -> None:
    assert rules.outlook
    outlook = rules.outlook()
    batches = {
        seats: [Batch(rules.name, seats, "mixed", seed, n, keep) for n in range(games // BATCH)]
        for seats in rules.seats
    }
    states = [
        state
        for each in batches.values()
        for state in Random(seed).sample(
            [state for sample in each[0].samples() for state in sample.states], ERROR_POSITIONS
        )
    ]
    names = outlook.features(states[0])[1][0]._fields
    groups = {n: Cases.joined(list(parallel.in_parallel(cases_of, batches[n]))) for n in batches}
    rows = fitted_weights(groups).round(3)
    weights = dict(zip(names, rows.tolist(), strict=True))
    sharpness = {seats: round(cases.sharpness(rows), 2) for seats, cases in groups.items()}
    model = Model(rules, outlook, Fit(seed, games, weights, sharpness))
    error = round(measured_error(model, states), 2)
    heading = json.dumps({"seed": seed, "games": games, "sharpness": sharpness, "error": error})
    table = ",\n".join(f'  "{name}": {json.dumps(row)}' for name, row in weights.items())
    outlook.weights.write_text(f'{heading[:-1]}, "weights": {{\n{table}\n}}}}\n', newline="\n")
    print(f"{rules.name}: error {error:.2f} in log-odds; wrote {outlook.weights}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=["board", "dice", "lite"])
    parser.add_argument("--seed", default="1")
    parser.add_argument("--games", type=int, default=1500, help="for each number of players")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games between runs")
    asked = parser.parse_args()
    parallel.enabled = True
    for name in asked.rulesets:
        refit(registry.load(name), asked.seed, asked.games, asked.keep)
