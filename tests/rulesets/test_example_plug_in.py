"""The example package, built and installed as its users would have it."""

import json
import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from istanbul import conformance
from tabletop import ROOT

QUERY = """
    WITH pig AS (SELECT sum(points) FROM pig_holds JOIN results USING (game_id, seat) WHERE won)
    SELECT (FROM pig) AS banked, team, count(*) AS tricks, bool_and(won) AS won
    FROM porters_tricks JOIN results USING (game_id, seat) GROUP BY team ORDER BY team
"""


def test_its_games_are_found_recorded_queried_and_checked(archive, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT / "docs/example-plugin")).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as package:
        package.extractall(tmp_path / "site")

    def run(module, *arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, env=environment, encoding="utf-8")

    run("istanbul_cli", "new", "pig", "Ann", "Ben", "--set", "goal=20")
    run("istanbul_cli", "add", "last", "4 6 2", "5 1", "6 3 hold")
    run("istanbul_cli", "new", "porters", "Ann", "Ben", "Cy", "Di")
    # The leader's partner takes each trick, but for the last.
    run("istanbul_cli", "add", "last", *map(str, [*range(1, 21), 21, 23, 22, 24]))
    assert json.loads(run("istanbul_cli", "sql", QUERY, "--format", "json")) == [
        {"banked": 21, "team": "Ann & Cy", "tricks": 5, "won": True},
        {"banked": 21, "team": "Ben & Di", "tricks": 1, "won": False},
    ]
    assert run("istanbul.conformance", "pig").count("ok ") == len(conformance.CHECKS)
