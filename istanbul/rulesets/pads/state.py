"""The events and the state of a game that is kept on a pad."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from istanbul import limits
from istanbul.rulesets import Event, State
from istanbul.rulesets.pads.formulas import Failure, Value

Cells = tuple[Value | None, ...]
"""A field's values by seat. The table's is at 0, and a team's at its first seat."""
Entries = dict[str, Cells]


class Entered(Event, frozen=True, tag="entered"):
    """A fact of a seat, of its team, or of the table. `text` is the sum as typed, if it is one."""

    field: str
    value: Annotated[float, Meta(ge=-limits.PAD_NUMBER, le=limits.PAD_NUMBER)] | bool | str
    text: str = ""


class Picked(Event, frozen=True, tag="picked"):
    """A field picks this seat, or its team. Seat 0 says that it picks nobody."""

    field: str


class Terms(Struct, frozen=True, gc=False):
    """What is settled at the start. `side_of` has each seat's side, and `rounds` is 0 if open."""

    options: dict[str, Value]
    sides: tuple[tuple[int, ...], ...]
    side_of: tuple[tuple[int, ...], ...]
    rounds: int = 0
    lowest_wins: bool = False
    cooperative: bool = False
    failures: tuple[Failure, ...] = ()


class Points(Struct, frozen=True, gc=False):
    """What a seat earns for its side. A whole side's points stand at its first seat.

    `label` is empty for a round's plain score.
    """

    seat: int
    label: str
    points: float


class ClosedRow(Struct, frozen=True, gc=False):
    """A round or a turn that is filled in and scored. `turn` is the line that closed it."""

    turn: int
    round: int
    mover: int
    entries: Entries
    points: tuple[Points, ...]


class Sheet(State, frozen=True):
    """The events of a turn wait in `line` until it ends, and are then taken in together.

    `entries` are those of the open row, or of the categories, and `card` has the boxes. A side's
    total stands at each of its seats: what it has `earned` in closed rows, and what its
    `categories` and `bonuses` are worth now. `failures` are the formulas that failed in this line.
    """

    terms: Terms
    earned: tuple[float, ...]
    totals: tuple[float, ...]
    phase: Literal["play", "categories", "over"]
    round: int = 1
    line: tuple[Entered | Picked, ...] = ()
    entries: Entries = msgspec.field(default_factory=dict)
    card: Entries = msgspec.field(default_factory=dict)
    running: dict[str, tuple[Value, ...]] = msgspec.field(default_factory=dict)
    last_row: ClosedRow | None = None
    categories: tuple[Points, ...] = ()
    bonuses: tuple[Points, ...] = ()
    has_scores: bool = False
    ties: tuple[tuple[float, ...], ...] = ()
    named_mover: int = 0
    adjustments: int = 0
    winners: tuple[int, ...] | None = None
    failures: tuple[Failure, ...] = ()
