"""Refusals past each limit, and growth below the limits, as whole commands. It needs Linux.

python tests/bench/limits_and_growth.py refusals
python tests/bench/limits_and_growth.py growth [INPUT]... [--scale 0.5]
"""

import argparse
import os
import sys
import tempfile
import zipfile
from pathlib import Path

from growth import growth
from growth_cases import INPUTS
from growth_inputs import write_long_game, write_overworked_pad
from measuring import apart, measure

from istanbul import limits

TEXT = "Istanbul game\nRuleset: scores\nTitle: Azul\nPlayers: Ann\n\n"
SETUP = (
    "Order,Red,Blue\nGovernor,7\nSmuggler,6\nSmall market,RG2YB\nLarge market,2RY2B\n"
    "Cards,1Good,5Lira\nLocation spec,Direct\n"
)
GCG = "#player1 a Ann\n#player2 b Ben\n>a: EIQRTUZ 8E QUIZ +44 44\n"
SHEET = "date,game,player 1,score 1\n"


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
        apart(write_long_game, root / "archive", limits.TURNS, "scores")
        return "long"

    def pad(text, size=1):
        (root / "archive" / "pads").mkdir(exist_ok=True)
        file("archive/pads/mine.toml", f'name = "M"\nfields = ["a"]\n{text}\n', "#", size)
        return (["new", "mine", "Ann"],)

    def formula(text):
        return pad(f'[score]\npoints = "{text}"')

    def overworked(line):
        apart(write_overworked_pad, root / "archive", line)
        return (["add", "overworked", "a: 1 2 3 4 5"],)

    def imported(*content):
        return (["import", file("in", *content)],)

    def collection():
        rows = "".join(f"T{n},{n + 1},1\n" for n in range(limits.SHELF_LISTINGS + 1))
        return imported(f"objectname,objectid,own\n{rows}", "\n", 1)

    (root / "sheet.csv").write_text(f"{SHEET}2024-01-05,Azul,Ann,1\n")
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
        "recipe": lambda: (["import", root / "sheet.csv", "--recipe", "/dev/zero"],),
        "GCG, bytes": lambda: imported(GCG, "#note " + "a" * 999 + "\n"),
        "GCG, lines": lambda: imported(GCG, "#note a\n", 4_000_000),
        "GCG, turns": lambda: imported(GCG, ">b: B - +0 0\n>a: A - +0 44\n", 600_000),
        "collection": collection,
        "pad, characters": lambda: pad("", 100 * limits.MEGABYTE),
        "pad, nested TOML": lambda: pad("ties = " + "[\n" * 10_000),
        "formula, characters": lambda: formula("a+" * 900 + "a"),
        "formula, depth": lambda: formula("-" * 900 + "a"),
        "formula, work": lambda: formula(f"sum(a {'for i in range(8) ' * 30})"),
        "pad's work, in turns": lambda: overworked("a: {0} {0}1 {0}2 {0}3 {0}4"),
        "pad's work, in adjustments": lambda: overworked("A: adjust kept {0}"),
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


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("refusals", "growth"))
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=f"default: {' '.join(INPUTS)}")
    parser.add_argument("--scale", type=float, default=1, help="of the sizes, for growth")
    parser.add_argument("--jobs", type=int, default=2, help="inputs to measure at once")
    options = parser.parse_args()
    if unknown := set(options.inputs) - INPUTS.keys():
        parser.error(f"there is no input {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        if options.part == "refusals":
            sys.exit(refusals(Path(scratch)))
        sys.exit(growth(Path(scratch), options.inputs or INPUTS, options.scale, options.jobs))
