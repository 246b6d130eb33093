import json
import os

import jsonschema
import pytest

from istanbul.people.duplicates import likely_pairs
from tabletop import DICE_OPENING, ROOT

WINS = "SELECT player, count(*), count_if(won) FROM results GROUP BY ALL ORDER BY ALL"


@pytest.fixture
def two_bens(cli):
    cli("log", "Azul", "Ben=9", "Ann=1", "--id", "first", "--date", "2024-01-05")
    cli("log", "Azul", "Benjamin=1", "Ann=9", "--id", "second")


def saved_plays(path, *people):
    """BoardGameGeek's XML with a play against Cy for each name and account. The first wins."""
    plays = [
        f'<play id="{n}" date="2024-01-0{n}"><item name="Azul" objectid="230802"/><players>'
        f'<player name="{name}" username="{account}" win="{n == 1:d}"/>'
        f'<player name="Cy" username="" win="{n > 1:d}"/></players></play>'
        for n, (name, account) in enumerate(people, 1)
    ]
    path.write_text(f"<plays>{''.join(plays)}</plays>")
    return path


def test_a_merge_outlasts_the_next_import_and_can_be_undone(cli, sql, tmp_path):
    file = saved_plays(tmp_path / "plays.xml", ("Ben", ""), ("Benjamin", "ben_x"))
    cli("import", file)
    cli("players", "merge", "ben", "Benjamin")
    cli("import", file)
    assert sql(WINS) == [("Benjamin", 2, 1), ("Cy", 2, 1)]
    cli("players", "undo")
    assert sql(WINS) == [("Ben", 1, 1), ("Benjamin", 1, 0), ("Cy", 2, 1)]
    cli("players", "redo")
    assert sql("SELECT player, games, other_names FROM players")[0] == ("Benjamin", 2, ["Ben"])
    assert "left to redo" in cli("players", "redo", code=1).err


def test_people_who_sat_in_one_game_are_not_merged(cli, two_bens, archive):
    refusal = cli("players", "merge", "Ann", "Ben", code=1).err
    assert "game first (Azul on 2024-01-05)" in refusal
    assert not (archive.folder / "names.log").exists()


@pytest.mark.parametrize("earlier_renames", [0, 1])
def test_a_rename_that_fails_midway_changes_no_play(
    cli, archive, sql, monkeypatch, earlier_renames
):
    for _ in range(45):
        archive.new("scores", ["Ann", "Ben"])
    if earlier_renames:
        cli("players", "rename", "Ben", "Benno")
    query = "SELECT player, count(*) FROM results WHERE seat = 1 GROUP BY ALL"
    write = os.write

    def half_then_full(descriptor, data):
        write(descriptor, data[: len(data) // 2])
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "write", half_then_full)
        assert "No space" in cli("players", "rename", "Ann", "Anna", code=1).err
    assert sql(query) == [("Ann", 45)]
    cli("players", "rename", "Ann", "Anna")
    assert sql(query) == [("Anna", 45)]


def test_a_new_name_is_everywhere_and_the_game_s_log_is_untouched(cli, sql, archive):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    cli("add", "g", DICE_OPENING[0])
    game = archive.open("g")
    before = game.path.read_bytes()
    cli("players", "rename", "ann", "Zoë")
    assert game.path.read_bytes() == before
    assert game.refresh() and game.replay.names == ["Zoë", "Ben"]
    for command in (["show", "g"], ["replay", "g", "--plain"], ["list", "--player", "zoë"]):
        out = cli(*command).out
        assert "Zoë" in out and "Ann" not in out
    cli("add", "g", "Ben: pass", "Zoë: pass")
    cli("edit", "g", "--role", "Zoë=red")
    assert sql("SELECT player FROM turns ORDER BY turn") == [("Zoë",), ("Ben",), ("Zoë",)]
    assert sql("SELECT player FROM rubies") == [("Zoë",)]
    assert sql("SELECT name_at_table, role FROM results WHERE seat = 1") == [("Ann", "red")]


def test_any_name_that_a_person_has_had_finds_them(cli, sql, two_bens):
    cli("players", "merge", "Ben", "Benjamin")
    cli("players", "rename", "Benjamin", "Benny")
    for name in ("ben", "BENJAMIN", "benny"):
        assert "Benny wins" in cli("log", "Azul", f"{name}=2", "ann=1").err
    assert sql(WINS) == [("Ann", 5, 1), ("Benny", 5, 4)]
    assert "Benny is listed twice" in cli("log", "Azul", "Ben", "Benny", code=1).err
    cli("players", "undo")
    cli("players", "undo")
    assert sql(WINS) == [("Ann", 5, 1), ("Ben", 2, 2), ("Benjamin", 3, 2)]


def test_an_import_that_has_only_the_new_name_is_the_same_person(cli, sql, two_bens, tmp_path):
    cli("players", "rename", "Ann", "Anna")
    cli("import", saved_plays(tmp_path / "plays.xml", ("Anna", "")))
    assert sql("SELECT player, games FROM players")[0] == ("Anna", 3)


def test_two_people_can_swap_names(cli, sql):
    cli("log", "Azul", "Ann=2", "Ben=1")
    assert "merge" in cli("players", "rename", "Ann", "ben", code=1).err
    for old, new in (("Ann", "Spare"), ("Ben", "Ann"), ("Spare", "Ben")):
        cli("players", "rename", old, new)
    cli("log", "Azul", "Ben=2", "Ann=1")
    assert sql(WINS) == [("Ann", 2, 0), ("Ben", 2, 2)]


def test_titles_and_expansions_are_merged_and_have_their_own_undo(cli, sql):
    cli("log", "Settlers", "Ann", "--expansion", "Sea", "--id", "g")
    cli("log", "Catan")
    cli("titles", "merge", "settlers", "catan")
    cli("titles", "rename", "Sea", "Seafarers")
    cli("players", "rename", "Ann", "Anna")
    assert sql("SELECT DISTINCT title, title_id FROM games") == [("Catan", "catan")]
    assert sql("SELECT expansion FROM expansions") == [("Seafarers",)]
    assert cli("show", "g", "--json").json["title"] == "Catan"
    assert len(cli("list", "--title", "catan", "--json").json) == 2
    cli("titles", "undo")
    assert sql("SELECT expansion, player FROM expansions, results") == [("Sea", "Anna")]
    assert [each["in_force"] for each in cli("titles", "history", "--json").json] == [True, False]


def test_likely_duplicates_leave_out_people_who_met(cli, two_bens):
    cli("log", "Azul", "Ann", "Anna")
    (pair,) = cli("players", "duplicates", "--json").json
    assert (pair["one"]["name"], pair["other"]["name"]) == ("Ben", "Benjamin")
    assert "1 pair may be the same" in cli("players").err


@pytest.mark.parametrize(
    ("kind", "one", "other", "alike"),
    [
        ("player", "José", "Jose", True),
        ("player", "Lee, Ann", "Ann Lee", True),
        ("player", "Katherine", "Katharine", True),
        ("player", "Ann", "Ann (2)", True),
        ("player", "Jon", "Jan", False),
        ("player", "Karin", "Arina", False),
        ("player", "Player 1", "Player 2", False),
        ("title", "The Castles of Burgundy", "Castles of Burgundy", True),
        ("title", "Wingspan", "Wingpsan", True),
        ("title", "Dominion", "Dominion: Intrigue", False),
        ("title", "Descent II", "Descent III", False),
    ],
)
def test_which_names_look_alike(kind, one, other, alike):
    assert bool(list(likely_pairs({"a": one, "b": other}, kind))) == alike


def test_mistakes_are_named(cli, two_bens):
    assert "did you mean 'Ann'" in cli("players", "rename", "Anne", "X", code=1).err
    assert "anonymous" in cli("players", "rename", "Ann", "guest", code=1).err
    assert "cannot be empty" in cli("players", "rename", "Ann", " ", code=1).err
    assert "already one" in cli("players", "merge", "Ann", "ann", code=1).err
    cli("players", "rename", "Ann", "Ann", "Lee", code=2)


def test_damage_is_named_stops_no_game_and_is_mended(cli, sql, archive, two_bens):
    for old, new in (("Ann", "Anna"), ("Ben", "Benno"), ("Benjamin", "Jamin")):
        cli("players", "rename", old, new)
    log = archive.folder / "names.log"
    log.write_bytes(log.read_bytes().replace(b"Benno", b"Bemno"))
    assert "names.log, line 3 is damaged" in cli("list").err
    assert "Anna" in cli("show", "first").out
    cli("players", "undo", code=1)
    assert "line 3 is lost" in cli("repair").out
    assert sql("SELECT list(player ORDER BY player) FROM players") == [(["Anna", "Ben", "Jamin"],)]
    log.unlink()
    assert sql("SELECT min(player) FROM results") == [("Ann",)]


def test_renames_made_on_two_machines_are_both_kept(cli, sql, archive, two_bens):
    cli("players", "rename", "Ann", "Anna")
    (archive.folder / "names.log").rename(archive.folder / "names (conflicted copy).log")
    cli("players", "merge", "Ben", "Benjamin")
    assert "conflicted copy" in cli("players").err
    cli("repair")
    assert sql(WINS) == [("Anna", 2, 1), ("Benjamin", 2, 1)]


def test_the_log_follows_its_schemas(cli, archive, two_bens):
    cli("players", "merge", "Ben", "Benjamin")
    cli("titles", "rename", "Azul", "Azul!")
    cli("titles", "undo")
    records, events = (
        json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())
        for name in ("record", "names.events")
    )
    lines = [json.loads(line) for line in (archive.folder / "names.log").read_bytes().splitlines()]
    assert [line["type"] for line in lines] == ["game", "add", "add", "undo"]
    for line in lines:
        jsonschema.validate(line, records, jsonschema.Draft202012Validator)
    for line in lines[1:3]:
        jsonschema.validate(line["line"]["events"], events)
