"""The pads that ship."""

import dataclasses
import re
from collections import Counter

import pytest

from istanbul import conformance, limits
from istanbul.conformance import trials
from istanbul.pad_tools.trial import check_example
from istanbul.rulesets.pads import files
from istanbul.rulesets.pads.ruleset import pad_of
from tabletop import ROOT, Table

SHIPPED = files.at_hand(None)


@pytest.mark.parametrize("id", SHIPPED)
def test_a_pad_has_worked_examples_that_come_out_as_they_say(id):
    examples = SHIPPED[id].definition().examples
    assert examples and all(each.winners is not None for each in examples)
    for example in examples:
        check_example(SHIPPED[id].ruleset(), example)


@pytest.mark.parametrize("id", SHIPPED)
def test_a_pad_keeps_the_contract(id, monkeypatch):
    # `python -m istanbul.conformance PAD` plays longer games. Those of a copy are cached apart.
    monkeypatch.setattr(trials, "_ROUNDS", 1)
    rules = dataclasses.replace(SHIPPED[id].ruleset())
    for check in conformance.CHECKS:
        if check is not conformance.hash_seeds_change_nothing:
            check(rules)


def test_words_picks_and_teams_do_not_depend_on_the_hash_seed():
    conformance.hash_seeds_change_nothing("avalon", "codenames", "euchre")


def test_the_largest_table_can_fill_in_a_long_game_cell_by_cell():
    for id, file in SHIPPED.items():
        pad = pad_of(id, file.text())
        seats = pad.seats[-1]
        rounds = pad.definition.rounds if isinstance(pad.definition.rounds, int) else 30
        cells = len(pad.at_end) + len(pad.boxes) + rounds * sum(f.required for f in pad.in_play)
        assert cells * seats * seats * pad.steps < limits.PAD_GAME_STEPS, id


def test_a_name_belongs_to_one_title_and_finds_it():
    pads = files.listed(None)
    owners = Counter(name for _, name in {(p.name, n) for p in pads for n in p.also_called})
    assert max(owners.values()) == 1 and not {pad.name for pad in pads} & {*owners}
    found = [files.find(name, None).id for name in ("ganz schon clever", "LOVE LETTER", "Take 5")]
    assert found == ["thats-pretty-clever", "love-letter", "6-nimmt"]


def test_a_mistyped_name_is_met_with_the_nearest(cli):
    assert "did you mean 'quacks'" in cli("new", "quaks", "Ann", "Ben", code=1).err


def test_the_manual_lists_every_pad():
    page = (ROOT / "docs/scoring.md").read_text(encoding="utf-8").partition("## The titles")[2]
    rows = "".join(line.split("|")[2] for line in page.splitlines() if line.startswith("|"))
    assert sorted(re.findall("`(.+?)`", rows)) == [*SHIPPED]


def test_only_a_search_by_name_reads_other_pads(cli, monkeypatch):
    read, text = [], files.PadFile.text
    monkeypatch.setattr(files.PadFile, "text", lambda file: read.append(file.id) or text(file))
    cli("new", "Sushi Go", "Ann", "Ben", "--id", "g")
    for command in (["add", "g", "maki: 1 2"], ["show", "g"], ["list"], ["--help"]):
        cli(*command)
    assert {*read} == {"sushi-go"}


@pytest.mark.parametrize(
    ("pad", "options", "line", "totals"),
    [
        ("spades", {"failed": "zero"}, "bid: 5 0 4 3; tricks: 4 2 4 3", [0, -68, 0, -68]),
        ("spades", {"bags": 0}, "bid: 1 0 1 0; tricks: 7 0 6 0", [31, 200, 31, 200]),
        ("spades", {}, "bid: 0 5 3 5; tricks: 2 5 2 4", [-128, -100, -128, -100]),
        ("doppelkopf", {}, "re: Ann Ben; eyes: 240; re_call: black", [11, 11, -11, -11]),
        ("doppelkopf", {}, "re: Ann Ben; eyes: 239; re_call: black", [-8, -8, 8, 8]),
        ("doppelkopf", {"scoring": "plus"}, "re: Ann; eyes: 120; extras: 2", [0, 1, 1, 1]),
        ("gin-rummy", {}, "knock: Ben; deadwood: 0 0", [0, 25]),
        ("gin-rummy", {"shutout": False}, "knock: Ann; deadwood: 0 80", [230, 0]),
        ("hearts", {"moon": "self"}, "points: 0 26 0", [0, -26, 0]),
    ],
)
def test_the_rare_deals_score_as_their_rules_say(pad, options, line, totals):
    assert Table(pad, line, players=len(totals), **options).column("score") == totals


def test_a_tie_break_that_was_left_out_is_asked_for(cli):
    cli("new", "splendor", "Ann", "Ben", "--id", "g")
    ran = cli("add", "g", "cards: 15 15; nobles: 0 0")
    assert "fix the last line and add bought: N N" in ran.out + ran.err
    cli("fix", "g", "1", "cards: 15 15; nobles: 0 0; bought: 13 12")
    shown = cli("show", "g").out
    assert "Ben wins" in shown and "level" not in shown


def test_a_pad_with_nothing_required_shows_a_line_for_one_player(cli):
    assert "NAME: peg=N" in cli("new", "cribbage", "Ann", "Ben", "--id", "g").err
    cli("add", "g", "Ben: peg=4")
    undone = cli("undo", "g")
    assert "Ben: score → none" in undone.out + undone.err
