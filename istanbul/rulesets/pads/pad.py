"""A pad that is ready to run: its fields and formulas, with every name resolved."""

import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, Literal

from msgspec import Struct

from istanbul.rulesets.pads.definition import Definition
from istanbul.rulesets.pads.formulas import Formula, Message, Value
from istanbul.text import fold

Kind = Literal["number", "yes-no", "choice", "pick"]
Section = Literal["fields", "boxes", "categories"]


def as_name(label: str) -> str:
    """The name by which lines and formulas know a label: 'Bonus cards' is bonus_cards."""
    return "_".join(re.findall(r"[^\s!-/:-@\[-`{-~]+", fold(label)))


class Level(IntEnum):
    """For whom a value can differ. A formula has the highest level of the names that it reads."""

    TABLE = 0
    TEAM = 1
    PLAYER = 2


class Rule(Struct, frozen=True, eq=False):
    """A formula in its pad. `reads` has its fields, each with whether it reads other seats' too."""

    formula: Formula
    level: Level
    reads: Mapping[str, bool]


class Field(Struct, frozen=True, kw_only=True, eq=False):
    """`points` is what each one scores, or a rule for the field's points. `blank` is its value
    when it is left out. `picks` is the fewest and the most that it may pick."""

    name: str
    label: str
    help: str
    section: Section
    kind: Kind
    level: Level
    required: bool
    blank: Value
    choices: tuple[str, ...]
    picks: tuple[int, int]
    lowest: Rule | None
    highest: Rule | None
    step: int
    values: tuple[int, ...]
    never: tuple[int, ...]
    decimals: bool
    when: Rule | None
    offer: Rule | None
    points: float | Rule
    made: Rule | None
    dice: int | None


class Option(Struct, frozen=True, eq=False):
    default: Value | Rule
    help: str
    choices: tuple[str, ...]
    lowest: int
    highest: int


class Running(Struct, frozen=True, eq=False):
    label: str
    start: Rule
    next: Rule


class Statement(Struct, frozen=True, eq=False):
    """A check, whose rule must hold, or a remark, which is made when its rule holds."""

    id: str
    rule: Rule
    message: Message


class Pad(Struct, frozen=True, kw_only=True, eq=False):
    """`in_play` are the fields and boxes of a round or turn, and `at_end` the categories.

    `score` and `bonuses` are by label. `readers` gives each name's value in a seat's scope.
    `steps` is the most work that a line's formulas can be for one seat.
    """

    id: str
    text: str
    definition: Definition
    seats: range
    fields: Mapping[str, Field]
    in_play: tuple[Field, ...]
    boxes: tuple[Field, ...]
    at_end: tuple[Field, ...]
    options: Mapping[str, Option]
    cooperative: Rule
    lowest_wins: Rule
    has_turns: bool
    mover: Rule | None
    has_dealer: bool
    rounds: Rule | None
    round_ends: Rule | None
    ends: Rule | None
    wins: Rule | None
    sudden_win: Rule | None
    ties: tuple[Rule, ...]
    score: Mapping[str, Rule]
    running: Mapping[str, Running]
    bonuses: Mapping[str, Rule]
    checks: tuple[Statement, ...]
    remarks: tuple[Statement, ...]
    readers: Mapping[str, Callable[[Any], Any]]
    steps: int
