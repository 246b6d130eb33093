from datetime import date

import pytest

from istanbul.game.seating import Declared
from istanbul.query import cache
from istanbul.query.reports import catalogue
from istanbul.query.reports.scope import Scope


@pytest.fixture
def play(archive):
    """Logs a finished game, as in play("Azul", "Ann=5 Ben=3 Cy", day=2)."""

    def log(title, seats="", day=1, winners=(), teams=(), all_won=None, lowest=False, **details):
        pairs = [seat.partition("=") for seat in seats.split()]
        scores = {number: score for number, (_, _, score) in enumerate(pairs, 1) if score}
        return archive.new(
            "scores",
            [name for name, _, _ in pairs],
            title=title,
            options={"cooperative": all_won is not None, "lowest_wins": lowest},
            declared=Declared((), winners, teams, (), all_won, scores),
            played_on=date(2024, 1, day) if isinstance(day, int) else day,
            **{"status": "finished"} | details,
        )

    return log


@pytest.fixture
def six_plays(play):
    """Small enough to work every statistic out by hand."""
    play("Istanbul", "Ann=5 Ben=4 Cy=3", day=5, id="p1", minutes=60, location="Home")
    play("Istanbul", "Ben=5 Ann=4 Cy=3", day=5, id="p2", minutes=45, location="Home")
    play("Azul", "Ann=50 Ben=50 Cy=40", day=6, id="p3")
    play("Pandemic", "Ann Ben", day=7, id="p4", all_won=False)
    play("Azul", "Ann=61 Cy=60", day=9, id="p5")
    play("Istanbul", "Ann=5 guest=4 Cy=3 Ben=2", day=12, id="p6", minutes=75, location="Club")


@pytest.fixture
def stat(archive):
    """Some columns of a report's rows, with floats rounded."""

    def rows(name, columns, **scope):
        result = cache.run(archive, lambda tables: Scope(**scope).run(tables, catalogue.find(name)))
        picked = [result.columns.index(column) for column in columns.split()]
        return [
            tuple(round(row[n], 2) if isinstance(row[n], float) else row[n] for n in picked)
            for row in result.rows
        ]

    return rows


@pytest.fixture(autouse=True)
def wide_terminal(monkeypatch):
    """Bars are drawn only where they fit."""
    monkeypatch.setenv("COLUMNS", "120")
