"""Plug-ins that were written for the first release, with its flat fields, run unchanged."""

import pytest

from istanbul import conformance
from istanbul.engine import registry
from plug_ins import loaded

PIG, REGATTA = (
    loaded(f"tests/rulesets/released_plug_ins/istanbul_{name}.py")["RULES"]
    for name in ("pig", "regatta")
)


@pytest.mark.parametrize("rules", [PIG, REGATTA], ids=lambda rules: rules.name)
def test_they_keep_the_contract(rules):
    for check in set(conformance.CHECKS) - {conformance.hash_seeds_change_nothing}:
        check(rules)


def test_their_fields_can_be_read_by_the_old_names():
    assert (PIG.seated, REGATTA.seated) == (True, False)
    assert (PIG.read, PIG.begin_turn) == (PIG.notation.read, PIG.turns.begin)
    assert list(PIG.words) == ["hold"]


def test_pig_is_recorded_and_replayed(cli):
    with registry.on_trial(PIG):
        cli("new", "pig", "Ann", "Ben", "--set", "goal=20")
        assert "Ann wins." in cli("add", "last", "4 6 2", "5 1", "6 3 hold").err
        assert "Ann rolls 6, rolls 3 and banks 9" in cli("replay", "last", "--plain").out


def test_a_game_without_turn_order_keeps_its_places_and_its_chances(cli):
    with registry.on_trial(REGATTA):
        cli("new", "regatta", "Ann", "Ben", "Cy")
        cli("add", "last", "3 1 2", "0 6 2")
        shown = cli("show", "last", "--json").json
        assert shown["next_seat"] is None
        assert [site["merchants"] for site in shown["places"][0]] == [[], [], [1], [3]]
        assert "7 Buoy 7" in cli("show", "last").out
        assert "Ben's chance rises from 19% to 74%" in cli("review", "last").out
