"""A rectangle of cells, counted from 0 row by row. Steps are orthogonal."""

from functools import cache
from typing import TypeVar

from msgspec import Struct

from istanbul.rulesets import Board, Cell

T = TypeVar("T")


class Grid(Struct, frozen=True):
    columns: int
    rows: int

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def distance(self, one: int, other: int) -> int:
        return _distances(self)[one][other]

    def within(self, cell: int, nearest: int, farthest: int) -> list[int]:
        steps = _distances(self)[cell]
        return [other for other in range(self.size) if nearest <= steps[other] <= farthest]

    def in_rows(self, cells: list[T]) -> list[list[T]]:
        return [cells[start : start + self.columns] for start in range(0, self.size, self.columns)]

    def sketch(self, names: list[str]) -> Board:
        """A layout as far as it is known, with the next cell marked."""
        cells = [Cell(name=name, short=name) for name in names]
        cells += [Cell(name="next", short="?", mark="to"), *[Cell()] * self.size]
        return Board("places", tuple(map(tuple, self.in_rows(cells))))

    def is_inner(self, cell: int) -> bool:
        row, column = divmod(cell, self.columns)
        return 0 < row < self.rows - 1 and 0 < column < self.columns - 1


@cache
def _distances(grid: Grid) -> list[list[int]]:
    cells = [divmod(cell, grid.columns) for cell in range(grid.size)]
    return [[abs(a[0] - b[0]) + abs(a[1] - b[1]) for b in cells] for a in cells]
