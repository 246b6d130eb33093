import os
import subprocess
import sys
from pathlib import Path

import pytest

from faults import scenarios
from faults.failing_disk import FAILURES, FailingDisk, fail_everywhere
from faults.scenarios import QUERY, Scenario, command, content, succeed
from istanbul.log import disk
from tabletop import DICE_OPENING, ROOT

# The scenarios that run DuckDB are slow; `kill_run.py --every-call` fails those as well.
QUICK = (
    scenarios.appends,
    scenarios.corrections,
    scenarios.imports,
    scenarios.pads_and_files,
    scenarios.repairs,
)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, rlimits or folder syncs")


def rehearsed(arrange, root):
    scenario = Scenario(arrange, root)
    scenario.stages, scenario.rows = scenario.rehearse(query=False)
    return scenario


@pytest.mark.parametrize("failure", ["once", "full"])
@pytest.mark.parametrize("arrange", [scenarios.appends, scenarios.repairs])
def test_a_failure_at_any_call_leaves_each_game_whole(arrange, failure, tmp_path):
    assert fail_everywhere(rehearsed(arrange, tmp_path), failure) > 10


def test_short_writes_are_carried_on(tmp_path):
    assert fail_everywhere(rehearsed(scenarios.appends, tmp_path), "short") > 3


def test_the_check_notices_a_writer_that_acknowledges_a_short_write(tmp_path, monkeypatch):
    scenario = rehearsed(scenarios.appends, tmp_path)
    monkeypatch.setattr(disk, "_write_all", lambda descriptor, data: os.write(descriptor, data))
    with pytest.raises(AssertionError):
        fail_everywhere(scenario, "short")


@posix
@pytest.mark.parametrize("arrange", QUICK)
def test_all_is_synced_in_order_before_a_command_succeeds(arrange, tmp_path):
    """A kill spares the system's buffers and a power cut does not, so this reads the calls."""
    scenario = Scenario(arrange, tmp_path)
    scenario.reset()
    folder = scenario.folder.stat().st_ino
    for arguments in scenario.commands:
        with FailingDisk().in_use() as watched:
            succeed(scenario.folder, *arguments)
        assert "write" in dict(watched.calls)
        unsynced = set()
        for name, subject in watched.calls:
            if name == "write":
                unsynced.add(subject)
            elif name == "fsync":
                unsynced.discard(subject)
            elif name in ("replace", "rename"):
                assert unsynced <= {folder}, arguments
                unsynced.add(Path(subject).parent.stat().st_ino)
        assert not unsynced, arguments


@pytest.mark.parametrize("failure", FAILURES[:3])
def test_an_open_game_goes_on_after_a_failed_write(archive, failure):
    game = archive.new("scores", ["Ann"], id="g")
    # An append opens the log to lock it, opens it to write, writes and syncs.
    for at in range(4):
        with FailingDisk(failure, at).in_use(), pytest.raises(OSError):
            game.add("100")
        game.add("1")
    assert game.replay.state.totals == archive.open("g").replay.state.totals == (4,)


def test_a_read_only_archive_can_be_read_and_verified(tmp_path):
    scenario = Scenario(scenarios.corrections, tmp_path)
    scenario.reset()
    before = content(scenario.folder)
    with FailingDisk("read-only", 0).in_use():
        for arguments in (["show", "g"], ["replay", "g", "--plain"], ["verify"], ["repair"]):
            succeed(scenario.folder, *arguments)
        code, _, messages = command(scenario.folder, "add", "g", "pass")
    assert code == 1 and "Read-only" in messages
    assert content(scenario.folder) == before


def with_file_size_limit(size, *arguments):
    """The system itself then cuts writes short and fails them, DuckDB's too."""
    script = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))\n"
    script += "from istanbul_cli.main import main; main()"
    return subprocess.run(
        [sys.executable, "-B", "-c", script, *arguments], capture_output=True, text=True
    )


@posix
def test_a_real_short_write_leaves_nothing_behind(archive):
    path = archive.new("dice", ["Ann", "Ben", "Cy"], id="g").path
    before = path.read_bytes()
    ran = with_file_size_limit(len(before) + 50, "add", "g", DICE_OPENING[0])
    assert (ran.returncode, ran.stderr) == (1, f"error: {path}: File too large\n")
    assert path.read_bytes() == before


@posix
def test_a_query_is_answered_when_there_is_no_room_for_the_cache(archive):
    archive.new("dice", ["Ann", "Ben", "Cy"], id="g")
    ran = with_file_size_limit(100_000, "sql", QUERY)
    assert (ran.returncode, ran.stdout.count("\ng ")) == (0, 3), ran.stderr


def test_the_cache_stays_out_of_git_after_a_full_disk(archive):
    (archive.folder / ".istanbul").mkdir(parents=True)
    (archive.folder / ".istanbul" / ".gitignore").touch()
    assert (archive.private_folder() / ".gitignore").read_text() == "*\n"


@posix
def test_killed_writers_lose_nothing():
    only = ["--only", *(arrange.__name__ for arrange in QUICK)]
    script = ROOT / "tests" / "bench" / "kill_run.py"
    ran = subprocess.run(
        [sys.executable, script, "--kills", "10", "--seed", "1", *only],
        capture_output=True,
        text=True,
    )
    assert ran.stdout.endswith("10 kills, 0 faults\n"), ran.stderr
