"""What a game's sources said of it, so that whatever was not edited can go back as it came."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeVar

from istanbul.exchange import formats
from istanbul.game.game import Game
from istanbul.log.details import Details, Seat
from istanbul.log.history import versions_in_force
from istanbul.shelf.state import Shelf

T = TypeVar("T")


@dataclass(frozen=True)
class SeatParticulars:
    """`position` is the place in the turn order, which sources keep as free text."""

    team_role: str | None = None
    position: str | None = None


@dataclass(frozen=True)
class Particulars:
    """What the archive does not model, but several formats have a field for."""

    tags: tuple[str, ...] = ()
    seats: tuple[SeatParticulars, ...] = ()

    def tagged(self, shelf: Shelf, game: str) -> "Particulars":
        """With the tags that the game has here."""
        return Particulars(shelf.tags_on("play", game, self.tags), self.seats)

    def seat(self, index: int | None) -> SeatParticulars:
        is_there = index is not None and index < len(self.seats)
        return self.seats[index or 0] if is_there else SeatParticulars()


@dataclass(frozen=True)
class Origin:
    """A source's record, the details that it gave, and the details now, with names as recorded.

    `indexes` has, for each seat now, the index of the source's seat that it continues.
    """

    raw: Any
    told: Details
    now: Details
    indexes: tuple[int | None, ...]

    def has_same(self, *fields: str) -> bool:
        return all(getattr(self.told, name) == getattr(self.now, name) for name in fields)

    def seat_has_same(self, seat: int, *fields: str) -> bool:
        index, now = self.indexes[seat], self.now.seats[seat]
        return index is not None and all(
            getattr(self.told.seats[index], name) == getattr(now, name) for name in fields
        )

    def of_seat(self, seat: int, records: Sequence[T]) -> T | None:
        """A seat's own among the source's records of seats."""
        index = self.indexes[seat]
        return records[index] if index is not None and index < len(records) else None


def source_ids(game: Game) -> list[dict[str, str]]:
    return [each.source.ids for each in versions_in_force(game.records) if each.source]


def origins(game: Game) -> dict[str, Origin]:
    """The last word of each kind of source. The one in force comes last."""
    history = game.replay.history
    found: dict[str, Origin] = {}
    for record in versions_in_force(game.records):
        if record.source:
            indexes = continued(record.details.seats, history.details.seats)
            found.pop(record.source.kind, None)
            found[record.source.kind] = Origin(
                record.source.raw, record.details, history.details, indexes
            )
    return found


def continued(old: Sequence[Seat], new: Sequence[Seat]) -> tuple[int | None, ...]:
    """Seats are found by their player. A new player takes over the seat that they replace."""
    waiting: dict[str | None, deque[int]] = defaultdict(deque)
    for index, seat in enumerate(old):
        waiting[seat.player].append(index)
    found = [waiting[seat.player].popleft() if waiting[seat.player] else None for seat in new]
    left = set(range(len(old))).difference(found)
    return tuple(n if index is None and n in left else index for n, index in enumerate(found))


def particulars(found: dict[str, Origin]) -> Particulars:
    """In the order of the seats now. An earlier source fills in what a later one lacks."""
    whole = Particulars()
    for kind, origin in found.items():
        reader = formats.FORMATS[kind].reader if kind in formats.FORMATS else None
        if reader and (read := getattr(formats.module(reader), "particulars", None)):
            told: Particulars = read(origin.raw)
            pairs = zip_longest(
                map(told.seat, origin.indexes), whole.seats, fillvalue=whole.seat(None)
            )
            seats = (
                SeatParticulars(new.team_role or old.team_role, new.position or old.position)
                for new, old in pairs
            )
            whole = Particulars(told.tags or whole.tags, tuple(seats))
    return whole
