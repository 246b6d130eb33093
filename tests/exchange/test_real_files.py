import json

import pytest

from effort import with_more_effort

FIGURES = {
    "play_records": "count(*) FROM games",
    "sum_quantities": "coalesce(sum(quantity), 0) FROM games",
    "distinct_games": "count(DISTINCT title_id) FROM games",
    "distinct_game_names": "count(DISTINCT title) FROM games",
    "first_date": "min(played_on)::TEXT FROM games",
    "last_date": "max(played_on)::TEXT FROM games",
    "distinct_players": "count(DISTINCT player) FROM results",
    "seats": "count(*) FROM results",
    "anonymous_seats": "count(*) FROM results WHERE player IS NULL",
    "winning_seats": "count(*) FROM results WHERE won",
    "ignored_records": "count(*) FROM games WHERE NOT counted",
    "expansion_uses": "count(*) FROM expansions",
}
FILES = [
    *(f"bgstats_{name}.json" for name in ("commas", "small", "sums", "trimmed", "pair_later")),
    pytest.param("bgstats_pair_earlier.json", marks=with_more_effort),
    *(f"bgg_{name}.xml" for name in ("by_game", "flags", "joined", "no_winners", "past_end")),
    *(f"bgg_{name}.xml" for name in ("small", "page1", "page2", "page3")),
    *(f"sheet_{name}.csv" for name in ("numbered_seats", "packed", "row_per_player")),
    "sheet_packed.xlsx",
]


def figures(sql, *keys):
    return sql("SELECT " + ", ".join(f"(SELECT {FIGURES[key]})" for key in keys))[0]


@pytest.fixture
def folder(real_files):
    return real_files / "plays"


@pytest.mark.parametrize("name", FILES)
def test_each_file_gives_its_known_figures(cli, sql, folder, name):
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))[name]
    title = [] if truth.get("game_name_in_file", True) else ["--title", truth["most_played_game"]]
    cli("import", folder / name, *title)
    keys = [key for key in FIGURES if key in truth]
    assert dict(zip(keys, figures(sql, *keys), strict=True)) == {key: truth[key] for key in keys}
    plays = sql("SELECT min(title), sum(quantity) FROM games GROUP BY title_id ORDER BY 2 DESC, 1")
    assert [*plays, (None, None)][0] == (truth["most_played_game"], truth["most_played_count"])
    assert sum(count >= rank for rank, (_, count) in enumerate(plays, 1)) == truth["h_index"]
    assert "0 new, 0 updated" in cli("import", folder / name, *title).out


def test_the_error_reply_is_an_error(cli, folder):
    assert "Invalid object or user" in cli("import", folder / "bgg_error.xml", code=1).err


@pytest.mark.parametrize(
    ("order", "second"),
    [(("earlier", "later"), "62 new, 1 updated, 791"), (("later", "earlier"), "0 new, 0 updated")],
)
def test_two_backups_of_one_owner_merge_in_either_order(cli, sql, folder, order, second):
    assert second in cli("import", *(folder / f"bgstats_pair_{name}.json" for name in order)).out
    assert figures(sql, "play_records", "distinct_games", "distinct_players") == (854, 129, 159)


def test_three_pages_are_one_log(cli, sql, folder):
    assert cli("import", *(folder / f"bgg_page{page}.xml" for page in "123")).err == ""
    assert figures(sql, "play_records", "sum_quantities", "distinct_players") == (270, 228, 4)


def test_a_workbook_and_its_csv_hold_the_same_plays(cli, folder):
    ran = cli("import", folder / "sheet_packed.xlsx", folder / "sheet_packed.csv")
    assert "sheet_packed.csv: 0 new" in ran.out
