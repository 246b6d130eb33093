"""Refusals past each limit, and growth below the limits, as whole commands. It needs Linux.

python tests/bench/limits_and_growth.py refusals
python tests/bench/limits_and_growth.py long-board | long-dice | long-scores | many-tiles
python tests/bench/limits_and_growth.py many-games
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from msgspec.structs import replace

from istanbul import limits
from istanbul.game.game import Game
from istanbul.log import codec
from istanbul.log import records as r

LOGS = Path(__file__).parent.parent.parent / "logs"
MOST_BYTES, MOST_SECONDS = 1024 * limits.MEGABYTE, 20
TEXT = "Istanbul game\nRuleset: scores\nTitle: Azul\nPlayers: Ann\n\n"
SETUP = (
    "Order,Red,Blue\nGovernor,7\nSmuggler,6\nSmall market,RG2YB\nLarge market,2RY2B\n"
    "Cards,1Good,5Lira\nLocation spec,Direct\n"
)
SHEET = "date,game,player 1,score 1\n"


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def measure(folder, *arguments, stdin=os.devnull, capped=False):
    """CPU seconds, peak megabytes, exit code and last message of a command."""
    with Path(stdin).open("rb") as source, tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(
            [sys.executable, "-m", "istanbul_cli", "--archive", folder, *arguments],
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=messages,
            preexec_fn=cap if capped else None,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        messages.seek(0)
        said = messages.read().decode()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode, said


def apart(work, *arguments):
    """A child's peak memory starts at its parent's, so large inputs are made in another process."""
    process = get_context("fork").Process(target=work, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == 0


def refusals(root):
    def file(name, start, piece, size=100 * limits.MEGABYTE, end=""):
        with (root / name).open("w") as output:
            output.write(start)
            for _ in range(100):
                output.write(piece * (size // len(piece) // 100 + 1))
            output.write(end)
        return root / name

    def sparse(name, size):
        with (root / name).open("wb") as output:
            output.truncate(size + 1)
        return root / name

    def workbook():
        with zipfile.ZipFile(root / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr("[Content_Types].xml", "<Types/>")
            packed.writestr("xl/workbook.xml", "<workbook/>")
            packed.write(sparse("sheet", limits.WORKBOOK_BYTES), "xl/worksheets/sheet1.xml")
        return root / "a.xlsx"

    def full_game():
        apart(write_long_game, root / "archive", "scores", limits.TURNS, False)
        return "long"

    (root / "setup.csv").write_text(SETUP)
    measure(root / "archive", "new", "scores", "Ann", "--id", "g")
    nearly_a_log = limits.LOG_BYTES - limits.MEGABYTE
    cases = {
        "line, endless on stdin": lambda: (["add", "g"], file("in", "", "1")),
        "line, endless zeros on stdin": lambda: (["add", "g"], "/dev/zero"),
        "name": lambda: (["new", "scores", "A" * 100_000],),
        "note": lambda: (["note", "g", "a" * 100_000],),
        "seats": lambda: (["new", "scores", *(f"P{n}" for n in range(20_000))],),
        "number": lambda: (["add", "g", "Ann: adjust score " + "9" * 1900],),
        "turns, added": lambda: (["add", full_game(), "1 2 3"],),
        "turns, inserted": lambda: (["insert", "long", "1", "1 2 3"],),
        "turns, in a text game": lambda: (["import", file("a.txt", TEXT, "0.1 adjust score 1\n")],),
        "turns, in a moves file": lambda: (
            ["import", root / "setup.csv", file("in", "Move,Action,Rewards,Gov,Smug\n", "2,,,,\n")],
        ),
        "log, bytes": lambda: (["show", sparse("a.jsonl", limits.LOG_BYTES)],),
        "log, lines": lambda: (["show", file("a.jsonl", "", "x\n", nearly_a_log)],),
        "import, bytes": lambda: (["import", sparse("in", limits.IMPORT_BYTES)],),
        "import, endless": lambda: (["import", "/dev/zero"],),
        "import, nested JSON": lambda: (["import", file("in", '{"plays":', "[")],),
        "import, nested XML": lambda: (["import", file("in", "<plays>", "<play>")],),
        "text line": lambda: (["import", file("a.txt", TEXT + "Note: ", "a")],),
        "sheet, rows": lambda: (["import", file("in", SHEET, "1,A,B,1\n", 20_000_000)],),
        "sheet, columns": lambda: (["import", file("in", SHEET, "a,", 30_000_000)],),
        "sheet, cells": lambda: (["import", file("in", SHEET, "a," * 999 + "\n")],),
        "workbook, unpacked": lambda: (["import", workbook()],),
        "query": lambda: (["sql"], "/dev/zero"),
        "box file": lambda: (["new", "dice", "Ann", "Ben", "--set", "box=/dev/zero"],),
    }
    missed = 0
    for name, case in cases.items():
        arguments, *stdin = case()
        seconds, peak, code, said = measure(
            root / "archive", *arguments, stdin=stdin[0] if stdin else os.devnull, capped=True
        )
        refused = code == 1 and "error: " in said and "Traceback" not in said
        missed += not refused
        verdict = "" if refused else f"NOT REFUSED ({code}) "
        print(f"{name:30}{seconds:6.2f} s{peak:6.0f} MB  {verdict}{said.strip()[-90:]!r}")
    return missed


def write_long_game(folder, ruleset, lines, corrected, tiles=False):
    """A sample's turns over and over. `corrected` gives each a note and a correction."""
    header, *records = Game(min(LOGS.glob(f"sample-{ruleset}-*.jsonl"))).records
    turns = [each.line for each in records if isinstance(each, r.Add) and not each.line.aside]
    if ruleset == "dice" and not tiles:
        turns = [line for line in turns if b'"tile' not in bytes(line.events)]
    log, last = [replace(header, game="long")], None
    for number, line in enumerate(islice(cycle(turns), lines)):
        inserted = corrected and number % 2
        log.append(codec.stamp(r.Insert(before=last, line=line) if inserted else r.Add(line=line)))
        last = log[-1].id
        if corrected:
            log += [r.Note(target=last, text="a note"), r.Fix(target=last, line=line)]
    if corrected:
        notes = [codec.stamp(r.Note(target=None, text="undone")) for _ in range(lines)]
        log += [*notes, *(r.Undo(target=note.id) for note in reversed(notes))]
    folder.mkdir(exist_ok=True)
    (folder / "long.jsonl").write_bytes(codec.chain(log))


def write_many_games(folder, games):
    header, *records = Game(LOGS / "sample-dice-2.jsonl").records
    folder.mkdir()
    for number in range(games):
        log = codec.chain([replace(header, game=f"g{number}"), *records])
        (folder / f"g{number}.jsonl").write_bytes(log)


def growth(title, folders, commands):
    """Each ratio is given for the whole command, and without the program's start.

    The start is the cost of a tiny input.
    """
    for name, command in commands.items():
        tiny, small, large = runs = [measure(*command(folder)) for folder in folders]
        assert not any(run[2] for run in runs), [run[3] for run in runs]
        # Less than this is noise, and no ratio can be had from it.
        time, memory = (
            f"x{large[n] / small[n]:.1f}"
            + (
                f" (x{(large[n] - tiny[n]) / net:.1f})"
                if (net := small[n] - tiny[n]) > least
                else ""
            )
            for n, least in enumerate((0.1, 1))
        )
        print(
            f"{title:18}{name:9}{tiny[0]:6.2f}{small[0]:6.2f}{large[0]:6.2f} s {time:15}"
            f"{tiny[1]:5.0f}{small[1]:5.0f}{large[1]:5.0f} MB {memory}",
            flush=True,
        )


def exchange(*games):
    return {
        "export": lambda f: (f, "export", *games, "--format", "text", "--output", f / "all.txt"),
        "import": lambda f: (f / "again", "import", f / "all.txt"),
    }


def long_game(root, ruleset, corrected, tiles=False):
    folders = [root / str(size) for size in (10, limits.TURNS // 10, limits.TURNS)]
    for folder in folders:
        apart(write_long_game, folder, ruleset, int(folder.name), corrected, tiles)
    show = {"show": lambda f: (f, "show", "long")}
    others = {
        "replay": lambda f: (f, "replay", "long", "--plain"),
        "history": lambda f: (f, "history", "long"),
        "sql": lambda f: (f, "sql", "SELECT count(*) FROM turns"),
        **exchange("long"),
        "strike": lambda f: (f, "strike", "long", "3"),
    }
    growth(ruleset + ", corrected" * corrected, folders, show if tiles else show | others)


def many_games(root):
    folders = [root / str(size) for size in (1, 300, 3000)]
    for folder in folders:
        apart(write_many_games, folder, int(folder.name))
    commands = {
        "verify": lambda f: (f, "verify"),
        "sql": lambda f: (f, "sql", "SELECT count(*) FROM turns"),
        **exchange(),
    }
    growth("many games", folders, commands)


if __name__ == "__main__":
    parts = {
        "refusals": refusals,
        "long-board": partial(long_game, ruleset="board", corrected=False),
        "long-dice": partial(long_game, ruleset="dice", corrected=False),
        "long-scores": partial(long_game, ruleset="scores", corrected=True),
        "many-tiles": partial(long_game, ruleset="dice", corrected=True, tiles=True),
        "many-games": many_games,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(parts[parser.parse_args().part](Path(scratch)))
