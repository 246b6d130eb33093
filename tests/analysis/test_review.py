import re
import shlex
from random import Random

import pytest

import istanbul
from istanbul.analysis.bots import random_bot
from istanbul.analysis.review.better import better_move, better_moves
from istanbul.analysis.review.model import model_of
from istanbul.analysis.review.summary import played_turns, review
from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from istanbul.game.draft import branch
from istanbul.rulesets.istanbul.dice import throws
from rigged import blundering, loaded, played
from tabletop import DICE_OPENING, ROOT, Table

RULESETS = ["board", "dice", "lite"]
LITE_LAYOUT = "layout mosque market bank jeweller" + " market bank workshop caravanserai" * 3


def sample(name):
    return ROOT / "logs" / f"sample-{name}.jsonl"


def chances(replay):
    return [turn.win_chance for turn in review(replay).turns]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_weights_are_those_of_today_s_features(ruleset):
    model = model_of(registry.load(ruleset))
    context, seats = model.outlook.features(Table(ruleset).state)
    assert tuple(model.fit.weights) == seats[0]._fields
    assert {len(row) for row in model.fit.weights.values()} == {len(context)}


@pytest.mark.parametrize("name", ["board-2", "board-4", "dice-3", "lite-2"])
def test_chances_start_open_and_end_with_the_winner(cli, name):
    found, shown = (
        cli("review", sample(name), "--json").json,
        cli("show", sample(name), "--json").json,
    )
    assert [turn["turn"] for turn in found["turns"]] == list(range(shown["turn"] + 1))
    for turn in found["turns"]:
        assert sum(turn["win_chance"]) == pytest.approx(1) and min(turn["win_chance"]) >= 0
    assert max(found["turns"][0]["win_chance"]) < 0.8
    assert found["turns"][-1]["win_chance"] == [float(each["won"]) for each in shown["players"]]
    assert len(found["luck"]) == len(shown["players"]) and found["better_moves"] is None
    assert 1 <= len(found["turning_points"]) <= 4


@pytest.mark.parametrize("ruleset", RULESETS)
def test_cutting_a_game_short_changes_nothing_before_the_cut(ruleset):
    replay = played(ruleset, 3, "cut")
    whole = review(replay).turns
    for turn in (0, 7, replay.turn - 1):
        assert review(branch(replay, turn).replay).turns == whole[: turn + 1]


def test_a_declared_result_changes_no_chance(cli):
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "g")
    cli("add", "g", *DICE_OPENING)
    before = cli("review", "g", "--json").json
    cli("finish", "g", "--winner", "Ben")
    after = cli("review", "g", "--json").json
    assert after["turns"] == before["turns"]
    assert "is not finished" in before["notes"][0] and "stopped early" in after["notes"][0]


def test_a_result_that_overrules_the_last_position_is_pointed_out(cli):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    cli("add", "g", "Ann: adjust rubies 6", "roll rrrll; lira", "roll rrrll; lira")
    assert "give the win to" not in cli("review", "g").out
    cli("edit", "g", "--winner", "Ben")
    assert "the rules, which give the win to Ann." in cli("review", "g").out


def test_a_card_that_nobody_saw_counts_only_once_it_is_played():
    five, other = (Table("board", "6 ? ? -?", "2", "3", line) for line in ("five 9 3 7", "9 3 7"))
    assert chances(five.replay)[:4] == chances(other.replay)[:4]
    assert chances(five.replay)[4][0] > chances(other.replay)[4][0]
    assert review(five.replay).turns[1].luck == 0


@pytest.mark.parametrize("tiles", [(), ("Ann: adjust tile-red 1",)])
def test_the_luck_of_all_throws_at_the_tea_house_adds_up_to_nothing(tiles):
    pairs = [(one, other) for one in range(1, 7) for other in range(1, 7)]
    luck = {p: review(Table("board", *tiles, "9 8 {}+{}".format(*p)).replay).luck[0] for p in pairs}
    assert sum(luck.values()) == pytest.approx(0, abs=1e-9)
    assert luck[1, 1] < 0 < luck[6, 6] == pytest.approx(luck[4, 4])
    # The red tile would turn the 1 into a 4.
    assert (luck[1, 5] > 0) == bool(tiles)


def test_the_luck_of_all_rerolls_of_two_dice_adds_up_to_nothing():
    def luck(new):
        table = Table("dice", f"roll rrrgy; reroll gy {new}; pass")
        return (
            review(table.replay).luck[0] - review(Table("dice", "roll rrrgy; pass").replay).luck[0]
        )

    found = {one + other: luck(one + other) for one in "rygblc" for other in "rygblc"}
    assert sum(found.values()) == pytest.approx(0, abs=1e-9)
    assert found["rr"] > 0 > found["gy"]


def test_means_over_throws_weigh_each_by_its_number_of_ways():
    reds = [throw.count("r") for throw in throws.throws(5)]
    assert throws.mean_keeping(reds, 5, "") == pytest.approx(5 / 6)
    assert throws.mean_keeping(reds, 5, "lr") == pytest.approx(1 + 3 / 6)
    assert throws.best_rerolls(reds, 5)[throws.throws(5)["rrglc"]] == pytest.approx(2 + 3 / 6)


def test_a_roll_that_nobody_saw_has_no_luck():
    assert review(Table("dice", "roll ?????; ruby red").replay).luck == [0, 0, 0]


def test_lite_has_no_luck(cli):
    assert cli("review", sample("lite-2"), "--json").json["luck"] == [0, 0]


@pytest.mark.parametrize("ruleset", ["board", "dice"])
def test_loaded_dice_show_as_luck(ruleset):
    totals = [review(played(ruleset, 2, f"loaded{n}", rig=loaded)).luck for n in range(6)]
    cheat, honest = map(sum, zip(*totals, strict=True))
    assert cheat > 0.4 and cheat > honest


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_planted_blunder_is_found_and_its_line_is_legal(ruleset):
    found = 0
    for seed in range(3):
        replay = played(ruleset, 2, f"blunder{seed}", blundering({6}))
        if move := better_move(replay, model_of(replay.rules), played_turns(replay)[6]):
            what_if = branch(replay, 5)
            assert what_if.add(move.line).violations == [] and move.seat == 2 and move.gain > 0
            found += 1
    assert found >= 2


def test_nothing_is_said_of_a_move_that_is_as_good_as_any():
    assert list(better_moves(Table("dice", DICE_OPENING[0]).replay)) == []


def test_a_tile_is_suggested_only_if_it_is_known_to_be_open():
    def suggested(*setup):
        table = Table("dice", *setup, "roll gggll; mosque card ggg", "roll gggll; pass")
        return " ".join(move.line for move in better_moves(table.replay) if move.turn == 2)

    assert "mosque" not in suggested() != ""
    assert "mosque card ggg" in suggested("tiles card ggg, card ggg")


def test_a_loss_on_the_tie_break_is_explained():
    ready = ("Ann: adjust rubies 6 lira 1", "Ben: adjust rubies 5 lira 17", "2")
    last = review(Table("board", *ready, "Ben: adjust at 1", "16 7", players=2).replay)
    assert last.turning_points[-1].text.endswith("Ann has the better tie-break.")


def test_a_better_move_keeps_the_roll_and_opens_as_a_what_if(cli):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    cli("add", "g", "roll rrrrl; pass")
    assert "Add --moves" in cli("review", "last").out
    command = re.search(r"istanbul (what-if .*)", cli("review", "last", "--moves").out)[1]
    assert command.startswith('what-if g --turn 0 "roll rrrrl; ')
    shown = cli("show", cli(*shlex.split(command)).out.strip(), "--json").json
    assert (shown["turn"], shown["flags"], shown["parent"]["game"]) == (1, [], "g")
    assert cli("show", "g", "--json").json["players"][0]["rubies"] == 0


def test_a_what_if_with_an_illegal_line_is_not_stored(cli, archive):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    assert "costs 4 red" in cli("what-if", "g", "roll rygbl; ruby red", code=1).err
    assert list(archive.logs()) == ["g"]


def test_a_game_that_went_wrong_is_reviewed_with_its_reasons(cli):
    cli("new", "board", "Ann", "Ben", "Cy", "--id", "g")
    lines = ["2", "?", "16", "Ann: adjust lira 9999", "Cy: quit", "Ann: adjust rubies 40", "3"]
    cli("add", "g", *lines, "--force")
    found = cli("review", "g", "--json", "--moves").json
    notes = " ".join(found["notes"])
    assert "rule is broken in turns 3 and 4" in notes and "Nobody saw turn 2" in notes
    assert "Adjustments count as part of turn 3" in notes and "not tested on people" in notes
    assert found["turns"][-1]["win_chance"][2] == 0


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_muddle_of_turns_has_a_review(ruleset):
    lines, random = played(ruleset, 3, "muddle", random_bot).lines[:40], Random(1)
    draft = Simulation(ruleset, ["random"] * 2, 0).empty()
    for line in random.sample(lines, 25):
        draft.add_move(line.move, "-")
    assert all(sum(each) == pytest.approx(1) for each in chances(draft.replay))
    assert all(move.gain > 0 for move in better_moves(draft.replay))


def test_a_score_sheet_gets_lead_changes_and_a_chart(cli):
    cli("new", "scores", "Ann", "Ben", "--title", "Golf", "--lowest-wins", "--id", "g")
    cli("add", "g", "3 5", "4 2", "6 -1")
    found = cli("review", "g", "--json").json
    assert [point["text"] for point in found["turning_points"]] == [
        "Ann takes the lead, 3 to 5.",
        "Ben takes the lead from Ann, 6 to 13.",
    ]
    assert (found["luck"], found["turns"][3]["scores"]) == (None, [13, 6])
    assert "Scores after each round" in cli("review", "g").out


def test_a_bare_result_gets_a_reason(cli):
    cli("log", "Azul", "Ann=54", "Ben=52")
    assert "no turns to review" in cli("review", "last", code=1).err
    cli("new", "dice", "Ann", "Ben")
    cli("finish", "last", "--winner", "Ben")
    assert "no turns to review" in cli("review", "last", code=1).err


def test_the_text_fits_the_terminal_and_says_where_the_model_comes_from(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    out = cli("review", sample("dice-3")).out
    assert max(map(len, out.splitlines())) <= 60 and "█" in out
    assert "not tested on people. They used our stand-in tiles" in " ".join(out.split())


def test_the_tables_agree_with_the_review_and_follow_the_logs(cli, archive):
    def rows(query):
        return [tuple(row.values()) for row in cli("sql", query, "--format", "json").json]

    assert rows("FROM luck") == []
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "g")
    cli("log", "Azul", "Ann=54", "Ben=52")
    for lines in (DICE_OPENING[:3], DICE_OPENING[3:]):
        cli("add", "g", *lines)
        found = cli("review", "g", "--json").json
        totals = rows("SELECT sum(luck) FROM luck GROUP BY seat ORDER BY seat")
        assert [total for (total,) in totals] == pytest.approx(found["luck"])
        last = rows("SELECT arg_max(chance, turn) FROM Win_Chances GROUP BY seat ORDER BY seat")
        assert [chance for (chance,) in last] == found["turns"][-1]["win_chance"]
    (kept,) = (archive.folder / ".istanbul" / "reviews").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    cli("players", "rename", "Ann", "Anna")
    assert rows("SELECT player, what FROM luck LIMIT 1") == [("Anna", "rolls 4 red + 1 lira")]


def test_a_connection_without_reviews_says_so_instead_of_giving_no_rows(cli, archive):
    cli("new", "lite", "Ann", "Ben", "--id", "g")
    cli("add", "g", LITE_LAYOUT, "3")
    with istanbul.connect(archive) as plain, istanbul.connect(archive, reviews=True) as full:
        for table in ("win_chances", "luck"):
            with pytest.raises(Exception, match="reviews=True"):
                plain.execute(f"SELECT count(*) FROM {table}").fetchall()
            assert (
                plain.sql(f"DESCRIBE {table}").fetchall()
                == full.sql(f"DESCRIBE {table}").fetchall()
            )
        assert full.execute("SELECT count(*) FROM win_chances").fetchall() == [(4,)]
