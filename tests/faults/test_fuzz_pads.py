"""A stranger's pad, as a file or inside a log, is refused with a message or can be played."""

import json
import re

from effort import EFFORT
from faults.mutation import Findings, mutated, seeded, with_right_checksums, words_of
from faults.readers import read_everywhere
from istanbul.analysis.simulation import Simulation
from istanbul.rulesets.pads import files
from istanbul.rulesets.pads.functions import FUNCTIONS
from tabletop import ROOT

SHIPPED = [file.text().partition("[[examples]]")[0] for file in files.at_hand(None).values()]
# Each @ is a place for a formula.
EVERY_PLACE = """name = "Fuzzed"
players = 3
round_ends = @
ends = @
wins = @
dealer = @
ties = [@]
[options]
target = 10
[tables]
steps = [1, 2]
worth = { red = 1, blue = "red" }
[fields]
a = { min = @, max = @, offer = @, made = @ }
b = { optional = true, when = @, points = @ }
suit = { choices = ["red", "blue"], optional = true }
[values]
v = @
[score]
points = @
[running]
kept = { start = 0, next = @ }
[bonuses]
extra = @
[[checks]]
holds = @
message = "No."
[[remarks]]
when = @
message = "It is {v}."
"""
ATOMS = """a b suit total kept round seat mover target steps worth everyone.a others.suit team.b
v nothing given(b) 0 1 -1 0.5 61 1000000000 'red' yes []"""
SHAPES = [
    *(f"(_ {sign} _)" for sign in ["+", "*", "/", "//", "%", "**", "<", "==", "in", "and", "or"]),
    *(f"{name}({arguments})" for name in FUNCTIONS for arguments in ("_", "_, _")),
    *("(_ if _ else _)", "(not _)", "(-_)", "[_, _]", "_[_]", "[_ for n in everyone.a if _]"),
]


def formula(random, depth=3):
    if not depth or random.random() < 0.3:
        return random.choice(ATOMS.split())
    first, *rest = random.choice(SHAPES).split("_")
    return first + "".join(formula(random, depth - 1) + piece for piece in rest)


def with_a_line_mutated(text, words, random):
    rows = text.splitlines()
    at = random.choice([number for number, row in enumerate(rows) if " = " in row])
    key, equals, value = rows[at].partition(" = ")
    rows[at] = key + equals + mutated(value, words, random)
    return "\n".join(rows)


def check_playable(archive, draft):
    archive.folder.mkdir(exist_ok=True)
    archive.path_of("g").write_bytes(draft.encode())
    read_everywhere(archive, "g")


def test_pad_files(archive, tmp_path):
    findings, random, words = Findings(), seeded("pads"), words_of(SHIPPED)
    file = files.PadFile(tmp_path / "mine.toml")
    for _ in range(120 * EFFORT):
        text = with_a_line_mutated(random.choice(SHIPPED), words, random)
        file.path.write_text(text, encoding="utf-8")
        with findings.trying(text):
            rules = file.ruleset()
            bots = ["random"] * rules.seats[0]
            draft = Simulation("mine", bots, 1, definition=rules.definition).play(0, "g", 1)
            with findings.requiring(text):
                check_playable(archive, draft)
    findings.assert_none()


def test_any_formula_in_any_place(archive):
    findings, random = Findings(), seeded("formulas")

    def fill(place):
        return f'"{formula(random)}"' if random.random() < 0.3 else f'"{random.randrange(2)}"'

    for _ in range(60 * EFFORT):
        text = re.sub("@", fill, EVERY_PLACE)
        with findings.trying(text):
            draft = Simulation("mine", ["random"] * 3, 1, definition=text).empty("g")
            with findings.requiring(text):
                for line in ("a: 1 0 7; b: 2 0 -3; suit: red blue red", "a: 2 2 2", "b: 1 1 1"):
                    draft.add(line)
                check_playable(archive, draft)
    findings.assert_none()


def test_pads_inside_logs(archive):
    """The recorded lines need not fit the pad, which may be another title's altogether."""
    findings, random, words = Findings(), seeded("pads in logs"), words_of(SHIPPED)
    samples = [
        [json.loads(line) for line in path.read_bytes().splitlines()[:6]]
        for path in sorted((ROOT / "logs").glob("sample-*.jsonl"))
        if b'"definition"' in path.read_bytes()
    ]
    archive.folder.mkdir()
    for _ in range(60 * EFFORT):
        header, *lines = random.choice(samples)
        own = header["details"]["definition"]
        text = random.choice([with_a_line_mutated(own, words, random), random.choice(SHIPPED)])
        header = header | {"details": header["details"] | {"definition": text, "options": {}}}
        path = archive.path_of(header["game"])
        path.write_bytes(with_right_checksums([header, *lines]))
        with findings.trying(header["game"], text):
            archive.open_listed(path)
            with findings.requiring(header["game"], text):
                read_everywhere(archive, path.stem)
    findings.assert_none()
