import os
import shutil

import pytest

from istanbul.archive import Archive


@pytest.fixture
def games(archive):
    games = [archive.new("scores", ["Ann"], id=id) for id in ("old", "new")]
    for age, game in zip((200, 100), games, strict=True):
        os.utime(game.path, (game.path.stat().st_mtime - age,) * 2)
    os.utime(archive.folder, (0, 0))
    assert archive.find("last") == games[1].path
    return games


def test_last_is_found_without_a_look_at_every_log_while_it_stays_last(archive, games, monkeypatch):
    monkeypatch.setattr(Archive, "logs", None)
    games[1].add("1")
    assert archive.find("last") == games[1].path


def test_last_follows_an_append_to_another_game(archive, games):
    games[0].add("1")
    assert archive.find("last") == games[0].path


def test_last_follows_a_log_that_another_program_brings_or_takes(archive, games):
    copy = shutil.copyfile(games[0].path, archive.folder / "copy.jsonl")
    assert archive.find("last") == copy
    copy.unlink()
    assert archive.find("last") == games[1].path


@pytest.mark.parametrize("note", [b"", b"\0\xff", b"1 2/old.jsonl"])
def test_a_damaged_or_foreign_note_is_ignored(archive, games, note):
    (archive.private_folder() / "last").write_bytes(note)
    assert archive.find("last") == games[1].path
