import shutil

import pytest

from tabletop import DICE_OPENING


@pytest.fixture
def path(cli, archive):
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "g")
    cli("add", "g", *DICE_OPENING)
    return archive.find("g")


def turns(sql):
    return sql("SELECT turns, counted FROM games ORDER BY game_id")


def test_damage_is_named_hides_no_other_game_and_is_repaired(cli, path):
    cli("log", "Azul", "Ann=1", "--id", "other")
    damaged = path.read_bytes().replace(b"joker ryg", b"joker ryb")
    path.write_bytes(damaged)
    assert "g.jsonl, line 5" in cli("verify", code=1).out
    for ran in (cli("list"), cli("sql", "SELECT game_id FROM games")):
        assert "other" in ran.out
        assert "g.jsonl, line 5" in ran.err
    assert "repair" in cli("add", "g", "pass", code=1).err
    assert "line 5 is lost" in cli("repair").out
    assert path.with_name("g.jsonl.damaged").read_bytes() == damaged
    cli("verify")
    cli("insert", "g", "4", DICE_OPENING[3])
    shown = cli("show", "g", "--json").json
    assert (shown["turn"], shown["flags"]) == (6, [])


def test_an_edit_made_on_purpose_can_be_accepted(cli, path):
    path.write_bytes(path.read_bytes().replace(b'"Ann"', b'"Anne"'))
    assert "--accept-edits" in cli("repair", code=1).err
    cli("repair", "--accept-edits")
    assert cli("show", "g", "--json").json["players"][0]["name"] == "Anne"


def test_an_intact_log_or_one_with_a_torn_tail_is_left_alone(cli, path):
    data = path.read_bytes() + b'{"type":"add","se'
    path.write_bytes(data)
    assert "line 8: an interrupted write" in cli("verify").err
    cli("repair")
    assert path.read_bytes() == data


def two_continuations(cli, path):
    shared = path.read_bytes()
    cli("add", "g", "roll lllll; lira")
    theirs = path.read_bytes()[len(shared) :]
    path.write_bytes(shared)
    cli("add", "g", "pass", "pass")
    return shared, path.read_bytes()[len(shared) :], theirs


def test_both_sides_of_a_merge_conflict_are_kept_and_one_is_counted(cli, sql, path):
    shared, ours, theirs = two_continuations(cli, path)
    path.write_bytes(shared + b"<<<<<<< HEAD\n" + ours + b"=======\n" + theirs + b">>>>>>> b\n")
    assert "line 8: a merge conflict marker" in cli("verify", code=1).out
    assert "another continuation from turn 6" in cli("repair").out
    assert turns(sql) == [(8, True), (7, False)]


def test_a_conflicted_copy_is_never_counted_twice_nor_dropped(cli, sql, path):
    shared, _, theirs = two_continuations(cli, path)
    path.with_name("g (conflicted copy).jsonl").write_bytes(shared + theirs)
    assert "conflicted copy" in cli("list").err
    assert turns(sql) == [(8, True)]
    cli("repair")
    cli("verify")
    assert turns(sql) == [(8, True), (7, False)]


def test_a_copy_that_is_ahead_brings_its_records_home(cli, sql, path):
    behind = path.read_bytes()
    cli("add", "g", "pass")
    shutil.copy(path, path.with_name("g 2.jsonl"))
    path.write_bytes(behind)
    cli("repair")
    assert turns(sql) == [(7, True)]


def test_a_renamed_log_opens_by_its_path_and_gets_its_name_back(cli, path):
    moved = path.rename(path.with_name("friday.jsonl"))
    assert cli("show", moved, "--json").json["turn"] == 6
    cli("repair")
    assert path.exists()
