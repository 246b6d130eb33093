"""The key figures of the archive, a player or a title, each with the games behind it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection
from msgspec.structs import replace as replace_columns

from istanbul.people.events import Kind
from istanbul.presentation.recap import Figure
from istanbul.query.quoting import literal
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result, short_cell


class Link(NamedTuple):
    kind: Kind
    id: str
    name: str


class Stat(Figure, frozen=True):
    """`behind` is SQL for the ids of its games, and `link` whom or what it is about."""

    behind: str
    link: Link | None = None


def where(view: str, condition: str = "true", **equal: str | None) -> str:
    tests = (f"{column} = {literal(value)}" for column, value in equal.items() if value)
    return f"SELECT game_id FROM {view} WHERE {' AND '.join([condition, *tests])}"


def of_game(*ids: str) -> str:
    return f"SELECT unnest([{', '.join(map(literal, ids))}])"


def games_behind(connection: DuckDBPyConnection, scope: Scope, figure: Stat) -> tuple[str, ...]:
    with scope.applied(connection, REPORTS["summary"]):
        return tuple({id: None for (id,) in connection.execute(figure.behind).fetchall()})


def key_figures(
    connection: DuckDBPyConnection, scope: Scope, ratings: Result | None
) -> Iterator[Stat]:
    """None at all if there is no play."""

    def first(name: str, within: Scope = scope) -> list[dict[str, Any]]:
        return within.run(connection, REPORTS[name].with_ids(), 1).records

    (totals,) = scope.run(connection, REPORTS["summary"]).records
    if not totals["plays"]:
        return
    every, hours = where("counted_plays"), totals["hours"]
    yield Stat("plays", str(totals["plays"]), every)
    if len(scope.titles) != 1:
        yield Stat("titles", str(totals["titles"]), every)
        counting = (
            f"title_id IN (SELECT title_id FROM title_plays WHERE plays >= {totals['h_index']})"
        )
        yield Stat("H-index", str(totals["h_index"]), where("counted_plays", counting))
    if hours:
        timed = where("counted_plays", "minutes IS NOT NULL")
        yield Stat("hours", f"{hours:.0f}" if hours > 9 else f"{hours:.1f}", timed)
    if scope.player:
        yield from _of_player(connection, scope, scope.player, ratings)
    else:
        yield Stat("players", str(totals["players"]), every)
    if len(scope.titles) == 1:
        yield from () if scope.player else _together(connection, scope)
        for row in first("records"):
            best = f"{short_cell(row['best_score'])} {row['held_by']}"
            yield Stat("record", best, of_game(row["game_id"]))
            scored = where("counted_seats", "score IS NOT NULL", player_id=scope.player)
            yield Stat("average", f"{row['average_score']:.1f}", scored)
        for row in first("champions", replace(scope, player=None)):
            link = Link("player", row["player_id"], row["player"])
            yield Stat(
                "champion", link.name, where("counted_seats", "won", player_id=link.id), link
            )
    if day := totals["last_played"]:
        yield Stat("latest", str(day), where("counted_plays", played_on=str(day)))


def _of_player(
    connection: DuckDBPyConnection, scope: Scope, player: str, ratings: Result | None
) -> Iterator[Stat]:
    def seats(kind: str, condition: str = "true") -> str:
        return where("counted_seats", condition, player_id=player, kind=kind)

    for row in scope.run(connection, REPORTS["wins"]).records:
        if row["ratio"] is not None:
            wins = f"{row['wins']} of {row['competitive_plays']}"
            yield Stat("wins", wins, seats("competitive", "won" if row["wins"] else "true"))
            ratio = f"{row['ratio']:.2f}{'?' if row['provisional'] else ''}"
            yield Stat("against par", ratio, seats("competitive"))
    for row in scope.run(connection, REPORTS["players"]).records:
        for kind, label in (("cooperative", "co-op wins"), ("solo", "solo wins")):
            if plays := row[f"{kind}_plays"]:
                yield Stat(label, f"{row[f'{kind}_wins']} of {plays}", seats(kind))
    if ratings and ratings.rows:
        rated = where("pairings", player_id=player)
        yield Stat("rating", f"{ratings.records[-1]['rating']:.0f}", rated)
    nemesis = replace_columns(REPORTS["nemesis"], columns="nemesis_id, nemesis")
    for id, name in scope.run(connection, nemesis).rows:
        met = where("pairings", player_id=player, opponent_id=id)
        yield Stat("nemesis", name, met, Link("player", id, name))


def _together(connection: DuckDBPyConnection, scope: Scope) -> Iterator[Stat]:
    query = """
        SELECT count(DISTINCT game_id) FILTER (won), count(DISTINCT game_id)
        FROM counted_plays JOIN results USING (game_id) WHERE kind = 'cooperative'
    """
    with scope.applied(connection, REPORTS["summary"]):
        ((wins, plays),) = connection.execute(query).fetchall()
    if plays:
        yield Stat("co-op wins", f"{wins} of {plays}", where("counted_plays", kind="cooperative"))
