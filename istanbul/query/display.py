"""A report as people read it: rounded numbers, bars and intervals in plain text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from istanbul.query.reports import Report
from istanbul.query.results import Result, cell
from istanbul.text import one_line

_EIGHTHS = " ▏▎▍▌▋▊▉"
_PERCENTAGES = frozenset({"win_rate", "fair_rate", "share", "fair_share", "share_ahead"})
_SIGNED = frozenset({"above_expected", "change", "difference"})
_BASELINES = ("fair_rate", "fair_share")
# Headings that are shorter than their columns' names, so that a report fits 80 cells.
_HEADINGS = {
    "above_expected": "+/-",
    "average_score": "average",
    "average_winning_score": "to win",
    "best_score": "best",
    "competitive_plays": "played",
    "cooperative_plays": "co-op",
    "cooperative_wins": "co-op wins",
    "expected_wins": "expected",
    "fair_rate": "fair",
    "fair_share": "fair",
    "fewest_rounds": "fewest",
    "game_id": "game",
    "longest_seconds": "longest",
    "median_seconds": "median",
    "new_titles": "new",
    "player_count": "players",
    "timed_games": "timed",
}
MARKERS = "●▲■◆✚○"


@dataclass(frozen=True)
class Display:
    """`right` says which columns are numbers."""

    header: list[str]
    rows: list[list[str]]
    right: list[bool]


def _text(name: str, value: Any, bar: str) -> str:
    measure = bar if name in ("low", "high") else name
    if isinstance(value, bool):
        return "yes" if value else "" if name == "provisional" else "no"
    if not isinstance(value, float):
        return one_line(cell(value))
    if measure in _PERCENTAGES:
        return f"{value:.1%}" if measure.endswith("share") else f"{value:.0%}"
    if measure in _SIGNED:
        return f"{round(value, 2) + 0:+.2f}"
    if measure.endswith("score"):
        return cell(round(value, 2))
    rough = measure in ("hours", "rounds", "minutes") or measure.endswith("seconds")
    return f"{value:.{1 if rough else 3 if name == 'p_value' else 2}f}"


def display(report: Report, result: Result) -> Display:
    """One row for each of the result's, or for a single record one for each column."""
    records = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
    if report.shape == "record":
        pairs = records[0].items() if records else ()
        rows = [[name.replace("_", " "), _text(name, value, "")] for name, value in pairs]
        return Display(["statistic", "value"], rows, [False, False])
    # Where no game is simulated, a column that says so is only in the way.
    hidden = "" if any(each.get("simulated") for each in records) else "simulated"
    names = [name for name in result.columns if name != hidden]
    return Display(
        [_HEADINGS.get(name, name.replace("_", " ")) for name in names],
        [[_text(name, each[name], report.bar) for name in names] for each in records],
        [result.numeric[result.columns.index(name)] for name in names],
    )


def drawings(report: Report, result: Result, cells: int) -> list[str]:
    """A bar or an interval for each row, all on one scale. Empty if the report has none."""
    if not report.bar:
        return []
    records = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
    if "low" in result.columns:
        return _intervals(records, report.bar, cells)
    top = max((each[report.bar] or 0 for each in records), default=0)
    return [
        "" if each.get("provisional") else bar(each[report.bar], top, cells) for each in records
    ]


def bar(value: float | None, top: float, cells: int) -> str:
    if not value or value < 0:
        return ""
    whole, part = divmod(max(1, round(8 * cells * value / top)), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def _intervals(records: Sequence[dict[str, Any]], column: str, cells: int) -> list[str]:
    """'├──●──┤', with '┊' where chance alone would put it."""

    def marks(record: dict[str, Any]) -> list[tuple[float, str]]:
        fair = next((record[name] for name in _BASELINES if name in record), None)
        fair = 0 if column in _SIGNED else fair
        found = zip((record["low"], record["high"], fair, record[column]), "├┤┊●", strict=True)
        return [(value, mark) for value, mark in found if value is not None]

    values = [value for record in records for value, _ in marks(record)]
    least = min(values, default=0)
    span = max(values, default=0) - least or 1
    lines = []
    for record in records:
        at = {mark: round((cells - 1) * (value - least) / span) for value, mark in marks(record)}
        line = ["─" if at.get("├", 0) < n < at.get("┤", 0) else " " for n in range(cells)]
        for mark, position in at.items():
            line[position] = mark
        lines.append("".join(line))
    return lines


def rating_lines(result: Result, points: int) -> dict[str, tuple[list[int], list[float]]]:
    """The play numbers and ratings of those with the most plays, as many as there are markers.

    A long line is thinned to about so many points, since more would only smear.
    """
    at = result.columns.index
    most = Counter(row[at("player")] for row in result.rows).most_common(len(MARKERS))
    lines: dict[str, tuple[list[int], list[float]]] = {player: ([], []) for player, _ in most}
    for row in result.rows:
        if line := lines.get(row[at("player")]):
            line[0].append(row[at("play_number")])
            line[1].append(row[at("rating")])
    for player, (plays, ratings) in lines.items():
        step = -(-len(plays) // max(1, points))
        lines[player] = plays[::-step][::-1], ratings[::-step][::-1]
    return lines


def date_ticks(result: Result, count: int) -> tuple[list[int], list[str]]:
    """Evenly spread play numbers of a history, with their dates."""
    at = result.columns.index
    days = list({row[at("play_number")]: row[at("played_on")] for row in result.rows}.items())
    ticks = dict(days[round(n * (len(days) - 1) / max(1, count - 1))] for n in range(count))
    return list(ticks), [cell(day) for day in ticks.values()]
