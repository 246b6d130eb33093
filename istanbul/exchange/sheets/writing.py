"""Writing CSV with a row for each seat. A play without players has one row."""

import csv
import io
from collections.abc import Iterable, Iterator

from istanbul.exchange.gametext.values import quoted
from istanbul.exchange.identities import numbered
from istanbul.exchange.outgoing import Outgoing, Selection
from istanbul.exchange.sheets.exported import COLUMNS, PLAY_FIELDS, SEAT_FIELDS
from istanbul.points import written
from istanbul.text import spreadsheet_safe


def write(selection: Selection) -> bytes:
    """A file is as Excel and RFC 4180 want it. A pipe gets no byte-order mark, and plain LF."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\r\n" if selection.as_file else "\n")
    writer.writeheader()
    for game in selection.plays():
        writer.writerows({name: _cell(value) for name, value in row.items()} for row in _rows(game))
    return text.getvalue().encode("utf-8-sig" if selection.as_file else "utf-8")


def _listed(texts: Iterable[str]) -> str:
    return "; ".join(map(quoted, texts))


def _cell(value: object) -> str:
    if isinstance(value, str):
        return spreadsheet_safe(value)
    return "" if value is None else str(value).lower()


def _rows(game: Outgoing) -> Iterator[dict[str, object]]:
    details = game.details
    has_namesake = any(numbered(each.name, each.id) != each.name for each in details.expansions)
    play = {
        "play_id": game.id,
        "date": details.played_on,
        "title": details.title.name,
        "start_time": details.started_at,
        "simulated": game.simulated,
        "expansions": _listed(each.name for each in details.expansions),
        "expansion_ids": _listed(each.id for each in details.expansions if has_namesake),
        "bgg_id": details.title.ids.get("bgg"),
        "play_uuid": game.carried_ids.get("bgstats"),
        "bgg_play": game.carried_ids.get("bgg"),
        "title_uuid": game.variant_uuid,
        "tags": _listed(game.particulars.tags),
        "title_id": details.title.id,
        **details.options,
        **{name: getattr(details, name) for name in PLAY_FIELDS},
    }
    if not details.seats:
        yield play
    for number, seat in enumerate(details.seats, 1):
        particulars = game.particulars.seat(number - 1)
        yield play | {
            "seat": number,
            "player": seat.name,
            "score": None if seat.points is None else written(seat.points),
            "score_text": seat.score,
            "place": seat.rank,
            "anonymous": seat.player is None,
            "team_role": particulars.team_role,
            "start_position": particulars.position,
            **{name: getattr(seat, name) for name in SEAT_FIELDS},
        }
