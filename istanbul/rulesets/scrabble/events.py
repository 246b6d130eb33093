"""What is written down in a game of Scrabble. A `rack` is empty if it was not noted."""

from typing import Annotated

from msgspec import Meta

from istanbul import limits
from istanbul.rulesets import Amount, Event

Points = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


class Played(Event, frozen=True, tag="played"):
    """A word from a square: '8E' reads across, and 'E8' down. `stated` is the table's score."""

    square: str
    word: str
    stated: Points | None = None
    rack: str = ""


class Scored(Event, frozen=True, tag="scored"):
    """A play whose place on the board was not noted."""

    points: Points
    word: str = ""
    rack: str = ""


class Passed(Event, frozen=True, tag="passed"):
    rack: str = ""


class Exchanged(Event, frozen=True, tag="exchanged"):
    """`tiles` are the tiles, or their number, or empty."""

    tiles: str = ""
    rack: str = ""


class Withdrawn(Event, frozen=True, tag="withdrawn"):
    """The last play was challenged off. Its tiles leave the board, and its turn is lost."""


class Challenged(Event, frozen=True, tag="challenged"):
    """A challenge failed: a bonus for the word's player, or below 0 the challenger's penalty."""

    points: Points


class Overtime(Event, frozen=True, tag="overtime"):
    """`points` are lost."""

    points: Amount


class WentOut(Event, frozen=True, tag="went_out"):
    """`racks` are the others' in seat order, each as its tiles or its value.

    Without any, they are the unplayed tiles. A `stated` gain is all that happens: what the others
    lose then has lines of its own.
    """

    racks: tuple[str, ...] = ()
    stated: Points | None = None


class Left(Event, frozen=True, tag="left"):
    """The seat's last rack, or everybody's in seat order, counts against them."""

    racks: tuple[str, ...]
    stated: Amount | None = None


Turn = Played | Scored | Passed | Exchanged
ALL = (Played, Scored, Passed, Exchanged, Withdrawn, Challenged, Overtime, WentOut, Left)
