"""The recipes that the user has had a hand in, kept in the archive's folder `recipes`.

Each says in its table `seen` which sheet it was for, by hashes of the header and of some rows.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.sheets import recipe as recipes
from istanbul.exchange.sheets.book import SheetFile
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.log import disk
from istanbul.text import name_key

FOLDER = "recipes"
_ROWS_AT_EACH_END = 8


class Seen(msgspec.Struct, frozen=True):
    at: datetime
    path: str
    header: str
    rows: str


@dataclass(frozen=True)
class Recalled:
    """`is_same_sheet` is false for another sheet with the same headings."""

    path: Path
    recipe: Recipe
    is_same_sheet: bool


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=4).hexdigest()


def _of_row(row: Row) -> str:
    return _hash("\0".join(name_key(text) for text in row.cells if text))


def written(recipe: Recipe, file: SheetFile, tables: Sequence[Table]) -> str:
    """The recipe as it is kept. The tables are those of the file, before any query."""
    rows = [row for t in tables for row in t.grid.rows if row.number > t.header.number]
    ends = dict.fromkeys(map(_of_row, rows[:_ROWS_AT_EACH_END] + rows[-_ROWS_AT_EACH_END:]))
    header = (row for row in tables[0].grid.rows if row.number == tables[0].header.number)
    path = _hash(os.path.realpath(file.path))
    seen = Seen(datetime.now(UTC), path, next(map(_of_row, header), ""), " ".join(ends))
    return recipes.as_toml(recipe, seen=msgspec.to_builtins(seen))


def _kept(archive: Archive, problems: list[str]) -> Iterator[tuple[Seen, Path, Recipe]]:
    for path in (archive.folder / FOLDER).glob("[!.]*.toml"):
        try:
            recipe, seen = recipes.load(path)
            if seen:
                yield msgspec.convert(seen, Seen), path, recipe
        except (IstanbulError, OSError, ValueError) as error:
            problems.append(f"the remembered answers in {path} are not used: {error}")


def recall(archive: Archive, file: SheetFile, problems: list[str]) -> Recalled | None:
    """The newest recipe for this very sheet, or else for one with its headings."""
    hashes: dict[object, set[str]] = {}
    alike = None
    kept = sorted(_kept(archive, problems), key=lambda each: each[0].at.timestamp(), reverse=True)
    for seen, path, recipe in kept:
        if (way := (recipe.encoding, recipe.separator)) not in hashes:
            hashes[way] = set()
            with suppress(IstanbulError):
                hashes[way] = {_of_row(row) for grid in file.book(*way).grids for row in grid.rows}
        rows, has_header = seen.rows.split(), seen.header in hashes[way]
        has_rows = 2 * len(hashes[way].intersection(rows)) >= len(rows) > 0
        is_as_it_was = has_header or not seen.header
        if has_rows and (is_as_it_was or len(rows) > 1):
            return Recalled(path, recipe if is_as_it_was else _by_headings(recipe), True)
        is_here = seen.path == _hash(os.path.realpath(file.path))
        if has_header and (is_here or not recipe.sql):
            alike = alike or Recalled(path, _for_any_game(recipe, is_here), False)
    return alike


def _by_headings(recipe: Recipe) -> Recipe:
    """For a header that has changed, in which columns may have moved."""
    columns = {key: text for key, text in recipe.columns.items() if not key.startswith("#")}
    tabs = {name: _by_headings(tab) for name, tab in recipe.tabs.items()}
    return replace(recipe, columns=columns, tabs=tabs)


def _for_any_game(recipe: Recipe, is_here: bool) -> Recipe:
    """Other rows under the same headings may be of another game, and elsewhere another's."""
    columns = {key: text for key, text in recipe.columns.items() if text != "part"}
    tabs = {name: _for_any_game(tab, is_here) for name, tab in recipe.tabs.items()}
    recipe = replace(recipe, title=None, year=None, wins=None, rows=None, zero=None)
    if not is_here:
        recipe = replace(recipe, date_order=None, decimal=None, encoding=None, accept=(), sheets=())
    return replace(recipe, columns=columns, tabs=tabs)


def keep(archive: Archive, text: str, batch: str, file: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", Path(file).stem)[:40].strip("-") or "sheet"
    path = archive.folder / FOLDER / f"{stem}-{_hash(f'{batch}/{file}')}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_whole(path, text.encode(errors="replace"))
    disk.sync_folder(path.parent)
    disk.sync_folder(archive.folder)
    return path


def forget(archive: Archive, batch: str, file: str) -> None:
    for path in list((archive.folder / FOLDER).glob(f"*-{_hash(f'{batch}/{file}')}.toml")):
        path.unlink(missing_ok=True)
