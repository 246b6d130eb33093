"""The link that opens one play in BG Stats."""

from datetime import UTC, datetime, time, timedelta
from urllib.parse import quote

import msgspec

from istanbul.errors import IstanbulError
from istanbul.exchange.bgstats.writing import bgg_number
from istanbul.exchange.outgoing import Outgoing, Selection
from istanbul.exchange.plays import SIMULATED
from istanbul.log.details import Seat
from istanbul.points import tidy

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def write(selection: Selection) -> bytes:
    games = selection.plays()
    if len(games) != 1:
        raise IstanbulError(f"a link holds one game, not {len(games)}; name it, as in 'last'")
    return f"{_link(games[0])}\n".encode()


def _link(game: Outgoing) -> str:
    details, title = game.details, game.details.title
    bgg_id = bgg_number(title.ids)
    comments = [SIMULATED] * game.simulated + [details.comments or ""]
    play = {
        "sourceName": "istanbul",
        "sourcePlayId": game.ids["bgstats"],
        "playDate": _end(game),
        "durationMin": details.minutes or 0,
        "board": details.variant or "",
        "comments": "\n".join(filter(None, comments)),
        "location": details.location or "",
        "game": {
            "name": title.name,
            "sourceGameId": title.id,
            "highestWins": not details.options["lowest_wins"],
            "noPoints": all(seat.points is None for seat in details.seats),
            **({"bggId": bgg_id} if bgg_id else {}),
        },
        "players": [_player(number, seat) for number, seat in enumerate(details.seats, 1)],
    }
    return _ADDRESS + quote(msgspec.json.encode(play), safe="")


def _end(game: Outgoing) -> str:
    """The link, unlike the file, takes the end in UTC. Noon UTC keeps a bare date in most zones."""
    details = game.details
    day = details.played_on or game.created.astimezone().date()
    end = datetime.combine(day, time(12), UTC)
    if details.started_at is not None and 1970 < day.year < 3000:
        start = datetime.combine(day, details.started_at)
        end = (start + timedelta(minutes=details.minutes or 0)).astimezone(UTC)
    return f"{end:%Y-%m-%d %H:%M:%S}"


def _player(number: int, seat: Seat) -> dict[str, object]:
    known = {
        "score": None if seat.points is None else tidy(seat.points),
        "rank": seat.rank,
        "role": seat.role,
    }
    return {
        "name": seat.name,
        "sourcePlayerId": seat.player or f"guest {number}",
        "startPlayer": seat.started,
        "winner": bool(seat.won),
    } | {key: value for key, value in known.items() if value is not None}
