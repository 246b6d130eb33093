"""An import is one unit, and all that it did can be taken back."""

import os
import sys
from itertools import permutations

import pytest

from istanbul.archive import Batch
from istanbul.exchange.importing import removal
from istanbul.game.game import Game
from istanbul.log import disk

TEXT = "Istanbul game g\nRuleset: scores\nTitle: Azul\nPlayers: Ann, Ben\n1. 5 7\n"
ROW = "date,game,Ann,Ben\n2024-01-{:02},Go,1,0\n"


def posted(score, account="ann"):
    player = f'<player username="{account}" name="Ann" score="{score}"/>'
    play = f'<play id="7{account}" date="2024-01-05"><item name="Go"/><players>{player}</players>'
    return f"<plays>{play}</play></plays>"


def in_force(archive):
    replays = (Game(path).replay for path in archive.newest_first())
    return [replay for replay in replays if not replay.history.voided]


def scores(archive):
    return [replay.details.seats[0].points for replay in in_force(archive)]


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])), ids=str)
def test_imports_that_revised_one_play_are_taken_back_in_any_order(bring, cli, archive, order):
    for score in (1, 2, 3):
        bring(posted(score), name=f"{score}.xml")
    cli("edit", "last", "--location", "Home")
    left = {1, 2, 3}
    for score in order:
        cli("unimport", f"{score}.xml", "--yes")
        left.remove(score)
        assert scores(archive) == sorted(left)[-1:]
        assert {each.file for each in removal.imports(archive)} == {f"{n}.xml" for n in left}
    assert "1 new" in bring(posted(2))
    assert (scores(archive), in_force(archive)[0].details.location) == ([2], "Home")
    cli("unimport", "last", "--yes")
    assert scores(archive) == []


def test_undo_and_redo_step_through_a_revision(bring, cli, archive):
    bring(posted(1))
    bring(posted(2), name="later.xml")
    assert "Undone: newer details from later.xml" in cli("undo", "last").err
    assert (scores(archive), len(removal.imports(archive))) == ([1], 1)
    cli("redo", "last")
    assert (scores(archive), len(removal.imports(archive))) == ([2], 2)


def test_the_turns_and_notes_of_a_longer_text_go_with_it(bring, cli, archive):
    bring(TEXT, name="begun.txt")
    bring(TEXT + "2. 9 1\nNote: wow\nStatus: finished\n", name="ended.txt")
    cli("unimport", "ended.txt", "--yes")
    (game,) = in_force(archive)
    assert (game.turn, game.status, game.history.notes) == (1, "playing", [])
    assert "1 updated" in bring(TEXT + "2. 8 1\n", name="more.txt")
    cli("add", "g", "3 3")
    assert "keeps the imported turns" in cli("unimport", "more.txt", "--yes").err
    assert in_force(archive)[0].turn == 3


@pytest.mark.parametrize("together", [False, True])
def test_files_of_one_name_are_told_apart_by_their_paths(cli, archive, tmp_path, together):
    paths = [tmp_path / folder / "plays.csv" for folder in ("d1", "d2")]
    for day, path in enumerate(paths, 1):
        path.parent.mkdir()
        path.write_text(ROW.format(day))
    for run in [paths] if together else zip(paths):
        cli("import", *run)
    assert "give its id or path" in cli("unimport", "plays.csv", "--yes", code=1).err
    cli("unimport", "d2/plays.csv", "--yes")
    assert [game.details.played_on.day for game in in_force(archive)] == [1]


def test_a_path_means_its_latest_import(bring, cli, archive):
    for day in (1, 2):
        bring(ROW.format(day), name="plays.csv")
    assert "earlier imports of that file" in cli("unimport", "plays.csv", "--yes").out
    assert [game.details.played_on.day for game in in_force(archive)] == [1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has names that are not Unicode")
def test_a_file_whose_name_is_not_utf_8_can_be_named(bring, cli, archive):
    names = [os.fsdecode(name) for name in (b"caf\xe9.csv", b"th\xe9.csv")]
    for day, name in enumerate(names, 1):
        bring(ROW.format(day), name=name)
    cli("unimport", names[0], "--yes")
    assert [game.details.played_on.day for game in in_force(archive)] == [2]


def test_a_removed_player_leaves_the_name_free(bring, cli, archive):
    bring(posted(1, "ann_a"))
    cli("unimport", "last", "--yes")
    bring(posted(2, "ann_b"))
    assert in_force(archive)[0].names == ["Ann"]


def test_an_interrupted_import_that_is_run_again_is_one(cli, archive, tmp_path, monkeypatch):
    files = [tmp_path / f"{day}.csv" for day in (1, 2, 3)]
    for day, file in enumerate(files, 1):
        file.write_text(ROW.format(day) + f"2024-02-0{day},Go,0,1")
    write, written = Batch.write, []

    def failing(batch, id, log):
        if len(written) == 3:
            raise OSError("the disk is full")
        written.append(id)
        return write(batch, id, log)

    with monkeypatch.context() as patched:
        patched.setattr(Batch, "write", failing)
        cli("import", *files, code=1)
    assert len(archive.logs()) == 3
    cli("import", *files)
    assert [len(each.brought) for each in removal.imports(archive)] == [2, 2, 2]
    cli("unimport", "last", "--yes")
    assert in_force(archive) == []


@pytest.mark.parametrize("command", ["import", "repair"])
def test_a_dead_writers_file_is_cleared_but_not_a_live_ones(cli, archive, tmp_path, command):
    (tmp_path / "plays.csv").write_text(ROW.format(1))
    archive.folder.mkdir()
    for name in (".0123456789.tmp", ".my-notes.tmp"):
        (archive.folder / name).write_text("half")
    with disk._new_draft(archive.folder / "g.jsonl") as live:
        cli(command, *[tmp_path / "plays.csv"] * (command == "import"))
        left = {path.name for path in archive.folder.glob("*.tmp")}
    assert left == {".my-notes.tmp", os.path.basename(live.name)}  # noqa: PTH119
