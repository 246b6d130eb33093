"""A plug-in's own columns, views and reports, through an installed package and whole commands."""

import json
import os
import subprocess
import sys

from tabletop import ROOT

PLUG_IN = """
from dataclasses import replace
from pathlib import Path
from msgspec import structs
from istanbul.rulesets import SqlReport, TurnColumn
from istanbul_pig import RULES as PIG

def named(name, views="views.sql", report="hog-best"):
    return replace(PIG, name=name, tables=(), rows=lambda *_: (), sql=structs.replace(
        PIG.sql,
        turn_columns=(TurnColumn(f"{name}_bank", "bank", "What the mover has banked"),),
        views=(Path(__file__).with_name(views),),
        reports=(SqlReport(report, "The most banked", "hog_best", "player, most", "most DESC"),),
    ), holdings=lambda pig, seat: {"bank": pig.scores[seat - 1], "rubies": 2, "lira": "many"})

HOG, SOW = named("hog"), named("sow")
"""
VIEWS = """\
-- The most that each player has banked.
--   most: After their best turn
CREATE VIEW hog_best AS
SELECT player, max(hog_bank) AS most FROM turns JOIN logged_games USING (game_id) GROUP BY ALL;

CREATE VIEW hog_slip AS SELECT nothing_such FROM turns;
"""


def test_a_plug_in_adds_a_column_a_view_and_a_report(archive, tmp_path):
    (tmp_path / "hogs.py").write_text(PLUG_IN)
    (tmp_path / "views.sql").write_text(VIEWS)
    (installed := tmp_path / "hogs-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: hogs\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[istanbul.rulesets]\nhog=hogs:HOG\nsow=hogs:SOW\n")
    path = os.pathsep.join(map(str, (tmp_path, ROOT / "docs" / "example-plugin")))

    def run(*arguments):
        command = [sys.executable, "-m", "istanbul_cli", *arguments]
        environment = os.environ | {"PYTHONPATH": path}
        ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        return json.loads(ran.stdout) if "json" in arguments else ran.stderr

    run("new", "hog", "Ann", "Ben")
    run("add", "last", "4 6", "5")
    best = run("stats", "hog-best", "--format", "json")
    assert best == [{"player": "Ann", "most": 10}, {"player": "Ben", "most": 5}]
    query = (
        "SELECT rubies, lira, comment FROM turns, duckdb_columns() "
        "WHERE turn = 1 AND table_name = 'hog_best' AND column_name = 'most'"
    )
    described = {"rubies": 2, "lira": None, "comment": "After their best turn"}
    assert run("sql", query, "--format", "json") == [described]
    assert "hog_slip is faulty" in run("sql", "FROM hog_slip")
    assert "the view 'hog_best' must be named 'sow_…'" in run("new", "sow", "Ann", "Ben")
