"""The rows of a table that hold plays, without its totals, remarks and unused rows."""

import re
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from istanbul.exchange import cells, days
from istanbul.exchange.cells import is_total, mentions_total
from istanbul.exchange.sheets.doubts import Doubt
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import winners
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.layout import Layout
from istanbul.text import name_key

UNIT = re.compile(r"[(\[].*[)\]]|[dmy/.-]{6,}|[-%#]|min(ute)?s?|h|pts?|points|vps?", re.I)


def _is_dated(text: str) -> bool:
    """Not by a bare number, which may be a day's number but also a sum."""
    return days.is_date(text) and not text.isdigit()


def without_summaries(
    table: Table, date: int | None, skipped: list[str], used: Collection[int] | None = None
) -> Iterator[Row]:
    """The rows without totals, units, repeats of the header and whatever stands below."""
    header, rows = table.header, table.rows
    heading_keys = [name_key(heading) for heading in header.cells]
    dated = {row.number for row in rows if _is_dated(row[date])}
    last_dated = max(dated, default=0)
    # A row at the end that lacks a date where all others have one may only look like a play.
    plays = [row for row in rows if row.number <= last_dated]
    is_always_dated = len(dated) == len(plays) > 2
    are_scored = is_always_dated and all(any(map(cells.is_number, row.cells)) for row in plays)
    footers = {len(rows) - 1, len(plays) if is_always_dated else -1}
    previous, is_below, is_first = header.number, False, True
    for index, row in enumerate(rows):
        texts = [text for n, text in enumerate(row.cells) if text and (not used or n in used)]
        label = row[date] if dated else ""
        is_after_gap, previous = row.number > previous + 1, row.number
        is_below |= row.number > last_dated and is_after_gap and _is_label(label)
        reason = None
        if name_key(row[0]) == name_key(header[0]) and [*map(name_key, row.cells)] == heading_keys:
            reason = "it repeats the header"
        elif row.number in dated:
            pass
        elif (
            mentions_total(row[date])
            or any(map(is_total, _labels(texts if row[0] == "" else [row[0], *texts[1:]])))
            or (
                name_key(row[0]) == "played"
                and row[0] != rows[0][0]
                and all(map(cells.is_number, texts[1:]))
            )
            or (index in footers and _adds_up(row, rows[:index]))
        ):
            reason = "it holds totals"
            is_below |= is_always_dated and row.number > last_dated
        elif are_scored and not row[date] and sum(map(bool, row.cells)) == 1:
            reason = "it has neither a date nor a score"
        elif is_below or (row is rows[-1] and dated and is_after_gap and not row.cells[1:]):
            reason = "it stands below the plays"
        elif is_first and texts and all(map(UNIT.fullmatch, texts)):
            reason = "it holds units"
        if reason:
            skipped.append(f"{row.place}: {reason}")
        else:
            is_first = False
            yield row


def _is_label(text: str) -> bool:
    return not (days.may_be_unknown(text) or days.is_date(text) or days.lacks_year(text))


def _labels(texts: list[str]) -> list[str]:
    """The first cell, and any other that stands alone among numbers."""
    words = [text for text in texts if cells.points(text, "point") is None]
    return [*texts[:1], *(words if len(words) == 1 else ())]


def _adds_up(row: Row, above: Sequence[Row]) -> bool:
    """Whether a row without a label has only numbers, each the sum or the mean of its column."""
    if len(above) < 2 or len(row.cells) < 2 or row[0]:
        return False

    def fits(own: float | None, column: int) -> bool:
        numbers = [n for r in above if (n := cells.points(r[column], "point")) is not None]
        is_mean = own is not None and own % 1 and numbers and abs(own - fmean(numbers)) < 0.051
        # A sum that was typed may be out of date.
        is_huge = own and numbers[4:] and own > 4 * max(numbers) > 0
        return own == sum(numbers) or bool(is_mean or is_huge)

    return all(fits(cells.points(text, "point"), n) for n, text in enumerate(row.cells) if text)


def unmerged(table: Table, rows: Sequence[Row], once: Collection[int]) -> list[Row]:
    """The rows with a merged cell's text in each that it covers, except in the columns `once`."""
    found = {row.number: row for row in rows}
    for column, numbers in table.grid.merged:
        if numbers and numbers[0] in found and column not in once:
            texts = {column: found[numbers[0]][column]}
            for number in numbers[: len(found)]:
                if number in found:
                    found[number] = found[number].having(texts)
    return list(found.values())


def without_remarks(rows: Sequence[Row], layout: Layout, findings: Findings) -> Iterator[Row]:
    """Without labels under the date's heading, and rows that are ready but not used."""
    fields, width = layout.fields, len(layout.header.cells)
    used = layout.meanings.keys() - {fields.get("comments")}
    names = layout.of("title", "player", "players", "losers")
    results = layout.of("score", "category", "place", "played", "quantity")
    results += [own[n] for own in layout.people.values() for n in ("winner", "role") if n in own]

    def could_be_a_play(row: Row, filled: int) -> bool:
        date, winner = row[fields.get("date")], row[fields.get("winner")]
        if days.is_date(date) or days.lacks_year(date):
            return True
        if any(not cells.is_nothing(row[n]) and row[n] != "0" for n in names):
            return True
        if not cells.is_nothing(winner) and not winners.verdict(winner):
            return not cells.is_number(winner)
        said = [row[n] for n in results if not cells.is_nothing(row[n])]
        has_result = any(cells.flag(text) is not False for text in said)
        return has_result and (filled > 1 or bool(layout.people))

    for row in rows:
        filled = [column for column, text in enumerate(row.cells) if text]
        if layout.people and row[0] and row[0] == layout.header[0]:
            question = f"{row.place} is the header of another table; save each in a file of its own"
            findings.asked.append(Doubt(question))
        if used.isdisjoint(filled) or not (layout.is_ours or could_be_a_play(row, len(filled))):
            first = row[filled[0]][:40] if filled else ""
            findings.skipped.append(f"{row.place}: '{first}' is not a play")
            continue
        if filled[-1] >= width > 0 and filled[-1] not in used and "more_players" not in fields:
            what = "cells beyond the last heading are not used; look for a stray separator"
            findings.remarks.add(row.place, what)
        yield row
