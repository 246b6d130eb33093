"""Where the plays are: in which tabs, under which header, and with which links to other tabs."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec.structs import replace

from istanbul.exchange import cells, days
from istanbul.exchange.days import is_written_date
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.book import Book
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.grid import Grid, Row
from istanbul.exchange.sheets.guesser import headings, vocabulary
from istanbul.exchange.sheets.interpreter.rows import UNIT
from istanbul.exchange.sheets.interpreter.stacked import blocks, is_date_row
from istanbul.exchange.sheets.interpreter.table import ROWS_ABOVE, Table, ids_in, locate, turned
from istanbul.exchange.sheets.recipe import Link, Recipe
from istanbul.text import listing

_SHAPE = {"title", "quantity", "player", "players"}
_MOST_LINKED_TABS = 12
_FIGURES = re.compile(r"[-+\d][-\d.,:/ ]*")


def separator(grid: Grid) -> str | None:
    """What follows the date in lines such as '2024-07-06 - Ann: 74, Ben: 59'."""
    starts = [re.match(r"(.{6,30}?)( [-–] |: )(?=\D)", row[0]) for row in grid.rows[:ROWS_ABOVE]]
    found = [start[2] for start in starts if start and is_written_date(start[1])]
    return found[0] if 2 * len(found) > len(starts) else None


def with_header(grid: Grid, recipe: Recipe, named: Collection[str] = ()) -> Recipe:
    """The header is 0 if no row could be one. `named` are headings that the user has named."""
    if recipe.header is not None or recipe.columns:
        return recipe
    dated = [row for row in grid.rows[:ROWS_ABOVE] if any(map(is_written_date, row.cells))]
    is_across = len(dated) == 1 and sum(map(is_written_date, dated[0].cells)) > 1
    if is_across and (dated[0] is grid.rows[0] or headings.field_of(dated[0][0]) == "date"):
        recipe = replace(recipe, sideways=not is_written_date(dated[0][0]))
    top = (turned(grid.rows) if recipe.sideways else grid.rows)[:ROWS_ABOVE]
    if _are_blocks(grid.rows[: 2 * ROWS_ABOVE]):
        return replace(recipe, blocks=True)
    words = {cells.words(text) for text in named if not text.lstrip("#").isdigit()}
    upper, header = _header(top, words)
    return replace(recipe, header=header, upper_header=upper, date_rows=_has_date_rows(top, header))


def _has_date_rows(top: Sequence[Row], header: int) -> bool:
    """Whether the dates have no column, but each stands above the rows of its day."""
    rows = [row for row in top if row.number >= header]
    dated = [row for row in rows if any(map(is_written_date, row.cells))]
    if not header or not dated or "date" in map(headings.field_of, rows[0].cells):
        return False
    # In a column of their own, they start a day, and what stands beside them is its first play.
    is_shared = any(row[0] for row in rows[1:] if row not in dated)
    is_alone = is_shared or not any(row.cells[1:] for row in dated)
    return is_alone and all(map(is_date_row, dated)) and 2 * len(dated) < len(rows)


def _are_blocks(top: Sequence[Row]) -> bool:
    """Whether nearly every date starts a score pad, and no header stands above them."""
    pads = list(blocks(top))
    if len(pads) < max(2, sum(any(map(is_written_date, row.cells)) for row in top) - 1):
        return False
    return not any(row.cells[2:] for row in top[: pads[0].start])


def _header(top: Sequence[Row], named: set[str]) -> tuple[int | None, int]:
    # Below the first row of a table, 'Total, 36, 38' is no header.
    first = next((row for row in top if sum(map(bool, row.cells)) > 1), None)
    # Nor is a row whose 'Win' comes again in its column, unless the whole row does.
    uses = Counter(cell for texts in {tuple(row.cells) for row in top} for cell in enumerate(texts))
    likeness = [_likeness(r, named, uses) * (r is first or not _has_numbers(r)) for r in top]
    if not any(likeness):  # It is in words that we do not know, or there is none.
        for above, row in pairwise(top):
            worded = [n for n, text in enumerate(above.cells) if not _FIGURES.fullmatch(text)]
            is_alike = any(above[n] and above[n] == row[n] for n in worded)
            if (
                is_alike
                or any(map(is_written_date, above.cells))
                or 4 * len(worded) < 3 * len(above.cells)
            ):
                break
            if len(above.cells) > 1 and any(re.search(r"\d", row[n]) for n in worded):
                return None, above.number
        return None, 0
    index = likeness.index(max(likeness))
    best, start = top[index], next(n for n, text in enumerate(top[index].cells) if text)
    for below in top[index + 1 : index + 2]:
        if _spans(best, below) and below[start] in ("", best[start]):
            return best.number, below.number
    if index and _spans(above := top[index - 1], best):
        repeats = max(Counter(filter(None, best.cells)).values()) > 1
        if repeats or any(text and not best[n] for n, text in enumerate(above.cells)):
            return above.number, best.number
    return None, best.number


def _likeness(row: Row, named: set[str], uses: Counter[tuple[int, str]]) -> int:
    """How much the row looks like the header. A title above the table is one cell."""
    texts = [text for n, text in enumerate(row.cells[:200]) if text and uses[n, text] < 4]
    fields = set(filter(None, map(headings.field_of, texts)))
    seats = set(filter(None, map(headings.numbered, texts)))
    known = 2 * len(fields) + min(len(seats), 3) + 2 * sum(cells.words(t) in named for t in texts)
    return known + (len(texts) > 1) if known and not any(map(days.is_date, texts)) else 0


def _has_numbers(row: Row) -> bool:
    numbers = sum(map(cells.is_number, row.cells))
    return 2 * numbers > sum(map(bool, row.cells)) and "1" not in row.cells


def _spans(upper: Row, lower: Row) -> bool:
    """Whether a heading stands over several others, as a merged cell does."""
    if any(cells.is_number(text) or days.is_date(text) for text in (*upper.cells, *lower.cells)):
        return False
    return sum(map(bool, upper.cells)) > 1 and any(
        text and lower[n] and lower[n + 1] not in ("", lower[n]) and upper[n + 1] in ("", text)
        for n, text in enumerate(upper.cells)
        if not UNIT.fullmatch(lower[n]) or headings.field_of(lower[n])
    )


def _fields(book: Book, grid: Grid) -> set[str]:
    """What a tab seems to hold at first sight."""
    top = Grid(grid.name, grid.rows[: 2 * ROWS_ABOVE])
    table = locate(book, top, with_header(top, Recipe()))
    fields = set(filter(None, map(headings.field_of, table.header.cells)))
    if any(is_written_date(row[0]) for row in table.rows[:5]):
        fields.add("date")
    elif not any(
        days.lacks_year(t) or is_written_date(t) for r in table.rows for t in r.cells[:40]
    ):
        fields.discard("date")  # In standings, 'Played' is a count.
    return fields if table.rows and len(table.header.cells) > 1 else set()


def tabs(book: Book, recipe: Recipe) -> tuple[dict[Grid, Recipe], list[Doubt]]:
    """The tabs with plays, each with its title if that is its name, and with its links."""
    if len(book.grids) == 1:
        return {book.tab(name): Recipe() for name in recipe.sheets or [book.grids[0].name]}, []
    shapes = {grid: _fields(book, grid) for grid in book.grids}
    is_few = len(book.grids) <= _MOST_LINKED_TABS
    linked = {grid: _linked(book, grid, shapes) if is_few else Recipe() for grid in book.grids}
    chosen = (
        [book.tab(name) for name in recipe.sheets]
        or [grid for grid in book.grids if any(not link.show for link in linked[grid].links)]
        or [grid for grid in book.grids if "date" in shapes[grid]]
        or [grid for grid in book.grids if shapes[grid]]
        or book.grids[:1]
    )
    names = [cells.words(grid.name) for grid in chosen]
    are_games = (
        len(chosen) > 1
        and all("date" in shapes[grid] and "title" not in shapes[grid] for grid in chosen)
        and not any(re.fullmatch(vocabulary.GENERIC_SHEET, name) for name in names)
        and not all(days.is_month(name.split()[0]) for name in names)
    )
    first = shapes[chosen[0]]
    are_alike = "date" in first and all(shapes[g] & _SHAPE == first & _SHAPE for g in chosen)
    is_clear = recipe.sheets or len(chosen) == 1 or (not recipe.title if are_games else are_alike)
    found = {g: replace(linked[g], title=g.name if are_games else None) for g in chosen}
    return found, [] if is_clear else [which(chosen)]


def which(grids: Sequence[Grid]) -> Doubt:
    names = [grid.name for grid in grids]
    answers = [Answer(f"for '{name}' alone", Hints(sheets=[name])) for name in names[:6]]
    could = listing([f"'{name}'" for name in names], "or")
    answers.append(Answer("for all of them", Hints(sheets=names)))
    return Doubt(f"the plays could be in the sheet {could}", answers)


def _linked(book: Book, grid: Grid, shapes: dict[Grid, set[str]]) -> Recipe:
    """A column links to a tab if their headings agree, and the tab has every one of its ids."""
    recipe, column = with_header(grid, Recipe()), 0
    table = locate(book, grid, recipe)
    others = [locate(book, each, Recipe()) for each in book.grids if each is not grid]
    while column < len(table.header.cells):
        for other in others:
            if link := _link(table, column, other, "date" in shapes[other.grid]):
                recipe = replace(recipe, links=(*recipe.links, link))
                table = locate(book, grid, recipe)
                others = [each for each in others if link.show or each is not other]
                break
        column += 1
    return Recipe(links=recipe.links)


def _link(table: Table, column: int, other: Table, has_plays: bool) -> Link | None:
    ours, theirs = cells.words(table.header[column]), cells.words(other.header[0])
    stem, tab = re.sub(r" ?(ids?|no)\b|\d", "", ours).strip(), cells.words(other.grid.name)
    are_players = all(headings.field_of(t) in ("winner", "players", "player") for t in (stem, tab))
    is_its_name = stem and tab.removesuffix("s") == stem.removesuffix("s")
    if not (is_its_name or are_players or (ours == theirs and (stem or has_plays))):
        return None
    ids = [id for row in table.rows for id in ids_in(row[column])]
    keys = [id for row in other.rows for id in ids_in(row[0])]
    is_key = len(set(keys)) == len(keys) and all(re.search(r"\d", id) for id in keys)
    if not (ids and is_key and set(ids) <= set(keys)) or (has_plays and len(set(ids)) == len(ids)):
        return None
    named = (text for text in other.header.cells[1:] if headings.field_of(text) in _SHAPE)
    show = None if has_plays else next(named, None)
    link = Link(table.key(column), other.grid.name, other.key(0), show)
    return link if show or has_plays else None
