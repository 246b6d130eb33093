"""Averages over every way that some dice can fall. A throw is its faces in the usual order."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

from istanbul.rulesets.istanbul.dice.components import FACES, in_order

Table = Sequence[float]
"""A number for each throw of so many dice, in the order of `throws`."""


@cache
def throws(dice: int) -> dict[str, int]:
    """Each throw, with its place in a table."""
    found = combinations_with_replacement(FACES, dice)
    return {"".join(faces): place for place, faces in enumerate(found)}


@cache
def _without_one(dice: int) -> list[dict[str, int]]:
    """For each throw, the places of those with one die fewer, by the face that is taken away."""
    fewer = throws(dice - 1)
    return [{face: fewer[throw.replace(face, "", 1)] for face in throw} for throw in throws(dice)]


@cache
def _with_one_more(dice: int) -> list[list[int]]:
    more: list[list[int]] = [[] for _ in throws(dice)]
    for place, smaller in enumerate(_without_one(dice + 1)):
        for each in smaller.values():
            more[each].append(place)
    return more


def means(table: Table, dice: int) -> list[Table]:
    """By the number of dice that are kept: for each such throw, the mean over rolling the rest."""
    found = [table]
    for kept in reversed(range(dice)):
        at = found[0]
        found.insert(
            0,
            [
                (at[a] + at[b] + at[c] + at[d] + at[e] + at[f]) / 6
                for a, b, c, d, e, f in _with_one_more(kept)
            ],
        )
    return found


def mean_keeping(table: Table, dice: int, kept: str) -> float:
    return means(table, dice)[len(kept)][throws(len(kept))[in_order(kept)]]


def best_rerolls(table: Table, dice: int) -> Table:
    """For each throw, the mean if the best of its dice are kept and the others rolled again."""
    best, *fuller = means(table, dice)
    for kept, own in enumerate(fuller, 1):
        at = best.__getitem__
        best = [
            max(mean, *map(at, smaller.values()))
            for mean, smaller in zip(own, _without_one(kept), strict=True)
        ]
    return best
