"""The statistics of the archive, a title, a player or two rivals, as figures and charts."""

from duckdb import DuckDBPyConnection
from msgspec import Struct

from istanbul.presentation.charts import Chart, chart
from istanbul.presentation.ratings import rating_series
from istanbul.presentation.recap import Figure
from istanbul.presentation.series import Curve, Series
from istanbul.query.lookup import RosterEntry
from istanbul.query.reports import overview
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.figures import key_figures
from istanbul.query.reports.profile import form
from istanbul.query.reports.scope import Scope

_MOST_CURVES, _MOST_BARS, _MOST_MONTHS = 6, 12, 24
_MEETINGS = """
    SELECT title, played_on, outcome
    FROM pairings JOIN games USING (game_id)
    WHERE player_id = $1 AND opponent_id = $2 AND outcome IS NOT NULL ORDER BY play_number
"""


class Subject(Struct, frozen=True):
    player: RosterEntry | None
    title: RosterEntry | None
    opponent: RosterEntry | None


class Bar(Struct, frozen=True):
    """`share` is its length, from 0 to 1, and `text` says what that stands for."""

    name: str
    share: float
    text: str


class Ranking(Struct, frozen=True):
    """The names of its bars are of one `kind`: 'title', 'player', 'opponent' or 'month'."""

    title: str
    kind: str
    bars: list[Bar]


class Dashboard(Struct, frozen=True):
    """`reports` has the description of each ready report, by its name."""

    heading: str
    figures: list[Figure]
    rankings: list[Ranking]
    charts: list[Chart]
    reports: dict[str, str]


def made(connection: DuckDBPyConnection, subject: Subject, scope: Scope) -> Dashboard:
    if subject.player and subject.opponent:
        return _head_to_head(connection, subject.player, subject.opponent, subject.title, scope)
    ratings = overview.rating_history(connection, scope)
    figures = list(key_figures(connection, scope, ratings))
    if figures and subject.player:
        figures += form(connection, scope, ratings, _MOST_BARS)
    months = [*overview.plays_by_month(connection, scope).items()]
    rankings = [
        _counted("Most played", "title", overview.most_played(connection, scope)[:_MOST_BARS]),
        _tallies(connection, scope) if subject.player else _win_rates(connection, scope),
        _counted("Most present", "player", overview.most_present(connection, scope)[:_MOST_BARS]),
        _counted("Plays a month", "month", months[-_MOST_MONTHS:]),
    ]
    history = ratings.records if ratings else []
    has_course = len({row["play_number"] for row in history}) > 1
    return Dashboard(
        " at ".join(each.name for each in (subject.player, subject.title) if each) or "All games",
        [Figure(each.label, each.value) for each in figures],
        [each for each in rankings if each.bars],
        [chart(*rating_series(history, _MOST_CURVES))] if has_course else [],
        {name: report.about for name, report in REPORTS.items()},
    )


def _counted(title: str, kind: str, counts: overview.Counts) -> Ranking:
    most = max((count for _, count in counts), default=0) or 1
    return Ranking(title, kind, [Bar(name, n / most, str(n)) for name, n in counts])


def _win_rates(connection: DuckDBPyConnection, scope: Scope) -> Ranking:
    rows = scope.run(connection, REPORTS["wins"], _MOST_BARS).records
    bars = [
        Bar(row["player"], row["win_rate"], f"{row['wins']} of {row['competitive_plays']}")
        for row in rows
        if row["competitive_plays"]
    ]
    return Ranking("Wins", "player", bars)


def _tallies(connection: DuckDBPyConnection, scope: Scope) -> Ranking:
    rows = scope.run(connection, REPORTS["head-to-head"], _MOST_BARS).records
    bars = [_tally(row["opponent"], row["ahead"], row["behind"]) for row in rows]
    return Ranking("Head to head: ahead and behind", "opponent", bars)


def _tally(name: str, ahead: int, behind: int) -> Bar:
    return Bar(name, ahead / (ahead + behind) if ahead + behind else 0.5, f"{ahead} – {behind}")


def _head_to_head(
    connection: DuckDBPyConnection,
    player: RosterEntry,
    opponent: RosterEntry,
    title: RosterEntry | None,
    scope: Scope,
) -> Dashboard:
    with scope.applied(connection, REPORTS["head-to-head"]):
        meetings = connection.execute(_MEETINGS, [player.id, opponent.id]).fetchall()
    by_title: dict[str, list[float]] = {}
    ahead, behind = [0], [0]
    for name, _, outcome in meetings:
        by_title.setdefault(name, []).append(outcome)
        ahead.append(ahead[-1] + (outcome == 1))
        behind.append(behind[-1] + (outcome == 0))
    most_met = sorted(by_title.items(), key=lambda pair: -len(pair[1]))[:_MOST_BARS]
    bars = [_tally(name, outcomes.count(1), outcomes.count(0)) for name, outcomes in most_met]
    curves = Curve(player.name, (1,), tuple(ahead)), Curve(opponent.name, (2,), tuple(behind))
    race = Series("Times ahead", curves, "number", 0, max(ahead[-1], behind[-1]))
    counts = {
        f"{player.name} ahead": ahead[-1],
        "level": len(meetings) - ahead[-1] - behind[-1],
        f"{opponent.name} ahead": behind[-1],
    }
    days = ["start", *(str(day or "no date") for _, day, _ in meetings)]
    return Dashboard(
        f"{player.name} and {opponent.name}" + (f" at {title.name}" if title else ""),
        [Figure(label, str(count)) for label, count in counts.items()] if meetings else [],
        [Ranking(f"By title: {player.name} ahead and behind", "title", bars)] if bars else [],
        [chart(race, days)] if meetings else [],
        {},
    )
