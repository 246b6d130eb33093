import pytest
from msgspec.structs import replace

from istanbul.errors import AlreadyAppliedError, ConflictError
from istanbul.game import corrections
from istanbul.log import codec
from istanbul.log.records import Standing
from tabletop import DICE_OPENING


@pytest.fixture
def show(cli, archive):
    """Starts a game, and afterwards checks that its log was only ever appended to."""
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "g")
    cli("add", "g", *DICE_OPENING)
    seen = [b""]

    def look(*options):
        seen.append(archive.find("g").read_bytes())
        assert seen[-1].startswith(seen[-2])
        return cli("show", "g", "--json", *options).json

    look()
    return look


def lira(shown):
    return [player["lira"] for player in shown["players"]]


def flags(shown):
    return [(flag["turn"], flag["rule"]) for flag in shown["flags"]]


def test_fixing_a_turn_keeps_the_later_ones_and_says_which_now_break_a_rule(cli, show):
    ran = cli("fix", "g", "3", "roll rygbc; double gg; bazaar 1 gain 4 lira others 1 lira")
    assert "Turn 6 now breaks a rule: a red ruby costs 5 red" in ran.err
    assert (show()["turn"], flags(show())) == (6, [(6, "dice.ruby-cost")])
    cli("undo", "g")
    assert flags(show()) == []


def test_an_illegal_correction_needs_force(cli, show):
    assert "--force" in cli("fix", "g", "1", "roll rrrll; ruby red", code=1).err
    cli("fix", "g", "1", "roll rrrll; ruby red", "--force")
    assert flags(show()) == [(1, "dice.ruby-cost")]


def test_a_dry_run_changes_nothing(cli, show):
    before = show()
    assert "Gone: 3." in cli("strike", "g", "3", "--dry-run").err
    assert show() == before


def test_striking_a_turn_flags_the_order_and_moves_nobody(cli, show, sql):
    cli("strike", "g", "4")
    assert flags(show()) == [(4, "turn.order")]
    assert sql("SELECT list(seat ORDER BY turn) FROM turns") == [([1, 2, 3, 2, 3],)]


def test_reseating_gives_later_turns_to_the_right_players_as_one_record(cli):
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "h")
    cli("add", "h", "lrrrr l", "lllrr l", "llllr l")
    cli("insert", "h", "2", "llrrr l", "--reseat")
    shown = cli("show", "h", "--json").json
    assert (lira(shown), flags(shown), shown["seq"]) == ([10, 5, 8], [], 5)
    cli("strike", "h", "2", "--reseat")
    assert lira(cli("show", "h", "--json").json) == [2, 7, 10]
    cli("undo", "h")
    assert lira(cli("show", "h", "--json").json) == [10, 5, 8]


def test_corrections_and_notes_follow_their_line_when_turns_move(cli, show):
    cli("note", "g", "5", "a cheap ruby")
    cli("insert", "g", "1", "Cy: pass", "--force")
    cli("fix", "g", "6", "roll lllry; lira; ruby lira")
    assert show()["notes"] == [{"turn": 6, "text": "a cheap ruby"}]


def test_an_undone_branch_can_be_brought_back_after_another_was_recorded(cli, show):
    cli("undo", "g", "--steps", "3")
    cli("add", "g", "pass")
    cli("redo", "g", code=1)
    cli("undo", "g")
    assert cli("redo", "g", "--list").out.splitlines() == ["1. pass", f"2. {DICE_OPENING[3]}"]
    cli("redo", "g", "--branch", "2", "--steps", "3")
    assert (show()["turn"], lira(show())) == (6, [3, 3, 6])
    assert cli("history", "g").out.count("undone") == 1


def test_the_header_cannot_be_undone(cli, show):
    cli("undo", "g", "--steps", "6")
    assert "nothing to undo" in cli("undo", "g", code=1).err
    assert show()["turn"] == 0


def test_turn_0_is_the_setup(cli, show):
    cli("fix", "g", "0", "players Ben Ann Cy")
    cli("fix", "g", "0", "Cy: adjust lira 5")
    cli("fix", "g", "0", "Cy: adjust lira 3")
    cli("fix", "g", "0", "set prices.lira=9,12")
    assert [player["name"] for player in show()["players"]] == ["Ben", "Ann", "Cy"]
    assert lira(show()) == [3, 4, 7]
    assert lira(show("--turn", "0")) == [0, 1, 3]


def test_lines_for_a_seat_that_was_removed_are_flagged_not_fatal(cli, show, sql):
    cli("edit", "g", "--players", "Ann,Ben")
    assert {(3, "turn.no-seat"), (6, "turn.no-seat")} <= set(flags(show()))
    assert sql("SELECT count(*) FROM turns") == [(6,)]
    cli("replay", "g", "--plain")


def test_a_line_between_turns_has_an_address_of_its_own(cli, show):
    cli("insert", "g", "3", "Ann: adjust lira 20")
    cli("fix", "g", "2.1", "adjust ann lira 30")
    assert (show()["turn"], lira(show())[0]) == (6, 31)
    cli("strike", "g", "2.1")
    assert lira(show())[0] == 3


def test_a_declared_result_closes_the_game_until_it_is_reopened(cli, show):
    cli("finish", "g", "--winner", "ben")
    assert (show()["status"], show()["winners"]) == ("finished", ["Ben"])
    assert "--status playing" in cli("add", "g", "pass", code=1).err
    cli("edit", "g", "--status", "playing")
    cli("finish", "g")
    assert show()["winners"] == ["Ann", "Cy"]
    cli("finish", "g", "--abandoned")
    assert (show()["status"], show()["winners"]) == ("abandoned", [])


def test_a_voided_game_leaves_every_table_and_comes_back(cli, show, sql):
    cli("void", "g")
    assert sql("SELECT (FROM games SELECT count(*)), (FROM events SELECT count(*))") == [(0, 0)]
    assert cli("list", "--json").json == []
    assert len(cli("list", "--voided", "--json").json) == 1
    cli("restore", "g")
    assert sql("SELECT turns FROM games") == [(6,)]
    assert not show()["voided"]


def test_an_edit_changes_only_what_it_names(cli):
    cli("log", "Pandemic", "Ann=20+5", "Ben", "--won", "--role", "Ann=Medic", "--id", "p")
    before = cli("show", "p", "--json").json
    cli("edit", "p", "--location", "Home")
    assert cli("show", "p", "--json").json == before | {"location": "Home", "seq": 2}


def test_turns_after_an_ending_that_a_correction_brought_about_apply_flagged(cli, show):
    cli("insert", "g", "1", "adjust rubies 5")
    assert flags(show()) == [(turn, "turn.game-over") for turn in (4, 5, 6)]
    assert (show()["winners"], lira(show())) == (["Ann"], [3, 3, 6])


def test_a_recorded_result_stands_until_the_user_corrects_the_play(cli, archive):
    game = archive.new("scores", ["Ann", "Ben"], id="s", options={"rounds": 1})
    game.add("5 3")
    by_older_rules = (Standing(5, 2, False), Standing(3, 1, True))
    *earlier, last = game.records
    game.path.write_bytes(codec.chain([*earlier, replace(last, result=by_older_rules)]))
    cli("note", "s", "close")
    shown = cli("show", "s", "--json").json
    assert (shown["winners"], flags(shown)) == (["Ben"], [(1, "result.recorded")])
    cli("fix", "s", "1", "6 3")
    shown = cli("show", "s", "--json").json
    assert (shown["winners"], flags(shown)) == (["Ann"], [])


def test_a_write_based_on_an_old_view_is_refused(archive, show):
    game = archive.open("g")
    seen = game.seq
    archive.open("g").add("pass")
    with pytest.raises(ConflictError):
        game.add("pass", expected_seq=seen)
    with pytest.raises(ConflictError):
        game.correct(corrections.undo, expected_seq=seen)


def test_a_repeated_idempotency_key_is_applied_once(archive, show):
    archive.open("g").add("pass", key="k", expected_seq=7)
    with pytest.raises(AlreadyAppliedError):
        archive.open("g").add("pass", key="k", expected_seq=7)
    assert show()["turn"] == 7


def test_a_sheets_columns_follow_their_players_into_a_new_order(cli, sql):
    cli("new", "scores", "Ann", "Ben", "--role", "Ann=blue")
    cli("add", "last", "birds: 50 3")
    cli("edit", "last", "--players", "Cy,Ben,Ann")
    rows = sql("SELECT player, score, role FROM results ORDER BY seat")
    assert rows == [("Cy", None, None), ("Ben", 3, None), ("Ann", 50, "blue")]
    assert "Ann has a score in row 1" in cli("edit", "last", "--players", "Cy,Ben", code=1).err


def test_reopening_a_sheet_forgets_its_declared_scores(cli):
    cli("new", "scores", "Ann", "Ben")
    cli("add", "last", "1 1")
    cli("finish", "last", "Ann=10", "Ben=8")
    cli("edit", "last", "--status", "playing")
    cli("add", "last", "0 50")
    assert "Ben wins" in cli("finish", "last").err


def test_a_what_if_leaves_the_record_alone_and_is_not_counted(cli, show, sql):
    before = show()
    cli("what-if", "g", "--turn", "2", "--id", "w")
    cli("add", "w", "roll lllll; lira")
    assert show() == before
    assert sql("SELECT turns, counted, parent_id FROM games WHERE game_id = 'w'") == [
        (3, False, "g")
    ]


@pytest.mark.parametrize(
    "setup",
    [
        ["governor 8", "smuggler 5", "demand large 1", "demand small 2"],
        ["governor 8; smuggler 5; demand large 1; demand small 2"],
    ],
)
def test_fixing_one_part_of_the_setup_keeps_the_others(cli, setup):
    cli("new", "board", "Ann", "Ben", "Cy")
    cli("add", "last", *setup, "2")
    cli("fix", "last", "0", "governor 9")
    cli("fix", "last", "0", "demand large 3")
    shown = cli("show", "last", "--json").json
    facts = [
        shown["table"][key] for key in ("governor", "smuggler", "Large Market", "Small Market")
    ]
    assert (facts, shown["flags"]) == (["Tea House", "Post Office", "rrgbb", "rggyy"], [])


def test_more_steps_than_there_are_change_nothing(cli, show):
    assert "only 6 steps to undo" in cli("undo", "g", "-n", "7", code=1).err
    told = cli("undo", "g", "-n", "2").err
    assert ("Gone: 5." in told, "Gone: 6." in told) == (True, True)
    assert "only 2 steps to redo" in cli("redo", "g", "-n", "3", code=1).err
    assert show()["turn"] == 4


def test_the_setup_is_struck_line_by_line(cli, show):
    assert "its lines are 0.1" in cli("strike", "g", "0", code=1).err
