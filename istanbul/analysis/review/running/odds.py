"""Which of some uncertain totals comes out highest."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, inf, log1p, pi, sqrt
from operator import sub
from typing import NamedTuple

_CELLS = 24
_REACH = 3.5
_SLOPE = pi / sqrt(3)


class Total(NamedTuple):
    """It is taken to be logistic, since real rounds have more outliers than a normal curve."""

    mean: float
    spread: float

    def log_below(self, value: float) -> float:
        """The logarithm of the chance that it stays below a value."""
        z = _SLOPE * (value - self.mean) / self.spread
        return -log1p(exp(-z)) if z > 0 else z - log1p(exp(z))


def chance_of_reaching(totals: Sequence[Total], value: float) -> float:
    """The chance that any of them does."""
    return 1 - exp(sum(total.log_below(value) for total in totals))


@lru_cache(maxsize=20_000)
def chances_of_highest(totals: tuple[Total, ...], at_least: float = -inf) -> tuple[float, ...]:
    """Given that the highest is at least so much."""
    low = max(at_least, *(total.mean - _REACH * total.spread for total in totals))
    high = max(max(low, total.mean) + _REACH * total.spread for total in totals)
    # A total that is nearly certain lies near the lower end, so the cells are finest there.
    edges = [low + (high - low) * (cell / _CELLS) ** 2 for cell in range(_CELLS + 1)]
    chances, below = [0.0] * len(totals), [total.log_below(low) for total in totals]
    # The highest falls in one cell, and each total is the likelier to be it the faster its own
    # distribution rises there.
    for edge in edges[1:]:
        above = [total.log_below(edge) for total in totals]
        rises = list(map(sub, above, below))
        if (rise := sum(rises)) > 0:
            share = (exp(sum(above)) - exp(sum(below))) / rise
            chances = [chance + share * own for chance, own in zip(chances, rises, strict=True)]
        below = above
    whole = sum(chances)
    return tuple(chance / whole if whole else 1 / len(totals) for chance in chances)
