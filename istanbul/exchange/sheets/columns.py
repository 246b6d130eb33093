"""Which column holds what, and the survey of a table in which that is worked out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from istanbul.exchange import cells
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import headings
from istanbul.exchange.sheets.grid import Row
from istanbul.text import listing

Fields = dict[str, int]
WRITER = "Me"
_SAMPLED = 500


@dataclass
class Columns:
    """Column numbers from 0: of the fields, of each numbered seat, and of each person.

    A seat has a `player`, or `players` if a side shares it. `seat_headings` is the field that
    their headings fill, as '2nd' does a place and 'White' a role. With `has_writer`, seat 1 is
    whoever kept the sheet, and has no column for a name. `more_players` carry on the list of
    `players` under no heading, and `glue` is an unusual separator within it.
    """

    header: Row
    fields: Fields = field(default_factory=dict)
    seats: dict[int, Fields] = field(default_factory=dict)
    people: dict[str, Fields] = field(default_factory=dict)
    seat_headings: str | None = None
    has_writer: bool = False
    more_players: Sequence[int] = ()
    glue: str | None = None
    empty: set[int] = field(default_factory=set)

    @property
    def is_ours(self) -> bool:
        """Whether `export` wrote it, so that an empty cell means nothing but empty."""
        return {"id", "seat", "score_text", "anonymous"} <= self.fields.keys()

    @property
    def is_from_bgg(self) -> bool:
        has_accounts = any("username" in seat for seat in self.seats.values())
        is_play_id = headings.words(self.header[self.fields.get("id")]) == "play id"
        return is_play_id and has_accounts

    @property
    def has_players(self) -> bool:
        return bool(self.seats or self.people or self.fields.keys() & {"player", "players"})

    @property
    def has_winners_only(self) -> bool:
        return "winner" in self.fields and "losers" not in self.fields and not self.has_players

    @property
    def layout(self) -> str:
        if self.has_writer:
            return f"the results of whoever kept it, who is called '{WRITER}'"
        if self.seats:
            return "BoardGameGeek plays" if self.is_from_bgg else "numbered seats"
        if "player" in self.fields:
            return "a row for each player"
        if "players" in self.fields:
            return "a list of players in one cell"
        if self.people:
            return f"a column for each person ({listing(list(self.people))})"
        return "winners" if "winner" in self.fields else "a tally, without players"

    def of(self, *names: str) -> list[int]:
        """Every column with one of these fields, whoever it is for."""
        return [group[name] for group in self._groups for name in names if name in group]

    @property
    def unused(self) -> list[int]:
        used = {column for group in self._groups for column in group.values()}
        return [n for n, heading in enumerate(self.header.cells) if heading and n not in used]

    @property
    def _groups(self) -> tuple[Fields, ...]:
        return self.fields, *self.seats.values(), *self.people.values()


class Survey:
    """A table while its columns are being found. `free` has the headings not yet accounted for."""

    def __init__(self, header: Row, rows: Sequence[Row], hints: Hints) -> None:
        self.header, self.rows, self.hints = header, rows, hints
        self.found = Columns(header)
        self.fields = self.found.fields
        self.free = {n: heading for n, heading in enumerate(header.cells) if heading}
        self._values: dict[int | None, list[str]] = {}

    def heading(self, column: int | None) -> str:
        return headings.words(self.header[column])

    def values(self, column: int | None) -> list[str]:
        if column not in self._values:
            texts = (row[column] for row in self.rows)
            self._values[column] = [text for text in texts if text and not cells.is_nothing(text)]
        return self._values[column]

    def mostly(self, column: int | None, test: Callable[[str], object]) -> bool:
        values = self.values(column)[:_SAMPLED]
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def has_flags(self, column: int | None) -> bool:
        """Whether the column says only yes and no."""
        values = set(self.values(column))
        return bool(values) and all(cells.flag(value) is not None for value in values)

    def has_words(self, column: int | None) -> bool:
        """Whether the column has something besides numbers, yes and no. Y may be an initial."""
        values = self.values(column)
        is_flags = self.has_flags(column) and any(len(value) > 1 for value in values)
        return bool(values) and not is_flags and not self.mostly(column, cells.is_number)
