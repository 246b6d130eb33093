"""What is known about a game apart from its turns: who, what, when and where."""

from datetime import date, time
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Status = Literal["playing", "finished", "abandoned"]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Title(Struct, frozen=True, omit_defaults=True):
    """A published game or expansion. `ids` maps a source to its id there."""

    id: str
    name: str
    ids: dict[str, str] = {}


class Seat(Struct, frozen=True, omit_defaults=True):
    """One place at the table. `player` is a permanent id, and null for an anonymous guest.

    `score`, `points`, `rank` and `won` are what was declared, and outrank what the rules derive.
    """

    player: str | None
    name: str
    ids: dict[str, str] = {}
    team: str | None = None
    role: str | None = None
    score: str | None = None
    points: float | None = None
    rank: Count | None = None
    won: bool | None = None
    started: bool = False
    first_play: bool = False
    npc: bool = False


class Details(Struct, frozen=True, omit_defaults=True):
    """The facts that `edit` can change. A null `status` leaves it to the rules.

    `team_order` names the teams, where their order is not that of their first seats.
    `definition` is the text of the pad that the game is kept on. A `trial` is a what-if that has
    not been kept.
    """

    title: Title
    seats: tuple[Seat, ...]
    options: dict[str, Any]
    played_on: date | None = None
    started_at: time | None = None
    location: str | None = None
    minutes: Count | None = None
    rounds: Count | None = None
    quantity: Count = 1
    status: Status | None = None
    counted: bool = True
    rated: bool = True
    variant: str | None = None
    comments: str | None = None
    expansions: tuple[Title, ...] = ()
    team_order: tuple[str, ...] = ()
    definition: str | None = None
    trial: bool = False


class Source(Struct, frozen=True, omit_defaults=True):
    """Where an imported game came from. `raw` keeps the source's own record, unknown keys too.

    `batch` is the import's id, `path` where its file was, and `digest` a hash of the file's plays.
    `series` names the first version of a sheet that has been imported in several.
    """

    kind: str
    ids: dict[str, str]
    batch: str
    file: str = ""
    modified: str | None = None
    raw: Any = None
    path: str = ""
    digest: str = ""
    series: str = ""


class Parent(Struct, frozen=True):
    """The game that this one branched from, and the last turn that they share."""

    game: str
    turn: int
