"""The values that every ruleset speaks in. Seats count from 1; seat 0 is the table."""

from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul import limits

T = TypeVar("T")
Tone = Literal["", "red", "green", "yellow", "blue", "brown", "pink", "cyan", "muted", "strong"]
"""A named colour. It only ever repeats what a letter or a word says."""
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]


# Frozen values form no cycles, so `gc=False` is safe. It keeps a long game's time linear.
class Event(
    Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True, tag_field="type"
):
    """Something that the table saw. Each subclass has a permanent `tag`."""

    seat: Amount

    @property
    def topic(self) -> tuple[object, ...]:
        """What the event is about. A correction to the setup replaces events of its own topic."""
        return type(self), self.seat


class Side(Struct, frozen=True, gc=False):
    """What wins or loses: one player, a team, or the whole table."""

    name: str
    seats: tuple[int, ...]


class Clock(Struct, frozen=True, gc=False):
    """Whose turn it is. The core keeps it; a ruleset only reads it, or calls `doubting`.

    `mover` is 0 between turns. `unsure` seats had a turn or a card that nobody saw. `next_seat`
    is the one after the last mover, which a flow other than a rotation may pass over.
    """

    seats: int
    turn: int = 0
    round: int = 0
    mover: int = 0
    last_mover: int = 0
    gone: tuple[int, ...] = ()
    unsure: tuple[int, ...] = ()
    over: bool = False
    teams: tuple[Side, ...] = ()
    names: tuple[str, ...] = ()

    def name(self, seat: int) -> str:
        """The player's name, for what is shown to people. The table's is ''."""
        return self.names[seat - 1] if 0 < seat <= len(self.names) else ""

    def partners(self, seat: int) -> tuple[int, ...]:
        """The seats of a seat's team, itself included."""
        return next((team.seats for team in self.teams if seat in team.seats), (seat,))

    def doubting(self, seat: int) -> "Clock":
        """The clock with the checks on a seat's holdings resting until it is next adjusted."""
        return replace(self, unsure=tuple(sorted({*self.unsure, seat})))

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in self.gone]

    @property
    def next_seat(self) -> int:
        if not self.gone:
            return self.last_mover % (self.seats or 1) + 1
        playing = self.playing or [1]
        return next((seat for seat in playing if seat > self.last_mover), playing[0])


class State(Struct, frozen=True, gc=False):
    """The base of a ruleset's state."""

    clock: Clock


S = TypeVar("S", bound=State)


class Violation(Struct, frozen=True):
    """A broken rule, with a permanent id.

    It is `certain` if it holds whatever happened in a turn that nobody saw. One that is `tolerated`
    flags its line, but needs no forcing.
    """

    rule: str
    message: str
    certain: bool = False
    tolerated: bool = False


def refusals(violations: Iterable[Violation]) -> list[Violation]:
    """Those that keep a line out unless it is forced."""
    return [violation for violation in violations if not violation.tolerated]


class Choice(Struct, frozen=True):
    """Something that can happen next: typing `key` gives `events`.

    `weight` is its relative chance, where chance decides. A `rare` choice is legal but seldom
    wanted: menus list it last, and bots leave it alone. One with no events only opens a step,
    whose further words the reader then asks for. Choices of one `group` can be asked for in two
    steps, the group first, and then `title` is what tells this one from the others. A `warning`
    is a catch that menus show before what the choice costs and gives.
    """

    key: str
    label: str
    events: tuple[Event, ...]
    weight: float = 0
    rare: bool = False
    title: str = ""
    group: str = ""
    tone: Tone = ""
    warning: str = ""


class Keypad(Struct, frozen=True):
    """An answer spelled from `length` keys, such as a roll, where a list would be too long.

    A length of 0 is any number of keys.
    """

    keys: dict[str, str]
    length: int
    tones: dict[str, Tone] = {}


class Prompt(Struct, frozen=True):
    """The question of the moment and its legal answers. `hint` shows what else can be typed.

    With `ends_turn`, a front end may record the line without waiting to be told.
    """

    question: str
    choices: tuple[Choice, ...] = ()
    keypad: Keypad | None = None
    hint: str = ""
    ends_turn: bool = False


class Counter(Struct, frozen=True):
    """A number in the position that `adjust` can set."""

    value: float
    lowest: int = 0
    highest: int = limits.NUMBER

    @classmethod
    def of_score(cls, total: float) -> "Counter":
        """A change leaves a score's fraction alone, and its size too."""
        return cls(total, -(10**15), 10**15)

    @property
    def typed_bounds(self) -> tuple[int, int]:
        """What a line can set it to."""
        return max(self.lowest, -limits.NUMBER), min(self.highest, limits.NUMBER)


class Site(Struct, frozen=True, kw_only=True):
    """One place of a board that is a grid, for any front end to draw.

    `offer` is its price or demand in a few letters. `move` marks the ends of the last move.
    """

    number: int
    name: str
    short_name: str
    offer: str = ""
    # The seats whose main piece is here, those with pieces of two lesser kinds, and the names of
    # pieces that belong to nobody.
    merchants: tuple[int, ...] = ()
    assistants: tuple[int, ...] = ()
    family: tuple[int, ...] = ()
    figures: tuple[str, ...] = ()
    move: Literal["", "from", "to"] = ""


def updated(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item replaced."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)
