"""The first view of the archive, a player or a title: key figures, months and rankings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from duckdb import DuckDBPyConnection

from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result, short_cell

_MOST_BARS = 20


@dataclass(frozen=True)
class Facts:
    """`months` has every month from the first play to the last, empty ones too."""

    figures: list[tuple[str, str]]
    months: dict[str, int]
    rankings: dict[str, list[tuple[str, int]]]
    ratings: Result | None


def gather(connection: DuckDBPyConnection, scope: Scope) -> Facts:
    def run(name: str, limit: int | None = None) -> Result:
        return scope.run(connection, REPORTS[name], limit)

    def ranking(report: str, name: str, amount: str) -> list[tuple[str, int]]:
        return [(row[name], row[amount]) for row in run(report, _MOST_BARS).records if row[amount]]

    rankings = {}
    if len(scope.titles) != 1:
        rankings["Most played"] = ranking("titles", "title", "plays")
    if scope.player:
        rankings["Most met"] = ranking("head-to-head", "opponent", "meetings")
    else:
        rankings["Most present"] = ranking("players", "player", "plays")
        wins = [(row["player"], row["wins"]) for row in run("wins").records if row["wins"]]
        rankings["Most wins"] = sorted(wins, key=lambda pair: -pair[1])[:_MOST_BARS]
    ratings = run("rating-history") if scope.player or scope.titles else None
    months = _every_month({row["period"]: row["plays"] for row in run("months").records})
    return Facts(list(_figures(connection, scope, ratings)), months, rankings, ratings)


def _figures(
    connection: DuckDBPyConnection, scope: Scope, ratings: Result | None
) -> Iterator[tuple[str, str]]:
    def first(name: str, within: Scope = scope) -> list[dict[str, object]]:
        return within.run(connection, REPORTS[name], 1).records

    (totals,) = scope.run(connection, REPORTS["summary"]).records
    if not totals["plays"]:
        return
    yield "plays", str(totals["plays"])
    if len(scope.titles) != 1:
        yield "titles", str(totals["titles"])
        yield "H-index", str(totals["h_index"])
    if totals["hours"]:
        yield "hours", f"{totals['hours']:.0f}" if totals["hours"] > 9 else f"{totals['hours']:.1f}"
    if scope.player:
        for row in first("wins"):
            if row["ratio"] is not None:
                yield "wins", f"{row['wins']} of {row['competitive_plays']}"
                yield "against par", f"{row['ratio']:.2f}{'?' if row['provisional'] else ''}"
        if ratings and ratings.rows:
            yield "rating", f"{ratings.records[-1]['rating']:.0f}"
        yield from (("nemesis", str(row["nemesis"])) for row in first("nemesis"))
    else:
        yield "players", str(totals["players"])
    if len(scope.titles) == 1:
        for row in first("records"):
            yield "record", f"{short_cell(row['best_score'])} {row['held_by']}"
            yield "average", f"{row['average_score']:.1f}"
        for row in first("champions", replace(scope, player=None)):
            yield "champion", str(row["player"])
    if totals["last_played"]:
        yield "latest", str(totals["last_played"])


def _every_month(plays: dict[str, int]) -> dict[str, int]:
    numbers = [int(month[:-3]) * 12 + int(month[-2:]) - 1 for month in plays]
    span = range(min(numbers), max(numbers) + 1) if numbers else ()
    return {m: plays.get(m, 0) for m in (f"{n // 12:04}-{n % 12 + 1:02}" for n in span)}
