"""Archives in git and in synced folders."""

import os
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace

from faults.scenarios import content, succeed, two_continuations
from istanbul.archive import Archive
from istanbul.errors import ConflictError
from istanbul.game import corrections
from istanbul.log import codec
from istanbul.log.file import LogFile
from istanbul.log.records import Void
from istanbul.people import writing
from istanbul.people.book import LOG as NAMES_LOG
from istanbul.people.events import Renamed
from tabletop import DICE_OPENING

SHEET = "date,game,player 1,score 1,player 2,score 2\n2024-01-05,Azul,Ann,54,Ben,52\n"


@pytest.fixture
def game(archive):
    game = archive.new("dice", ["Ann", "Ben", "Cy"], id="g")
    for line in DICE_OPENING:
        game.add(line)
    return game


def games(archive):
    """The turns of each game, and whether it counts."""
    replays = (archive.open(id).replay for id in sorted(archive.logs()))
    return [(replay.turn, replay.details.counted) for replay in replays]


def rename(folder, was, name):
    NAMES_LOG.append(folder, writing.record_of(Renamed("player", was.lower(), was, name)))


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    "setting",
    ["merge.conflictStyle=merge", "merge.conflictStyle=diff3", "core.autocrlf=true", "union"],
)
def test_two_machines_go_on_with_one_game_and_rename_people_in_git(cli, archive, game, setting):
    def git(*arguments, code=0):
        settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgSign=false"]
        options = [part for each in (*settings, setting) if "=" in each for part in ("-c", each)]
        ran = subprocess.run(["git", *options, *arguments], cwd=archive.folder, capture_output=True)
        assert ran.returncode == code, ran.stderr

    if setting == "union":
        (archive.folder / ".gitattributes").write_text("* merge=union\n")
    rename(archive.folder, "Cy", "Cyrus")
    git("init", "-b", "laptop")
    git("add", ".")
    git("commit", "-m", "start")
    git("checkout", "-b", "desktop")
    cli("add", "g", "roll lllll; lira")
    rename(archive.folder, "Ann", "Anna")
    git("commit", "-am", "desktop")
    git("checkout", "laptop")
    cli("add", "g", "pass", "pass")
    rename(archive.folder, "Ben", "Benjamin")
    git("commit", "-am", "laptop")
    git("merge", "desktop", code=int(setting != "union"))
    named = cli("verify", code=1).out
    assert "g.jsonl, line" in named and "names.log, line" in named
    assert "lost" not in cli("repair").out
    cli("verify")
    assert games(archive) == [(8, True), (7, False)]
    assert archive.open("g").replay.names == ["Anna", "Benjamin", "Cyrus"]


@pytest.mark.parametrize(
    "pattern",
    [
        "{} (Ann's conflicted copy 2026-01-05)",
        "{}.sync-conflict-20260105-194210-ABCDEFG",
        "{} 2",
        "{}-LAPTOP",
        "{} (1)",
    ],
)
def test_conflicted_copies_are_named_and_taken_in(cli, archive, game, pattern):
    shared, _, theirs = two_continuations(game)
    (archive.folder / f"{pattern.format('g')}.jsonl").write_bytes(shared + theirs)
    rename(archive.folder, "Ann", "Anna")
    (archive.folder / "names.log").rename(archive.folder / f"{pattern.format('names')}.log")
    rename(archive.folder, "Ben", "Benjamin")
    named = cli("verify", code=1).out
    assert pattern.format("g") in named and pattern.format("names") in named
    cli("repair")
    cli("verify")
    assert games(archive) == [(8, True), (7, False)]
    assert archive.open("g").replay.names == ["Anna", "Benjamin", "Cy"]


def test_two_machines_that_each_repair_a_conflict_end_with_the_same_games(archive, game, tmp_path):
    shared, _, theirs = two_continuations(game)
    (archive.folder / "g 2.jsonl").write_bytes(shared + theirs)
    other = shutil.copytree(archive.folder, tmp_path / "other")
    succeed(archive.folder, "repair")
    succeed(other, "repair")
    for log in other.glob("*.jsonl"):
        shutil.copy(log, archive.folder / f"{log.stem} 3.jsonl")
    succeed(archive.folder, "repair")
    assert games(archive) == [(8, True), (7, False)]


def test_a_branch_is_not_counted_even_if_an_edit_said_so(cli, archive, game):
    cli("edit", "g", "--counted")
    shared, _, theirs = two_continuations(archive.open("g"))
    (archive.folder / "g 2.jsonl").write_bytes(shared + theirs)
    cli("repair")
    assert games(archive) == [(8, True), (7, False)]


def test_a_sound_copy_makes_up_for_a_damaged_line(cli, archive, game):
    before = content(archive.folder)
    shutil.copy(game.path, archive.folder / "g 2.jsonl")
    game.path.write_bytes(game.path.read_bytes().replace(b"joker ryg", b"joker ryb"))
    cli("repair")
    assert content(archive.folder) == before


def test_a_longer_copy_never_replaces_an_accepted_edit(cli, archive, game):
    edited = game.path.read_bytes().replace(b'"Ann"', b'"Anne"')
    game.add("pass")
    game.path.rename(archive.folder / "g 2.jsonl")
    game.path.write_bytes(edited)
    cli("repair", "--accept-edits")
    assert archive.open("g").replay.names[0] == "Anne"
    assert games(archive) == [(6, True), (7, False)]


def test_a_play_that_two_machines_imported_stays_one_game(cli, archive, tmp_path):
    (tmp_path / "plays.csv").write_text(SHEET)
    other = Archive(tmp_path / "other")
    for folder in (archive.folder, other.folder):
        succeed(folder, "import", tmp_path / "plays.csv")
    (id,) = other.logs()
    shutil.copy(other.path_of(id), archive.folder / f"{id} 2.jsonl")
    cli("repair")
    assert games(archive) == [(0, True)]


@pytest.mark.parametrize("repaired", [False, True])
def test_an_import_revises_the_game_and_not_its_copy(cli, archive, tmp_path, repaired):
    sheet = tmp_path / "plays.csv"
    sheet.write_text("play id," + SHEET.replace("\n2024", "\n1,2024"))
    cli("import", sheet)
    (id,) = archive.logs()
    for place in ("Home", "Club"):
        shutil.copy(archive.path_of(id), archive.folder / f"{id} 2.jsonl")
        archive.open(str(archive.folder / f"{id} 2.jsonl")).correct(corrections.note(place))
    archive.open(id).correct(corrections.note("here"))
    if repaired:
        cli("repair")
    sheet.write_text(sheet.read_text().replace("54", "45"))
    assert "1 updated" in cli("import", sheet).out
    assert archive.open(id).replay.winners == ["Ben"]


def test_what_a_sync_tool_brings_during_an_append_is_not_written_over(game):
    shared, ours, _ = two_continuations(game)
    game.path.write_bytes(shared)
    log = LogFile(game.path)
    with log.locked():
        game.path.write_bytes(shared + ours)
        with pytest.raises(ConflictError, match="another program"):
            log.append(Void())
    assert game.path.read_bytes() == shared + ours


def test_an_open_game_follows_a_log_that_was_replaced(archive, game):
    shared, _, theirs = two_continuations(game)
    (archive.folder / "incoming").write_bytes((shared + theirs).replace(b"\n", b"\r\n"))
    (archive.folder / "incoming").replace(game.path)
    assert game.add("pass").turn == 8
    assert archive.open("g").replay.lines[6].entry.line.text == "roll lllll; lira"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports no change time")
def test_a_log_overwritten_in_place_with_its_size_and_time_is_noticed(archive, sql):
    game = archive.new("scores", ["Ann"], location="Home")
    assert sql("SELECT location FROM games") == [("Home",)]
    before, header = game.path.stat(), game.records[0]
    moved = replace(header, details=replace(header.details, location="Club"))
    game.path.write_bytes(codec.chain([moved]))
    os.utime(game.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert game.path.stat().st_size == before.st_size
    assert sql("SELECT location FROM games") == [("Club",)]
    game.add("1")
    assert archive.open(game.id).replay.details.location == game.replay.details.location == "Club"
