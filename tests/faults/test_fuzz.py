"""Every parser accepts its input or refuses it with a message, and what it accepts can be shown."""

import json
import math
from functools import cache

import pytest

from effort import EFFORT
from faults.mutation import (
    Findings,
    mangled,
    mutated,
    seeded,
    spoil,
    with_right_checksums,
    words_of,
)
from faults.readers import read_everywhere
from faults.scenarios import succeed
from istanbul import points, upkeep
from istanbul.engine import lines, registry
from istanbul.engine.core_events import COMMON_WORDS
from istanbul.errors import IstanbulError
from istanbul.exchange import moves
from istanbul.exchange.detect import read_files
from istanbul.exchange.plays import Hints
from istanbul.game import narration
from istanbul.game.composer import Composer
from istanbul.game.game import Game, to_line
from istanbul.log.history import UNWRITTEN
from istanbul_cli import plain
from tabletop import ROOT

# One pad with teams and picks is always fuzzed, and the other samples at a higher effort.
PADS = ["tichu", *["yahtzee", "wizard", "wingspan", "catan"] * (EFFORT > 1)]
RULESETS = [*registry.built_in(), *PADS]
COMMON_LINES = ["?", "quit", "adjust lira +3", "adjust rubies 5", "resume round 3", "2: ?"]
SETUP = """Order,Red,Blue
Governor,7
Smuggler,6
Small market,RG2YB
Large market,2RY2B
Cards,1Good,5Lira
Location spec,Roll
"""
MOVES = """Move,Action,Rewards,Gov,Smug
2,,,,
3,GreenTile R,,,
11,RG 2RGYB,,,
15; Card-OneGood R,Card-5Lira; R,3,,
14,Y,,,
9,7 RedTile 3+2 F 4+3,,,
8,Y 5+4,,,
7,All,,Move34 -2 2+3,
6,Discard 5Lira 5Lira,,,R -2 4+4
12,13 BRGYB,,,
Card-Move34 16!$,,,,
YellowTile 2; Card-Return 3; 1,Card-2xPostOffice,Card-ArrestFamily 3,,
"""
BOX = """tiles = ["die rygb", "lira ggg"]
cards = ["gain 2 red others 1 red"]
[ladders.3]
goods = [4, 5, 6]
mixed = [5, 6]
lira = [10, 12]
"""


@cache
def sample(ruleset):
    return Game(min((ROOT / "logs").glob(f"sample-{ruleset}-*.jsonl"))).replay


def mutated_lines(ruleset, count):
    """Each with a position: mostly its own, and sometimes that of another turn."""
    replay, random = sample(ruleset), seeded(ruleset)
    others = [*replay.rules.notation.examples, *COMMON_LINES]
    texts = [line.entry.line.text for line in replay.lines]
    words = [*words_of(texts + others), *replay.rules.notation.words, *COMMON_WORDS]
    for _ in range(count * EFFORT):
        line = random.choice(replay.lines)
        text = random.choices(
            [line.entry.line.text, *map(random.choice, (texts, others))], (3, 1, 1)
        )
        yield line, mutated(text[0], words, random)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_notation(ruleset):
    replay, findings = sample(ruleset), Findings()
    for line, text in mutated_lines(ruleset, 800):
        with findings.trying(line.address, text):
            move = lines.parse(replay.rules, line.before, text, replay.names)
            to_line(replay.rules, text, move)
            played = replay.play(UNWRITTEN, move, line.before)
            with findings.requiring(line.address, text):
                list(plain.line(replay, played))
                narration.to_play(replay, played.after)
                replay.derive_result(played.after)
                if not played.violations:
                    printed = replay.notation(played)
                    again = lines.parse(replay.rules, line.before, printed, replay.names, move.seat)
                    assert again == move, f"it is printed as '{printed}', which means another move"
    findings.assert_none()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_composer(ruleset):
    replay, findings, random = sample(ruleset), Findings(), seeded("composer")
    for line, text in mutated_lines(ruleset, 60):
        composer = Composer(replay, line.before)
        for _ in range(2):
            findings.cases += 1
            with findings.requiring(line.address, text):
                composer.complete(text)
                composition = composer.compose(text)
                findings.accepted += composition.played is not None
                options = composition.menu.options
                text = random.choice(options).text if options else text[: len(text) // 2]
    findings.assert_none()


def test_scores():
    findings, random = Findings(), seeded("scores")
    texts = ["52", "20+16+16", "21,7", "86+84+", "3x4-2*5", "-.5", "1,234"]
    for _ in range(2000 * EFFORT):
        text = mutated(random.choice(texts), words_of(texts), random)
        with findings.trying(text):
            for value in (points.plain_number(text), points.evaluate(text)):
                assert value is None or math.isfinite(points.tidy(value))
            points.refuse_grouped_digits(text)
    findings.assert_none()


def test_box_file(archive, tmp_path):
    findings, random, path = Findings(), seeded("box"), tmp_path / "box.toml"
    words = words_of([BOX, *sample("dice").rules.notation.examples])
    for _ in range(150 * EFFORT):
        text = mutated(BOX, words, random)
        path.write_text(text, encoding="utf-8")
        with findings.trying(text):
            draft = archive.draft("dice", ["Ann", "Ben", "Cy"], options={"box": str(path)})
            with findings.requiring(text):
                Composer(draft.replay).compose("roll rrrrl; ")
                draft.encode()
    findings.assert_none()


def check_stored(archive, draft, findings, case):
    """What was accepted must open again, wherever it is read."""
    path = archive.path_of(draft.records[0].game)
    log = draft.encode()
    archive.folder.mkdir(exist_ok=True)
    path.write_bytes(log)
    with findings.requiring(case):
        read_everywhere(archive, path.stem)
    path.unlink()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_text_games(ruleset, archive, tmp_path):
    findings, random, path = Findings(), seeded(f"text {ruleset}"), tmp_path / "game.txt"
    log = min((ROOT / "logs").glob(f"sample-{ruleset}-*.jsonl"))
    rows = succeed(archive.folder, "export", log, "--format", "text").splitlines()
    rows[2:2] = ["Date: 2024-01-05", "Location: Home", "Minutes: 40"]
    rows = rows[: rows.index("") + 7]
    words = words_of(rows)
    for _ in range(50 * EFFORT):
        changed, at = list(rows), random.randrange(len(rows))
        changed[at] = mutated(rows[at], words, random)
        path.write_text("\n".join(changed), encoding="utf-8")
        with findings.trying(changed[at]):
            for _, reading in read_files([path], Hints()):
                for draft in reading.drafts:
                    check_stored(archive, draft, findings, changed[at])
    findings.assert_none()


def test_move_files(archive):
    findings, random = Findings(), seeded("moves")
    moves.read(SETUP, MOVES)
    words = words_of([SETUP, MOVES])
    for _ in range(200 * EFFORT):
        texts, which = [SETUP, MOVES], random.random() < 0.7
        texts[which] = mutated(texts[which], words, random)
        with findings.trying(texts[which]):
            check_stored(archive, moves.read(*texts), findings, texts[which])
    findings.assert_none()


def short_log(archive, ruleset):
    """The start of a sample, with a record of every kind that corrects it."""
    log = min((ROOT / "logs").glob(f"sample-{ruleset}-*.jsonl"))
    archive.folder.mkdir()
    path = archive.folder / log.name
    path.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:7]))
    for name, *arguments in (
        ("fix", "2", "?", "--force"),
        ("insert", "2", "?", "--force"),
        ("strike", "1"),
        ("undo",),
        ("redo",),
        ("edit", "--location", "Home"),
        ("finish", "--winner", "1"),
    ):
        succeed(archive.folder, name, path, *arguments)
    return path


@pytest.mark.parametrize("ruleset", RULESETS)
def test_log_records_with_right_checksums(ruleset, archive):
    """Another program may write the format, and write nonsense."""
    path, findings, random = short_log(archive, ruleset), Findings(), seeded(f"log {ruleset}")
    written = path.read_bytes().splitlines()
    for _ in range(100 * EFFORT):
        records = [json.loads(line) for line in written]
        spoil(spoilt := random.choice(records), random)
        path.write_bytes(with_right_checksums(records))
        with findings.trying(spoilt):
            archive.open_listed(path)
            with findings.requiring(spoilt):
                read_everywhere(archive, path.stem)
    findings.assert_none()


def test_repair_of_mangled_logs(archive):
    path, findings, random = short_log(archive, "scores"), Findings(), seeded("repair")
    written = path.read_bytes().splitlines(keepends=True)
    for _ in range(60 * EFFORT):
        for old in filter(lambda each: each.is_file(), archive.folder.iterdir()):
            old.unlink()
        path.write_bytes(data := mangled(written, random))
        upkeep.verify(archive, path)
        with findings.trying(data):
            try:
                upkeep.repair(archive, path)
            except IstanbulError:
                assert path.read_bytes() == data
                raise
            with findings.requiring(data):
                assert data in [each.read_bytes() for each in archive.folder.glob("sample*")]
                for id in archive.logs():
                    read_everywhere(archive, id)
    findings.assert_none()
