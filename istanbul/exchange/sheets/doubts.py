"""A question about a sheet, with the options that answer it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from istanbul.exchange.plays import Hints


class Answer(NamedTuple):
    label: str
    hints: Hints


class Doubt(NamedTuple):
    """The likeliest answer comes first. `typed` is an option whose value only the user knows."""

    question: str
    answers: Sequence[Answer] = ()
    typed: Literal["title", "year"] | None = None


def columns_are(label: str, columns: Mapping[str, Sequence[str]]) -> Answer:
    """The answer that gives each meaning to its columns, as `--column` does."""
    return Answer(label, Hints(columns={name: each for name, each in columns.items() if each}))
