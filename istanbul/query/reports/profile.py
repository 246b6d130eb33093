"""A person's or a title's page: record, form, rivals and bests, and the games behind each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from istanbul.people.events import Kind
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.figures import Link, Stat, key_figures, of_game, where
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result, short_cell
from istanbul.text import plural

_RECENT = 10
_CONTESTS = """
    SELECT game_id, won FROM counted_seats
    WHERE player_id = $1 AND kind = 'competitive' ORDER BY play_number
"""
_LAST_PLAYS = """
    SELECT game_id, played_on, kind, string_agg(name_at_table, ', ' ORDER BY seat) FILTER (won)
    FROM counted_plays LEFT JOIN (
        SELECT game_id, seat, won, coalesce(player, name_at_table) AS name_at_table FROM results
    ) USING (game_id)
    GROUP BY game_id, played_on, kind, play_number ORDER BY play_number DESC LIMIT $1
"""
# With a player, their best at each title; otherwise each player's best.
_BESTS = """
    SELECT player_id, t.player, title_id, t.title, best_score, t.plays,
        arg_min(game_id, play_number) AS game_id,
        rank() OVER (
            PARTITION BY title_id
            ORDER BY CASE WHEN bool_or(lowest_wins) THEN best_score ELSE -best_score END
        ) AS standing,
        count(*) OVER (PARTITION BY title_id) AS scorers
    FROM player_titles AS t JOIN counted_seats USING (player_id, title_id)
    WHERE score = best_score
    GROUP BY player_id, t.player, title_id, t.title, best_score, t.plays
    QUALIFY player_id = coalesce($1, player_id)
    ORDER BY CASE WHEN $1 IS NULL THEN standing END, t.plays DESC, t.title, t.player LIMIT $2
"""


@dataclass(frozen=True)
class Profile:
    """`sections` has no empty one, and none at all if there is no play."""

    sections: dict[str, list[Stat]]
    ratings: Result


def profile(connection: DuckDBPyConnection, scope: Scope, most: int) -> Profile:
    """Of the scope's player, or else its title. A list has at `most` so many lines."""
    ratings = scope.run(connection, REPORTS["rating-history"])
    record = list(key_figures(connection, scope, ratings))
    sections = {
        "Record": record,
        "Form": list(form(connection, scope, ratings, most)),
        "Rivals": list((_opponents if scope.player else _winners)(connection, scope, most)),
        "Bests": list(bests(connection, scope, most)),
        "Most played": list(_titles(connection, scope, most)),
    }
    return Profile({name: each for name, each in sections.items() if each and record}, ratings)


def form(
    connection: DuckDBPyConnection, scope: Scope, ratings: Result | None, most: int
) -> Iterator[Stat]:
    """A player's latest results and runs, or a title's latest plays."""
    with scope.applied(connection, REPORTS["wins"]):
        query, value = (_CONTESTS, scope.player) if scope.player else (_LAST_PLAYS, most)
        rows = connection.execute(query, [value]).fetchall()
    if not scope.player:
        for game, day, kind, winners in rows:
            together = {"cooperative": "won together" if winners else "lost together"}
            result = together.get(kind) or winners or ("lost" if kind == "solo" else "no winner")
            yield Stat(str(day or "no date"), result, of_game(game))
        return
    if recent := rows[-_RECENT:]:
        marks = " ".join("W" if won else "L" for _, won in recent)
        yield Stat(f"last {len(recent)}", marks, of_game(*(game for game, _ in recent)))
    games = [game for game, _ in rows]
    for row in scope.run(connection, REPORTS["streaks"]).records:
        if now := row["current_streak"]:
            yield Stat("winning run now", plural(now, "win"), of_game(*games[-now:]))
        if longest := row["longest_streak"]:
            end = games.index(row["game_id"]) + 1
            yield Stat("longest run", plural(longest, "win"), of_game(*games[end - longest : end]))
    if rated := ratings and ratings.records[-_RECENT:]:
        change = f"{sum(row['change'] for row in rated):+.0f}"
        games = [row["game_id"] for row in rated]
        yield Stat(f"rating, last {len(rated)}", change, of_game(*games))


def _opponents(connection: DuckDBPyConnection, scope: Scope, most: int) -> Iterator[Stat]:
    for row in scope.run(connection, REPORTS["head-to-head"].with_ids(), most).records:
        id, name = row["opponent_id"], row["opponent"]
        met = where("pairings", player_id=scope.player, opponent_id=id)
        tally = f"{row['ahead']} ahead, {row['behind']} behind"
        yield Stat(name, tally, met, Link("player", id, name))


def _winners(connection: DuckDBPyConnection, scope: Scope, most: int) -> Iterator[Stat]:
    rows = scope.run(connection, REPORTS["wins"].with_ids()).records
    contestants = (row for row in rows if row["competitive_plays"])
    for row in sorted(contestants, key=lambda r: (-r["wins"], -r["competitive_plays"]))[:most]:
        id, name = row["player_id"], row["player"]
        theirs = where("counted_seats", player_id=id, kind="competitive")
        tally = f"won {row['wins']} of {row['competitive_plays']}"
        yield Stat(name, tally, theirs, Link("player", id, name))


def bests(connection: DuckDBPyConnection, scope: Scope, most: int) -> Iterator[Stat]:
    with replace(scope, player=None).applied(connection, REPORTS["player-titles"]):
        rows = Result.fetch(connection.execute(_BESTS, [scope.player, most])).records
    kind: Kind = "title" if scope.player else "player"
    for row in rows:
        is_record = row["standing"] == 1 and row["scorers"] > 1
        score = "record " * is_record + short_cell(row["best_score"])
        link = Link(kind, row[f"{kind}_id"], row[kind])
        yield Stat(row[kind], score, of_game(row["game_id"]), link)


def _titles(connection: DuckDBPyConnection, scope: Scope, most: int) -> Iterator[Stat]:
    report = REPORTS["player-titles"].with_ids()
    for row in scope.run(connection, report, most).records if not scope.titles else ():
        id, name = row["title_id"], row["title"]
        theirs = where("counted_seats", player_id=scope.player, title_id=id)
        tally = f"{plural(row['plays'], 'play')}, {row['wins']} won"
        yield Stat(name, tally, theirs, Link("title", id, name))
