"""The events of the archive's own log. Tags and field names are permanent."""

from typing import Literal

from msgspec import Struct

Kind = Literal["player", "title"]


class Renamed(Struct, frozen=True, tag="renamed"):
    """The player or title `id`, called `was` until now, is called `name`."""

    kind: Kind
    id: str
    was: str
    name: str


class Merged(Struct, frozen=True, tag="merged"):
    """The player or title `id`, called `was`, is the same as `into`, which is called `name`."""

    kind: Kind
    id: str
    was: str
    into: str
    name: str


NameEvent = Renamed | Merged
