import pytest


@pytest.fixture
def sheet(cli):
    def keep(id, day, *lines, players=("Ann", "Ben", "Cy"), more=()):
        when = ("--date", f"2025-01-{day:02}")
        cli("new", "scores", *players, "--title", "Wingspan", "--id", id, *when, *more)
        cli("add", id, *lines)
        cli("finish", id)
        return cli("review", id, "--json").json

    return keep


def test_a_sheet_of_categories_has_no_lead_changes_but_a_difference(sheet, cli):
    found = sheet("g", 1, "birds: 20 31 5", "eggs: 19 4 5", "goals: 6 5 5")
    assert (found["basis"], found["turning_points"], found["comeback"]) == ("categories", [], None)
    assert {turn["win_chance"] for turn in found["turns"]} == {None}
    assert found["story"] == [
        "Ann finished 5 ahead of Ben.",
        "The difference was made in eggs (by 15) and goals (by 1).",
        "Ben did better in birds (by 11).",
    ]
    assert "takes the lead" not in cli("review", "g").out


def test_where_the_lowest_wins_the_difference_is_where_the_winner_scored_less(sheet):
    found = sheet("g", 1, "birds: 20 31 50", "eggs: 9 4 5", more=["--lowest-wins"])
    assert [each["margin"] for each in found["categories"]] == [11, -5]


def test_the_usual_is_each_player_s_own_in_earlier_games_on_a_sheet_or_a_pad(sheet, cli):
    sheet("first", 1, "Birds: 10 30", "eggs: 4 8", players=("Ben", "Annie"))
    sheet("second", 2, "birds: 40 20", players=("Ann", "Ben"))
    sheet("later", 9, "birds: 99 99 99")
    cli("players", "merge", "Annie", "Ann")
    cli("new", "wingspan", "Ann", "Ben", "Cy", "--id", "g", "--date", "2025-01-05")
    cli("add", "g", "birds: 41 15 7; eggs: 2 4 1")
    found = cli("review", "g", "--json").json
    assert [each["usual"] for each in found["categories"]] == [[35, 15, None], [8, 4, None]]
    assert found["against_usual"] == [
        "Against 2 earlier games, Ann was up most in birds (41, usually 35) and down most in eggs "
        "(2, usually 8).",
        "Against 2 earlier games, Ben was just as usual.",
        "Cy has no earlier game with these categories to compare with.",
    ]
    assert (
        "41 (+6)" in cli("review", "g").out and "41 (+6)" in cli("review", "g", "--html", "-").out
    )


def test_categories_after_rounds_change_the_lead_only_once(sheet):
    found = sheet("g", 1, "5 1 1", "5 1 1", "birds: 0 20 0", "eggs: 0 0 30", "goals: 0 15 0")
    assert [point["text"] for point in found["turning_points"]] == [
        "Ann takes the lead, 5 to 1.",
        "Ben takes the lead from Ann, 37 to 10.",
    ]


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (["0 5 5", "9 0 0", "1 0 0"], "The lead changed hands once, and Ann had it from round 2"),
        (["5 0 0", "0 9 9", "9 0 0"], "The lead changed hands twice, and Ann took it in the last"),
        (["5 5 0", "1 0 0"], "Ann was never behind"),
    ],
)
def test_a_lead_that_others_share_is_a_lead(sheet, rows, told):
    assert told in " ".join(sheet("g", 1, *rows)["story"])


def test_rows_that_share_a_round_are_compared_at_its_end(sheet):
    rows = (
        "maki (round 1): 0 6 0",
        "eel (round 1): 9 0 0",
        "maki (round 2): 0 8 0",
        "round 3: 9 0 0",
    )
    found = sheet("g", 1, *rows)
    assert [turn["round"] for turn in found["turns"]] == [0, 1, 1, 2, 3]
    assert (found["comeback"]["round"], found["comeback"]["deficit"]) == (2, 5)
