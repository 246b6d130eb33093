"""The rows under the header: which of them are data, and which belong to one play."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from istanbul.exchange import cells, days
from istanbul.exchange.plays import Oddities
from istanbul.exchange.sheets import headings
from istanbul.exchange.sheets.columns import Columns
from istanbul.exchange.sheets.grid import Row
from istanbul.text import name_key

_SUMMARY = re.compile(
    r"(grand |sub ?)?totals?( plays| games| scores?| points| wins)?|"
    r"sum|summe|gesamt|totaal|totale|average|avg|mean|wins"
)
_UNIT = re.compile(r"[(\[].*[)\]]|[dmy/.-]{6,}|[-%#]|min(ute)?s?|h|pts?|points|vps?", re.I)
_DITTO = ('"', "〃", "''", "ditto")
_CARRIED = ("id", "date", "title")


def data_rows(header: Row, rows: Sequence[Row], skipped: list[str]) -> list[Row]:
    """The rows without totals, units and repeats of the header."""
    kept: list[Row] = []
    heading_keys = [name_key(heading) for heading in header.cells]
    for row in rows:
        texts = [text for text in row.cells if text]
        is_dated = any(days.is_date(text) and cells.count(text) is None for text in texts)
        reason = None
        if (
            name_key(row[0]) == name_key(header[0])
            and list(map(name_key, row.cells)) == heading_keys
        ):
            reason = "it repeats the header"
        elif is_dated:
            pass
        elif any(_SUMMARY.fullmatch(headings.words(text)) for text in _labels(texts)) or (
            row is rows[-1] and _adds_up(row, kept)
        ):
            reason = "it holds totals"
        elif not kept and all(map(_UNIT.fullmatch, texts)):
            reason = "it holds units"
        if reason:
            skipped.append(f"row {row.number}: {reason}")
        else:
            kept.append(row)
    return kept


def _labels(texts: list[str]) -> list[str]:
    """The first cell, and any other that stands alone among numbers."""
    words = [text for text in texts if cells.points(text, "point") is None]
    return words if len(words) == 1 else texts[:1]


def _adds_up(row: Row, above: Sequence[Row]) -> bool:
    """Whether a row without a label has only numbers, each the sum of its column."""
    if len(above) < 2 or len(row.cells) < 2 or row[0]:
        return False
    return all(
        cells.points(text, "point") == sum(cells.points(r[n], "point") or 0 for r in above)
        for n, text in enumerate(row.cells)
        if text
    )


def plays(rows: Sequence[Row], columns: Columns, oddities: Oddities) -> list[list[Row]]:
    """The rows of each play. The first has the id, date and title, even if they were left out."""
    fields = columns.fields
    whole = list(rows) if columns.is_ours else list(_carried_down(rows, columns, oddities))
    if "player" not in fields and not columns.is_ours:
        return [[row] for row in whole]
    if columns.is_ours:
        # Rows that somebody added by hand may lack an id.
        groups = _grouped(whole, [fields.get(name) for name in _CARRIED])
        return [
            play
            for group in groups
            for play in ([group] if group[0][fields["id"]] else _split(group, columns, oddities))
        ]
    if "id" in fields:
        groups = _grouped(whole, [fields["id"], fields.get("title")])
        if not any(_has_repeat(group, columns) for group in groups):
            return groups
    marks = [fields.get(name) for name in (*_CARRIED, "time")]
    if "id" in fields or _is_sorted_by_player(whole, columns):
        return [
            play for group in _grouped(whole, marks) for play in _split(group, columns, oddities)
        ]
    # Where a title is written only once for a play, a written one starts the next.
    sparse = [
        column
        for column in marks
        if column is not None and 3 * sum(not row[column] for row in rows) >= len(rows)
    ]
    runs: list[list[Row]] = []
    for written, row in zip(rows, whole, strict=True):
        differs = runs and any(
            row[column] and name_key(row[column]) != name_key(runs[-1][0][column])
            for column in (*marks, fields.get("location"))
        )
        if not runs or differs or any(written[column] for column in sparse):
            runs.append([])
        runs[-1].append(row)
    return [play for run in runs for play in _split(run, columns, oddities)]


def _carried_down(rows: Sequence[Row], columns: Columns, oddities: Oddities) -> Iterator[Row]:
    per_player = "player" in columns.fields
    carried = {n: columns.fields[n] for n in _CARRIED if n in columns.fields}
    above: dict[str, str] = {}
    for row in rows:
        texts = [*row.cells, *[""] * (max(carried.values(), default=0) + 1 - len(row.cells))]
        for name, column in carried.items():
            is_left_out = not texts[column] and (per_player or name != "id")
            if (is_left_out or texts[column] in _DITTO) and name in above:
                texts[column] = above[name]
                if not per_player:
                    oddities.add(
                        f"row {row.number}", f"an empty {name} is taken from the row above"
                    )
            above[name] = texts[column]
        yield Row(row.number, texts)


def _grouped(rows: Sequence[Row], columns: Sequence[int | None]) -> list[list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[tuple(cells.whole(name_key(row[column])) for column in columns)].append(row)
    return list(groups.values())


def _person(row: Row, columns: Columns) -> str:
    """Who the row is about, and a key of its own if that is nobody."""
    name = row[columns.fields.get("player")]
    return f"\0{row.number}" if cells.is_anonymous(name) else name_key(name)


def _has_repeat(rows: Sequence[Row], columns: Columns) -> bool:
    return len({_person(row, columns) for row in rows}) < len(rows)


def _is_sorted_by_player(rows: Sequence[Row], columns: Columns) -> bool:
    runs = [person for person, _ in groupby(_person(row, columns) for row in rows)]
    return len(runs) == len(set(runs)) < len(rows)


def _split(rows: list[Row], columns: Columns, oddities: Oddities) -> list[list[Row]]:
    """Rows that look alike as plays: nobody has two seats, and a stated size is kept to."""
    found: list[dict[str, Row]] = []
    by_player = _is_sorted_by_player(rows, columns)
    size_column, turns = columns.fields.get("player_count"), defaultdict[str, int](int)
    for row in rows:
        person = _person(row, columns)
        if by_player:
            index = turns[person]
            turns[person] += 1
        else:
            size = found and cells.count(next(iter(found[-1].values()))[size_column])
            index = len(found) - bool(found and person not in found[-1] and len(found[-1]) != size)
        if index == len(found):
            found.append({})
        found[index][person] = row
    if size_column is None and any(play.keys() != found[0].keys() for play in found):
        oddities.add(
            f"row {rows[0].number}",
            "plays of one day are split where a name comes again, which may be wrong "
            "(a 'play id' column settles it)",
        )
    return [list(play.values()) for play in found]
