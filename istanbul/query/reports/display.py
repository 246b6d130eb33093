"""A report as people read it: short headings and rounded numbers."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from istanbul.engine.tables import SqlReport
from istanbul.query.results import Result, cell
from istanbul.text import one_line

_PERCENTAGES = frozenset({"win_rate", "fair_rate", "share", "fair_share", "share_ahead"})
_SIGNED = frozenset({"above_expected", "change", "difference"})
IMPLIED = ("above_expected", "provisional", "play_number", "fair_rate", "fair_share")
"""What a small terminal leaves out, since the other columns imply it."""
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


def display(report: SqlReport, result: Result, without: Collection[str] = ()) -> Display:
    """One row for each of the result's, or for a single record one for each column."""
    records = result.records
    if report.shape == "record":
        pairs = records[0].items() if records else ()
        rows = [[name.replace("_", " "), _text(name, value, "")] for name, value in pairs]
        return Display(["statistic", "value"], rows, [False, False])
    # Where no game is simulated, a column that says so is only in the way.
    hidden = "" if any(each.get("simulated") for each in records) else "simulated"
    names = [name for name in result.columns if name != hidden and name not in without]
    return Display(
        [_HEADINGS.get(name, name.replace("_", " ")) for name in names],
        [[_text(name, each[name], report.bar) for name in names] for each in records],
        [result.numeric[result.columns.index(name)] for name in names],
    )
