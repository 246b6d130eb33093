import dataclasses
import json
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from msgspec.structs import replace

from istanbul import conformance
from istanbul.engine import registry
from istanbul.rulesets import Violation
from istanbul.rulesets.istanbul import dice, lite
from istanbul.rulesets.istanbul.tables import RubyRow
from tabletop import ROOT


@pytest.mark.parametrize("check", conformance.CHECKS)
@pytest.mark.parametrize("name", registry.installed())
def test_every_ruleset_keeps_the_contract(name, check):
    check(name)


def with_wrong_keys(state):
    prompt = dice.RULES.notation.prompt(state)
    return replace(prompt, choices=tuple(replace(each, key="pass") for each in prompt.choices))


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        (conformance.notation_round_trips, {"spell": lambda *_: "; pass"}),
        (conformance.offered_choices_are_legal, {"check": lambda *_: [Violation("no", "never")]}),
        (conformance.keys_mean_their_choices, {"prompt": with_wrong_keys}),
        (conformance.descriptions_have_their_types, {"tables": ()}),
        (conformance.descriptions_have_their_types, {"rows": lambda *_: [RubyRow("red", "4")]}),
        (conformance.descriptions_have_their_types, {"table": lambda state: {"goal": 6}}),
        (conformance.descriptions_have_their_types, {"holdings": lambda *_: {"lira": "some"}}),
        (conformance.descriptions_have_their_types, {"places": lambda state: [[]]}),
        (
            conformance.components_are_conserved,
            {"end_turn": lambda s: dice.counters.adjust(s, 1, "rubies", 3)},
        ),
    ],
)
def test_the_contract_catches_a_faulty_ruleset(monkeypatch, check, fault):
    faulty = dataclasses.replace(dice.RULES, name="faulty", rate=None, **fault)
    monkeypatch.setattr(registry, "load", lambda name: faulty)
    monkeypatch.setattr(conformance, "_games", conformance._games.__wrapped__)
    with pytest.raises(AssertionError):
        check("faulty")


def test_a_ruleset_that_raises_on_nonsense_fails_with_its_traceback(monkeypatch, capsys):
    def strict(state, event):
        if any(lite.RULES.check(state, event)):
            raise KeyError("illegal")
        return lite.RULES.apply(state, event)

    faulty = dataclasses.replace(lite.RULES, name="faulty", seats=range(1, 2), apply=strict)
    monkeypatch.setattr(registry, "load", lambda name: faulty)
    monkeypatch.setattr(conformance, "_games", conformance._games.__wrapped__)
    checks = (conformance.nonsense_never_raises, conformance.notation_round_trips)
    monkeypatch.setattr(conformance, "CHECKS", checks)
    assert conformance.main(["faulty"]) == 1
    out, err = capsys.readouterr()
    assert [line.split()[0] for line in out.splitlines()] == ["FAIL", "ok"]
    assert "in strict" in err


def test_the_example_plug_in_installs_records_replays_and_is_queried(archive, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT / "docs/example-plugin")).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as package:
        package.extractall(tmp_path / "site")

    def run(module, *arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, env=environment, encoding="utf-8")

    run("istanbul_cli", "new", "pig", "Ann", "Ben", "--set", "goal=20")
    run("istanbul_cli", "add", "last", "4 6 2", "5 1", "6 3 hold")
    assert "Ann rolls 6, rolls 3 and banks 9" in run("istanbul_cli", "replay", "last", "--plain")
    query = "SELECT sum(points) AS banked, bool_and(won) AS won "
    query += "FROM pig_holds JOIN results USING (game_id, seat)"
    assert json.loads(run("istanbul_cli", "sql", query, "--format", "json")) == [
        {"banked": 21, "won": True}
    ]
    assert run("istanbul.conformance", "pig").count("ok ") == len(conformance.CHECKS)
