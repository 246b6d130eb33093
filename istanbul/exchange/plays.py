"""What every reader is given, and what it hands to the importer."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange.cells import Mark
from istanbul.exchange.days import Order
from istanbul.game.draft import Draft
from istanbul.game.replay import Replay
from istanbul.log.details import Details, Seat, Source, Title
from istanbul.log.records import id_from
from istanbul.shelf.events import Listing

# How a simulated game is marked in the comments of a format that has no field for it.
SIMULATED = "Simulated: bots played this game."
Kinship = Literal["held", "mended", "other"] | None
"""The archive's game holds all that a draft does, is mended by it, or only starts alike."""

RowsAre = Literal["plays", "rounds", "running-totals"]
ZeroIs = Literal["score", "absent"]
Accepted = Literal["unreadable", "no-players"]


@dataclass(frozen=True)
class Hints:
    """What the user says about a file that cannot say it itself."""

    title: str | None = None
    date_order: Order | None = None
    decimal: Mark | None = None
    encoding: str | None = None
    lowest_wins: bool | None = None
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sheets: Sequence[str] = ()
    house_rules: Mapping[str, str] = field(default_factory=dict)
    year: int | None = None
    recipe: Path | None = None
    sql: str | None = None
    no_header: bool = False
    sideways: bool = False
    rows: RowsAre | None = None
    zero: ZeroIs | None = None
    accept: Sequence[Accepted] = ()


Cell = float | str | None
"""Signed points, a sum as text, or nothing."""


@dataclass(frozen=True)
class PlayRow:
    """A row of a score sheet, with a cell for each seat. A plain round has no label."""

    label: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Play:
    """One record of a source.

    `ids` maps a source to the play's id there, with the reader's own source first. Seats and
    titles carry their ids in the same way, and the importer turns those into permanent ones.
    `modified` is text that sorts by time. `game` is the game's id in the archive that
    exported it. `rows` are its score sheet, which the seats' own scores outrank.
    """

    ids: dict[str, str]
    details: Details
    modified: str | None = None
    raw: Any = None
    simulated: bool = False
    game: str | None = None
    rows: tuple[PlayRow, ...] = ()


@dataclass
class Reading:
    """A file as it was understood, which `understood` puts into words.

    `skipped` has a reason for each record that was left out. `promised` has, for each list
    that comes in pages, the number of records that it is said to have, and the ids on this page.
    `remainder` is what the file holds besides its plays, which `remainders` stores.
    A sheet has its `recipe` as TOML, and the same `to_remember` if the user had a hand in it.
    `kinship` compares a game of the archive with a draft, where their lines alone would mislead.
    It gets the game's source too, if that is the same file and nothing was corrected here.

    `shelf` is what the file says of the shelf, as of the time `as_of`. Where a listing names a
    title, a person or a place, the id is its key in `bearers`.
    """

    kind: str
    plays: list[Play] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    promised: list[tuple[str, int, set[str]]] = field(default_factory=list)
    remainder: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None
    recipe: str = ""
    to_remember: str = ""
    kinship: Callable[[Replay, Replay, Source | None], Kinship] = lambda *_: None
    shelf: list[Listing] = field(default_factory=list)
    bearers: dict[str, Title | Seat] = field(default_factory=dict)
    as_of: str | None = None
    is_collection: bool = False

    def shelve(self, name: str, listing: Listing) -> None:
        """Take a listing, unless it is past a limit."""
        if len(self.shelf) >= limits.SHELF_LISTINGS:
            raise IstanbulError(
                f"it has more than {limits.SHELF_LISTINGS:,} entries for the shelf; split it"
            )
        if len(name) <= (most := limits.IMPORTED_NAME_CHARACTERS):
            self.shelf.append(listing)
        elif (warning := f"the shelf takes no name of over {most} characters") not in self.warnings:
            self.warnings.append(warning)

    def add(self, place: str, play: Play) -> None:
        """Take a play, unless it is past a limit."""
        details = play.details
        names = [details.title.name, *(seat.name for seat in details.seats)]
        if len(details.seats) > limits.SEATS:
            self.skipped.append(f"{place}: it has more than {limits.SEATS} seats")
        elif max(map(len, names)) > limits.IMPORTED_NAME_CHARACTERS:
            most = limits.IMPORTED_NAME_CHARACTERS
            self.skipped.append(f"{place}: it has a name of more than {most} characters")
        elif len(play.rows) > limits.TURNS:
            self.warnings.append(f"{place}: kept without its more than {limits.TURNS:,} rows")
            self.plays.append(replace(play, rows=()))
        else:
            self.plays.append(play)


class Oddities:
    """Warnings of one kind, told once with the first few places."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, place: str, what: str) -> None:
        self._places.setdefault(what, {})[place] = None

    def messages(self) -> list[str]:
        found = []
        for what, places in self._places.items():
            more = f" and {len(places) - 5} more" if len(places) > 5 else ""
            found.append(f"{what}: {', '.join(list(places)[:5])}{more}")
        return found


def game_id(source: str, source_id: str) -> str:
    """The same play gets the same id on every machine, and after an interrupted import."""
    return id_from(blake2b(f"{source}:{source_id}".encode(), digest_size=10).digest())


def outcome(details: Details) -> list[str]:
    """Who scored what and who won, in no order of seats."""
    return sorted(
        repr((seat.player, seat.score if seat.points is None else seat.points, bool(seat.won)))
        for seat in details.seats
    )


class ContentKeys:
    """Ids for plays that have none: the content, and how often it has come before in the file."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def key(self, details: Details, number: str = "") -> str:
        when = str(details.played_on), str(details.started_at)
        content = repr((number, details.title.id, when, outcome(details)))
        return self.counted(blake2b(content.encode(), digest_size=10).hexdigest())

    def counted(self, digest: str) -> str:
        self._seen[digest] += 1
        return f"content-{digest}-{self._seen[digest]}"


def known_ids(**ids: object) -> dict[str, str]:
    return {source: str(id) for source, id in ids.items() if id}
