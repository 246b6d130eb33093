"""The details of one play, from its rows."""

from collections.abc import Sequence
from datetime import time

import msgspec
from msgspec.structs import replace

from istanbul.exchange import cells, days
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.gametext import values
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter.dates import Dates
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.interpreter.seats import Seated
from istanbul.exchange.sheets.layout import Layout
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
_COOPERATIVE = cells.word_set("coop cooperative kooperativ koop cooperatif cooperativo")
UNNAMED = Title("", "?")
_HOURS = cells.word_set("h hr hrs hour hours std stunden")


def says_cooperative(text: str) -> bool:
    return cells.words(text).replace(" ", "") in _COOPERATIVE


class Record:
    """The rows of one play, asked by field."""

    def __init__(self, rows: Sequence[Row], layout: Layout) -> None:
        self.rows, self.layout = rows, layout
        self.place = rows[0].place

    def text(self, name: str) -> str:
        column = self.layout.fields.get(name)
        if column is None:
            return ""
        texts = (row[column] for row in self.rows if row[column])
        return next((t for t in texts if self.layout.is_ours or not cells.is_nothing(t)), "")

    def said(self, name: str) -> bool | None:
        return cells.flag(text) if (text := self.text(name)) else None


def details(
    record: Record, seated: Seated, dates: Dates, title: str | None, findings: Findings
) -> Details:
    text, said, layout = record.text, record.said, record.layout
    is_dated = text("date") or ("date" in layout.fields and not layout.is_ours)
    day, clock = dates.read(text("date"), record.place) if is_dated else (None, None)
    start = days.clock(text("time")) or clock
    seats, together = seated.seats, seated.together
    quantity = _quantity(record, findings)
    together |= bool(said("cooperative")) or says_cooperative(text("cooperative"))
    options = Options(bool(said("lowest_wins")), together)
    status = _STATUS.get(name_key(text("status")), "finished")
    if said("incomplete") and not any(seat.won for seat in seats):
        status = "abandoned"
    comments = dict.fromkeys(row[layout.fields.get("comments")] for row in record.rows)
    minutes, rounds = _minutes(record, start, findings), cells.count(text("rounds"))
    return Details(
        title=_title(record, title),
        seats=seats,
        options=msgspec.to_builtins(options),
        played_on=day,
        started_at=start,
        location=cells.line(text("location")),
        minutes=minutes if layout.is_ours else minutes or None,
        rounds=rounds if layout.is_ours else rounds or None,
        quantity=quantity,
        status=status,
        counted=not said("ignored")
        and (quantity != 0 if said("counted") is None else bool(said("counted"))),
        # With only the winners listed, every one of them would have won all their games.
        rated=said("rated") is not False
        and not (said("unrated") or said("incomplete"))
        and not (layout.has_winners_only or seated.are_winners_only),
        variant=cells.line(text("variant")),
        comments="\n".join(filter(None, comments)) or None,
        expansions=_expansions(record),
    )


def _quantity(record: Record, findings: Findings) -> int:
    text = record.text("quantity")
    quantity = cells.count(text)
    if quantity is None and text:
        findings.unreadable(record.place, text, "a quantity is not a whole number")
    elif quantity is None and "quantity" in record.layout.fields:
        findings.remarks.add(record.place, "counted once, as it has no quantity")
    return 1 if quantity is None else quantity


def _minutes(record: Record, start: time | None, findings: Findings) -> int | None:
    if text := record.text("minutes"):
        heading = cells.words(record.layout.header[record.layout.fields["minutes"]])
        minutes = cells.minutes(text, not _HOURS.isdisjoint(heading.split()))
        if minutes is None:
            findings.remarks.add(record.place, "a length cannot be read, and is left out")
        return minutes
    end = days.clock(record.text("end"))
    if start is None or end is None:
        return None
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % (24 * 60)


def _title(record: Record, otherwise: str | None) -> Title:
    name, own_id = one_line(record.text("title")), record.text("title_id")
    if not name_key(name):
        return typed_title(otherwise) if otherwise else UNNAMED
    title = bgg.title(name, record.text("bgg_id"))
    return replace(title, id=own_id) if own_id.startswith(f"{title.id} (") else title


def _expansions(record: Record) -> tuple[Title, ...]:
    text = record.text("expansions")
    if cells.flag(text) is not None or name_key(text) == "none":
        return ()
    separator = ";" if ";" in text or record.layout.is_ours else ","
    names = values.items(text, separator) if text.count('"') % 2 == 0 else [text]
    return tuple(bgg.title(one_line(name), "") for name in names if name_key(name))
