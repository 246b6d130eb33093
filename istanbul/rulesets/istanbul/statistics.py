"""The columns, views and reports that the Istanbul games share."""

from collections.abc import Callable, Iterable
from pathlib import Path

from istanbul.engine.model import S
from istanbul.rulesets import Event, Row, Sql, SqlReport, TurnColumn

_TURN_COLUMNS = (
    TurnColumn("rubies", "rubies", "The mover's rubies after the turn", after="seconds"),
    TurnColumn("lira", "lira", "The mover's lira after the turn", after="rubies"),
)
_DIFFERENCES = "games, winners, others, difference, low, high, verdict"


def _report(
    name: str, about: str, view: str, columns: str, order: str, bar: str, note: str = ""
) -> SqlReport:
    group = "dice, simulated" if view.startswith("dice") else "ruleset, simulated"
    order = ", ".join(filter(None, (group, order)))
    return SqlReport(name, about, view, f"{group}, {columns}", order, bar, note=note, turn_log=True)


_REPORTS = (
    _report("openings", "Which first turns win", "openings",
            "opening, seats, wins, win_rate, low, high, fair_rate, verdict",
            "seats DESC, opening", "win_rate"),
    _report("places", "Where winners go, and which actions they take", "winning_choices",
            f"choice, {_DIFFERENCES}", "difference DESC, choice", "difference", "Times a game."),
    _report("rubies", "Where winners' rubies come from", "ruby_sources",
            f"source, {_DIFFERENCES}", "winners DESC, source", "difference", "Rubies a game."),
    _report("ruby-cost", "What a ruby costs", "ruby_costs",
            "source, rubies, price, low, high, lira, goods, assumed", "price, source", "price"),
    _report("dice", "Whether the dice are fair", "dice_fairness",
            "throws, chi_squared, p_value, verdict", "", "",
            "p_value is how often fair dice would look at least this uneven."),
    _report("faces", "How often each face came up", "dice_faces",
            "face, throws, seen, share, low, high, fair_share", "position", "share"),
)  # fmt: skip


def sql_part(tables: tuple[type[Row], ...], rows: Callable[[S, Event, S], Iterable[Row]]) -> Sql[S]:
    """One game's own tables, with what all three share."""
    views = (Path(__file__).with_name("views.sql"),)
    return Sql(tables=tables, rows=rows, turn_columns=_TURN_COLUMNS, views=views, reports=_REPORTS)
