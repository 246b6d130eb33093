"""What a column can mean, and the meanings of a table's columns arranged by whose they are."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from istanbul.errors import IstanbulError
from istanbul.exchange.cells import words
from istanbul.exchange.sheets.grid import Row
from istanbul.text import listing, one_line, suggestion

Fields = dict[str, int]
# What one player's column can hold.
SEAT_FIELDS = (
    *("player", "score", "winner", "place", "team", "role", "started", "first_play", "username"),
)
_OWNED = (*SEAT_FIELDS, "players", "played", "category")
FIELDS = (
    *("id", "date", "time", "end", "year", "month", "title", "title_id", "bgg_id", "location"),
    *("minutes", "rounds", "quantity", "comments", "variant", "expansions", "part", "category"),
    *(*SEAT_FIELDS, "players", "more_players", "losers", "opponents", "player_count", "seat"),
    *("winning_role", "winning_score", "losing_score", "own_result", "own_score", "their_score"),
    *("score_text", "anonymous", "npc", "status", "incomplete", "counted", "ignored", "rated"),
    *("unrated", "simulated", "cooperative", "lowest_wins", "ignore"),
)
_OTHER_NAMES = {
    "game": "title",
    "play": "id",
    "won": "winner",
    "round": "part",
    "categories": "category",
}
# A seat may have many categories, so each is a field of its own: this, and then its label.
PART = "part:"


class Meaning(NamedTuple):
    """A field of the play or of the row's player, or with `owner` that of a seat or a person."""

    field: str
    owner: int | str | None = None

    def __str__(self) -> str:
        owner = f"seat {self.owner}" if isinstance(self.owner, int) else self.owner
        return self.field if owner is None else f"{self.field} of {owner}"

    @classmethod
    def parse(cls, text: str) -> "Meaning":
        """From 'date', 'score of Ann' or 'player of seat 2'."""
        name, _, owner = one_line(text).partition(" of ")
        name = name.lower().replace("-", "_").replace(" ", "_")
        name, known = _OTHER_NAMES.get(name, name), _OWNED if owner else FIELDS
        if name not in known:
            hint = suggestion(name, known) or f"; use {listing(known, 'or')}"
            raise IstanbulError(f"a column cannot mean '{text[:80]}'{hint}")
        seat = re.fullmatch(r"seat ([0-9]{1,3})", owner)
        return cls(name, int(seat[1]) if seat else owner or None)


IGNORE = Meaning("ignore")


@dataclass
class Layout:
    """Column numbers from 0: of the play's fields, of each numbered seat, and of each person.

    A seat whose `players` stand in several columns is a team, and has all but one in `partners`.
    """

    header: Row
    fields: Fields = field(default_factory=dict)
    seats: dict[int, Fields] = field(default_factory=dict)
    people: dict[str, Fields] = field(default_factory=dict)
    partners: dict[int, list[int]] = field(default_factory=dict)

    @classmethod
    def having(cls, header: Row, meanings: Mapping[int, Meaning]) -> "Layout":
        layout = cls(header)
        for column, meaning in meanings.items():
            layout.put(column, meaning)
        return layout

    def put(self, column: int, meaning: Meaning) -> None:
        name, owner = meaning
        if name == "ignore":
            return
        if isinstance(owner, str):
            group = self.people.setdefault(owner, {})
        else:
            group = self.fields if owner is None else self.seats.setdefault(owner, {})
        if name == "category":
            whose = re.escape(owner) if isinstance(owner, str) else rf"(p|player|seat) ?{owner}"
            label = re.sub(rf"(?i)^{whose}('s)?[ _:-]+|[ _:-]+{whose}$", "", self.header[column])
            name = PART + (label if label and PART + label not in group else f"#{column + 1}")
        if group.setdefault(name, column) == column:
            return
        if name != "players" or not isinstance(owner, int):
            raise IstanbulError(
                f"the columns {group[name] + 1} and {column + 1} cannot both be the {meaning}"
            )
        self.partners.setdefault(owner, []).append(column)

    def _groups(self) -> Iterator[tuple[int | str | None, Fields]]:
        yield None, self.fields
        yield from self.seats.items()
        yield from self.people.items()

    @property
    def meanings(self) -> dict[int, Meaning]:
        return {
            column: Meaning("category" if name.startswith(PART) else name, owner)
            for owner, group in self._groups()
            for name, column in group.items()
        } | {n: Meaning("players", seat) for seat, more in self.partners.items() for n in more}

    def naming(self, seat: int) -> list[int]:
        """The columns that have the names in a numbered seat."""
        own = self.seats.get(seat, {})
        first = [own[name] for name in ("player", "players") if name in own]
        return first[:1] + self.partners.get(seat, [])

    def side(self, seat: int) -> str:
        """A seat's heading, which is 'Red' for 'Red Offense' and 'Red Defense'."""
        headings = [self.header[column] for column in self.naming(seat)]
        if len(headings) < 2:
            return "".join(headings)
        alike = takewhile(lambda each: len({*each}) == 1, zip(*headings, strict=False))
        shared = "".join(letters[0] for letters in alike)
        return re.sub(r"(?i)[ _-]*(player|(?<![a-z])p)?[ _-]*$", "", shared[:100]) or str(seat)

    def of(self, *names: str) -> list[int]:
        """Every column with one of these fields, whoever it is for."""
        return [column for column, meaning in self.meanings.items() if meaning.field in names]

    @property
    def is_ours(self) -> bool:
        """Whether `export` wrote it, so that an empty cell means nothing but empty."""
        return {"id", "seat", "score_text", "anonymous"} <= self.fields.keys()

    @property
    def is_from_bgg(self) -> bool:
        is_play_id = words(self.header[self.fields.get("id")]) == "play id"
        return is_play_id and any("username" in seat for seat in self.seats.values())

    @property
    def has_players(self) -> bool:
        return bool(self.seats or self.people or self.fields.keys() & {"player", "players"})

    @property
    def has_winners_only(self) -> bool:
        return "winner" in self.fields and "losers" not in self.fields and not self.has_players
