"""Two friends' BG Stats backups, each with its own uuids for the same people."""

import json
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "sheets"
TRUTH = json.loads((FOLDER / "truth.json").read_text(encoding="utf-8"))
CASES = {name: case for name, case in TRUTH.items() if "files" in case}
TOTALS = (
    "SELECT count(DISTINCT game_id), count(*), list(DISTINCT player ORDER BY player) FROM results"
)
EVERYONE = ["Ann", "Ben", "Cy", "Dee"]


def backups(kind):
    return [json.loads((FOLDER / f"{kind}_{who}.json").read_bytes()) for who in ("ann", "ben")]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_shared_play_counts_once_in_either_order(cli, sql, case, order):
    files = [FOLDER / name for name in case["files"][::order]]
    cli("import", files[0])
    assert "counted once" in cli("import", files[1]).err
    assert cli("import", *files).out.count("0 new, 0 updated") == 2
    assert sql(TOTALS) == [(case["plays"], case["seats"], case["players"])]


def test_a_play_that_was_passed_on_shows_who_has_another_name(bring, sql):
    ann, ben = backups("passed_on")
    ben["players"][0]["name"] = "Benjamin"
    bring(ann), bring(ben, name="ben.json")
    assert sql("SELECT count(DISTINCT player_id) FROM results") == [(4,)]


def test_without_scores_the_pairs_are_shown_and_the_user_says(bring, cli, sql):
    ann, ben = backups("both_logged")
    for play in ben["plays"]:
        for seat in play["playerScores"]:
            seat["score"] = ""
    bring(ann)
    doubles = re.findall(r"looks like .*`istanbul void (\w+)`", bring(ben, name="ben.json"))
    assert len(doubles) == 2 and sql(TOTALS) == [(7, 16, EVERYONE)]
    for game in doubles:
        cli("void", game)
    assert "0 new" in bring(ben, name="ben.json") and sql(TOTALS) == [(5, 11, EVERYONE)]


def test_other_scores_on_the_same_day_are_another_play(bring):
    ann, ben = backups("both_logged")
    ben["plays"][0]["playerScores"][0]["score"] = "56"
    bring(ann)
    said = bring(ben, name="ben.json")
    assert "2 new, 0 updated, 1 unchanged" in said and "looks like" not in said


def test_friends_stay_four_people_through_an_export(cli, elsewhere, tmp_path):
    cli("import", FOLDER / "both_logged_ann.json", FOLDER / "both_logged_ben.json")
    cli("export", "--format", "bgstats", "-o", tmp_path / "all.json")
    cli("import", tmp_path / "all.json", *elsewhere)
    query = "SELECT count(DISTINCT player_id) AS n FROM results"
    assert cli("sql", query, "--format", "csv", *elsewhere).out.split() == ["n", "4"]
