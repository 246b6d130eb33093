"""The board, its premiums, and what a word scores on it."""

from collections.abc import Mapping

from msgspec import Struct

from istanbul.rulesets.scrabble.tiles import BLANK, RACK, THROUGH, split

SIZE, BINGO = 15, 50
COLUMNS = "ABCDEFGHIJKLMNO"
# A spare column, and a spare row at either end, stay empty: no walk along a word needs bounds.
ACROSS, DOWN = 1, SIZE + 1
Grid = tuple[str, ...]
EMPTY: Grid = ("",) * DOWN * (SIZE + 2)

# The upper left quarter. l and L double and triple the letter, w and W the word.
_QUARTER = (
    "W..l...W",
    ".w...L..",
    "..w...l.",
    "l..w...l",
    "....w...",
    ".L...L..",
    "..l...l.",
    "W..l...w",
)
_FACTORS = {".": (1, 1), "l": (2, 1), "L": (3, 1), "w": (1, 2), "W": (1, 3)}


def index_of(row: int, column: int) -> int:
    """Both count from 0."""
    return (row + 1) * DOWN + column


def name_of(index: int) -> str:
    row, column = divmod(index, DOWN)
    return f"{COLUMNS[column]}{row}"


CENTRE = index_of(7, 7)
PREMIUMS: dict[int, tuple[int, int]] = {}
"""Each square's factor for the letter, and for the word."""
STARTS: dict[str, range] = {}
"""For '8E' and 'E8', the squares from there to the edge."""
for _row in range(SIZE):
    for _column, _letter in enumerate(COLUMNS):
        _index = index_of(_row, _column)
        PREMIUMS[_index] = _FACTORS[_QUARTER[7 - abs(7 - _row)][7 - abs(7 - _column)]]
        STARTS[f"{_row + 1}{_letter}"] = range(_index, index_of(_row, SIZE), ACROSS)
        STARTS[f"{_letter}{_row + 1}"] = range(_index, index_of(SIZE, _column), DOWN)


class Laid(Struct, frozen=True, gc=False):
    """A word on the board. `squares` are those of its new `tiles`, of which a blank is '?'.

    `words` are the word itself and then its cross words, with the letters played through.
    """

    grid: Grid
    squares: tuple[int, ...]
    tiles: tuple[str, ...]
    words: tuple[str, ...]
    points: int


def lay(grid: Grid, start: str, word: str, values: Mapping[str, int]) -> Laid:
    """Lay as much of a word as fits. A tile that is already there stays."""
    line = STARTS.get(start)
    if line is None:
        return Laid(grid, (), (), (word,), 0)
    cells, aside, value_of = [*grid], ACROSS + DOWN - line.step, values.get
    squares, tiles, crossing, spelled = [], [], [], ""
    points, factor, cross_points = 0, 1, 0
    for index, tile in zip(line, split(word), strict=False):
        old = cells[index]
        spelled += old or tile
        if old or tile == THROUGH:
            points += value_of(old, 0)
            continue
        for_letter, for_word = PREMIUMS[index]
        value = value_of(tile, 0) * for_letter
        points += value
        factor *= for_word
        cells[index] = tile
        squares.append(index)
        tiles.append(BLANK if tile.islower() else tile)
        if cells[index - aside] or cells[index + aside]:
            cross, before, after = tile, index - aside, index + aside
            while old := cells[before]:
                cross, value, before = old + cross, value + value_of(old, 0), before - aside
            while old := cells[after]:
                cross, value, after = cross + old, value + value_of(old, 0), after + aside
            cross_points += value * for_word
            crossing.append(cross)
    if crossing and len(split(word)) == 1:  # One tile, which makes a word only the other way.
        return Laid(tuple(cells), tuple(squares), tuple(tiles), tuple(crossing), cross_points)
    points = points * factor + cross_points + BINGO * (len(tiles) == RACK)
    return Laid(tuple(cells), tuple(squares), tuple(tiles), (spelled, *crossing), points)


def without(grid: Grid, squares: tuple[int, ...]) -> Grid:
    cells = [*grid]
    for index in squares:
        cells[index] = ""
    return tuple(cells)


def touches(grid: Grid, squares: tuple[int, ...]) -> bool:
    return any(
        grid[index - ACROSS] or grid[index + ACROSS] or grid[index - DOWN] or grid[index + DOWN]
        for index in squares
    )
