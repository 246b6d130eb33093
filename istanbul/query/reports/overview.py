"""The first view of the archive, a player or a title: key figures, months and rankings."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.figures import Figure, key_figures
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result

_MOST_BARS = 20


@dataclass(frozen=True)
class Facts:
    """`months` has every month from the first play to the last, empty ones too."""

    figures: list[Figure]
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
    return Facts(list(key_figures(connection, scope, ratings)), months, rankings, ratings)


def _every_month(plays: dict[str, int]) -> dict[str, int]:
    numbers = [int(month[:-3]) * 12 + int(month[-2:]) - 1 for month in plays]
    span = range(min(numbers), max(numbers) + 1) if numbers else ()
    return {m: plays.get(m, 0) for m in (f"{n // 12:04}-{n % 12 + 1:02}" for n in span)}
