"""Made-up files with one difficulty each. `truth.json` has what each must give."""

import json
from collections import Counter
from pathlib import Path

import pytest

from istanbul.game.game import Game

FOLDER = Path(__file__).parent / "sheets"
CASES = json.loads((FOLDER / "truth.json").read_text(encoding="utf-8"))
SHEETS = [name for name, case in CASES.items() if "files" not in case]
ASKED = {"worked_out_columns.csv", "running_totals.csv", "error_cell.csv"}
ASKED |= {"name_score_lines.txt"}


def assert_right(archive, case):
    games = [Game(path).replay for path in archive.newest_first()]
    seats = [pair for g in games for pair in zip(g.details.seats, g.standings, strict=True)]
    found = {
        "plays": len(games),
        "seats": len(seats),
        "players": sorted({seat.name for seat, _ in seats}),
        "wins": Counter(seat.name for seat, standing in seats if standing.won),
        "score_sum": sum(standing.score or 0 for _, standing in seats),
        "dated_plays": sum(bool(game.details.played_on) for game in games),
    }
    assert found == {key: case.get(key, found[key]) for key in found}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_is_right_unasked_or_after_the_first_answer(cli, archive, suggested, name):
    case = CASES[name]
    for command in case.get("before", ()):
        cli(*command)
    ran = cli("import", FOLDER / name, *case["options"], code=int(name in ASKED))
    if name in ASKED:
        assert any(doubt in ran.err for doubt in case["doubt"])
        assert not archive.folder.exists()
        cli(*suggested(ran.err)[0])
    assert_right(archive, case)
    assert "0 new, 0 updated" in cli("import", FOLDER / name).out


@pytest.mark.parametrize("name", [name for name in SHEETS if "settle" in CASES[name]])
def test_a_sheet_is_right_with_its_query(cli, archive, name):
    cli("import", FOLDER / name, *CASES[name]["options"], *CASES[name]["settle"])
    assert_right(archive, CASES[name])


@pytest.mark.parametrize("name", ["linked_sheets.xlsx", "packed_teams.csv", "nights.ods"])
def test_a_saved_recipe_gives_the_same_plays_elsewhere(cli, archive, elsewhere, tmp_path, name):
    cli("import", FOLDER / name, "--save-recipe", tmp_path / "r.toml", "--dry-run", *elsewhere)
    cli("import", FOLDER / name, "--recipe", tmp_path / "r.toml")
    assert_right(archive, CASES[name])
