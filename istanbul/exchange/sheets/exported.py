"""Reading our own CSV cell for cell, with no guess at what a heading or a value means.

A file that a spreadsheet has saved again, or that was added to by hand, is read like any sheet.
"""

import csv
import io
from itertools import groupby
from math import isfinite
from operator import itemgetter
from typing import Any

import msgspec

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.gametext import values
from istanbul.exchange.plays import ContentKeys, Hints, Reading, known_ids
from istanbul.exchange.sheets.results import play_of
from istanbul.exchange.source_records import Particulars, SeatParticulars
from istanbul.log.details import Details, Title
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import name_key, without_guard

_FIRST_COLUMNS = (
    *("play_id", "date", "title", "seat", "player", "score", "score_text", "place", "won"),
    *("team", "role", "started", "first_play", "npc", "anonymous", "start_time", "location"),
    *("minutes", "rounds", "quantity", "status", "counted", "rated", "simulated", "cooperative"),
    *("lowest_wins", "variant", "expansions", "comments", "title_id"),
)
# Release 0.1 wrote only the first ones.
COLUMNS = (
    *_FIRST_COLUMNS,
    "bgg_id",
    "expansion_ids",
    "tags",
    "team_role",
    "start_position",
    "play_uuid",
    "bgg_play",
    "title_uuid",
)
PLAY_FIELDS = (
    *("location", "minutes", "rounds", "quantity", "status", "counted", "rated", "variant"),
    "comments",
)
SEAT_FIELDS = ("won", "team", "role", "started", "first_play", "npc")
Cells = dict[str, str]


def recognises(text: str) -> bool:
    return text.startswith(",".join(_FIRST_COLUMNS))


def read(text: str, hints: Hints) -> Reading | None:
    """None if it is no longer as `export` wrote it."""
    try:
        if hints == Hints(encoding=hints.encoding):
            return _read_exactly(text)
    except (ValueError, KeyError, csv.Error, IstanbulError):
        pass
    return None


def particulars(raw: Any) -> Particulars:
    rows = [row for row in raw or () if "title_id" in row]
    seats = (SeatParticulars(row.get("team_role"), row.get("start_position")) for row in rows)
    tags = rows[0].get("tags", "") if rows else ""
    listed = [tags] if tags.count('"') % 2 else values.items(tags, ";")
    return Particulars(tuple(listed), tuple(seats))


def _read_exactly(text: str) -> Reading:
    """Raises at the first thing that `export` would not have written."""
    if text.count(",") > limits.SHEET_CELLS:
        raise ValueError("past the limit")
    header, *lines = filter(None, csv.reader(io.StringIO(text, newline=""), strict=True))
    if not set(header) <= set(COLUMNS):
        raise ValueError("a column was added")
    rows = (
        {
            name: without_guard(cell).replace("\r\n", "\n")
            for name, cell in zip(header, line, strict=True)
            if cell
        }
        for line in lines
    )
    reading, keys = Reading("csv", understood=["CSV as `export` writes it"]), ContentKeys()
    number, seen = 2, set()
    for id, group in groupby(rows, itemgetter("play_id")):
        raw = list(group)
        if id in seen:
            raise ValueError("the rows were sorted or copied")
        seen.add(id)
        details, simulated = _details(raw), _flag(raw[0]["simulated"])
        reading.add(f"row {number}", play_of(details, raw, id, keys, simulated, is_ours=True))
        number += len(raw)
    return reading


def _flag(text: str) -> bool:
    return msgspec.convert(text, bool, strict=False)


def _details(rows: list[Cells]) -> Details:
    first = rows[0]
    shared = ("date", "start_time", "title", *PLAY_FIELDS)
    if any(row.get(name) != first.get(name) for row in rows for name in shared):
        raise ValueError("the rows of one play differ")
    seats = [] if len(rows) == 1 and "player" not in first else rows
    if [row["seat"] for row in seats] != [str(n) for n in range(1, len(seats) + 1)]:
        raise ValueError("seats were moved")
    names, ids = (values.items(first.get(key, ""), ";") for key in ("expansions", "expansion_ids"))
    ids_of_title = known_ids(bgstats=first.get("title_uuid"), bgg=first.get("bgg_id"))
    options = Options(_flag(first["lowest_wins"]), _flag(first["cooperative"]))
    fields = {name: first[name] for name in PLAY_FIELDS if name in first} | {
        "title": _title(first["title"], first["title_id"], ids_of_title),
        "expansions": [_title(*pair) for pair in zip(names, ids or names, strict=True)],
        "options": msgspec.to_builtins(options),
        "played_on": first.get("date"),
        "started_at": first.get("start_time"),
        "seats": list(map(_seat, seats)),
    }
    details = msgspec.convert(fields, Details, strict=False)
    if details.started_at and details.started_at.tzinfo:
        raise ValueError("a time has a zone")
    return details


def _name(text: str) -> str:
    if not name_key(text) or not (name := cells.line(text)):
        raise ValueError("a name is empty")
    return text if text.isprintable() and text == " ".join(text.split()) else name


def _title(name: str, id: str, ids: dict[str, str] | None = None) -> Title:
    key = name_key(name)
    return Title(id if id.startswith(f"{key} (") else key, _name(name), ids or {})


def _seat(row: Cells) -> dict[str, Any]:
    points = float(row["score"]) if "score" in row else None
    if points is not None and not isfinite(points):
        raise ValueError("a score is no number")
    seat = {name: row[name] for name in SEAT_FIELDS if name in row} | {
        "player": None if _flag(row["anonymous"]) else name_key(row["player"]),
        "name": _name(row["player"]),
        "score": row.get("score_text") or row.get("score"),
        "points": points,
        "rank": row.get("place"),
    }
    # In a finished game an empty `won` says that nobody is known to have won, whatever the scores.
    is_open = _flag(row["cooperative"]) or row["status"] != "finished"
    return seat if is_open else {"won": False} | seat
