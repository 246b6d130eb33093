"""The two files as rows of cells, and telling which file is which."""

import csv
import io
import re
import unicodedata
from itertools import islice

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange.cells import without_codes
from istanbul.text import listing

COLUMNS = ("Move", "Action", "Rewards", "Gov", "Smug")
SETUP_KEYS = (
    *("order", "cards", "governor", "smuggler"),
    *("small market", "large market", "location spec"),
)
_DELIMITERS = ",;\t|"
_MOVE = re.compile(r"[0-9]{1,2}(\.0)?(!.*|;.*)?|(card|y[a-z]*t[a-z]* [0-9]).*", re.IGNORECASE)
_ROLL = re.compile(r"[0-9]\+[0-9]")
Rows = list[tuple[int, list[str]]]


def rows_of(text: str) -> Rows:
    """The rows that are not blank, with their numbers. Spreadsheets may use ';' or a tab."""
    text = without_codes(text.removeprefix("\ufeff"))
    lines = [line for line in text[:2000].splitlines() if line.strip()]
    marker = next(
        (line for line in lines if line.lower().lstrip('" ').startswith(("move", "order"))), ""
    )
    # Cells may hold semicolons, so a line that has none of its own is the better witness.
    witness = marker if sum(map(marker.count, _DELIMITERS)) > 1 else "".join(lines)
    delimiter = max(_DELIMITERS, key=witness.count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = ((number, list(map(_tidied, row))) for number, row in enumerate(reader, 1))
    try:
        # One more than the limit is enough to refuse the file.
        return list(islice(((n, row) for n, row in rows if any(row)), limits.TURNS + 1))
    except csv.Error as error:
        raise IstanbulError(f"line {reader.line_num} is not CSV: {error}") from None


def _tidied(cell: str) -> str:
    if not cell.isascii():
        cell = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))
    return " ".join(cell.replace("[", "").replace("]", "").split())


def key_of(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").split())


def _head(text: str) -> list[list[str]]:
    try:
        return [row for _, row in rows_of(text[:5000])[:40]]
    except IstanbulError:
        return []


def is_setup(text: str) -> bool:
    return len({key_of(row[0]) for row in _head(text)} & set(SETUP_KEYS)) >= 3


def _named_columns(row: list[str]) -> dict[str, int]:
    """Where the usual headings are."""
    found: dict[str, int] = {}
    for name in COLUMNS:
        for index, cell in enumerate(row):
            if cell.lower().startswith(name.lower().removesuffix("s")):
                found.setdefault(name, index)
    return found


def _is_header(row: list[str]) -> bool:
    named = _named_columns(row)
    return len(named) >= 4 or (named.get("Move"), named.get("Action")) == (0, 1)


def _looks_like_a_turn(row: list[str]) -> bool:
    return (
        len(row) >= len(COLUMNS)
        and _MOVE.fullmatch(row[0]) is not None
        and all(not cell or _ROLL.search(cell) or _MOVE.match(cell) for cell in row[3:5])
    )


def is_moves(text: str) -> bool:
    """By the usual header or, since the first line may say anything, by the rows under it."""
    rows = [row for row in _head(text) if any(row[: len(COLUMNS)])]
    if any(map(_is_header, rows[:5])):
        return True
    turns = list(filter(_looks_like_a_turn, rows))
    # A sheet of numbered plays has none of these: every row has its date or title.
    has_plain_action = any(not row[1] or _ROLL.search(row[1]) for row in turns)
    return has_plain_action and len(turns) >= 0.8 * (len(rows) - 1)


def turn_rows(text: str) -> tuple[Rows, list[int]]:
    """The five cells of each turn, and which of the file's columns they are."""
    rows = rows_of(text)
    if len(rows) > limits.TURNS:
        raise IstanbulError(f"the moves file has more than the limit of {limits.TURNS} turns")
    first, header = next(((number, row) for number, row in rows[:5] if _is_header(row)), (1, []))
    if rows and rows[0][0] == first and _looks_like_a_turn(rows[0][1]):
        raise IstanbulError(
            "row 1 of the moves file looks like a turn, but this notation skips its first line; "
            f"put the line {','.join(COLUMNS)} above it"
        )
    columns = _columns(header)
    turns = (
        (number, [row[index] if index < len(row) else "" for index in columns])
        for number, row in rows
        if number > first
    )
    return [(number, cells) for number, cells in turns if any(cells)], columns


def _columns(header: list[str]) -> list[int]:
    """Columns go by position, unless the usual headings show that they were moved."""
    named = _named_columns(header)
    if all(COLUMNS.index(name) == index for name, index in named.items()):
        return list(range(len(COLUMNS)))
    if missing := [name for name in COLUMNS if name not in named]:
        raise IstanbulError(f"the moves file has no column {listing(missing, 'or')}")
    return [named[name] for name in COLUMNS]
