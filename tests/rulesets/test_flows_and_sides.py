"""Games whose turns do not go round the table, and games that a team or the table wins."""

import dataclasses

import msgspec
import pytest

from istanbul.analysis.review.model import contenders
from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from istanbul.rulesets import Scoring, Turns
from plug_ins import ALMS, PORTERS, WELL


@pytest.fixture(autouse=True)
def installed():
    with registry.on_trial(PORTERS), registry.on_trial(ALMS), registry.on_trial(WELL):
        yield


@pytest.fixture
def porters(cli, archive):
    """Ben takes the first trick and leads the second, to which Cy has played."""
    cli("new", "porters", "Ann", "Ben", "Cy", "Di", "--id", "p")
    cli("add", "p", "3", "5", "24", "1", "2", "8")
    return lambda: archive.open("p").replay


def movers(replay):
    return "".join(replay.name(line.move.seat)[0] for line in replay.lines if not line.aside)


def teams(replay):
    return {side.name: side.seats for side in replay.sides}


def test_the_winner_of_a_trick_leads_and_scores_for_the_team(porters, cli):
    assert movers(porters()) == "ABCDBC"
    assert [standing.score for standing in porters().standings] == [0, 1, 0, 1]
    assert "it is Di's turn, not Ann's" in cli("add", "p", "Ann: 4", code=1).err


def test_a_fix_that_gives_the_trick_away_flags_or_reseats_the_later_turns(porters, cli):
    assert "Turn 5 now breaks a rule" in cli("fix", "p", "2", "4", "--dry-run").err
    cli("fix", "p", "2", "4", "--reseat")
    assert (movers(porters()), porters().flags) == ("ABCDAB", [])
    cli("undo", "p")
    assert movers(porters()) == "ABCDBC"


def test_a_missed_and_a_doubled_card_are_reseated_by_who_takes_the_trick(porters, cli):
    cli("insert", "p", "3", "7", "--reseat")
    assert (movers(porters()), porters().flags) == ("ABCDCDA", [])
    cli("strike", "p", "3", "--reseat")
    assert (movers(porters()), porters().flags) == ("ABCDBC", [])


def test_the_game_goes_on_past_a_turn_unseen_and_a_player_who_left(porters, cli):
    cli("add", "p", "?", "Ann: quit")
    assert porters().state.taken == (0, 1, 1, 0)
    cli("add", "p", "9", "11", "13", "15")
    assert (movers(porters()), porters().flags) == ("ABCDBCDCDBB", [])
    assert "Ben and Di win." in cli("add", "p", "Cy: quit").err


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (["--players Ben,Ann,Cy,Di"], {"Ben & Cy": (1, 3), "Ann & Di": (2, 4)}),
        (
            ["--players Ann,Ben,Cy,Di,Ed,Flo"],
            {"Ann & Cy & Ed": (1, 3, 5), "Ben & Di & Flo": (2, 4, 6)},
        ),
        (["--team Red=Ann,Ben"], {"Red": (1, 2), "Cy & Di": (3, 4)}),
        (["--team Ann,Ben", "--players Ann,Eve,Cy,Di"], {"Ann & Eve": (1, 2), "Cy & Di": (3, 4)}),
        (["--team Red=Ann,Cy", "--players Ben,Ann,Cy,Di"], {"Ben & Di": (1, 4), "Red": (2, 3)}),
    ],
)
def test_teams_follow_an_edit(porters, cli, edits, expected):
    for edit in edits:
        cli("edit", "p", *edit.split())
    assert teams(porters()) == expected


def test_a_table_that_cannot_be_two_equal_teams_is_refused(porters, cli):
    assert "2 teams of the same size" in cli("edit", "p", "--team", "Red=Ann", code=1).err
    assert "takes 4 or 6 players, not 5" in cli("new", "porters", *"ABCDE", code=1).err


def test_a_what_if_and_a_text_keep_the_teams_and_the_order(porters, cli, archive, tmp_path):
    cli("edit", "p", "--team", "Red=Ann,Ben")
    cli("add", "p", "?", "Ann: quit", "9")
    branch = archive.open(cli("what-if", "p", "4").out.strip()).replay
    assert (teams(branch), [*branch.rules.flow.due(branch.state)]) == (teams(porters()), [2])
    state, text = porters().state, tmp_path / "game.txt"
    cli("export", "p", "-o", text)
    archive.find("p").unlink()
    cli("import", text)
    assert porters().state == state


def test_bots_play_it_to_the_end_and_the_review_follows_the_teams(cli, archive):
    cli("simulate", "porters", "--players", "6", "--seed", "1")
    replay = archive.open("last").replay
    assert (replay.turn, replay.state.clock.round, replay.flags) == (24, 4, [])
    assert [seat.place for seat in replay.standings] in ([1, 2] * 3, [2, 1] * 3)
    assert "Amber (bot) & Coral (bot) & Ember (bot)" in cli("review", "last").out


def test_the_help_offers_no_resume_where_the_game_counts_its_rounds(porters, cli):
    assert "resume" not in cli("rules", "porters").out
    assert "counts its own rounds" in cli("add", "p", "Ann: resume 3", code=1).err


@pytest.fixture
def alms(cli, archive):
    cli("new", "alms", "Ann", "Ben", "Cy", "--id", "a")
    cli("add", "a", "Cy: 10")
    return lambda: archive.open("a").replay


def test_everybody_acts_once_in_any_order_and_the_last_round_is_completed(alms, cli):
    assert "it is Ann's or Ben's turn, not Cy's" in cli("add", "a", "Cy: 1", code=1).err
    cli("add", "a", "Ben: 2")
    assert (alms().status, contenders(ALMS, alms().state)) == ("playing", [1, 3])
    assert "Ann wins." in cli("add", "a", "11").err


def test_a_round_ends_when_the_last_player_whom_it_waits_for_leaves(alms, cli):
    assert "Cy wins." in cli("add", "a", "Ann: 2", "Ben: quit").err


def test_the_others_go_on_if_a_ruleset_waits_for_a_leaver_whatever_happens(alms, cli):
    stubborn = msgspec.structs.replace(ALMS.flow, awaited=lambda pot: (1,))
    with registry.on_trial(dataclasses.replace(ALMS, flow=stubborn, turns=Turns())):
        assert "Ben and Cy to play." in cli("add", "a", "Ann: quit").err


def test_lines_in_any_order_stay_with_their_people_in_a_new_seating(alms, cli):
    cli("edit", "a", "--players", "Cy,Ann,Ben")
    assert (movers(alms()), alms().state.given) == ("C", (10, 0, 0))
    assert "Cy acts in turn 1" in cli("edit", "a", "--players", "Ann,Ben", code=1).err


def test_bots_take_their_turns_in_any_order():
    replay = Simulation("alms", ["random"] * 3, seed=1).play().replay
    rounds = [movers(replay)[start : start + 3] for start in range(0, replay.turn, 3)]
    assert {"".join(sorted(each)) for each in rounds} == {"ABC"} and len(set(rounds)) > 1


@pytest.mark.parametrize(
    ("lines", "verdict", "won"),
    [(["9 9", "1 1"], "Ann and Ben win.", True), (["1 1"] * 3, "Everyone loses.", False)],
)
def test_the_rules_say_whether_the_table_has_won(cli, archive, lines, verdict, won):
    cli("new", "well", "Ann", "Ben")
    assert verdict in cli("add", "last", *lines).err
    assert [seat.won for seat in archive.open("last").replay.standings] == [won, won]


def test_a_correction_turns_the_table_s_win_into_a_loss(cli):
    cli("new", "well", "Ann", "Ben")
    cli("add", "last", "1 1", "1 1", "9 9")
    assert "Everyone loses." in cli("fix", "last", "3", "9 1").err


def test_rivals_can_all_lose_too(cli):
    rivals = dataclasses.replace(
        WELL, scoring=lambda pot: Scoring(winners=WELL.scoring(pot).winners)
    )
    with registry.on_trial(rivals):
        cli("new", "well", "Ann", "Ben")
        assert "Everyone loses." in cli("add", "last", "2 1", "1 1", "1 1").err
