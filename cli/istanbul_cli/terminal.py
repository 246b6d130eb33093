"""Tables and long texts. At a terminal they fit its width and page; in a pipe they are whole."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from math import ceil

from istanbul.text import aligned, one_line, printable, shortened, width, wrapped
from istanbul_cli.console import flowed, say

# Dates and ids are this long, and are never broken.
_NARROWEST = 10
_NARROWEST_NAME = 16
_GAP = 2
_FEWEST_COLUMNS = 20
Rows = Sequence[Sequence[str]]


def columns() -> int:
    """The terminal's width. Without a terminal it is COLUMNS, or else 80."""
    return max(shutil.get_terminal_size().columns, _FEWEST_COLUMNS)


def page(text: str) -> None:
    """Print the text, through PAGER if it is higher than the terminal."""
    cells, height = shutil.get_terminal_size()
    can_page = sys.stdout.isatty() and sys.stdin.isatty() and os.environ.get("PAGER") != ""
    if can_page and sum(ceil(width(line) / cells) or 1 for line in text.split("\n")) >= height:
        import pydoc

        sys.stdout.flush()
        pydoc.pager(f"{printable(text)}\n")
    else:
        say(text)


def say_lines(lines: Iterable[str]) -> None:
    page("\n".join(lines))


def prose(text: str) -> str:
    return flowed(text, columns()) if sys.stdout.isatty() else text


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[bool] = ()) -> str:
    if sys.stdout.isatty():
        return fitted(header, [*rows], right, columns())
    return aligned(header, rows, right)


def say_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[bool] = ()
) -> None:
    page(table(header, rows, right))


def fitted(header: Sequence[str], rows: Rows, right: Sequence[bool], cells: int) -> str:
    """Nothing is left out. Long cells wrap, and if that is not enough, each row is a record."""
    rows = [[one_line(cell) for cell in row] for row in rows]
    sizes = shrunk(header, rows, right, cells)
    if not fits(sizes, cells) and rows:
        return "\n\n".join("\n".join(_record(header, row, cells)) for row in rows)
    lines: list[Sequence[str]] = []
    for row in rows:
        # A row of empty cells keeps its line.
        lines += [*zip_longest(*map(wrapped, row, sizes), fillvalue="")] or [row]
    return aligned(header, lines, right)


def shrunk(
    header: Sequence[str], rows: Rows, right: Sequence[bool], cells: int, names: bool = False
) -> list[int]:
    """The columns' widths, with the widest texts giving way. `names` are left more room."""
    sizes = [max(map(width, column)) for column in zip(header, *rows, strict=True)]
    floor = _NARROWEST_NAME if names else _NARROWEST
    least = [
        size if is_number else min(size, max(floor, width(heading)))
        for size, heading, is_number in zip_longest(sizes, header, right[: len(sizes)])
    ]
    widest = min(max(sizes, default=0), cells)
    while not fits(sizes, cells) and sizes != least:
        sizes = [max(low, min(size, widest)) for size, low in zip(sizes, least, strict=True)]
        widest -= 1
    return sizes


def fits(sizes: Sequence[int], cells: int) -> bool:
    return sum(sizes) + _GAP * (len(sizes) - 1) <= cells


def cut(rows: Rows, sizes: Sequence[int]) -> list[list[str]]:
    return [list(map(shortened, map(one_line, row), sizes)) for row in rows]


def _record(header: Sequence[str], row: Sequence[str], cells: int) -> Iterator[str]:
    room = min(max(map(width, header)), cells // 2)
    for heading, cell in zip(header, row, strict=True):
        parts = wrapped(heading, room), wrapped(cell, max(1, cells - room - _GAP))
        for name, value in zip_longest(*parts, fillvalue=""):
            yield f"{name}{' ' * (room - width(name) + _GAP)}{value}".rstrip()
