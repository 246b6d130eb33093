"""Pads in the tables `scores` and `entries`, and under their titles."""

import json

import pytest

from istanbul.game import corrections
from istanbul.rulesets.pads import files


@pytest.fixture
def keep(archive):
    def game(pad, players, *lines, **arguments):
        game = archive.new(pad, players.split(), **arguments)
        for line in lines:
            game.add(line, force=True)
        return game

    return game


def test_a_round_has_its_points_and_its_facts(keep, sql):
    keep("wizard", "Ann Ben Cy", "bid: 1 0 1", "tricks: 1 0 0", "bid: 0 2 1")
    assert sql("SELECT turn, round, player, label, points, total FROM scores ORDER BY seat") == [
        (2, 1, "Ann", None, 30, 30),
        (2, 1, "Ben", None, 20, 20),
        (2, 1, "Cy", None, -10, -10),
    ]
    assert sql("SELECT turn, round, field, value, made FROM entries WHERE seat = 3 ORDER BY 1") == [
        (1, 1, "bid", 1, False),
        (2, 1, "tricks", 0, None),
        (3, 2, "bid", 1, None),
    ]


def test_a_correction_flows_into_both_tables(keep, sql):
    game = keep("wizard", "Ann Ben Cy", "bid: 1 0 1", "tricks: 1 0 0")
    game.correct(corrections.fix("1", "bid: 1 0 0"))
    assert sql("SELECT points FROM scores WHERE seat = 3") == [(20,)]
    assert sql("SELECT value, made FROM entries WHERE seat = 3 AND field = 'bid'") == [(0, True)]


def test_a_cell_that_is_written_again_has_its_last_value(keep, sql):
    keep("wizard", "Ann Ben Cy", "bid: 1 0 1", "Cy: bid=0")
    assert sql("SELECT turn, value FROM entries WHERE seat = 3") == [(2, 0)]


def test_partners_each_have_their_teams_points(keep, sql):
    keep("tichu", "Ann Ben Cy Di", "tichu: Ann Ben; first: Ann; cards: 60 40")
    assert sql("SELECT player, sum(points), count(*) FROM scores GROUP BY 1 ORDER BY 1") == [
        ("Ann", 160, 2),
        ("Ben", -60, 2),
        ("Cy", 160, 2),
        ("Di", -60, 2),
    ]
    assert sql("SELECT player, made FROM entries WHERE field = 'tichu' ORDER BY 1") == [
        ("Ann", True),
        ("Ben", False),
    ]


def test_a_word_is_the_tables(keep, sql):
    keep("skat", "Ann Ben Cy", "declarer: Ben; game: null; hand: yes")
    assert sql("SELECT player, field, value, word FROM entries ORDER BY field") == [
        ("Ben", "declarer", 1, None),
        (None, "game", None, "null"),
        (None, "hand", 1, None),
    ]


def test_a_category_has_one_row_though_later_lines_change_it(keep, sql):
    keep("7-wonders", "Ann Ben Cy", "gears: 2 0 0", "wonder: 3 4 5", "tablets: 1 0 0")
    assert sql("SELECT turn, points FROM scores WHERE seat = 1 AND label = 'science'") == [(3, 5)]


def test_a_bonus_that_is_lost_and_an_adjustment_have_rows(keep, sql):
    lines = "roll=8; road: Ann", "roll=6; road: Ben", "Ann: adjust score +1"
    keep("catan", "Ann Ben Cy", *lines)
    assert sql("SELECT label, points, total FROM scores WHERE seat = 1") == [
        ("first settlements", 2, 2),
        ("longest road", 2, 4),
        ("longest road", -2, 2),
        ("adjustment", 1, 3),
    ]


def test_the_rows_of_every_worked_example_add_up_to_its_result(archive, keep, sql):
    for file, pad in files.readable(None):
        for example in pad.examples:
            if not example.teams:
                game = archive.new(file.id, example.players, options=example.options)
                for line in example.lines:
                    game.add(line, force=True)
    sums = sql("""
        SELECT ruleset, any_value(score), coalesce(sum(points), 0)
        FROM games JOIN results USING (game_id) LEFT JOIN scores USING (game_id, seat)
        WHERE score IS NOT NULL GROUP BY ruleset, game_id, seat
    """)
    assert len(sums) > 20
    assert [each for each in sums if each[1] != pytest.approx(each[2])] == []


def test_the_list_does_not_take_a_pad_for_a_missing_ruleset(keep, cli):
    keep("wizard", "Ann Ben Cy")
    assert " wizard " in cli("list").out and "not installed" not in cli("list").out


def backup(tmp_path, name, bgg):
    path = tmp_path / "backup.json"
    game = {"id": 1, "uuid": "g", "name": name, "bggId": bgg}
    play = {"uuid": "p", "gameRefId": 1, "playDate": "2024-03-01 20:00:00"}
    path.write_text(json.dumps({"games": [game], "players": [], "plays": [play]}))
    return path


@pytest.mark.parametrize("pad_first", [True, False])
@pytest.mark.parametrize(
    ("name", "bgg"), [("Wingspan", 0), ("Na křídlech", 266192), ("Flügelschlag", 0)]
)
def test_a_pad_counts_with_imported_plays_of_its_title(cli, sql, tmp_path, name, bgg, pad_first):
    steps = [("new", "wingspan", "Ann", "Ben"), ("import", backup(tmp_path, name, bgg))]
    for step in steps if pad_first else reversed(steps):
        cli(*step)
    cli("log", "Flügelschlag", "Ann=80", "Ben=70")
    cli("log", "Wingspan", "Ann=81", "Ben=70")
    assert sql("SELECT games FROM titles") == [(4,)]


def test_a_pad_under_another_title_stays_apart(cli, sql):
    cli("new", "wingspan", "Ann", "Ben", "--title", "Wyrmspan")
    cli("log", "Wingspan", "Ann=81", "Ben=70")
    assert sql("SELECT title FROM titles ORDER BY 1") == [("Wingspan",), ("Wyrmspan",)]
