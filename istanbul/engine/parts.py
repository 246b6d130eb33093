"""The parts of a ruleset. Each serves one job, and every field with a default is optional."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct, field

from istanbul.engine.drawing import Board, Look, SheetCell, SheetRow
from istanbul.engine.model import Choice, Counter, Event, Prompt, S, Site, Violation
from istanbul.engine.tables import Row, SqlReport, TurnColumn
from istanbul.engine.words import Words

if TYPE_CHECKING:
    from random import Random
else:
    Random = Any  # `inspect.signature` looks the name up, and `add` has no use for the module.

Settings = dict[str, Any]


class Notation(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """How a line is typed, printed and picked from a menu."""

    read: Callable[[S, Words], Sequence[Event] | None]
    """Takes the next step from the words, or returns None if they do not start one here."""
    prompt: Callable[[S], Prompt]
    spell: Callable[[S, Event, Event | None], str] = lambda state, event, following: ""
    """An event as notation, given the one after it. It starts with ';' to open a new step."""
    spell_line: Callable[[S, Sequence[Any]], str] | None = None
    """In place of `spell`: a whole line, given the state before it and its events."""
    words: Sequence[str] = ()
    """The words that start a step, to suggest for a typo."""
    translate: Callable[[Words], None] = lambda words: None
    """Rewrites another language's words as the notation's own, before a line is read."""
    examples: Mapping[str, str] = field(default_factory=dict)
    """Lines of notation and their meanings, for the help."""
    has_labels: bool = False
    """Whether what stands before a colon can be other than a player, as in 'birds: 12 9'."""
    implied: Callable[[S], Event | None] = lambda state: None
    """What happens next if nothing else is typed."""
    is_aside: Callable[[S, Event], bool] = lambda state, event: False
    """Whether the event can stand on a line that is not a turn."""
    alternatives: Callable[[S, Sequence[Event]], Iterable[Sequence[Event]]] = lambda s, e: ()
    """Other readings of a turn, tried in order if the first breaks a rule."""


class Description(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """A position and an event in words."""

    holdings: Callable[[S, int], Mapping[str, Any]]
    """What a seat has: numbers, texts, lists of texts, and maps from a name to a count."""
    narrate: Callable[[S, Event, S], str] = lambda before, event, after: ""
    """What the player did, without a subject: 'rolls 4'."""
    narrate_line: Callable[[S, Sequence[Any], S], str] | None = None
    """In place of `narrate`: sentences for a whole line, given the states around its events."""
    next_up: Callable[[S], str] | None = None
    """Where a game in progress stands, if there is more to say than whose turn it is."""
    extras: Callable[[S, int], Mapping[str, Any]] = lambda state, seat: {}
    """More about a seat, for JSON and drawings but not for lists of holdings and changes."""
    table: Callable[[S], Mapping[str, str]] = lambda state: {}
    advice: Callable[[S], Iterable[str]] = lambda state: ()


class Teams(Struct, frozen=True):
    """The game is played by so many teams. Unless they are named, partners sit apart."""

    count: int = 2
    equal: bool = True

    def suit(self, players: int) -> bool:
        return players >= self.count and not (self.equal and players % self.count)


class Setup(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What is settled before the first turn."""

    teams: Teams | None = None
    prepare: Callable[[Settings, int, Path], Settings] = lambda settings, seats, folder: settings
    """Turns a user's settings into options, given the player count and the archive's folder."""
    file_options: tuple[str, ...] = ()
    """The settings that name a file for `prepare` to open. The service refuses them."""
    remember: Callable[[S], Settings] | None = None
    """Settings that the next game of this ruleset starts from."""
    layouts: Callable[[S], Mapping[str, str]] = lambda state: {}
    """Setup lines to offer for a new game, by label, given the last game or a fresh state."""
    steps: Mapping[str, str] = field(default_factory=dict)
    """The first words of other setup lines, by label, for menus."""


class Turns(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What happens at the edges of every turn."""

    begin: Callable[[S], S] = lambda state: state
    end: Callable[[S], S] = lambda state: state
    check_end: Callable[[S], Iterable[Violation]] = lambda state: ()
    """What is still owed, if the turn were to end in this state."""


class Adjustments(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """The numbers of a seat, or of the table, that a line can `adjust`."""

    counters: Callable[[S, int], Mapping[str, Counter]] = lambda state, seat: {}
    adjust: Callable[[S, int, str, Any], S] = lambda state, seat, name, value: state


class Drawing(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What the front ends draw, as data."""

    places: Callable[[S], Sequence[Sequence[Site]]] = lambda state: ()
    """A grid of places as `show --json` gives it. It is drawn unless there are `boards`."""
    boards: Callable[[S], Iterable[Board]] | None = None
    """What lies on the table, from the top down."""
    score: str = ""
    """The holding that is the score, if the game has a word of its own for that."""
    looks: Mapping[str, Look] = field(default_factory=dict)
    """By the name of a holding, or of a kind in a map of counts."""
    brief: Callable[[S, str], str] | None = None
    """A turn's notation as a list of turns should show it, given the state after it."""
    sheet: Callable[[S, Sequence[tuple[Sequence[Event], S]]], Sequence[SheetRow]] | None = None
    """The score sheet. For a state that keeps no rows, it gets the latest lines too: the events
    of each, and the state after it."""
    needs_every_line: bool = False
    """Whether `sheet` must get all the lines, as where a row is filled by several."""
    sheet_line: Callable[[S, Sequence[SheetCell], Sequence[str]], str] | None = None
    """The line that fills these cells, given the state before it and the players' names."""
    skip: str = ""
    """The word that leaves a player out of a row, so that a half-typed row can be shown."""


class Sql(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What the game adds to the archive's database."""

    tables: tuple[type[Row], ...] = ()
    rows: Callable[[S, Event, S], Iterable[Row]] = lambda before, event, after: ()
    game_rows: (
        Callable[[S, Sequence[tuple[Sequence[Event], S]]], Iterable[tuple[int, Row]]] | None
    ) = None
    """Rows that no single event settles, each with the index of its line. It gets the first
    state, and for each line its events and the state after it."""
    turn_columns: tuple[TurnColumn, ...] = ()
    views: tuple[Path, ...] = ()
    """Files of `CREATE VIEW name AS …;`, each under the comment lines that describe it."""
    reports: tuple[SqlReport, ...] = ()


class Bots(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What simulated games need beyond the prompt's choices."""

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
    make_up: Callable[[S, Random], Sequence[Event]] | None = None
    """A whole legal turn at random, for a game whose turns are not picked from choices."""
    audit: Callable[[S], Iterable[str]] = lambda state: ()
    """Components that have appeared or vanished. Legal play gives none."""
