"""From a sheet in any layout to plays."""

from collections.abc import Sequence
from datetime import time
from functools import cached_property

import msgspec
from msgspec.structs import replace

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.gametext import values
from istanbul.exchange.plays import ContentKeys, Hints, Oddities, Play, Reading, known_ids
from istanbul.exchange.sheets import body, headings, scoring
from istanbul.exchange.sheets.columns import Columns, Finder
from istanbul.exchange.sheets.grid import Grid, Row
from istanbul.exchange.sheets.seats import Seating
from istanbul.game.seating import typed_title
from istanbul.log.details import Details, Status, Title
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import listing, name_key, one_line

_NO_DATE = ("?", "??", "???", "unknown", "0000-00-00")
_STATUS: dict[str, Status] = {
    "playing": "playing",
    "abandoned": "abandoned",
    "incomplete": "abandoned",
    "unfinished": "abandoned",
}
_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


def read_csv(grid: Grid, hints: Hints) -> Reading:
    reading = Reading("csv", understood=[grid.name])
    _Sheet(grid, hints, reading, ContentKeys()).read()
    return reading


def read_workbook(grids: Sequence[Grid], hints: Hints) -> Reading:
    reading, keys = Reading("xlsx"), ContentKeys()
    chosen = _chosen(grids, hints)
    for grid in chosen:
        reading.understood.append(f"the sheet '{grid.name}'")
        try:
            _Sheet(grid, hints, reading, keys).read()
        except IstanbulError as error:
            where = f"in the sheet '{grid.name}', " if len(grids) > 1 else ""
            raise IstanbulError(f"{where}{error}") from None
    others = [f"'{grid.name}'" for grid in grids if grid.rows and grid not in chosen]
    if others and not hints.sheets:
        reading.warnings.append(f"sheets left out (--sheet picks one): {listing(others)}")
    return reading


def _chosen(grids: Sequence[Grid], hints: Hints) -> list[Grid]:
    """The sheets with dated plays, if they are alike, as one for each year would be."""
    by_name = {name_key(grid.name): grid for grid in grids}
    names = listing([f"'{grid.name}'" for grid in grids])
    for name in hints.sheets:
        if name_key(name) not in by_name:
            raise IstanbulError(f"it has no sheet '{name}'; its sheets are {names}")
    if hints.sheets:
        return [by_name[key] for key in dict.fromkeys(map(name_key, hints.sheets))]
    shapes = []
    for grid in grids:
        header = _header(grid, hints)
        fields = {
            found[0]
            for text in (header.cells if header else ())
            if (found := headings.meaning(text))
        }
        if header and len(header.cells) > 1 and header is not grid.rows[-1]:
            shapes.append((grid, fields))
    shapes = [shape for shape in shapes if "date" in shape[1]] or shapes
    alike = all(fields == shapes[0][1] and "title" in fields for _, fields in shapes)
    if len(shapes) > 1 and not alike:
        could = listing([f"'{grid.name}'" for grid, _ in shapes], "or")
        raise IstanbulError(f"the plays could be in the sheet {could}; say which with --sheet")
    chosen = [grid for grid, _ in shapes] or [grid for grid in grids if grid.rows][:1]
    if not chosen:
        raise IstanbulError("it is empty")
    return chosen


def _header(grid: Grid, hints: Hints) -> Row | None:
    top = grid.rows[: headings.ROWS_ABOVE]
    best = max(top, key=lambda row: headings.likeness(row.cells, hints), default=None)
    return best if best and headings.likeness(best.cells, hints) else None


class _Sheet:
    def __init__(self, grid: Grid, hints: Hints, reading: Reading, keys: ContentKeys) -> None:
        self.grid, self.hints, self.reading, self.keys = grid, hints, reading, keys
        self.oddities = Oddities()
        header = _header(grid, hints)
        if header is None and hints.columns:
            is_data = any(map(days.is_date, grid.rows[0].cells)) if grid.rows else True
            header = Row(0, ()) if is_data else grid.rows[0]
        if header is None:
            first = one_line(", ".join(grid.rows[0].cells))[:80] if grid.rows else ""
            raise IstanbulError(
                f"it starts with '{first}', and has no header with a column such as Date, Game or "
                "Player; if it is a sheet of plays, name the columns, as in "
                "--column date=1 --column title=2"
            )
        below = [row for row in grid.rows if row.number > header.number]
        self.rows = body.data_rows(header, below, reading.skipped)
        self.columns: Columns = Finder(header, self.rows, hints).find()
        self.fields = self.columns.fields

    def read(self) -> None:
        self._require_plays()
        rows = [row for row in self.rows if not self._is_remark(row)]
        dates = [(f"row {row.number}", row[self.fields.get("date")]) for row in rows]
        order = days.decide_order(dates, self.hints.date_order)
        seating = Seating(self.columns, rows, self._decimal_mark(rows), self.oddities)
        groups = body.plays(rows, self.columns, self.oddities)
        groups = [group for group in groups if not self._is_heading(group)]
        plays = self._settled([self._details(group, seating, order) for group in groups])
        for group, details in zip(groups, plays, strict=True):
            self.reading.add(f"row {group[0].number}", self._play(group, details))
        self._describe(dates, order, plays)

    def _require_plays(self) -> None:
        fields = self.fields
        if "title" not in fields and not self.hints.title:
            raise IstanbulError(
                "it has no column that names the game; give --title, or --column title=COLUMN"
            )
        if "title" in fields and self.hints.title:
            self.reading.warnings.append("--title is not used, as the sheet names its games")
        if self.columns.layout.startswith("a tally") and not fields.keys() & {"date", "quantity"}:
            raise IstanbulError(
                "it has no dates, players or quantities, so it may be a list of games and not "
                "of plays; name its columns, as in --column date=COLUMN"
            )

    def _is_remark(self, row: Row) -> bool:
        """Whether the row is a few words under the date's heading, or in no column of ours."""
        filled = [column for column, text in enumerate(row.cells) if text]
        date = self.fields.get("date")
        is_words = filled == [date] and not days.is_date(row[date])
        is_loose = set(filled) <= {*self.columns.unused, self.fields.get("comments")}
        if (
            is_words
            or is_loose
            or (len(filled) == 1 and not row[date] and self._is_stray(filled[0]))
        ):
            self.reading.skipped.append(f"row {row.number}: '{row[filled[0]][:40]}' is not a play")
            return True
        if len(row.cells) > len(self.columns.header.cells) > 0:
            what = "cells beyond the last heading are not used; look for a stray separator"
            self.oddities.add(f"row {row.number}", what)
        return False

    def _is_stray(self, column: int) -> bool:
        named = [self.fields.get(name) for name in ("title", "player", "players", "winner")]
        return column not in named and not self.columns.people

    def _is_heading(self, rows: Sequence[Row]) -> bool:
        """Whether it is a date on a row of its own, above that day's plays."""
        written = self._written[rows[0].number]
        only_date = len(rows) == 1 and sum(map(bool, written.cells)) == 1
        return only_date and bool(written[self.fields.get("date")]) and len(self.fields) > 1

    @cached_property
    def _written(self) -> dict[int, Row]:
        return {row.number: row for row in self.rows}

    @cached_property
    def _cell_names(self) -> dict[int, str]:
        """The headings that can name a cell in the log: those that stand only once."""
        header = self.columns.header.cells
        return {n: text for n, text in enumerate(header) if text and header.count(text) == 1}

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

    def _text(self, rows: Sequence[Row], name: str) -> str:
        column = self.fields.get(name)
        texts = (row[column] for row in rows)
        return next(
            (t for t in texts if t and (self.columns.is_ours or not cells.is_nothing(t))), ""
        )

    def _details(self, rows: Sequence[Row], seating: Seating, order: days.Order) -> Details:
        def text(name: str) -> str:
            return self._text(rows, name)

        def said(name: str) -> bool | None:
            return cells.flag(text(name))

        place = f"row {rows[0].number}"
        day, clock = self._moment(text("date"), order, place)
        seats, together = seating.seats(rows)
        quantity, minutes = cells.count(text("quantity")), cells.minutes(text("minutes"))
        if quantity is None and text("quantity"):
            raise IstanbulError(
                f"the quantity '{text('quantity')}' ({place}) is not a whole number"
            )
        if quantity is None and "quantity" in self.fields:
            self.oddities.add(place, "counted once, as it has no quantity")
        if minutes is None and text("minutes"):
            self.oddities.add(place, "a length cannot be read, and is left out")
        options = Options(bool(said("lowest_wins")), together or bool(said("cooperative")))
        status = _STATUS.get(name_key(text("status")), "finished")
        if said("incomplete") and not any(seat.won for seat in seats):
            status = "abandoned"
        # With only the winners listed, every one of them would have won all their games.
        winners_only = self.columns.layout == "winners" and "losers" not in self.fields
        comments = dict.fromkeys(row[self.fields.get("comments")] for row in rows)
        return Details(
            title=self._title(text("title"), text("bgg_id"), text("title_id"), place),
            seats=seats,
            options=msgspec.to_builtins(options),
            played_on=day,
            started_at=days.clock(text("time")) or clock,
            location=cells.line(text("location")),
            minutes=minutes or None,
            rounds=cells.count(text("rounds")) or None,
            quantity=1 if quantity is None else quantity,
            status=status,
            counted=not said("ignored")
            and (quantity != 0 if said("counted") is None else bool(said("counted"))),
            rated=said("rated") is not False
            and not (said("unrated") or said("incomplete") or winners_only),
            variant=cells.line(text("variant")),
            comments="\n".join(filter(None, comments)) or None,
            expansions=self._expansions(text("expansions")),
        )

    def _moment(self, text: str, order: days.Order, place: str) -> days.Moment:
        day, clock = days.moment(text, order)
        if day is None and text and name_key(text) not in _NO_DATE and "-00" not in text:
            wanted = (
                f"with the {_ORDERS[order]}" if days.is_date(text) else "with day, month and year"
            )
            raise IstanbulError(
                f"'{text[:40]}' ({place}) is not a date {wanted}; mend it, or write ? for unknown"
            )
        if day is None and "date" in self.fields and not self.columns.is_ours:
            self.oddities.add(place, "kept without a date")
        return day, None if clock == time() else clock

    def _title(self, text: str, bgg_id: str, own_id: str, place: str) -> Title:
        name = one_line(text)
        if not name_key(name):
            if not self.hints.title:
                raise IstanbulError(f"{place} names no game; fill it in, or give --title")
            return typed_title(self.hints.title)
        title = bgg.title(name, bgg_id)
        return replace(title, id=own_id) if own_id.startswith(f"{title.id} (") else title

    def _expansions(self, text: str) -> tuple[Title, ...]:
        if cells.flag(text) is not None or name_key(text) == "none":
            return ()
        separator = ";" if ";" in text or self.columns.is_ours else ","
        names = values.items(text, separator) if text.count('"') % 2 == 0 else [text]
        return tuple(bgg.title(one_line(name), "") for name in names if name_key(name))

    def _settled(self, plays: list[Details]) -> list[Details]:
        """The plays with what only all of them together can show."""
        if self.columns.is_ours:
            return plays
        if "place" not in self.hints.columns and not scoring.ranks_are_places(plays):
            self.reading.warnings.append(
                f"the column '{self.columns.header[next(iter(self.columns.of('place')), None)]}' "
                "is not used: its 1 is seldom the winner, so it may be the turn order "
                "(--column place=COLUMN uses it)"
            )
            plays = [replace(p, seats=tuple(replace(s, rank=None) for s in p.seats)) for p in plays]
        wanted = self.hints.lowest_wins
        if wanted is None and self.columns.people and scoring.scores_look_like_places(plays):
            raise IstanbulError(
                "its numbers could be places or scores; give --lowest-wins if 1 is the winner, "
                "and otherwise --highest-wins"
            )
        if "lowest_wins" in self.fields or wanted is False:
            return plays
        lowest = scoring.lowest_wins_titles(plays)
        if lowest and not wanted:
            self.reading.understood.append(f"the lowest score wins in {listing(sorted(lowest))}")
        return [
            replace(play, options=play.options | {"lowest_wins": True})
            if wanted or play.title.id in lowest
            else play
            for play in plays
        ]

    def _play(self, rows: Sequence[Row], details: Details) -> Play:
        number = cells.whole(self._text(rows, "id"))
        written = (enumerate(self._written[row.number].cells) for row in rows)
        raw = [
            {self._cell_names.get(n, str(n + 1)): text for n, text in row if text}
            for row in written
        ]
        if self.columns.is_from_bgg and cells.count(number):
            return Play({bgg.KIND: number}, details, raw=raw)
        ids = known_ids(sheet=self.keys.key(details, number), sheet_number=number)
        simulated = bool(cells.flag(self._text(rows, "simulated")))
        return Play(ids, details, None, raw, simulated, number if self.columns.is_ours else None)

    def _describe(
        self, dates: Sequence[tuple[str, str]], order: days.Order, plays: Sequence[Details]
    ) -> None:
        columns, reading = self.columns, self.reading
        header = columns.header
        used = [f"{name}={header[column] or column + 1}" for name, column in self.fields.items()]
        for name in headings.SEAT_FIELDS:
            if each := [header[seat[name]] for seat in columns.seats.values() if name in seat]:
                used.append(f"{name}={','.join(each)}")
        unused = [header[column] for column in columns.unused]
        reading.understood += [f"layout: {columns.layout}", f"columns: {'; '.join(used)}"]
        if unused:
            reading.understood.append(f"kept, but not used: {', '.join(unused)}")
        if any(days.moment(text, "dmy") != days.moment(text, "mdy") for _, text in dates):
            reading.understood.append(f"dates: {_ORDERS[order]}")
        reading.warnings += [*self.grid.warnings, *self.oddities.messages()]
        seats = [seat for play in plays for seat in play.seats]
        reading.warnings += _near_twins([play.title.name for play in plays], "titles")
        reading.warnings += _near_twins([seat.name for seat in seats if seat.player], "players")
        lacks = {
            "no dates (--column date=COLUMN)": "date" not in self.fields,
            "no players (--column player=COLUMN)": not seats
            and bool(("quantity" not in self.fields and unused) or "score" in self.fields),
            "no scores or winners (--column score=COLUMN)": bool(seats)
            and not any(seat.score or seat.won or seat.rank for seat in seats),
        }
        if plays and (missing := [what for what, holds in lacks.items() if holds]):
            reading.warnings.append(f"found {listing(missing)}")
        if columns.people and not columns.of("played") and "players" not in self.fields:
            reading.warnings.append(f"read as {columns.layout}{_zeros(plays, len(columns.people))}")


def _near_twins(names: Sequence[str], command: str) -> list[str]:
    """Warnings of names that differ only in punctuation or accents, and may be slips."""
    spellings: dict[str, dict[str, str]] = {}
    for name in dict.fromkeys(names):
        spellings.setdefault(headings.words(name.lower()) or name, {})[name_key(name)] = f"'{name}'"
    return [
        f"{listing(list(twins.values()))} are kept apart; `istanbul {command} merge` joins them"
        for twins in spellings.values()
        if len(twins) > 1
    ]


def _zeros(plays: Sequence[Details], people: int) -> str:
    is_full = all(len(play.seats) == people for play in plays)
    has_zeros = any(seat.points == 0 for play in plays for seat in play.seats)
    return "; 0 is a score, and only an empty cell means absent" if is_full and has_zeros else ""
