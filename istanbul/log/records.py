"""The records of log format 1. Tags, field names and defaults are permanent."""

import os
from datetime import UTC, datetime
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from istanbul.log.details import Count, Details, Parent, Source

FORMAT = 1
# No vowels, so that an id never spells a word such as "last".
_ID_ALPHABET = b"0123456789bcdfghjkmnpqrstvwxz"
_ID_CHARACTERS = bytes(_ID_ALPHABET[byte % len(_ID_ALPHABET)] for byte in range(256))


def id_from(data: bytes) -> str:
    """One id character for each byte."""
    return data.translate(_ID_CHARACTERS).decode()


def new_id(length: int = 10) -> str:
    return id_from(os.urandom(length))


class Line(Struct, frozen=True, gc=False, omit_defaults=True):
    """A typed line and its events, which the game's ruleset defines.

    `seat` is the mover, and 0 if there is none. An aside (setup, an adjustment) is not a turn.
    """

    text: str
    events: Raw
    seat: Count = 0
    aside: bool = False


class Standing(Struct, frozen=True):
    """How one seat came out. Null means unknown."""

    score: float | None
    place: int | None
    won: bool | None


class Record(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True, tag_field="type"):
    """What every record carries. The write path fills in the first four fields."""

    seq: int = 0
    id: str = ""
    at: Annotated[datetime, Meta(tz=True)] = datetime.fromtimestamp(0, UTC)
    prev: str = ""
    key: str | None = None
    request: str | None = None
    result: tuple[Standing, ...] | None = None


class Header(Record, frozen=True, kw_only=True, tag="game"):
    """The first record of a log. `lines` are the rows of a score sheet that its source gave."""

    format: int
    game: str
    ruleset: str
    revision: int
    details: Details
    simulated: bool = False
    parent: Parent | None = None
    source: Source | None = None
    lines: tuple[Line, ...] | None = None


class Add(Record, frozen=True, kw_only=True, tag="add"):
    """A line at the end of the game. The record's id is the line's permanent id."""

    line: Line


class Reseated(Struct, frozen=True):
    """A later line, read again for the player whose turn it has become."""

    target: str
    line: Line


class Fix(Record, frozen=True, kw_only=True, tag="fix"):
    """Replaces a line, which keeps its id, time and notes."""

    target: str
    line: Line
    reseated: tuple[Reseated, ...] = ()


class Insert(Record, frozen=True, kw_only=True, tag="insert"):
    """A line that was missed. It goes before the line `before`, or last if that is null."""

    before: str | None
    line: Line
    reseated: tuple[Reseated, ...] = ()


class Strike(Record, frozen=True, kw_only=True, tag="strike"):
    """Removes a line."""

    target: str
    reseated: tuple[Reseated, ...] = ()


class Note(Record, frozen=True, kw_only=True, tag="note"):
    """A remark on a line, or on the whole game if `target` is null."""

    target: str | None
    text: str


class SeatChange(Struct, frozen=True):
    """New values for a seat's fields. It follows `player` if a revision reorders the seats."""

    seat: int
    player: str | None
    fields: dict[str, Any]


class Edit(Record, frozen=True, kw_only=True, tag="edit"):
    """New values for fields of the details. `options` is merged key by key.

    `seating` lists every seat in a new order, with seat 0 for one that is added.
    """

    fields: dict[str, Any] = {}
    seating: tuple[SeatChange, ...] | None = None
    reseated: tuple[Reseated, ...] = ()
    seats: tuple[SeatChange, ...] = ()


class Finish(Edit, frozen=True, kw_only=True, tag="finish"):
    """An edit that declares the end of the game."""


class Void(Record, frozen=True, kw_only=True, tag="void"):
    """Hides the game from lists and queries."""


class Restore(Record, frozen=True, kw_only=True, tag="restore"):
    """Brings a voided game back."""


class Undo(Record, frozen=True, kw_only=True, tag="undo"):
    """Takes the record `target` out of force."""

    target: str


class Redo(Record, frozen=True, kw_only=True, tag="redo"):
    """Puts the record `target` back in force."""

    target: str


class Revision(Record, frozen=True, kw_only=True, tag="revision"):
    """Newer details from the source of an import. The user's edits stay on top of them.

    Unless they are null, its `lines` take the place of those that the source gave before.
    """

    source: Source
    details: Details
    lines: tuple[Line, ...] | None = None


AnyRecord = (
    Header | Add | Fix | Insert | Strike | Note | Edit | Finish
    | Void | Restore | Undo | Redo | Revision
)  # fmt: skip
