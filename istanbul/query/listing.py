"""The list of games, filtered and in order, for `list` and the library."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from istanbul.text import name_key


@dataclass(frozen=True)
class Filter:
    """`player` is a whole name, `title` any part of one, and each word of `search` any part."""

    player: str | None = None
    title: str | None = None
    ruleset: str | None = None
    status: str | None = None
    since: date | None = None
    until: date | None = None
    search: str = ""
    voided: bool = False
    trials: bool = False


class Listed(msgspec.Struct, frozen=True):
    id: str
    played_on: date | None
    title: str
    ruleset: str
    status: str
    turns: int
    players: list[str]
    winners: list[str]
    flags: int
    simulated: bool
    what_if: bool


_PLAIN = "strip_accents(lower({}))"
_GAMES = """
    SELECT game_id, played_on, title, ruleset, status, turns, players, winning_seats, flags,
        simulated, what_if
    FROM cache.listing WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?
"""
_ORDER = (
    "status = 'playing' AND NOT what_if DESC, played_on DESC NULLS LAST, "
    "started_at DESC NULLS LAST, created_at DESC, game_id"
)


def _conditions(wanted: Filter) -> tuple[str, list[Any]]:
    everything = "concat_ws(' ', game_id, title, ruleset, status, played_on, players)"
    tests: list[tuple[str, Any]] = [
        ("voided = ?", wanted.voided),
        ("trial = ?", None if wanted.voided else wanted.trials),
        (
            "list_has_any(player_ids, (SELECT list(id) FROM cache.named, (SELECT ? AS wanted) "
            "WHERE kind = 'player' AND wanted IN (recorded_id, lower(shown_name))))",
            wanted.player and name_key(wanted.player),
        ),
        (f"contains({_PLAIN.format('title')}, {_PLAIN.format('?')})", wanted.title),
        ("ruleset = ?", wanted.ruleset),
        ("status = ?", wanted.status),
        ("played_on >= ?", wanted.since),
        ("played_on <= ?", wanted.until),
        *(
            (f"contains({_PLAIN.format(everything)}, {_PLAIN.format('?')})", word)
            for word in wanted.search.split()
        ),
    ]
    tests = [(test, value) for test, value in tests if value is not None]
    return " AND ".join(test for test, _ in tests), [value for _, value in tests]


def list_games(
    connection: DuckDBPyConnection, wanted: Filter, limit: int | None = None, offset: int = 0
) -> list[Listed]:
    """Games in progress first, then the newest."""
    where, values = _conditions(wanted)
    query = _GAMES.format(where=where, order=_ORDER)
    games = []
    for row in connection.execute(query, [*values, limit, offset]).fetchall():
        names, winning_seats = row[6:8]
        winners = [names[seat - 1] for seat in winning_seats]
        games.append(Listed(*row[:7], winners, *row[8:]))  # type: ignore[call-arg]
    return games


def count_games(connection: DuckDBPyConnection, wanted: Filter) -> int:
    where, values = _conditions(wanted)
    query = f"SELECT count(*) FROM cache.listing WHERE {where}"
    return int(connection.execute(query, values).fetchall()[0][0])
