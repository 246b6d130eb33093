"""A table while the meanings of its columns are being found."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from istanbul.exchange import cells
from istanbul.exchange.cells import is_broken, is_nothing
from istanbul.exchange.days import is_written_date
from istanbul.exchange.sheets.doubts import Answer, Doubt, columns_are
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.guesser import headings
from istanbul.exchange.sheets.interpreter import packed, rows
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.layout import IGNORE, SEAT_FIELDS, Layout, Meaning
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.text import listing, name_key

_SAMPLED = 200


class Survey:
    """`said` are the user's meanings, and `free` the headings that are not yet accounted for.

    `is_known` tells the players of the archive.
    """

    def __init__(
        self,
        table: Table,
        recipe: Recipe,
        said: Mapping[int, Meaning],
        is_known: Callable[[str], bool] = lambda name: False,
    ) -> None:
        self.table, self.recipe, self.said, self.is_known = table, recipe, dict(said), is_known
        self.given = {meaning.field for meaning in said.values() if meaning.owner is None}
        self.found = Layout.having(table.header, said)
        self.fields = self.found.fields
        self.doubts: list[Doubt] = []
        self.headings = [self._heading(column) for column in range(table.width)]
        self.free = {n: text for n, text in enumerate(self.headings) if text and n not in said}
        top = table.rows[:20]
        dated = (n for row in top for n, text in enumerate(row.cells) if is_written_date(text))
        self.rows = list(rows.without_summaries(table, next(dated, None), []))
        self._values: dict[int | None, list[str]] = {}
        self._points: dict[int | None, list[float | None]] = {}

    def _heading(self, column: int) -> str:
        heading, lower = self.table.header[column], self.table.lower[column]
        if any(link.show and link.column == heading for link in self.recipe.links):
            return re.sub(r" ?ids?\b", "", cells.words(heading))
        return lower if headings.field_of(lower) not in (None, *SEAT_FIELDS) else heading

    def propose(self, **keys: Any) -> None:
        self.recipe = Recipe(**keys).plus(self.recipe)

    def proposal(self) -> Recipe:
        """An empty column gets no meaning, so that it is looked at again once it is filled."""
        spare = dict.fromkeys(self.unused() * ("more_players" not in self.fields), IGNORE)
        meanings = sorted((spare | self.found.meanings | self.said).items())
        return replace(self.recipe, columns={self.table.key(n): str(m) for n, m in meanings})

    def ask(self, question: str, *answers: Answer) -> None:
        self.doubts.append(Doubt(question, answers))

    def keys(self, columns: Iterable[int]) -> list[str]:
        return list(map(self.table.key, columns))

    def quoted(self, columns: Sequence[int]) -> str:
        return listing([f"'{key}'" for key in self.keys(columns[:8])])

    def answer(self, label: str, meaning: str, columns: Iterable[int]) -> Answer:
        return columns_are(label, {meaning: self.keys(columns)})

    def as_found(self, columns: Iterable[int]) -> dict[str, list[str]]:
        return {str(self.found.meanings.get(n, IGNORE)): self.keys([n]) for n in columns}

    def one_of(self, does: str, meaning: str, columns: Sequence[int]) -> list[Answer]:
        return [self.answer(f"if {self.quoted([n])} {does}", meaning, [n]) for n in columns[:4]]

    def may_be_under(self, what: str, meaning: str, columns: Sequence[int]) -> Doubt:
        answers = [self.answer("if so", meaning, columns), self.answer("if not", "ignore", columns)]
        return Doubt(f"{what} may be under {self.quoted(columns)}", answers)

    def words(self, column: int | None) -> str:
        return cells.words(Row(0, self.headings)[column])

    def says(self, column: int, words: frozenset[str]) -> bool:
        """Whether its heading has one of the words."""
        return not words.isdisjoint(self.words(column).split())

    def values(self, column: int | None) -> list[str]:
        if column not in self._values:
            texts = (row[column] for row in self.rows if row[column])
            self._values[column] = [t for t in texts if not is_nothing(t) or is_broken(t)]
        return self._values[column]

    def points(self, column: int | None) -> list[float | None]:
        """The numbers of the first rows."""
        if column not in self._points:
            mark = self.table.grid.mark
            self._points[column] = [cells.points(row[column], mark) for row in self.rows[:_SAMPLED]]
        return self._points[column]

    def numbers(self, column: int | None) -> list[float]:
        return [each or 0 for each in self.points(column)]

    def names(self, column: int | None) -> list[set[str]]:
        """The names that each of the first rows has."""
        return [{*map(name_key, packed.split(row[column]))} for row in self.rows[:_SAMPLED]]

    def numbers_rows(self, column: int) -> bool:
        """Whether it counts up by one, as an index does."""
        numbers = self.numbers(column)
        return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers)) and numbers[0] < 2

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

    def unused(self, test: Callable[[int], bool] = lambda column: True) -> list[int]:
        """The columns that hold something, and have no meaning from the user or from us."""
        known = self.found.meanings.keys() | self.said.keys()
        return [n for n in range(self.table.width) if n not in known and self.values(n) and test(n)]

    def has_several(self, column: int) -> bool:
        """Whether most of its cells have more than one name."""
        return self.mostly(column, lambda text: packed.split(text)[1:])

    def has_numbers(self, column: int) -> bool:
        return self.mostly(column, cells.is_number)
