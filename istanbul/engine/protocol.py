"""The plug-in protocol: a ruleset is a record of pure functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from istanbul.engine.model import Choice, Clock, Counter, Event, Prompt, Site, State, Violation
from istanbul.engine.tables import Row
from istanbul.engine.words import Words

if TYPE_CHECKING:
    from random import Random

    from istanbul.engine.outlook import Outlook

S = TypeVar("S", bound=State)
Settings = dict[str, Any]


class NoOptions(Struct, frozen=True):
    pass


class Scoring(Struct, frozen=True):
    """How scores become a result."""

    lowest_wins: bool = False
    cooperative: bool = False


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ruleset(Generic[S]):
    """Everything that the program knows about one game. Fields with a default are optional."""

    name: str
    title: str
    seats: range
    events: tuple[type[Event], ...]
    bgg_id: int | None = None
    """The title's number on BoardGameGeek."""
    revision: int = 1
    """Raised whenever the same events would give another state or other flags."""
    seated: bool = True
    """False if a turn is one line for the whole table, as on a score sheet."""

    # Setup
    options: type[Struct] = NoOptions
    prepare: Callable[[Settings, int, Path], Settings] = lambda settings, seats, folder: settings
    """Turns a user's settings into options, given the player count and the archive's folder."""
    remember: Callable[[S], Settings] | None = None
    """Settings that the next game of this ruleset starts from."""
    layouts: Callable[[S], Mapping[str, str]] = lambda state: {}
    """Setup lines to offer for a new game, by label, given the last game or a fresh state."""
    start: Callable[[Clock, Any], S]

    # Rules
    begin_turn: Callable[[S], S] = lambda state: state
    apply: Callable[[S, Event], S]
    """Never refuses: an illegal event takes effect as far as it can."""
    end_turn: Callable[[S], S] = lambda state: state
    check: Callable[[S, Event], Iterable[Violation]]
    check_end: Callable[[S], Iterable[Violation]] = lambda state: ()
    """What is still owed, if the turn were to end in this state."""
    ending: Callable[[S], Literal["now", "round"] | None]
    """Whether the game ends at once, or when the round is complete."""
    standing: Callable[[S, int], Sequence[float]]
    """A seat's score, then its tie-breaks in order. Empty if it has no score yet."""
    scoring: Callable[[S], Scoring] = lambda state: Scoring()
    counters: Callable[[S, int], Mapping[str, Counter]] = lambda state, seat: {}
    """The numbers of a seat, or of the table, that `adjust` can set."""
    adjust: Callable[[S, int, str, int], S] = lambda state, seat, name, value: state
    audit: Callable[[S], Iterable[str]] = lambda state: ()
    """Components that have appeared or vanished. Legal play gives none."""

    # Notation
    read: Callable[[S, Words], Sequence[Event] | None]
    """Takes the next step from the words, or returns None if they do not start one here."""
    words: Sequence[str] = ()
    """The words that start a step, to suggest for a typo."""
    implied: Callable[[S], Event | None] = lambda state: None
    """What happens next if nothing else is typed."""
    is_aside: Callable[[S, Event], bool] = lambda state, event: False
    """Whether the event can stand on a line that is not a turn."""
    alternatives: Callable[[S, Sequence[Event]], Iterable[Sequence[Event]]] = lambda s, e: ()
    """Other readings of a turn, tried in order if the first breaks a rule."""
    spell: Callable[[S, Event, Event | None], str]
    """An event as notation, given the one after it. It starts with ';' to open a new step."""
    prompt: Callable[[S], Prompt]
    examples: Mapping[str, str] = field(default_factory=dict)
    """Lines of notation and their meanings, for the help."""

    # Description
    holdings: Callable[[S, int], Mapping[str, Any]]
    """What a seat has: numbers, texts, lists of texts, and maps from a name to a count."""
    extras: Callable[[S, int], Mapping[str, Any]] = lambda state, seat: {}
    """More about a seat, for JSON and drawings but not for lists of holdings and changes."""
    table: Callable[[S], Mapping[str, str]] = lambda state: {}
    places: Callable[[S], Sequence[Sequence[Site]]] = lambda state: ()
    """The board as rows of places, if it is a grid."""
    narrate: Callable[[S, Event, S], str]
    """What the player did, without a subject: 'buys a ruby'."""
    advice: Callable[[S], Iterable[str]] = lambda state: ()
    tables: tuple[type[Row], ...] = ()
    rows: Callable[[S, Event, S], Iterable[Row]] = lambda before, event, after: ()

    # Simulation
    stand_ins: Callable[[int], Settings] = lambda seats: {}
    """Settings for a simulated game with so many players."""
    shuffle: Callable[[S, Random], Sequence[Event]] = lambda state, random: ()
    """A legal random setup."""
    deal: Callable[[S, Random], Sequence[Choice]] = lambda state, random: ()
    """What chance leaves to choose from, where the prompt's weights cannot say it."""
    complete: Callable[[S, Choice, Random], Sequence[Event]] = lambda state, choice, random: ()
    """The events of a choice that only opens a step, or none if bots do not use it."""
    rate: Callable[[S, Sequence[Choice | None]], Sequence[float]] | None = None
    """How good each choice is for the mover. None stands for ending the turn."""

    # Review
    outlook: Callable[[], Outlook[S]] | None = None
    """Gives the model of who is likely to win. It is a function, so that it loads on first use."""


AnyRuleset = Ruleset[Any]
