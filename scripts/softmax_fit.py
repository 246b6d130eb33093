"""Fitting a conditional logit: which seat wins, given each seat's features and a context."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from review_games import Sample

Features = Callable[[Any], tuple[Sequence[float], Sequence[Sequence[float]]]]
_RIDGE = 1e-4
_LOST = -1e4


@dataclass(frozen=True)
class Cases:
    """Positions with the same number of seats. Each array's first axis is the position.

    A position is `whole` if its game counts from the start.
    """

    contexts: Any
    features: Any
    handicaps: Any
    shares: Any
    games: Any
    whole: Any

    @classmethod
    def of(
        cls,
        samples: Iterable[Sample],
        features: Features,
        contenders: Callable[[Any], Sequence[int]],
    ) -> "Cases":
        rows = []
        for game, sample in enumerate(samples):
            for state in sample.states:
                context, seats = features(state)
                left = contenders(state)
                handicaps = [0 if seat + 1 in left else _LOST for seat in range(len(seats))]
                facts = sample.shares, game, sample.states[0].clock.turn == 0
                rows.append((context, np.array(seats, np.float32), handicaps, *facts))
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def joined(cls, parts: Sequence["Cases"]) -> "Cases":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def some(self, count: int) -> "Cases":
        """Neighbouring positions say much the same, so a fit needs only some of them."""
        chosen = np.random.default_rng(0).permutation(len(self.games))[:count]
        return Cases(*(column[chosen] for column in vars(self).values()))

    def smoothed(self, weights: Any, trust: float) -> "Cases":
        """TD(λ) targets: a mix of the result and of the chances in the positions that follow.

        A result is mostly noise, and a fit to results alone makes a curve that jitters.
        """
        chances, targets = np.exp(self.log_chances(weights)), self.shares.copy()
        for index in np.flatnonzero(self.games[:-1] == self.games[1:])[::-1]:
            targets[index] = trust * targets[index + 1] + (1 - trust) * chances[index + 1]
        return replace(self, shares=targets)

    def sharpness(self, weights: Any) -> float:
        """The factor on the weights that best fits the results of the whole games."""
        cases = Cases(*(column[self.whole] for column in vars(self).values()))

        def loss(factor: float) -> float:
            logs = cases.log_chances(factor * weights)
            return float(-(cases.shares * logs)[cases.handicaps == 0].sum())

        return float(minimize_scalar(loss, bounds=(0.5, 2), method="bounded").x)

    def log_chances(self, weights: Any) -> Any:
        in_context = (self.contexts @ weights.T).astype(np.float32)
        strengths = np.einsum("nsf,nf->ns", self.features, in_context)
        return log_softmax(strengths + self.handicaps, axis=1)


def _whitener(rows: Any) -> Any:
    """Takes the correlations out of the columns, which makes the search many times shorter."""
    spread, directions = np.linalg.eigh(rows.T.astype(float) @ rows / len(rows))
    return directions / np.sqrt(spread + 1e-4)


def fit(groups: Sequence[Cases], start: Any = None) -> Any:
    """The most likely weights: a row for each feature, a column for each number of the context."""
    centred = [each.features - each.features.mean(axis=1, keepdims=True) for each in groups]
    left = _whitener(np.concatenate([each.reshape(-1, each.shape[2]) for each in centred]))
    right = _whitener(np.concatenate([each.contexts for each in groups]))
    count, shape = sum(len(each.shares) for each in groups), (len(left), len(right))

    def loss(flat: Any) -> tuple[float, Any]:
        weights, total, slope = left @ flat.reshape(shape) @ right.T, 0.0, np.zeros(shape)
        for cases in groups:
            logs = cases.log_chances(weights)
            total -= (cases.shares * logs)[cases.handicaps == 0].sum()
            misses = (np.exp(logs) - cases.shares).astype(np.float32)
            slope += np.einsum("nsf,ns->nf", cases.features, misses).T @ cases.contexts
        slope = (left.T @ slope @ right).ravel() / count
        return total / count + _RIDGE * flat @ flat, slope + 2 * _RIDGE * flat

    first = (
        np.zeros(shape) if start is None else np.linalg.inv(left) @ start @ np.linalg.inv(right).T
    )
    found = minimize(loss, first.ravel(), jac=True, method="L-BFGS-B", tol=1e-7)
    return left @ found.x.reshape(shape) @ right.T
