"""Corrections held to a model that keeps a whole copy of the game for every step."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from effort import EFFORT
from faults.mutation import Findings, seeded
from faults.readers import read_everywhere
from faults.scenarios import succeed
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.game import corrections, edits
from istanbul.game.draft import branch
from istanbul.game.game import Game
from istanbul.game.seating import Declared
from tabletop import NAMES, ROOT


@dataclass(frozen=True)
class Sheet:
    """A score sheet of one player: each row is its points and its notes."""

    rows: tuple = ()
    location: str | None = None
    voided: bool = False

    def spliced(self, start, end, *rows):
        return replace(self, rows=(*self.rows[:start], *rows, *self.rows[end:]))


@dataclass
class Step:
    sheet: Sheet
    before: "Step | None" = None
    undone: list = field(default_factory=list)


def expect(step, action, number, value):
    """The step after an action, or None if it must be refused."""
    sheet, index = step.sheet, number - 1
    if action == "undo":
        if step.before:
            step.before.undone.insert(0, step)
        return step.before
    if action == "redo":
        return step.undone.pop(index % 2) if index % 2 < len(step.undone) else None
    row = sheet.rows[index] if index < len(sheet.rows) else None
    after = {
        "add": not sheet.voided and replace(sheet, rows=(*sheet.rows, (value, ()))),
        "insert": index <= len(sheet.rows) and sheet.spliced(index, index, (value, ())),
        "fix": row and sheet.spliced(index, number, (value, row[1])),
        "strike": row and sheet.spliced(index, number),
        "note": row and sheet.spliced(index, number, (row[0], (*row[1], value))),
        "edit": replace(sheet, location=value),
        "void": not sheet.voided and replace(sheet, voided=True),
        "restore": sheet.voided and replace(sheet, voided=False),
    }[action]
    return Step(after, step) if after else None


def carry_out(game, action, number, value):
    if action == "add":
        return game.add(value)
    plans = {
        "insert": corrections.insert(str(number), value),
        "fix": corrections.fix(str(number), value),
        "strike": corrections.strike(str(number)),
        "note": corrections.note(value, str(number)),
        "edit": edits.edit({"location": value}),
        "redo": corrections.redo((number - 1) % 2 + 1),
    }
    return game.correct(plans.get(action) or getattr(corrections, action))


def sheet_of(replay):
    rows = tuple((line.entry.line.text, tuple(replay.notes(line))) for line in replay.lines)
    return Sheet(rows, replay.details.location, replay.history.voided)


ACTIONS = ["add", "insert", "undo", "redo"] * 3 + ["fix", "strike", "note"] * 2
ACTIONS += ["edit", "void", "restore"]


@settings(max_examples=30 * EFFORT)
@given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(1, 3)), min_size=15, max_size=40))
def test_any_run_of_corrections_gives_what_the_model_gives(tmp_path_factory, actions):
    game = Archive(tmp_path_factory.mktemp("model")).new("scores", ["Ann"])
    step = Step(Sheet())
    for value, (action, number) in enumerate(actions, 1):
        written = game.path.read_bytes()
        if following := expect(step, action, number, str(value)):
            carry_out(game, action, number, str(value))
            step = following
            assert game.path.read_bytes().startswith(written)
        else:
            with pytest.raises(IstanbulError):
                carry_out(game, action, number, str(value))
            assert game.path.read_bytes() == written
        assert sheet_of(game.replay) == sheet_of(Game(game.path).replay) == step.sheet
        total = sum(int(points) for points, _ in step.sheet.rows)
        assert (game.replay.state.totals[0] or 0) == total


def wild_plan(replay, texts, random):
    """A correction with no regard for the rules."""
    address = random.choice([line.address for line in replay.lines] + ["0"])
    text, reseat = random.choice(texts), random.random() < 0.4
    option = random.choice(replay.rules.options.__struct_fields__)
    return random.choice(
        [
            *[corrections.fix(address, text), corrections.insert(address, text, reseat)] * 3,
            *[corrections.strike(address, reseat), corrections.strike("0.1")],
            *[corrections.strike(address), corrections.undo, corrections.redo()],
            edits.edit(players=random.sample(NAMES, random.randint(1, 5))),
            corrections.fix("0", f"set {option}={random.choice(['yes', 'no', '1', '2', '7'])}"),
            edits.finish(Declared(winners=["1"]) if reseat else None, random.random() < 0.3),
            edits.edit({"status": "playing"}),
        ]
    )


@pytest.mark.parametrize("ruleset", registry.built_in())
def test_no_correction_makes_a_game_unreadable(ruleset, archive):
    findings, random = Findings(), seeded(f"corrections {ruleset}")
    samples = [Game(log).replay for log in sorted((ROOT / "logs").glob(f"sample-{ruleset}-*"))]
    texts = [line.entry.line.text for sample in samples for line in sample.lines]
    texts += [
        "?",
        "quit",
        "adjust rubies 6",
        "resume round 3",
        *samples[0].rules.notation.examples,
    ] * 3
    for number in range(2 * EFFORT):
        sample = random.choice(samples)
        game = archive.store(
            branch(sample, min(sample.turn, random.choice((4, 12, 40))), f"g{number}")
        )
        for _ in range(12):
            plan = wild_plan(game.replay, texts, random)
            with findings.trying(game.path):
                game.correct(plan, force=True)
                with findings.requiring(game.path, game.records[-1]):
                    read_everywhere(archive, game.id)
        with findings.requiring(game.path), suppress(IstanbulError):
            branch(game.replay, game.replay.turn)
    if ruleset == "board" or EFFORT > 1:
        assert (
            succeed(archive.folder, "sql", "SELECT count(*) > 0 FROM turns").split()[-1] == "true"
        )
    findings.assert_none()
