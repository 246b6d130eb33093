"""What a plug-in's author meets: the slips that are named, and the shapes that are shown."""

import dataclasses
import re
from types import SimpleNamespace

import pytest

from istanbul import conformance
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.game.composer import Composer
from istanbul.rulesets import Event, Flow, Row, Ruleset, Scoring, Site, Teams
from plug_ins import PIG, loaded
from tabletop import ROOT

Held = loaded("docs/example-plugin/istanbul_pig.py")["Held"]


@pytest.fixture
def install(monkeypatch):
    def installing(**changes):
        rules = dataclasses.replace(PIG, **changes)
        point = SimpleNamespace(name=rules.name, load=lambda: rules, dist=None)
        monkeypatch.setattr("importlib.metadata.entry_points", lambda **selection: [point])
        monkeypatch.setattr(registry, "_load_installed", registry._load_installed.__wrapped__)
        monkeypatch.setattr(registry, "_installed", registry._installed.__wrapped__)
        return rules.name

    return installing


class Left(Event, frozen=True, tag="quit"):
    pass


class Later(Event, frozen=True, tag="core.later"):
    pass


class Unprefixed(Row, frozen=True):
    table = "holds"


class WithRound(Row, frozen=True):
    table = "pig_rounds"
    round: int


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "Pig"}, "lower-case"),
        ({"events": (Left,)}, "tag 'quit' is taken"),
        ({"events": (Later,)}, "tag 'core.later' is taken"),
        ({"name": "big-pig", "tables": (Unprefixed,)}, "must be named 'big_pig_…'"),
        ({"tables": (WithRound,)}, "field 'round'"),
    ],
)
def test_a_name_that_would_collide_is_refused_once(install, capsys, changes, message):
    assert conformance.main([install(**changes)]) == 1
    (line,) = capsys.readouterr().out.splitlines()
    assert line.startswith("FAIL") and message in line


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"read": lambda pig, words: [Held(1)]}, "reads '4' without taking it"),
        ({"implied": lambda pig: Held(1)}, "never stops implying"),
        ({"implied": lambda pig: Held(1), "read": lambda *_: None}, "never stops implying"),
    ],
)
def test_a_ruleset_that_goes_round_in_a_circle_is_stopped(install, archive, changes, message):
    draft = archive.draft(install(**changes), ["Ann", "Ben"])
    with pytest.raises(IstanbulError, match=message):
        draft.add("4")


def test_a_menu_is_stopped_too_if_a_ruleset_never_stops_implying(install, archive):
    name = install(implied=lambda pig: Held(1), check=lambda pig, event: ())
    with pytest.raises(IstanbulError, match="never stops implying"):
        Composer(archive.new(name, ["Ann", "Ben"]).replay).compose("")


def test_holdings_and_places_need_not_look_like_istanbul(install, cli):
    def holdings(pig, seat):
        if pig.scores[seat - 1]:
            return {"bonus": 1, "hand": {}, "badge": "first"}
        return {"bonus": 0, "hand": {"ace": 1}}

    sites = [Site(number=n, name=name, short_name=name) for n, name in enumerate(["豚", "B", "C"])]
    name = install(holdings=holdings, places=lambda pig: [sites[:2], sites[2:]])
    cli("new", name, "Ann", "Ben")
    cli("add", "last", "4")
    shown = cli("show", "last").out
    assert "Ann: +1 bonus, -1 ace, badge → first" in shown
    assert " 0 豚 |  1 B\n      |\n 2 C\n" in shown
    assert "merchant" not in shown


def test_the_guide_names_every_field_and_check():
    guide = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    parts = [getattr(PIG, field.name) for field in dataclasses.fields(Ruleset)]
    records = [Ruleset, *(p for p in parts if dataclasses.is_dataclass(p) and p is not PIG.flow)]
    names = {field.name for record in records for field in dataclasses.fields(record)}
    names |= {name for name, value in vars(Flow).items() if isinstance(value, staticmethod)}
    names |= {*Scoring.__struct_fields__, *Teams.__struct_fields__}
    names |= {check.__name__ for check in conformance.CHECKS}
    code = " ".join(re.findall(r"`[^`\n]+`", guide))
    assert names - set(re.findall(r"\w+", code)) == set()
