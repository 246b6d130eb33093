"""What holds for every command: odd bytes, repeated options and Ctrl+C."""

import os
import shutil
import signal
import subprocess
import sys
import time
from importlib import import_module

import pytest

from tabletop import ROOT

LATIN = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else ""
any_bytes_in_names = pytest.mark.skipif(not LATIN, reason="other systems refuse such names")


def test_text_that_is_not_utf8_is_refused(cli, archive):
    for arguments in (
        ["log", "Azul", "Zo\udceb=1"],
        ["simulate", "dice", "--seed", "\udcff"],
        ["list", "--title", "\udcff"],
        ["sql", "SELECT $a", "-p", "a=\udcff"],
    ):
        assert "UTF-8" in cli(*arguments, code=2).err
    assert not archive.logs()


@any_bytes_in_names
def test_files_and_folders_may_have_any_name(cli, archive, tmp_path):
    cli("log", "Azul", "Ann=1", "--id", "g")
    stray = shutil.copy(archive.path_of("g"), archive.folder / f"{LATIN}.jsonl")
    for _ in range(2):
        listed = cli("list", "--json")
        assert len(listed.json) == 1 and "istanbul repair" in listed.err
    assert "Azul" in cli("show", stray).out
    stray.unlink()
    assert cli("list").err == ""
    folder = shutil.copytree(archive.folder, tmp_path / LATIN)
    cli("--archive", folder, "sql", "SELECT title FROM games", "-o", folder / f"{LATIN}.csv")
    assert "Azul" in (folder / f"{LATIN}.csv").read_text()


def test_an_option_given_twice_is_refused(cli):
    assert "only once" in cli("list", "--player", "Ann", "--player", "Ben", code=2).err
    assert "only once" in cli("log", "Hanabi", "Ann", "--won", "--lost", code=2).err
    assert "only once" in cli("--archive", "a", "list", "--archive", "b", code=2).err


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_stops_a_query_quietly_and_leaves_no_file(archive, tmp_path):
    started, unfinished = tmp_path / "started.csv", tmp_path / "unfinished.csv"
    endless = "SELECT count(*) FROM range(1000000) a, range(1000000) b WHERE a.range + b.range = 7"
    query = f"COPY (SELECT 1) TO '{started}'; COPY ({endless}) TO '{unfinished}'"
    with subprocess.Popen(
        [sys.executable, "-m", "istanbul_cli", "sql", query],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while not started.exists() and process.poll() is None:
                time.sleep(0.02)
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=20)[1], process.returncode) == (b"", 130)
        finally:
            process.kill()
    assert not unfinished.exists()


def test_the_benchmark_of_growth_has_every_command(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests" / "bench")
    cases = import_module("growth_cases")
    assert cases.uncovered() == []
    monkeypatch.setitem(cases.COMMANDS, "Later", {"later": "later:later"})
    assert cases.uncovered() == ["later"]
