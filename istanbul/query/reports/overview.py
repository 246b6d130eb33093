"""The first view of the archive, a player or a title: key figures, months and rankings."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.figures import Stat, key_figures
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result

_MOST_BARS = 20
Counts = list[tuple[str, int]]


@dataclass(frozen=True)
class Facts:
    figures: list[Stat]
    months: dict[str, int]
    rankings: dict[str, Counts]
    ratings: Result | None


def gather(connection: DuckDBPyConnection, scope: Scope) -> Facts:
    rankings = {"Most played": most_played(connection, scope)}
    if scope.player:
        rankings["Most met"] = _ranking(connection, scope, "head-to-head", "opponent", "meetings")
    else:
        rankings["Most present"] = most_present(connection, scope)
        rankings["Most wins"] = _ranking(connection, scope, "wins", "player", "wins")
    ratings = rating_history(connection, scope)
    figures = list(key_figures(connection, scope, ratings))
    return Facts(figures, plays_by_month(connection, scope), rankings, ratings)


def most_played(connection: DuckDBPyConnection, scope: Scope) -> Counts:
    return [] if len(scope.titles) == 1 else _ranking(connection, scope, "titles", "title", "plays")


def most_present(connection: DuckDBPyConnection, scope: Scope) -> Counts:
    return [] if scope.player else _ranking(connection, scope, "players", "player", "plays")


def rating_history(connection: DuckDBPyConnection, scope: Scope) -> Result | None:
    """Only a player or a title has a chart of ratings."""
    is_narrowed = scope.player or scope.titles
    return scope.run(connection, REPORTS["rating-history"]) if is_narrowed else None


def plays_by_month(connection: DuckDBPyConnection, scope: Scope) -> dict[str, int]:
    """Every month from the first play to the last, empty ones too."""
    rows = scope.run(connection, REPORTS["months"]).records
    plays = {row["period"]: row["plays"] for row in rows}
    numbers = [int(month[:-3]) * 12 + int(month[-2:]) - 1 for month in plays]
    span = range(min(numbers), max(numbers) + 1) if numbers else ()
    return {m: plays.get(m, 0) for m in (f"{n // 12:04}-{n % 12 + 1:02}" for n in span)}


def _ranking(
    connection: DuckDBPyConnection, scope: Scope, report: str, name: str, amount: str
) -> Counts:
    rows = scope.run(connection, REPORTS[report]).records
    counts = [(row[name], row[amount]) for row in rows if row[amount]]
    return sorted(counts, key=lambda pair: -pair[1])[:_MOST_BARS]
