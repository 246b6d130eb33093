"""Our rulesets pass every check, and each check notices a ruleset that is broken on purpose."""

import dataclasses
import os

import msgspec
import pytest
from msgspec.structs import replace

from istanbul import conformance as c
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.rulesets import Board, Cell, Flow, Piece, Scoring, Teams, Turns, Violation, scores
from istanbul.rulesets.istanbul import dice, lite
from istanbul.rulesets.istanbul.tables import RubyRow
from istanbul.rulesets.scores.sheet import Scored
from plug_ins import ALMS, PIG, PORTERS, WELL, Gave, waiting

IN_PROCESS = [check for check in c.CHECKS if check is not c.hash_seeds_change_nothing]
DICE, SCORES = dataclasses.replace(dice.RULES, seats=range(2, 3), rate=None), scores.RULES


@pytest.mark.parametrize("name", registry.installed())
def test_every_ruleset_keeps_the_contract(name):
    for check in IN_PROCESS:
        check(name)


def test_no_ruleset_depends_on_the_hash_seed():
    c.hash_seeds_change_nothing(*registry.installed())


@pytest.mark.parametrize("rules", [PIG, PORTERS, ALMS, WELL], ids=lambda rules: rules.name)
def test_a_ruleset_need_not_be_installed_to_be_checked(rules):
    for check in IN_PROCESS:
        check(rules)
    with pytest.raises(IstanbulError, match="is not installed"):
        registry.load(rules.name)


def broken(rules, **changes):
    """The ruleset with other fields. The name of a part takes a dict of that part's."""
    parts = {
        name: msgspec.structs.replace(getattr(rules, name), **fields)
        for name, fields in changes.items()
        if isinstance(fields, dict)
    }
    return dataclasses.replace(rules, **changes | parts)


def with_wrong_keys(state):
    prompt = DICE.notation.prompt(state)
    return replace(prompt, choices=tuple(replace(each, key="pass") for each in prompt.choices))


def spelled_without_gaps(sheet, event, following):
    return SCORES.notation.spell(sheet, event, following).replace("- ", "")


def no_losses(sheet, event):
    return [Violation("no", "a loss")] * (isinstance(event, Scored) and event.points < 0)


def only_with_three(sheet, seat):
    return SCORES.standing(sheet, seat) if sheet.clock.seats == 3 else ("many",)


def only_without_teams(sheet, seat):
    return (float("nan"),) if sheet.clock.teams else SCORES.standing(sheet, seat)


def ends_only_seen_turns(game):
    return game


def forgets_leavers(pot):
    return pot if pot.clock.mover in pot.clock.gone else ALMS.turns.end(pot)


def giving_in_place(pot, event):
    pot.given[event.seat - 1] += event.coins
    return pot


def start_that_differs(clock, options):
    return replace(WELL.start(clock, options), done=(object(),))


def own_tricks(game, seat):
    return (game.taken[seat - 1],)


def in_round(round):
    return Flow.any_order(waiting, round)


IN_PLACE = {
    "start": lambda clock, options: replace(WELL.start(clock, options), given=[0] * clock.seats),
    "apply": giving_in_place,
}
STRAY_PIECE = Board("cards", ((Cell(pieces=(Piece("card", 9),)),),))
NO_BOTS = {"make_up": None}

FAULTS = [
    (c.offered_choices_are_legal, "never", DICE, {"check": lambda *_: [Violation("no", "never")]}),
    (c.offered_choices_are_legal, "a loss", SCORES, {"check": no_losses}),
    (c.offered_choices_are_legal, "to be tried on", WELL, {"bots": NO_BOTS}),
    (c.offered_choices_are_legal, "no number of players", PORTERS, {"setup": {"teams": Teams(5)}}),
    (c.keys_mean_their_choices, "gives", DICE, {"notation": {"prompt": with_wrong_keys}}),
    (c.the_flow_goes_on, r"seats \[0\]", PORTERS, {"flow": Flow.named(lambda _: 0, lambda _: 1)}),
    (c.the_flow_goes_on, "back to round 0", ALMS, {"flow": in_round(lambda pot: pot.rounds)}),
    (c.the_flow_goes_on, "never ends", ALMS, {"flow": in_round(lambda pot: 1)}),
    (c.the_flow_goes_on, "nobody saw", PORTERS, {"turns": {"end": ends_only_seen_turns}}),
    (c.the_flow_goes_on, "has left", ALMS, {"turns": Turns(end=forgets_leavers)}),
    (c.scores_fit_the_sides, "stand apart", PORTERS, {"standing": own_tricks}),
    (c.scores_fit_the_sides, "stand apart", PORTERS, {"scoring": lambda _: Scoring(winners=(1,))}),
    (c.scores_fit_the_sides, "many", SCORES, {"standing": only_with_three}),
    (c.scores_fit_the_sides, "nan", SCORES, {"standing": only_without_teams}),
    (c.scores_fit_the_sides, "nan", SCORES, {"standing": only_without_teams, "bots": NO_BOTS}),
    (c.scores_fit_the_sides, "winners", WELL, {"scoring": lambda _: Scoring(winners=(0,))}),
    (
        c.scores_fit_the_sides,
        "cooperative",
        WELL,
        {"scoring": lambda pot: Scoring(cooperative=pot.clock.turn > 1)},
    ),
    (c.notation_round_trips, "printed as", DICE, {"notation": {"spell": lambda *_: "; pass"}}),
    (c.notation_round_trips, "printed as", SCORES, {"notation": {"spell": spelled_without_gaps}}),
    (c.encoding_round_trips, "through a log", WELL, {"start": start_that_differs}),
    (c.text_round_trips, "through the text format", WELL, {"start": start_that_differs}),
    (
        c.components_are_conserved,
        "rub",
        DICE,
        {"turns": {"end": lambda state: dice.counters.adjust(state, 1, "rubies", 3)}},
    ),
    (c.descriptions_have_their_types, "not one of", DICE, {"sql": {"tables": ()}}),
    (
        c.descriptions_have_their_types,
        "wrong type",
        DICE,
        {"sql": {"rows": lambda *_: [RubyRow("red", "4")]}},
    ),
    (c.descriptions_have_their_types, "position", WELL, {"table": lambda pot: {"goal": 20}}),
    (c.descriptions_have_their_types, "lira", DICE, {"holdings": lambda *_: {"lira": "some"}}),
    (c.descriptions_have_their_types, "rectangle", WELL, {"places": lambda pot: [[]]}),
    (c.drawings_are_sound, "a piece", PORTERS, {"drawing": {"boards": lambda _: [STRAY_PIECE]}}),
    (c.corrections_hold, "again changes the game", WELL, IN_PLACE),
    (
        c.corrections_hold,
        "again changes the game",
        WELL,
        {"notation": {"spell": lambda *_: "9"}},
    ),
]


@pytest.mark.parametrize(("check", "complaint", "rules", "fault"), FAULTS)
def test_a_check_catches_a_faulty_ruleset(check, complaint, rules, fault):
    with pytest.raises(AssertionError, match=complaint):
        check(broken(rules, **fault))


def test_a_reader_that_trips_over_a_short_line_is_caught():
    def read(pot, words):
        cells = words.take_all().split()
        return [Gave(seat + 1, int(cells[seat])) for seat in range(pot.clock.seats)]

    with pytest.raises(IndexError, match="needs a NotationError"):
        c.corrections_hold(broken(WELL, notation={"read": read}))


@pytest.mark.parametrize("rules", [lite.RULES, WELL], ids=lambda rules: rules.name)
def test_a_ruleset_that_raises_on_nonsense_fails_with_its_traceback(monkeypatch, capsys, rules):
    def strict(state, event):
        if any(rules.check(state, event)) or state.clock.over:
            raise KeyError("illegal")
        return rules.apply(state, event)

    monkeypatch.setattr(c, "CHECKS", (c.nonsense_never_raises, c.notation_round_trips))
    with registry.on_trial(broken(rules, seats=range(2, 3), apply=strict)):
        assert c.main([rules.name]) == 1
    out, err = capsys.readouterr()
    assert [line.split()[0] for line in out.splitlines()] == ["FAIL", "ok"]
    assert "in strict" in err


def test_a_state_that_depends_on_the_process_is_caught():
    def start(clock, options):
        return replace(SCORES.start(clock, options), totals=(os.getpid(),) * clock.seats)

    with pytest.raises(AssertionError, match="gives Score sheet other states"):
        c.hash_seeds_change_nothing(broken(SCORES, start=start))
