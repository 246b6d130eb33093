import numpy as np
import pytest

from effort import with_more_effort
from istanbul.analysis.yahtzee import solver
from istanbul.analysis.yahtzee.card import BOXES, FULL_CARD, Card, Rules, choices
from istanbul.analysis.yahtzee.judging import judge
from istanbul.analysis.yahtzee.solution import Solution


def quietly(done, total):
    pass


@pytest.fixture
def judged(cli, archive):
    def play(*lines, players=("Ann", "Ben")):
        cli("new", "yahtzee", *players, "--id", "y")
        cli("add", "y", *lines)
        return judge(archive.open("y").replay, quietly)

    return play


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (Rules(), 254.5896),
        pytest.param(Rules(jokers="forced"), 254.5877, marks=with_more_effort),
        pytest.param(Rules(extra_points=0, jokers="none"), 245.8708, marks=with_more_effort),
    ],
)
def test_the_empty_card_gives_the_published_optimum(rules, published):
    assert round(Solution(rules, quietly).to_come(Card()), 4) == published


def test_the_last_box_is_worth_what_arithmetic_gives():
    table = Solution(Rules(), quietly)
    assert table.to_come(Card(FULL_CARD ^ 1 << BOXES.index("chance"))) == pytest.approx(70 / 3)
    five_of_a_kind = Card(FULL_CARD ^ 1 << BOXES.index("yahtzee"))
    assert table.to_come(five_of_a_kind) == pytest.approx(50 * 2783176 / 6**10)


def test_a_forced_joker_goes_in_its_upper_box_and_then_in_a_lower_one():
    forced, filled = Rules(jokers="forced"), 1 << BOXES.index("yahtzee")
    assert list(choices(forced, filled, (4,) * 5)) == [(3, False)]
    lower = list(choices(forced, filled | 1 << 3, (4,) * 5))
    assert lower == [(box, True) for box in (6, 7, 8, 9, 10, 12)]


def test_a_kept_table_is_read_and_a_damaged_one_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("ISTANBUL_CACHE", str(tmp_path))
    solved = []
    monkeypatch.setattr(solver, "solve", lambda *_: solved.append(1) or np.ones((1, 1, 1)))
    Solution(Rules(), quietly), Solution(Rules(), quietly)
    assert len(solved) == 1
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes().replace(np.ones(1).tobytes(), bytes(8)))
    assert Solution(Rules(), quietly).to_come(Card()) == 1
    assert len(solved) == 2


def test_a_turn_changes_the_expected_score_by_its_luck_less_its_cost(judged):
    found = judged("chance=16 dice=44413", "sixes=18 dice=66612")
    wrong, right = found.choices
    assert (wrong.played, wrong.best, round(wrong.cost, 2)) == ("chance=16", "fours=12", 13.46)
    assert (right.best, right.cost) == ("sixes=18", 0)
    assert found.expected[1][0] - found.expected[0][0] == pytest.approx(wrong.luck - wrong.cost)
    assert found.expected[1][1] == found.expected[0][1]


def test_a_further_yahtzee_is_a_joker_and_earns_its_bonus(judged):
    found = judged("yahtzee=50", "twos=6", "large_straight=40 extra=1 dice=22222", players=["Ann"])
    (joker,) = found.choices
    assert joker.cost == 0
    assert found.expected[3][0] - found.expected[2][0] == pytest.approx(joker.luck)


def test_dice_that_do_not_give_the_box_are_named_and_not_judged(judged):
    found = judged("fours=16 dice=44413")
    assert found.choices == []
    assert "The dice do not give what was written in turn 1." in found.notes


def test_a_full_card_expects_its_own_total(judged):
    upper = [f"{box}={3 * face}" for face, box in enumerate(BOXES[:6], 1)]
    found = judged(*upper, *(f"{box}=0" for box in BOXES[6:]), players=["Ann"])
    assert found.expected[13] == [63 + 35]


def test_the_review_has_the_expected_scores_and_the_cost_of_each_box(judged, cli):
    judgement = judged("chance=20 dice=44444", "fours=12 dice=44413")
    found = cli("review", "y", "--json").json
    assert [turn["expected"] for turn in found["turns"]] == list(judgement.expected.values())
    assert found["box_choices"][0]["best"] == "yahtzee=50"
    for form in ((), ("--html", "-")):
        told = " ".join(cli("review", "y", *form).out.split())
        for words in ("Expected final score", "50 in yahtzee was better", "points, not wins"):
            assert words in told
