"""From a sheet in any layout to plays: find the table, its columns, then the rows of each play."""

from collections.abc import Sequence

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.plays import ContentKeys, Hints, Oddities, Play, Reading, known_ids
from istanbul.exchange.sheets import (
    account,
    dates,
    finder,
    grouping,
    parts,
    scoring,
    table,
    winners,
)
from istanbul.exchange.sheets.details import Record, details
from istanbul.exchange.sheets.grid import Grid, Row
from istanbul.exchange.sheets.seats import Seating
from istanbul.log.details import Details
from istanbul.text import listing


def read_csv(grid: Grid, hints: Hints) -> Reading:
    reading = Reading("csv", understood=[grid.name])
    Sheet(grid, hints, reading, ContentKeys()).read()
    return reading


class Sheet:
    """Adds one sheet's plays to a reading."""

    def __init__(self, grid: Grid, hints: Hints, reading: Reading, keys: ContentKeys) -> None:
        self.grid, self.hints, self.reading, self.keys = grid, hints, reading, keys
        self.oddities = Oddities()
        found = table.find(grid, hints)
        if found is None:
            raise table.no_header(grid)
        reading.skipped += found.skipped
        reading.warnings += [*found.warnings, *grid.warnings]
        self.written = {row.number: row for row in found.rows}
        self.parts: dict[int, list[int]] = {}
        self.columns = finder.find(found, hints)
        self.fields = self.columns.fields
        header = found.header.cells
        # The headings that can name a cell in the log: those that stand only once.
        self.cell_names = {n: text for n, text in enumerate(header) if header.count(text) == 1}

    def read(self) -> None:
        self._require_plays()
        columns, hints, reading = self.columns, self.hints, self.reading
        rows = list(dates.completed(self._unmerged(), self.fields, hints.year))
        gathered = parts.gathered(self._without_remarks(rows), columns)
        self.parts = {each[0].number: [row.number for row in each] for each in gathered}
        rows = [parts.added_up(each, columns) for each in gathered]
        calendar = dates.Dates(rows, self.fields.get("date"), hints)
        seating = Seating(columns, rows, self._decimal_mark(rows), self.oddities)
        groups = grouping.plays(rows, columns, self.oddities)
        records = [Record(group, columns) for group in groups if not self._is_heading(group)]
        plays = [details(record, seating, calendar, hints, self.oddities) for record in records]
        reading.understood += account.understood(columns)
        if calendar.order_matters:
            reading.understood.append(f"dates: {dates.ORDERS[calendar.order]}")
        plays = scoring.settled(plays, columns, hints, reading)
        for record, play in zip(records, plays, strict=True):
            reading.add(record.place, self._play(record, play))
        reading.warnings += [*self.oddities.messages(), *account.warnings(columns, rows, plays)]

    def _require_plays(self) -> None:
        columns, fields = self.columns, self.fields
        if "title" not in fields and not self.hints.title:
            others = [f"'{columns.header[n]}'" for n in columns.unused if n not in columns.empty][
                :8
            ]
            raise IstanbulError(
                "it has no column that names the game; give --title, or --column title=COLUMN"
                + (f" if it is {listing(others, 'or')}" if others else "")
            )
        if "title" in fields and self.hints.title:
            self.reading.warnings.append("--title is not used, as the sheet names its games")
        if not columns.has_players and not fields.keys() & {"date", "quantity", "winner"}:
            raise IstanbulError(
                "it has no dates, players or quantities, so it may be a list of games and not "
                "of plays; name its columns, as in --column date=COLUMN"
            )

    def _unmerged(self) -> list[Row]:
        """The rows with a merged cell's text in each that it covers.

        With a row for each player, the date and game stay written once, which shows where a
        play starts.
        """
        rows = dict(self.written)
        once = self.columns.of(*grouping.CARRIED) if "player" in self.fields else []
        for column, numbers in self.grid.merged:
            if numbers and numbers[0] in rows and column not in once:
                texts = {column: rows[numbers[0]][column]}
                for number in numbers[: len(rows)]:
                    if number in rows:
                        rows[number] = rows[number].having(texts)
        return list(rows.values())

    def _without_remarks(self, rows: Sequence[Row]) -> list[Row]:
        columns, kept = self.columns, []
        width = max([len(columns.header.cells), *(n + 1 for n in columns.more_players)])
        loose = {*columns.unused, self.fields.get("comments")}
        for row in rows:
            filled = [column for column, text in enumerate(row.cells) if text]
            is_loose = all(column in loose or column >= width > 0 for column in filled)
            if is_loose or not (columns.is_ours or self._could_be_a_play(row, filled)):
                first = row[filled[0]][:40]
                self.reading.skipped.append(f"row {row.number}: '{first}' is not a play")
                continue
            if len(row.cells) > width > 0:
                what = "cells beyond the last heading are not used; look for a stray separator"
                self.oddities.add(f"row {row.number}", what)
            kept.append(row)
        return kept

    def _could_be_a_play(self, row: Row, filled: list[int]) -> bool:
        """False for a label under the date's heading, and for a row that is ready but not used."""
        columns, date = self.columns, row[self.fields.get("date")]
        if days.is_date(date):
            return True
        names = [row[column] for column in columns.of("title", "player", "players", "losers")]
        if any(not cells.is_nothing(name) and name != "0" for name in names):
            return True
        winner = row[self.fields.get("winner")]
        if not cells.is_nothing(winner) and not winners.verdict(winner):
            return not cells.is_number(winner)
        if not days.may_be_unknown(date) or (len(filled) == 1 and not columns.people):
            return False
        results = [row[n] for n in columns.of("score", "place", "played", "quantity")]
        results += [row[own["winner"]] for own in columns.people.values() if "winner" in own]
        return any(not cells.is_nothing(t) and cells.flag(t) is not False for t in results)

    def _is_heading(self, rows: Sequence[Row]) -> bool:
        """Whether it is a date or a game on a row of its own, above its plays."""
        number, title = rows[0].number, self.fields.get("title")
        written, below = self.written[number], self.written.get(number + 1)
        if len(rows) > 1 or sum(map(bool, written.cells)) > 1:
            return False
        if written[title]:
            return below is not None and not below[title]
        is_all_there_is = len(self.fields) == 1 and not self.columns.has_players
        return bool(written[self.fields.get("date")]) and not is_all_there_is

    def _decimal_mark(self, rows: Sequence[Row]) -> cells.Mark:
        scores = [(row, row[column]) for column in self.columns.of("score") for row in rows]
        mark = self.hints.decimal or cells.mark_shown(text for _, text in scores)
        doubts = [(row, text) for row, text in scores if cells.is_either(text)]
        if mark is None and doubts and not self.columns.is_ours and not self.columns.is_from_bgg:
            row, text = doubts[0]
            if "," in text or self.grid.mark == "comma":
                raise IstanbulError(
                    f"the score '{text}' (row {row.number}) could have thousands or decimals; "
                    "name the decimal mark with --decimal point or --decimal comma"
                )
        return mark or self.grid.mark

    def _play(self, record: Record, details: Details) -> Play:
        number = cells.whole(record.text("id"))
        numbers = (number for row in record.rows for number in self.parts[row.number])
        written = (enumerate(self.written[number].cells) for number in numbers)
        raw = [
            {self.cell_names.get(n) or str(n + 1): text for n, text in row if text}
            for row in written
        ]
        if self.columns.is_from_bgg and cells.count(number):
            return Play({bgg.KIND: number}, details, raw=raw)
        simulated = bool(record.said("simulated"))
        return play_of(details, raw, number, self.keys, simulated, self.columns.is_ours)


def play_of(
    details: Details,
    rows: list[dict[str, str]],
    number: str,
    keys: ContentKeys,
    simulated: bool,
    is_ours: bool,
) -> Play:
    """`number` is the sheet's own id for the play, which in our export is the game's."""
    ids = known_ids(sheet=keys.key(details, number), sheet_number=number)
    if is_ours and number:
        posted = rows[0].get("bgg_play", "")
        ids |= known_ids(bgstats=rows[0].get("play_uuid"), bgg=posted.isdecimal() and posted)
    return Play(ids, details, None, rows, simulated, number if is_ours else None)
