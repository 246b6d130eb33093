"""Writing CSV with a row for each seat. A play without players has one row."""

import csv
import io
from collections.abc import Iterator, Sequence

from istanbul.exchange.gametext.values import quoted
from istanbul.exchange.outgoing import Outgoing
from istanbul.points import tidy
from istanbul.text import spreadsheet_safe

COLUMNS = (
    *("play_id", "date", "title", "seat", "player", "score", "score_text", "place", "won"),
    *("team", "role", "started", "first_play", "npc", "anonymous", "start_time", "location"),
    *("minutes", "rounds", "quantity", "status", "counted", "rated", "simulated", "cooperative"),
    *("lowest_wins", "variant", "expansions", "comments", "title_id"),
)


def write(games: Sequence[Outgoing]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for game in games:
        writer.writerows({name: _cell(value) for name, value in row.items()} for row in _rows(game))
    return text.getvalue().encode()


def _cell(value: object) -> str:
    if isinstance(value, str):
        return spreadsheet_safe(value)
    return "" if value is None else str(value).lower()


def _rows(game: Outgoing) -> Iterator[dict[str, object]]:
    details = game.details
    same_name = (
        "location",
        "minutes",
        "rounds",
        "quantity",
        "status",
        "counted",
        "rated",
        "variant",
        "comments",
    )
    play = {
        "play_id": game.id,
        "date": details.played_on,
        "title": details.title.name,
        "start_time": details.started_at,
        "simulated": game.simulated,
        "expansions": "; ".join(quoted(each.name) for each in details.expansions),
        "title_id": details.title.id,
        **details.options,
        **{name: getattr(details, name) for name in same_name},
    }
    if not details.seats:
        yield play
    for number, seat in enumerate(details.seats, 1):
        yield play | {
            "seat": number,
            "player": seat.name,
            "score": None if seat.points is None else tidy(seat.points),
            "score_text": seat.score,
            "place": seat.rank,
            "anonymous": seat.player is None,
            **{
                name: getattr(seat, name)
                for name in ("won", "team", "role", "started", "first_play", "npc")
            },
        }
