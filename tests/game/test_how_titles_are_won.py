import json
import shutil

import pytest

from istanbul.log.file import LogFile
from istanbul.titles import cards


@pytest.fixture
def winner(cli):
    """Logs Ann=10 Ben=50, and gives the verdict."""
    return lambda title, *more: cli("log", title, "Ann=10", "Ben=50", *more).err.splitlines()[-1]


def test_lowest_wins_is_remembered_and_said_until_it_is_overridden(cli, winner):
    assert "As in" not in cli("log", "Skyjo", "Ann=10", "Ben=50", "--lowest-wins").err
    assert cli("log", "skyjo", "Ann=10", "Ben=50", "--id", "g").err.splitlines() == [
        "As in the last play of skyjo, the lowest score wins.",
        "If that is wrong, run `istanbul edit g --highest-wins`.",
        "Ann wins.",
    ]
    assert winner("Azul") == "Ben wins."
    assert winner("Skyjo", "--highest-wins", "--date", "2020-01-01") == "Ben wins."
    assert winner("Skyjo") == "Ben wins."
    cli("edit", "g", "--highest-wins")
    cli("edit", "g", "--lowest-wins")
    assert winner("Skyjo") == "Ann wins."


def test_a_new_sheet_and_the_api_take_it_too(cli, archive, winner):
    winner("Golf", "--lowest-wins")
    assert "lowest score wins" in cli("new", "scores", "Ann", "Ben", "--title", "Golf").err
    cli("add", "last", "3 4")
    assert cli("finish", "last").err == "Ann wins.\n"
    assert archive.new("scores", ["Cy"], title="Golf").replay.details.options["lowest_wins"]


@pytest.mark.parametrize(
    "commands",
    [
        [("log", "Pandemic", "Ann", "Ben", "--won")],
        [("new", "scores", "Ann", "Ben", "--title", "Pandemic"), ("finish", "last", "--lost")],
        [("log", "Pandemic", "Ann", "Ben"), ("edit", "last", "--lost")],
    ],
)
def test_a_cooperative_title_has_no_single_winner(cli, winner, commands):
    for command in commands:
        told = cli(*command).err
    assert told.endswith(("Ann and Ben win.\n", "Everyone loses.\n"))
    assert winner("Pandemic") == "Finished, with no winner recorded."
    assert winner("Pandemic", "--competitive") == winner("Pandemic") == "Ben wins."


def test_naming_one_winner_makes_a_cooperative_title_competitive(cli):
    cli("log", "Betrayal", "Ann", "Ben", "--won")
    assert "has sides" in cli("log", "Betrayal", "Ann", "Ben", "--winner", "Ann").err
    assert not cli("show", "last", "--json").json["options"]["cooperative"]


def test_solo_games_untitled_sheets_what_ifs_and_voided_games_teach_nothing(cli, winner):
    cli("log", "Wingspan", "Ann=80", "--won")
    cli("new", "scores", "Ann", "Ben", "--lowest-wins")
    assert cli("new", "scores", "Ann", "Ben").err == ""
    winner("Wingspan", "--lowest-wins", "--id", "g")
    cli("what-if", "g")
    cli("void", "g")
    assert winner("Wingspan") == "Ben wins."


def test_it_follows_renames_and_merges_and_survives_a_misspelt_title(cli, winner):
    winner("Skyjo", "--lowest-wins")
    cli("titles", "rename", "Skyjo", "Skyjo Classic")
    assert winner("Skyjo Classic") == winner("Skyjo") == "Ann wins."
    winner("Skyo", "--id", "g")
    assert "edit g --lowest-wins" in cli("edit", "g", "--title", "Skyjo").err
    assert winner("Skyjo") == "Ann wins."
    winner("Golf", "--lowest-wins")
    winner("Six Card Golf", "--date", "2020-01-01", "--lowest-wins")
    cli("titles", "merge", "Six Card Golf", "Golf")
    cli("titles", "rename", "Golf", "Nine Holes")
    assert winner("Nine Holes") == "Ann wins."


def test_an_import_teaches_it_and_one_that_cannot_say_takes_nothing_away(cli, winner, tmp_path):
    winner("Hearts")
    game = {"id": 1, "uuid": "u", "name": "Hearts", "highestWins": False}
    play = {"uuid": "p", "gameRefId": 1, "playDate": "2020-01-01 20:00:00", "playerScores": []}
    backup, sheet = tmp_path / "backup.json", tmp_path / "plays.csv"
    backup.write_text(json.dumps({"games": [game], "players": [], "plays": [play]}))
    sheet.write_text("date,game,Ann,Ben\n2024-01-05,Hearts,2,7\n")
    cli("import", backup)
    cli("import", sheet)
    assert winner("Hearts") == "Ann wins."


def test_the_last_play_goes_by_the_day_it_was_played(archive, winner):
    for id, day in ("b", "2024-02-01"), ("c", "2024-03-01"), ("a", "2024-01-01"):
        winner("Azul", "--id", id, "--date", day)
    assert [card.id for card in archive.plays().of("AZUL")] == ["c", "b", "a"]
    assert archive.plays(besides="c").last("Azul").id == "b"
    assert archive.plays().last("Root") is None


def test_kept_cards_spare_reading_and_are_never_stale(cli, archive, winner, monkeypatch):
    monkeypatch.setattr(cards, "_WORTH_KEEPING", 1)
    winner("Golf", "--lowest-wins", "--id", "g")
    winner("Azul")
    assert archive.plays().how_won("Golf") == {"lowest_wins": True}
    read, before = [], archive.path_of("g").read_bytes()
    monkeypatch.setattr(cards, "LogFile", lambda path: read.append(path.stem) or LogFile(path))
    cli("edit", "g", "--highest-wins")
    assert (archive.plays().how_won("Golf"), read) == ({}, ["g"])
    archive.path_of("g").write_bytes(before)
    assert archive.plays().how_won("Golf") == {"lowest_wins": True}
    kept = next(archive.private_folder().glob("catalogue*"))
    kept.write_bytes(kept.read_bytes().replace(b"golf", b"wolf"))
    assert archive.plays().how_won("Golf") == {"lowest_wins": True}
    shutil.move(archive.path_of("g"), archive.folder / "g copy.jsonl")
    assert archive.plays().how_won("Golf") == {}


@pytest.mark.parametrize(
    ("pad", "title", "verdict"),
    [
        ("hearts", "Hearts", "Ann wins."),
        ("hanabi", "Hanabi", "Finished, with no winner recorded."),
        ("wizard", "Wizard", "Ben wins."),
    ],
)
def test_a_game_on_a_pad_says_how_its_title_is_won(cli, winner, pad, title, verdict):
    cli("new", pad, "Ann", "Ben", "Cy")
    assert winner(title) == verdict


def test_the_first_play_of_a_title_is_told_the_way_of_its_pad(cli):
    assert cli("log", "Hearts", "Ann=10", "Ben=50", "--id", "g").err.splitlines() == [
        "On the pad for Hearts, the lowest score wins.",
        "If that holds here, run `istanbul edit g --lowest-wins`.",
        "Ben wins.",
    ]
    assert "pad" not in cli("log", "Hearts", "Ann=10", "Ben=50").err
    assert "pad" not in cli("log", "Skyjo", "Ann=10", "Ben=50", "--highest-wins").err


def test_the_first_plain_sheet_of_a_title_points_to_its_pad(cli):
    sheet = "new", "scores", "Ann", "Ben", "Cy", "--title"
    assert "`istanbul new wizard PLAYER…`" in cli(*sheet, "Wizard").err
    assert "istanbul new" not in cli(*sheet, "Wizard").err + cli(*sheet, "Brass").err
