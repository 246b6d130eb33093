"""Which column holds what, from the headings and from the values under them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import headings, packed
from istanbul.exchange.sheets.grid import Row
from istanbul.text import listing, name_key, suggestion

Fields = dict[str, int]


@dataclass
class Columns:
    """Column numbers from 0: of the fields, of each numbered seat, and of each person."""

    header: Row
    fields: Fields = field(default_factory=dict)
    seats: dict[int, Fields] = field(default_factory=dict)
    people: dict[str, Fields] = field(default_factory=dict)
    seats_are_places: bool = False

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
    def layout(self) -> str:
        if self.seats:
            return "BoardGameGeek plays" if self.is_from_bgg else "numbered seats"
        if "player" in self.fields:
            return "a row for each player"
        if "players" in self.fields:
            return "a list of players in one cell"
        if self.people:
            return f"a column for each person ({listing(list(self.people))})"
        return "winners" if "winner" in self.fields else "a tally, without players"

    def of(self, name: str) -> list[int]:
        """Every column with this field, whoever it is for."""
        groups = (self.fields, *self.seats.values(), *self.people.values())
        return [group[name] for group in groups if name in group]

    @property
    def unused(self) -> list[int]:
        groups = (self.fields, *self.seats.values(), *self.people.values())
        used = {column for group in groups for column in group.values()}
        return [n for n, heading in enumerate(self.header.cells) if heading and n not in used]


def is_number(text: str) -> bool:
    return any(cells.points(text, mark) is not None for mark in ("point", "comma"))


def _is_result(text: str) -> bool:
    return is_number(text) or cells.flag(text) is not None


class Finder:
    """The user's word comes first, then the headings, and the values settle what is left."""

    def __init__(self, header: Row, rows: Sequence[Row], hints: Hints) -> None:
        self.header, self.rows, self.hints = header, rows, hints
        self.found = Columns(header)
        self.fields = self.found.fields
        self.free = {n: heading for n, heading in enumerate(header.cells) if heading}

    def find(self) -> Columns:
        self._take_given()
        self._take_numbered_seats()
        self._take_headings()
        self._settle_players()
        self._take_people()
        if "player" in self.fields and "score" not in self.fields:
            self._take_only("score", ("total", "score", "points"), is_number)
        if "date" not in self.fields:
            self._take_only("date", (), lambda text: days.is_date(text) and not is_number(text))
        return self.found

    def _values(self, column: int | None) -> list[str]:
        return [row[column] for row in self.rows if not cells.is_nothing(row[column])]

    def _mostly(self, column: int | None, test: Callable[[str], object]) -> bool:
        values = self._values(column)[:500]
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def _take_given(self) -> None:
        for name, given in self.hints.columns.items():
            if name not in headings.FIELDS:
                hint = (
                    suggestion(name, headings.FIELDS) or f"; use {listing(headings.FIELDS, 'or')}"
                )
                raise IstanbulError(f"--column knows no field '{name}'{hint}")
            columns = [column for text in given for column in self._named(text)]
            for number, column in enumerate(columns, 1):
                self.free.pop(column, None)
                if name == "people":
                    self.found.people[self.header[column]] = {"score": column}
                elif len(columns) > 1 and name in headings.SEAT_FIELDS:
                    self.found.seats.setdefault(number, {})[name] = column
                elif name != "ignore":
                    self.fields[name] = column

    def _named(self, text: str) -> list[int]:
        """The columns meant by a heading, a number from 1, or several with commas between."""
        keys = [name_key(heading) for heading in self.header.cells]
        if name_key(text) in keys:
            return [keys.index(name_key(text))]
        if "," in text:
            return [column for part in text.split(",") for column in self._named(part)]
        if number := cells.count(text):
            return [number - 1]
        shown = listing([f"'{heading}'" for heading in self.header.cells[:40] if heading])
        raise IstanbulError(f"it has no column '{text}'; its columns are {shown}")

    def _take_numbered_seats(self) -> None:
        seats: dict[int, Fields] = defaultdict(dict)
        repeats = Counter(map(headings.words, self.free.values()))
        seen: Counter[str] = Counter()
        for column, heading in self.free.items():
            name, _ = headings.meaning(heading) or ("", 0)
            if found := headings.numbered(heading):
                seats[found[0]].setdefault(found[1], column)
            elif name in headings.SEAT_FIELDS and repeats[headings.words(heading)] > 1:
                seen[name] += 1
                seats[seen[name]][name] = column
        if not any("player" in seat for seat in seats.values()):
            places = {headings.placed(heading): column for column, heading in self.free.items()}
            seats = {place: {"player": column} for place, column in places.items() if place}
            self.found.seats_are_places = bool(seats)
        named = [seat["player"] for seat in seats.values() if "player" in seat]
        # People may be called 'Player 1', with their scores below.
        if self.fields.keys() & {"player", "players"} or all(
            self._mostly(column, is_number) or not self._values(column) for column in named
        ):
            self.found.seats_are_places = False
            return
        self.found.seats = self.found.seats or dict(sorted(seats.items()))
        for seat in seats.values():
            for column in seat.values():
                del self.free[column]

    def _take_headings(self) -> None:
        meanings = {n: found for n, text in self.free.items() if (found := headings.meaning(text))}
        for column in sorted(meanings, key=lambda column: meanings[column][1]):
            name = self._by_values(column, meanings[column][0])
            if (
                name
                and name not in self.fields
                and (self._values(column) or self._may_be_empty(name))
            ):
                self.fields[name] = column
            elif name in ("score", "winner", "title", "date"):
                self._refuse_twin(column, self.fields.get(name), name)
            # A heading that names a field is not a person, even if another column has that field.
            del self.free[column]

    def _may_be_empty(self, name: str) -> bool:
        return name in ("winner", "seat", "score_text", "anonymous") or not self.rows

    def _refuse_twin(self, column: int, other: int | None, name: str) -> None:
        is_twin = other is not None and name_key(self.header[other]) == name_key(
            self.header[column]
        )
        if (
            is_twin
            and name not in self.hints.columns
            and self._values(column) != self._values(other)
        ):
            raise IstanbulError(
                f"it has two columns called '{self.header[column]}'; say which one counts, "
                f"as in --column {name}={column + 1}"
            )

    def _by_values(self, column: int, name: str) -> str | None:
        """The field, for headings that people use in two senses."""
        heading, values = headings.words(self.header[column]), self._values(column)
        if not values:
            return name
        if name == "id" and heading == "game id" and "id" in self.fields:
            return "bgg_id" if self.found.is_from_bgg else None
        if name == "id" and "id" not in heading and not self._mostly(column, _has_digit):
            return None
        if name == "title" and _counts_up(values):
            return "id"
        if heading in ("result", "outcome") and not all(cells.flag(v) is not None for v in values):
            if self._mostly(column, lambda text: cells.rank(text) and not is_number(text)):
                return "place"
            return "score" if self._mostly(column, is_number) else name
        if name == "place" and not self._mostly(column, cells.rank):
            return "location" if heading == "place" else None
        if name == "players" and self._mostly(column, is_number):
            return "player_count"
        if name == "time" and heading == "time":
            is_clock = self._mostly(column, lambda text: getattr(days.clock(text), "hour", 0) > 6)
            return "time" if is_clock else "minutes"
        if name == "date" and "date" not in heading and not self._mostly(column, days.is_date):
            return "quantity" if heading == "played" and self._mostly(column, is_number) else None
        return name

    def _settle_players(self) -> None:
        fields, given = self.fields, self.hints.columns
        heading = headings.words(self.header[fields.get("player")])
        has_results = bool(fields.keys() & {"score", "place", "winner"})
        seats = self.found.seats
        if seats and "winner" in fields and "player" not in seats.get(1, {}):
            # As in 'Winner, Second, Third'.
            first = seats.get(1, {}) | {"player": fields["winner"]}
            self.found.seats = {1: first} | {n: seat for n, seat in seats.items() if n != 1}
        if self.found.seats or self.found.people:
            if heading == "name":
                fields.setdefault("title", fields["player"])
            fields.pop("player", None)
            fields.pop("players", None)
        elif "player" in fields and "player" not in given:
            is_list = self._mostly(fields["player"], packed.is_list) and "seat" not in fields
            lone = "players" in fields or not has_results
            if heading == "name" and "title" not in fields and not self.hints.title and lone:
                fields["title"] = fields.pop("player")
            elif is_list:
                fields["players"] = fields.pop("player")
        elif "players" in fields and "players" not in given and has_results:
            names = self._values(fields["players"])
            is_single = all(len(packed.Lists(names).split(name)) < 2 for name in names)
            if is_single and not any(" " in name for name in names):
                fields["player"] = fields.pop("players")
        if "player" in fields:
            fields.pop("players", None)

    def _take_people(self) -> None:
        fields, people = self.fields, dict[str, Fields]()
        if self.found.seats or self.found.people or "player" in fields:
            return
        for column, heading in self.free.items():
            name, what = headings.personal(heading) or ("", "")
            if name and (what in ("team", "role") or self._mostly(column, _is_result)):
                people.setdefault(name, {}).setdefault(what, column)
        people = {name: own for name, own in people.items() if own.keys() - {"team", "role"}}
        mentioned = {
            name_key(name)
            for column in (fields.get("winner"), fields.get("players"))
            for lists in [packed.Lists(self._values(column))]
            for text in set(self._values(column))
            for name in lists.split(text)
        }
        if "players" in fields:
            if "score" not in fields:
                self.found.people = {
                    n: own for n, own in people.items() if name_key(n) in mentioned
                }
        elif mentioned.intersection(map(name_key, people)):
            self.found.people = people
        elif "quantity" not in fields and len(people) == 1:
            (name,) = people
            raise IstanbulError(
                f"its column '{name}' could be a person's scores or something else; give "
                f"--column 'people={name}' or --column 'ignore={name}'"
            )
        elif "quantity" not in fields:
            self.found.people = people

    def _take_only(self, name: str, words: Sequence[str], test: Callable[[str], bool]) -> None:
        """Take the column for this field if just one could be it."""
        columns = [
            column
            for column, heading in self.free.items()
            if not words or not set(words).isdisjoint(headings.words(heading).split())
            if self._mostly(column, test)
        ]
        if len(columns) == 1:
            self.fields[name] = columns[0]
        elif columns:
            shown = [self.header[column] for column in columns[:10]]
            if name == "date" or not self.fields.keys() & {"winner", "place"}:
                raise IstanbulError(
                    f"the {name} could be in the column {listing(shown, 'or')}; say which, "
                    f"as in --column '{name}={shown[0]}'"
                )


def _has_digit(text: str) -> bool:
    return any(letter.isdigit() for letter in text)


def _counts_up(values: list[str]) -> bool:
    """Whether a 'Game' column numbers the plays. 1830 and 504 are titles."""
    numbers = {cells.count(name_key(value).removeprefix("game").lstrip(" #")) for value in values}
    known = {number for number in numbers if number is not None}
    if known != numbers:
        return False
    return min(known) <= 1 or (len(known) > 1 and max(known) - min(known) < 2 * len(known))
