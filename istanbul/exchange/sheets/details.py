"""The details of one play, from its rows."""

from collections.abc import Sequence
from datetime import time

import msgspec
from msgspec.structs import replace

from istanbul.errors import IstanbulError
from istanbul.exchange import cells, days
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.gametext import values
from istanbul.exchange.plays import Hints, Oddities
from istanbul.exchange.sheets import headings, vocabulary
from istanbul.exchange.sheets.columns import Columns
from istanbul.exchange.sheets.dates import Dates
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.seats import Seating
from istanbul.game.seating import typed_title
from istanbul.log.details import Details, Status, Title
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import name_key, one_line

_STATUS: dict[str, Status] = {
    "playing": "playing",
    "abandoned": "abandoned",
    "incomplete": "abandoned",
    "unfinished": "abandoned",
}


class Record:
    """The rows of one play, asked by field."""

    def __init__(self, rows: Sequence[Row], columns: Columns) -> None:
        self.rows, self.columns = rows, columns
        self.place = f"row {rows[0].number}"

    def text(self, name: str) -> str:
        column = self.columns.fields.get(name)
        if column is None:
            return ""
        texts = (row[column] for row in self.rows if row[column])
        return next((t for t in texts if self.columns.is_ours or not cells.is_nothing(t)), "")

    def said(self, name: str) -> bool | None:
        return cells.flag(text) if (text := self.text(name)) else None


def details(
    record: Record, seating: Seating, dates: Dates, hints: Hints, oddities: Oddities
) -> Details:
    text, said, columns = record.text, record.said, record.columns
    is_dated = text("date") or ("date" in columns.fields and not columns.is_ours)
    day, clock = dates.read(text("date"), record.place, oddities) if is_dated else (None, None)
    start = days.clock(text("time")) or clock
    seats, together = seating.seats(record.rows)
    quantity = _quantity(record, oddities)
    together |= bool(said("cooperative")) or headings.says_cooperative(text("cooperative"))
    options = Options(bool(said("lowest_wins")), together)
    status = _STATUS.get(name_key(text("status")), "finished")
    if said("incomplete") and not any(seat.won for seat in seats):
        status = "abandoned"
    comments = dict.fromkeys(row[columns.fields.get("comments")] for row in record.rows)
    minutes, rounds = _minutes(record, start, oddities), cells.count(text("rounds"))
    return Details(
        title=_title(record, hints),
        seats=seats,
        options=msgspec.to_builtins(options),
        played_on=day,
        started_at=start,
        location=cells.line(text("location")),
        minutes=minutes if columns.is_ours else minutes or None,
        rounds=rounds if columns.is_ours else rounds or None,
        quantity=quantity,
        status=status,
        counted=not said("ignored")
        and (quantity != 0 if said("counted") is None else bool(said("counted"))),
        # With only the winners listed, every one of them would have won all their games.
        rated=said("rated") is not False
        and not (said("unrated") or said("incomplete") or columns.has_winners_only),
        variant=cells.line(text("variant")),
        comments="\n".join(filter(None, comments)) or None,
        expansions=_expansions(record),
    )


def _quantity(record: Record, oddities: Oddities) -> int:
    text = record.text("quantity")
    quantity = cells.count(text)
    if quantity is None and text:
        raise IstanbulError(f"the quantity '{text}' ({record.place}) is not a whole number")
    if quantity is None and "quantity" in record.columns.fields:
        oddities.add(record.place, "counted once, as it has no quantity")
    return 1 if quantity is None else quantity


def _minutes(record: Record, start: time | None, oddities: Oddities) -> int | None:
    if text := record.text("minutes"):
        heading = headings.words(record.columns.header[record.columns.fields["minutes"]])
        minutes = cells.minutes(text, not vocabulary.HOURS.isdisjoint(heading.split()))
        if minutes is None:
            oddities.add(record.place, "a length cannot be read, and is left out")
        return minutes
    end = days.clock(record.text("end"))
    if start is None or end is None:
        return None
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % (24 * 60)


def _title(record: Record, hints: Hints) -> Title:
    name, own_id = one_line(record.text("title")), record.text("title_id")
    if not name_key(name):
        if not hints.title:
            raise IstanbulError(f"{record.place} names no game; fill it in, or give --title")
        return typed_title(hints.title)
    title = bgg.title(name, record.text("bgg_id"))
    return replace(title, id=own_id) if own_id.startswith(f"{title.id} (") else title


def _expansions(record: Record) -> tuple[Title, ...]:
    text = record.text("expansions")
    if cells.flag(text) is not None or name_key(text) == "none":
        return ()
    separator = ";" if ";" in text or record.columns.is_ours else ","
    names = values.items(text, separator) if text.count('"') % 2 == 0 else [text]
    return tuple(bgg.title(one_line(name), "") for name in names if name_key(name))
