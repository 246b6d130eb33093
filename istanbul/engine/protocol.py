"""The plug-in protocol: a ruleset is a record of pure functions, a small core and its parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from msgspec import Struct

from istanbul.engine.course import Course
from istanbul.engine.flat_fields import with_flat_fields
from istanbul.engine.flow import Flow
from istanbul.engine.model import Clock, Event, S, Violation
from istanbul.engine.parts import (
    Adjustments,
    Bots,
    Description,
    Drawing,
    Notation,
    Setup,
    Sql,
    Turns,
)

if TYPE_CHECKING:
    from istanbul.engine.outlook import Outlook


class NoOptions(Struct, frozen=True):
    pass


class Scoring(Struct, frozen=True):
    """How scores become a result.

    `winners` are the seats that have won whatever the scores say, and none if everybody has lost.
    """

    lowest_wins: bool = False
    cooperative: bool = False
    winners: tuple[int, ...] | None = None


@with_flat_fields
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ruleset(Generic[S]):
    """Everything that the program knows about one game. Fields with a default are optional."""

    name: str
    title: str
    seats: range
    events: tuple[type[Event], ...]
    start: Callable[[Clock, Any], S]
    apply: Callable[[S, Event], S]
    """Never refuses: an illegal event takes effect as far as it can."""
    check: Callable[[S, Event], Iterable[Violation]]
    ending: Callable[[S], Literal["now", "round"] | None]
    """Whether the game ends at once, or when the round is complete."""
    standing: Callable[[S, int], Sequence[float]]
    """A seat's score, then its tie-breaks in order. Empty if it has no score yet."""
    notation: Notation[S]
    description: Description[S]

    bgg_id: int | None = None
    """The title's number on BoardGameGeek."""
    also_called: tuple[str, ...] = ()
    """The title's other names. Plays that are typed or imported under them count with it."""
    about: str = ""
    """What players should know before they start, such as what is assumed."""
    definition: str | None = None
    """The text of the pad that it is made from. Each game's log keeps a copy."""
    revision: int = 1
    """Raised whenever the same events would give another state or other flags."""
    options: type[Struct] = NoOptions
    scoring: Callable[[S], Scoring] = lambda state: Scoring()
    flow: Flow[S] = field(default_factory=Flow.rotation)
    setup: Setup[S] = field(default_factory=Setup)
    turns: Turns[S] = field(default_factory=Turns)
    adjustments: Adjustments[S] = field(default_factory=Adjustments)
    drawing: Drawing[S] = field(default_factory=Drawing)
    sql: Sql[S] = field(default_factory=Sql)
    bots: Bots[S] = field(default_factory=Bots)
    outlook: Callable[[], Outlook[S]] | None = None
    """Gives the model of who is likely to win. It is a function, so that it loads on first use."""
    course: Course[S] | None = None
    """How far the game has come, if its score runs. The review learns the chances from that."""


AnyRuleset = Ruleset[Any]
