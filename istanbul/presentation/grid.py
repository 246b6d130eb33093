"""A score table set in lines of a given width, for the command line and the TUI.

Every number stands under or beside its heading. Where the room is scarce, what can be worked out
gives way first, then headings are shortened, then each gets a line of its own, and at last the
players are split over several grids.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from istanbul.presentation.score_table import ScoreTable, TableCell, TableRow, in_words
from istanbul.text import one_line, shortened, width

Emphasis = Literal["", "name", "asked", "muted", "strong", "bar", "key", "flag", "note", "offer"]
_SHORT = {"points": "pts", "total": "tot"}
_NARROWEST, _ROOMY, _WIDEST_LABEL, _ROOM_FOR_FACTS = 3, 7, 18, 26


class _Rank(IntEnum):
    """The order of a player's headings. A fact that is CARRIED over stands after the total."""

    FACT = 0
    POINTS = 1
    TOTAL = 2
    CARRIED = 3


class Fragment(NamedTuple):
    """A stretch of a line. A name has its `seat`, and a value its `cell`.

    The name over the cell that is being filled is the one that is `asked`.
    """

    text: str
    emphasis: Emphasis = ""
    cell: TableCell | None = None
    seat: int = 0


TextLine = list[Fragment]


@dataclass(frozen=True)
class Grid:
    head: list[TextLine]
    body: list[tuple[TableRow, list[TextLine]]]
    totals: TextLine
    width: int


@dataclass(frozen=True)
class Focus:
    """The cell that is being filled, and the `keys` that lead to rows, by the rows' own keys."""

    cell: str = ""
    keys: Mapping[str, str] = field(default_factory=dict)


def grids(
    table: ScoreTable, names: Sequence[str], room: int, focus: Focus | None = None
) -> list[Grid]:
    """One grid, unless the players do not fit side by side."""
    layout, everybody = _Layout(table, names, room, focus or Focus()), range(len(table.columns))
    for plan in layout.plans(everybody):
        if layout.spare(plan) >= 0:
            return [layout.grid(plan)]
    widest = max(map(plan.size, everybody), default=0) + len(plan.bar)
    count = max(1, (room - layout.margin(plan)) // max(widest, 1))
    bands = (everybody[start : start + count] for start in everybody[::count])
    return [layout.grid([*layout.plans(band)][-1]) for band in bands]


def _padded(fragment: Fragment, room: int) -> Fragment:
    """The spaces are part of the cell, so that an empty one can be clicked."""
    return fragment._replace(text=" " * (room - width(fragment.text)) + fragment.text)


def _length(line: TextLine) -> int:
    return sum(width(fragment.text) for fragment in line)


def _wrapped(parts: Sequence[TextLine], room: int, gap: str) -> list[TextLine]:
    lines: list[TextLine] = []
    for part in parts:
        if lines and _length(lines[-1]) + len(gap) + _length(part) <= room:
            lines[-1] += [Fragment(gap), *part]
        else:
            lines.append([*part])
    return lines


def _ranks(table: ScoreTable) -> dict[str, _Rank]:
    """Every heading, in order."""
    ranks: dict[str, _Rank] = {}
    for cells in (cells for row in table.rows for cells in row.cells):
        rank = _Rank.FACT
        for cell in cells:
            if cell.role in ("points", "total"):
                rank = _Rank.POINTS if cell.role == "points" else _Rank.TOTAL
            elif rank >= _Rank.TOTAL:
                rank = _Rank.CARRIED
            else:
                rank = _Rank.FACT
            ranks[cell.label] = max(rank, ranks.get(cell.label, rank))
    return dict(sorted(ranks.items(), key=lambda pair: pair[1]))


@dataclass
class _Plan:
    """The width of each heading in each column. A `stacked` one has a line for each heading.

    With no margin for them, a row's facts stand under it.
    """

    sizes: dict[int, dict[str, int]]
    titles: dict[str, str]
    bar: str
    has_sums: bool = False
    stacked: bool = False
    has_margin: bool = True

    def size(self, column: int) -> int:
        sizes = self.sizes[column].values()
        return max(sizes) if self.stacked else sum(sizes) + len(sizes) - 1


class _Layout:
    def __init__(self, table: ScoreTable, names: Sequence[str], room: int, focus: Focus) -> None:
        self.table, self.names, self.room, self.focus = table, names, room, focus
        self.cells = [
            [cell for row in table.rows for cell in row.cells[index]]
            for index in range(len(table.columns))
        ]
        self.ranks = _ranks(table)
        slots = (
            sum(width(f"{each.label} {each.shown}") + 4 for each in row.facts) for row in table.rows
        )
        self.facts_room = max(slots, default=0)
        self.labels = [self._label(row) for row in table.rows]
        self.label_room = max([len("Total"), *map(_length, self.labels)])

    def _label(self, row: TableRow) -> TextLine:
        is_named = row.naming and (row.naming.text or row.naming.id == self.focus.cell)
        text = row.naming.shown or "_" if row.naming and is_named else row.label
        emphasis: Emphasis = "strong" if row.kind == "subtotal" else "muted"
        line = [Fragment(shortened(one_line(text), _WIDEST_LABEL), emphasis, row.naming)]
        if self.focus.keys:
            line.insert(0, Fragment(f"{self.focus.keys.get(row.key, ' ')} ", "key"))
        if 0 < row.mover <= len(self.names):
            line.append(
                Fragment(f" {shortened(self.names[row.mover - 1], 10)}", "name", seat=row.mover)
            )
        return (
            line
            + [Fragment("!", "flag")] * bool(row.flags)
            + [Fragment("*", "note")] * bool(row.notes)
        )

    def _dispensable(self) -> set[str]:
        """Of the points and the running total, one is enough: the one that is written, if any."""
        pairs = (cells for row in self.table.rows for cells in row.cells)
        is_needed = any(
            (
                any(each.role == "points" and (each.control or each.shown) for each in cells)
                and not any(each.role == "total" for each in cells)
            )
            or any(each.role == "points" and each.control for each in cells)
            for cells in pairs
        )
        if _Rank.POINTS not in self.ranks.values():
            return set()
        spare = _Rank.TOTAL if is_needed else _Rank.POINTS
        return {label for label, rank in self.ranks.items() if rank == spare}

    def plans(self, columns: Sequence[int]) -> Iterator[_Plan]:
        """The ways to set these columns, the roomiest first."""
        full = {label: label for label in self.ranks}
        dropped = self._dispensable()
        fewer = {label: label for label in full if label not in dropped}
        yield self._plan(columns, full, " │ ", has_sums=True)
        yield self._plan(columns, full, " │ ")
        if _Rank.FACT not in self.ranks.values():
            yield self._plan(columns, _abbreviated(full, _NARROWEST), " │ ")
        yield self._plan(columns, fewer, " │ ")
        for titles in (fewer, *(_abbreviated(fewer, size) for size in (6, 4, _NARROWEST))):
            yield replace(self._plan(columns, titles, " │ "), has_margin=False)
            yield replace(self._plan(columns, titles, "│"), has_margin=False)
        yield replace(self._plan(columns, fewer, "│", stacked=len(fewer) > 1), has_margin=False)

    def _plan(
        self,
        columns: Sequence[int],
        titles: dict[str, str],
        bar: str,
        has_sums: bool = False,
        stacked: bool = False,
    ) -> _Plan:
        plan = _Plan({}, titles, bar, has_sums, stacked)
        is_headed = self._is_headed(plan)
        for index in columns:
            column = self.table.columns[index]
            sizes = {
                label: max(_NARROWEST, width(title) * is_headed)
                for label, title in titles.items()
                if label in column.headings
            } or {"": _NARROWEST}
            for cell in self.cells[index]:
                if cell.label in sizes:
                    sizes[cell.label] = max(sizes[cell.label], width(self._value(cell, plan).text))
            under = self._total_heading(sizes)
            sizes[under] = max(sizes[under], width(column.total))
            plan.sizes[index] = sizes
        return plan

    def _is_headed(self, plan: _Plan) -> bool:
        ranks = [self.ranks[label] for label in plan.titles]
        return not plan.stacked and ranks not in ([], [_Rank.POINTS])

    def _total_heading(self, sizes: dict[str, int]) -> str:
        """The total stands under the running total, or else under the points."""
        for rank in (_Rank.TOTAL, _Rank.POINTS):
            for label in sizes:
                if self.ranks.get(label) == rank:
                    return label
        return next(iter(sizes))

    def margin(self, plan: _Plan) -> int:
        """The room that is needed to the left of the columns."""
        headings = max(map(width, plan.titles.values())) + 1 if plan.stacked else 0
        return self.label_room + headings + min(self.facts_room, _ROOM_FOR_FACTS) * plan.has_margin

    def spare(self, plan: _Plan) -> int:
        columns = sum(plan.size(index) + len(plan.bar) for index in plan.sizes)
        return self.room - self.margin(plan) - columns

    def _value(self, cell: TableCell, plan: _Plan) -> Fragment:
        text = cell.shown if plan.has_sums and not cell.pending else cell.compact
        control = cell.control
        if not text and control and cell.id == self.focus.cell:
            return Fragment(control.offered or control.default or "_", "offer", cell)
        text = shortened(text, 6) if cell.pending and cell.value is None else text
        stands_out = cell.role == "total" and _Rank.FACT in self.ranks.values()
        return Fragment(text, "strong" if stands_out else "", cell)

    def _widen(self, plan: _Plan) -> int:
        """Give spare room to the names, evenly, and say how much is left."""
        spare = self.spare(plan)
        wanted = {n: max(_ROOMY, width(self.table.columns[n].name) + 2) for n in plan.sizes}
        while spare > 0 and (narrow := [n for n in wanted if plan.size(n) < wanted[n]]):
            index = min(narrow, key=plan.size)
            sizes = plan.sizes[index]
            sizes[max(sizes, key=sizes.__getitem__) if plan.stacked else next(iter(sizes))] += 1
            spare -= 1
        return max(spare, 0)

    def grid(self, plan: _Plan) -> Grid:
        spare = self._widen(plan)
        wanted = self.facts_room - _ROOM_FOR_FACTS * plan.has_margin
        left = self.margin(plan) + min(spare, max(0, wanted), 40) * plan.has_margin
        columns = {index: self.table.columns[index] for index in plan.sizes}

        def line(start: TextLine, parts: Mapping[int, TextLine]) -> TextLine:
            whole = [*start, Fragment(" " * (left - _length(start)))]
            for index, part in parts.items():
                gap = Fragment(" " * (plan.size(index) - _length(part)))
                whole += [Fragment(plan.bar, "bar"), gap, *part]
            return whole

        def across(index: int, fragments: Mapping[str, Fragment]) -> TextLine:
            if plan.stacked:
                return [_padded(fragment, plan.size(index)) for fragment in fragments.values()]
            parts = (
                [Fragment(" "), _padded(fragments.get(label, Fragment("")), size)]
                for label, size in plan.sizes[index].items()
            )
            return [fragment for part in parts for fragment in part][1:]

        head = [line([], self._names(plan))]
        if self._is_headed(plan):
            titles = {label: Fragment(title, "muted") for label, title in plan.titles.items()}
            head.append(line([], {index: across(index, titles) for index in columns}))
        body = []
        for row, label in zip(self.table.rows, self.labels, strict=True):
            start = [*label, Fragment(" " * (self.label_room - _length(label)))]
            values = [
                (heading, {index: across(index, each) for index, each in fragments.items()})
                for heading, fragments in self._values(row, plan)
            ]
            room = left - self.label_room - 1 - max(width(heading) for heading, _ in values)
            beside, below = self._facts(row, room)
            values += [("", {index: [] for index in columns})] * (len(beside) - len(values))
            lines = []
            for number, (heading, parts) in enumerate(values):
                begun = [*(start if not number else [Fragment(" " * self.label_room)])]
                begun += [Fragment(" "), *beside[number]] if number < len(beside) else []
                begun.append(_padded(Fragment(heading, "muted"), left - _length(begun)))
                lines.append(line(begun, parts))
            body.append((row, lines + below))
        totals = {
            index: across(
                index, {self._total_heading(plan.sizes[index]): Fragment(c.total, "strong")}
            )
            for index, c in columns.items()
        }
        return Grid(head, body, line([Fragment("Total", "strong")], totals), _length(head[0]))

    def _names(self, plan: _Plan) -> dict[int, TextLine]:
        """Names that are cut to the same start are told apart by their seats."""
        columns = {index: self.table.columns[index] for index in plan.sizes}
        texts = {n: shortened("★" * c.won + c.name, plan.size(n)) for n, c in columns.items()}
        for index, text in dict(texts).items():
            if sum(shortened(c.name, plan.size(index)) == text for c in columns.values()) > 1:
                texts[index] = shortened(f"{columns[index].seats[0]} {text}", plan.size(index))
        asked = {n for n in columns if any(cell.id == self.focus.cell for cell in self.cells[n])}
        return {
            n: [Fragment(texts[n], "asked" if n in asked else "name", seat=column.seats[0])]
            for n, column in columns.items()
        }

    def _values(
        self, row: TableRow, plan: _Plan
    ) -> Iterator[tuple[str, dict[int, dict[str, Fragment]]]]:
        """Each line of a row: its heading if it has its own, and its fragments by column."""
        fragments = {
            index: {cell.label: self._value(cell, plan) for cell in row.cells[index]}
            for index in plan.sizes
        }
        if not plan.stacked:
            yield "", fragments
            return
        is_focused = any(cell.id == self.focus.cell for cell in row.every_cell)
        used = {
            label
            for column in fragments.values()
            for label, fragment in column.items()
            if fragment.text or (is_focused and fragment.cell and fragment.cell.control)
        }
        for label in [label for label in plan.titles if label in used] or [""]:
            yield (
                label,
                {n: {label: each[label]} if label in each else {} for n, each in fragments.items()},
            )

    def _facts(self, row: TableRow, room: int) -> tuple[list[TextLine], list[TextLine]]:
        """The lines beside a row's label, and those under the row.

        The row that is being filled shows every fact that it can have, and others only their own.
        """
        if not any(cell.id == self.focus.cell for cell in row.every_cell):
            words = (
                each.shown if each.label == row.label else in_words(each) for each in row.facts
            )
            told = [(text, fact) for text, fact in zip(words, row.facts, strict=True) if text]
            parts = [
                [Fragment(shortened(text + "," * (number < len(told)), self.room - 2), cell=fact)]
                for number, (text, fact) in enumerate(told, 1)
            ]
            beside = _wrapped(parts, room, " ")
            if all(_length(each) <= room for each in beside):
                return beside, []
            return [], self._under(parts, " ")
        parts = [
            [*_keyed(fact.label if fact.label != row.label else ""), self._slot(fact)]
            for fact in row.facts
            if fact.shown or (fact.control and not fact.control.later)
        ]
        beside = _wrapped(parts, room, "  ")
        if len(beside) < 2 and all(_length(each) <= room for each in beside):
            return beside, []
        return [], self._under(parts, "  ")

    def _under(self, parts: Sequence[TextLine], gap: str) -> list[TextLine]:
        return [[Fragment("  "), *each] for each in _wrapped(parts, self.room - 2, gap)]

    def _slot(self, fact: TableCell) -> Fragment:
        if fact.shown or not fact.control:
            return Fragment(shortened(fact.shown, 30), cell=fact)
        return Fragment(fact.control.offered or fact.control.default or "_", "offer", fact)


def _keyed(label: str) -> TextLine:
    """A fact's label, whose first letter leads to it."""
    return [Fragment(label[:1], "key"), Fragment(f"{label[1:]} ", "muted")] if label else []


def _abbreviated(titles: dict[str, str], least: int) -> dict[str, str]:
    """Each heading by its start, as short as tells it from the others."""

    def short(title: str) -> str:
        others = [other for other in titles if other != title]
        starts = (title[:size] for size in range(least, len(title)))
        distinct = (each for each in starts if not any(o.startswith(each) for o in others))
        return title if len(title) <= least else _SHORT.get(title) or next(distinct, title).strip()

    return {label: short(label) for label in titles}
