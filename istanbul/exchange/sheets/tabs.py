"""Reading a workbook, whose plays may be in one sheet, or in one for each year or game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from istanbul.errors import IstanbulError
from istanbul.exchange import days
from istanbul.exchange.plays import ContentKeys, Hints, Play, Reading
from istanbul.exchange.sheets import headings, table, vocabulary
from istanbul.exchange.sheets.grid import Grid
from istanbul.exchange.sheets.reading import Sheet
from istanbul.text import listing, name_key

_SHAPE = {"title", "quantity", "player", "players"}
_Fields = set[str]


def read(grids: Sequence[Grid], hints: Hints) -> Reading:
    reading, keys = Reading("xlsx"), ContentKeys()
    chosen = _named(grids, hints) if hints.sheets else _with_plays(grids, hints)
    shapes = [_fields(grid, hints) for grid in chosen]
    named_after_games = _are_named_after_games(chosen, shapes)
    if not hints.sheets and (hints.title if named_after_games else not _are_alike(shapes)):
        raise _which(chosen)
    named_after_games &= not hints.title
    for grid in chosen:
        reading.understood.append(f"the sheet '{grid.name}'")
        before = len(reading.plays)
        try:
            own = replace(hints, title=grid.name) if named_after_games else hints
            Sheet(grid, own, reading, keys).read()
        except IstanbulError as error:
            where = f"in the sheet '{grid.name}', " if len(grids) > 1 else ""
            raise IstanbulError(f"{where}{error}") from None
        if not hints.sheets and _repeat(reading.plays[:before], reading.plays[before:]):
            raise _which(chosen)
    if named_after_games:
        reading.warnings.append("each sheet's name is taken for its game")
    others = [f"'{grid.name}'" for grid in grids if grid.rows and grid not in chosen]
    if others and not hints.sheets:
        reading.warnings.append(f"sheets left out (--sheet picks one): {listing(others)}")
    return reading


def _named(grids: Sequence[Grid], hints: Hints) -> list[Grid]:
    by_name = {name_key(grid.name): grid for grid in grids}
    for name in hints.sheets:
        if name_key(name) not in by_name:
            names = listing([f"'{grid.name}'" for grid in grids])
            raise IstanbulError(f"it has no sheet '{name}'; its sheets are {names}")
    return [by_name[key] for key in dict.fromkeys(map(name_key, hints.sheets))]


def _fields(grid: Grid, hints: Hints) -> _Fields:
    top = replace(grid, rows=grid.rows[: 2 * headings.ROWS_ABOVE])
    found = table.find(top, hints)
    return found.fields if found and found.rows and len(found.header.cells) > 1 else set()


def _with_plays(grids: Sequence[Grid], hints: Hints) -> list[Grid]:
    """The sheets with dates, else those with any table, else the first."""
    tables = [(grid, fields) for grid in grids if (fields := _fields(grid, hints))]
    dated = [grid for grid, fields in tables if "date" in fields]
    chosen = dated or [grid for grid, _ in tables] or [grid for grid in grids if grid.rows][:1]
    if not chosen:
        raise IstanbulError("it is empty")
    return chosen


def _are_alike(shapes: Sequence[_Fields]) -> bool:
    is_same = all(fields & _SHAPE == shapes[0] & _SHAPE for fields in shapes)
    return len(shapes) == 1 or (is_same and "date" in shapes[0])


def _are_named_after_games(grids: Sequence[Grid], shapes: Sequence[_Fields]) -> bool:
    """One sheet alone may be called anything."""
    names = [headings.words(grid.name) for grid in grids]
    return (
        len(grids) > 1
        and all("date" in fields and "title" not in fields for fields in shapes)
        and not any(re.fullmatch(vocabulary.GENERIC_SHEET, name) for name in names)
        and not all(days.is_month(name.split()[0]) for name in names)
    )


def _repeat(earlier: Sequence[Play], later: Sequence[Play]) -> bool:
    """Whether a sheet is mostly another over again, as a sorted or filtered copy is."""
    old, new = (
        {(play.details.played_on, play.details.title.id) for play in plays}
        for plays in (earlier, later)
    )
    return 2 * len(old & new) > min(len(old), len(new))


def _which(grids: Sequence[Grid]) -> IstanbulError:
    could = listing([f"'{grid.name}'" for grid in grids], "or")
    return IstanbulError(f"the plays could be in the sheet {could}; say which with --sheet")
