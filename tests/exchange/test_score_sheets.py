"""BG Stats' score sheets, in and out."""

import json

import pytest

CELLS = "SELECT label, player, points FROM scores ORDER BY turn, seat"


def row(label, ann=None, ben=None, **more):
    cells = {key: text for key, text in (("A", ann), ("B", ben)) if text is not None}
    return {"label": label, "scores": cells} | more


def group(*rows, **more):
    return {"rows": list(rows)} | more


def backup(*groups, edited="2025-01-01", order=(1, 2), **fields):
    seats = [
        {"playerRefId": n, "score": str(10 * n), "metaData": json.dumps({"scoreUuid": " AB"[n]})}
        for n in order
    ]
    play = {
        "uuid": "p1",
        "gameRefId": 1,
        "playDate": "2024-12-31 20:00:00",
        "modificationDate": f"{edited} 10:00:00",
        "playerScores": seats,
    }
    play |= {"scoresheet": json.dumps({"groups": groups})} if groups else {}
    return {
        "games": [{"id": 1, "uuid": "g1", "name": "Orchard"}],
        "players": [{"id": 1, "uuid": "a", "name": "Ann"}, {"id": 2, "uuid": "b", "name": "Ben"}],
        "plays": [play | fields],
    }


FRUIT = group(row("Apples", "4+8+", "20."), row("Crows", "2", "-", negative=True))
FRUIT_CELLS = [("Apples", "Ann", 12), ("Apples", "Ben", 20), ("Crows", "Ann", -2)]


def test_cells_are_signed_points_and_rows_are_no_rounds(bring, sql):
    bring(backup(FRUIT))
    assert sql(CELLS) == FRUIT_CELLS
    assert sql("SELECT turns, rounds FROM games") == [(2, None)]


def test_what_is_no_part_of_the_score_is_left_out(bring, sql):
    others = group(
        row("Target", "50", "50", type="ignoredForTotal"),
        row("Knock-out", "win", "lose", type="radioOverall"),
        row("Hidden"),
        {"label": "Stranger", "scores": {"C": "5"}},
        row("Tallest", "3", type="checkbox", value=3),
    )
    said = bring(backup(others, group(row("Sum", "3"), type="subtotal")))
    assert sql(CELLS) == [("Tallest", "Ann", 3)]
    assert "sheet" not in said


def test_a_label_takes_its_groups_where_it_needs_it(bring, sql):
    bring(
        backup(
            group(row("Trees", "1"), row("Rain", "1"), label="Spring"),
            group(row("Trees", "1"), label="Autumn"),
            group(row("1", "1"), label="Columns"),
            group(row("{row}.", "1"), row("{row}.", "1")),
        )
    )
    labels = [label for label, *_ in sql(CELLS)]
    assert labels == ["Trees (Spring)", "Rain", "Trees (Autumn)", "Columns 1", "1.", "2."]


def test_a_teams_cell_counts_for_each_member(bring, sql):
    seats = [{"playerRefId": n, "team": "0"} for n in (1, 2)]
    bring(
        backup(group({"label": "Gold", "scores": {"0": "7"}}), usesTeams=True, playerScores=seats)
    )
    assert sql(CELLS) == [("Gold", "Ann", 7), ("Gold", "Ben", 7)]


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        (backup(scoresheet='{"groups": [{"ro'), "score sheet, which cannot be read: play 1"),
        (backup(group(row("Apples", "lots"))), "is no number, and is left empty: play 1"),
    ],
)
def test_a_broken_sheet_is_named_and_its_play_kept(bring, sql, file, warning):
    assert warning in bring(file)
    assert sql("SELECT score FROM results ORDER BY seat") == [(10,), (20,)]


def test_a_play_gains_its_rows_by_importing_again_and_unimport_takes_them_back(bring, cli, sql):
    bring(backup(), name="old.json")
    cli("edit", "last", "--location", "Home", "--players", "Ben,Ann")
    assert "1 updated" in bring(backup(FRUIT), name="new.json")
    assert "1 unchanged" in bring(backup(FRUIT), name="new.json")
    assert sorted(sql(CELLS)) == FRUIT_CELLS
    assert sql("SELECT location FROM games") == [("Home",)]
    cli("unimport", "new.json", "--yes")
    assert sql(CELLS) == []
    assert sql("SELECT count(*) FROM games") == [(1,)]


def test_a_newer_sheet_replaces_the_rows_and_an_older_one_does_not(bring, sql):
    bring(backup(FRUIT))
    bring(backup(group(row("Pears", "10", "20")), edited="2025-02-01", order=(2, 1)))
    assert "1 unchanged" in bring(backup(FRUIT))
    assert sql(CELLS) == [("Pears", "Ben", 20), ("Pears", "Ann", 10)]
    bring(backup(edited="2025-03-01"))
    assert sql(CELLS) == []


def test_a_row_that_is_corrected_here_stays_and_goes_out(bring, cli, sql, elsewhere, tmp_path):
    bring(backup(FRUIT))
    cli("fix", "last", "2", "Crows: -2 -1")
    assert "fix the imported row 2" in cli("history", "last").out
    assert "as they were corrected here" in bring(
        backup(group(row("Pears", "1")), edited="2099-01-01", durationMin=5)
    )
    assert sql(CELLS) == [*FRUIT_CELLS, ("Crows", "Ben", -1)]
    bring(cli("export", "--format", "bgstats").out, *elsewhere)
    assert cli("sql", CELLS, *elsewhere).out == cli("sql", CELLS).out


@pytest.mark.parametrize("format", ["bgstats", "text"])
def test_an_imported_sheet_comes_back_the_same(bring, cli, elsewhere, format):
    bring(backup(FRUIT, group(row("a = b #1", "1"), row("Ann", "1", "2"))))
    exported = cli("export", "--format", format).out
    assert "1 unchanged" in bring(exported)
    bring(exported, *elsewhere)
    for query in ("FROM scores", "SELECT turns, rounds FROM games"):
        assert cli("sql", query, *elsewhere).out == cli("sql", query).out


def test_an_untouched_sheet_goes_back_as_it_came(bring, cli):
    bring(backup(FRUIT))
    assert cli("export", "--format", "bgstats").json["plays"] == backup(FRUIT)["plays"]


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        ("scores Ann Ben", ["3 4+5", "birds: -2 -", "birds: 2*3 1,5", "1 1"]),
        ("scores Ann Ben Cy --team Red=Ann,Cy", ["1 2 3"]),
        ("wizard Ann Ben Cy", ["bid: 1 0 1; tricks: 1 0 0", "bid: 0 2 1; tricks: 0 0 2"]),
        (
            "tichu Ann Ben Cy Di",
            ["tichu: Ann; first: Ann; cards: 60 40", "first: Di; cards: 0 200"],
        ),
        ("yahtzee Ann Ben", ["sixes=30", "chance=20", "fives=25", "sixes=6", "fours=20"]),
    ],
)
def test_sheets_and_pads_leave_as_sheets(bring, cli, elsewhere, new, lines):
    cli("new", *new.split())
    cli("add", "last", *lines)
    cli("finish", "last")
    exported = cli("export", "--format", "bgstats").out
    assert "1 unchanged" in bring(exported)
    bring(exported, *elsewhere)
    query = "SELECT player, label, points FROM scores ORDER BY ALL"
    assert cli("sql", query, *elsewhere).out == cli("sql", query).out
    again = cli("export", "--format", "bgstats", *elsewhere).json
    assert again["plays"] == json.loads(exported)["plays"]


def test_a_games_text_takes_the_place_of_the_sheet_that_it_left_as(bring, cli, elsewhere):
    cli("new", "scores", "Ann", "Ben", "--id", "friday")
    cli("add", "friday", "2*3 4", "Ann: adjust score 9", "1 1")
    cli("note", "friday", "close", "--turn", "2")
    cli("finish", "friday")
    text = cli("export").out
    bring(cli("export", "--format", "bgstats").out, *elsewhere)
    assert "1 updated" in bring(text, *elsewhere, name="game.txt")
    assert "1 unchanged" in bring(text, *elsewhere, name="game.txt")
    assert cli("export", *elsewhere).out == text
    cli("unimport", "game.txt", "--yes", *elsewhere)
    assert cli("show", "friday", "--json", *elsewhere).json["turns"] == 2
    cli("verify", *elsewhere)


def test_every_real_sheet_adds_up_to_its_seats_scores(cli, sql, real_files):
    cli("import", *(real_files / "plays" / f"bgstats_{n}.json" for n in ("sums", "pair_later")))
    assert sql("""
        SELECT count(DISTINCT game_id), sum(cells), bool_and(points = score) FROM results
        JOIN (SELECT game_id, seat, count(*) cells, sum(points) points FROM scores GROUP BY ALL)
        USING (game_id, seat)
    """) == [(123, 1752, True)]
