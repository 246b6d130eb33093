"""The list of games, filtered and in order, for `list` and the library."""

from dataclasses import dataclass
from datetime import date
from itertools import zip_longest
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from istanbul.text import UNACCENTED, name_key, unaccented


@dataclass(frozen=True)
class Filter:
    """`player` is a whole name, and `title` any part of one.

    Each word of `search` is a part of the title, date, place or a name; or it is the ruleset, the
    status or the start of the id.
    """

    player: str | None = None
    title: str | None = None
    ruleset: str | None = None
    status: str | None = None
    since: date | None = None
    until: date | None = None
    search: str = ""
    voided: bool = False
    trials: bool = False
    ids: tuple[str, ...] | None = None


class Listed(msgspec.Struct, frozen=True):
    """`scores` and `places` go with the `players`. A game is `lost` if everybody lost it.

    A cooperative game has no places.
    """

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
    scores: list[str | None]
    location: str | None
    lost: bool
    places: list[int | None]

    @property
    def outcome(self) -> str:
        """A word for a game that has no winners to mark, or has only winners."""
        if self.what_if or self.status != "finished":
            return (
                "what-if"
                if self.what_if
                else {"playing": "▶ playing"}.get(self.status, self.status)
            )
        if self.lost:
            return "✗ lost"
        is_tie = len(self.players) > 1 and all(self.places)
        return "★ won" if self.winners and self.winners == self.players and not is_tie else ""

    @property
    def line_up(self) -> list[str]:
        """The players with their scores. The best come first, where a cut spares them."""
        marked = [] if self.outcome else self.winners
        seats = sorted(
            zip_longest(self.players, self.scores, self.places),
            key=lambda seat: (seat[0] not in marked, seat[2] or len(self.players)),
        )
        return [
            f"{'★' * (name in marked)}{name} {score or ''}".rstrip() for name, score, _ in seats
        ]


_SHOWN = "concat_ws(' ', title, played_on, location, players)"
_SHORTEST_ID = 4
_GAMES = """
    SELECT game_id, played_on, title, ruleset, status, turns, players, winning_seats, flags,
        simulated, what_if, scores, location, lost, places
    FROM cache.listing WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?
"""
_ORDER = (
    "status = 'playing' AND NOT what_if DESC, played_on DESC NULLS LAST, "
    "started_at DESC NULLS LAST, created_at DESC, game_id"
)


def _plain(text: str) -> str:
    """SQL for a text without case and accents. ASCII, which most are, is spared the work."""
    folded = f"strip_accents(lower({text}))"
    for letter, plain in UNACCENTED.items():
        folded = f"replace({folded}, '{letter}', '{plain}')"
    return f"CASE WHEN strlen({text}) = length({text}) THEN lower({text}) ELSE {folded} END"


def _matches(word: str) -> tuple[str, list[str]]:
    """A list does not always show the id, ruleset and status, so parts of them do not count."""
    by_id = "starts_with(lower(game_id), ?)" if len(word) >= _SHORTEST_ID else "lower(game_id) = ?"
    test = f"(contains({_plain(_SHOWN)}, ?) OR ? IN (ruleset, status) OR {by_id})"
    return test, [unaccented(word), word.lower(), word.lower()]


def _conditions(wanted: Filter) -> tuple[str, list[Any]]:
    ids = None if wanted.ids is None else "/".join(wanted.ids)
    tests: list[tuple[str, Any]] = [
        ("voided = ?", wanted.voided),
        ("trial = ?", None if wanted.voided else wanted.trials),
        (
            "list_has_any(player_ids, (SELECT list(shown_id) FROM cache.mentions, "
            "(SELECT ? AS wanted) WHERE kind = 'player' "
            "AND wanted IN (recorded_id, lower(shown_name))))",
            wanted.player and name_key(wanted.player),
        ),
        (f"contains({_plain('title')}, ?)", wanted.title and unaccented(wanted.title)),
        # As one text, since DuckDB takes a list of thousands from Python slowly.
        ("game_id IN (SELECT unnest(string_split(?, '/')))", ids),
        ("ruleset = ?", wanted.ruleset),
        ("status = ?", wanted.status),
        ("played_on >= ?", wanted.since),
        ("played_on <= ?", wanted.until),
    ]
    chosen = [(test, [value]) for test, value in tests if value is not None]
    chosen += map(_matches, wanted.search.split())
    return " AND ".join(test for test, _ in chosen), [v for _, values in chosen for v in values]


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
