"""What a pad can say about a game, tried on small pads that are made up for it."""

import pytest

from istanbul.errors import NotationError
from istanbul.game import narration
from istanbul.game.seating import Declared
from tabletop import Table


def test_a_half_filled_round_scores_nothing_and_closes_with_its_last_cell():
    table = Table("wizard", "bid: 1 0 1", "Cy: tricks=0", "Ann: tricks=1")
    assert table.column("score") == [None] * 3
    assert narration.verdict(table.replay) == "Round 1 of 20, dealt by Ann. Next: tricks (Ben)."
    assert table.play("Ben: tricks=0").column("score") == [30, 20, -10]
    assert narration.verdict(table.replay).startswith("Round 2 of 20, dealt by Ben.")


def test_a_check_is_made_once_by_the_line_that_completes_what_it_reads():
    table = Table("wizard", "bid: 1 0 -", hook=True)
    assert table.force("Cy: bid=0") == ["wizard.hook"]
    assert table.force("tricks: 1 0 0") == []
    assert table.column("score") == [30, 20, 20]


@pytest.mark.parametrize(
    ("pad", "lines", "rule"),
    [
        ("wizard", ["bid: 2 0 0"], "pad.value"),
        ("wizard", ["bid: 0.5 0 0"], "pad.value"),
        ("wizard", ["bid: 1 0 0", "bid: 0 0 0"], "pad.twice"),
        ("yahtzee", ["twos=3"], "pad.value"),
        ("yahtzee", ["ones=1 twos=2"], "pad.one-box"),
        ("yahtzee", ["Ben: ones=1"], "turn.order"),
        ("yahtzee", ["yahtzee=50 extra=1"], "yahtzee.extra"),
        ("catan", ["settlements=1"], "pad.missing"),
        ("catan", ["roll=5 cities=3"], "catan.settlements"),
        ("skat", ["declarer: Ann Ben"], "pad.value"),
        ("skat", ["game: grand; matadors: 1"], "skat.declarer"),
    ],
)
def test_what_cannot_be_right_is_refused(pad, lines, rule):
    assert Table(pad, *lines[:-1]).broken(lines[-1]) == [rule]


def test_calls_may_come_on_lines_of_their_own():
    table = Table("tichu", "tichu: Ann", "tichu: Ben", "first: Ben", "cards: 30 70", players=4)
    assert table.column("score") == [-70, 170, -70, 170]


def test_a_player_who_leaves_is_no_longer_waited_for():
    table = Table("hearts", "points: 5 5 6 10", "Di: quit", "points: 20 6 0", players=4)
    assert table.column("score") == [25, 11, 6, 10]


def test_a_game_that_began_on_paper_is_joined_by_adjusting():
    table = Table("tichu", "Cy: adjust score 950", "first: Ann; cards: 60 40", players=4)
    assert (table.column("score"), table.replay.winners) == ([1010, 40, 1010, 40], ["Ann", "Cy"])


def test_rounds_can_be_followed_by_categories(own):
    table = own(
        """
        rounds = 2
        ties = ["-puddings"]
        fields = ["dishes"]
        [categories]
        puddings = "6 * (puddings == max(everyone.puddings))"
        """,
        "dishes: 1 2 9",
        "dishes: 3 4 1",
    )
    assert table.broken("dishes: 1 1 1") == ["pad.not-now"]
    assert table.play("puddings: 3 1 2").column("score") == [10, 6, 10]
    assert table.replay.winners == ["Cy"]


def test_the_highest_tie_break_wins_even_where_the_lowest_total_does(own):
    text = 'lowest_wins = true\nties = ["b"]\n[categories]\na = 1\nb = 0'
    assert own(text, "a: 3 3 4; b: 1 2 9").replay.winners == ["Ben"]


def test_the_state_can_name_who_is_next_and_who_deals(own):
    text = """
        turns = "passes_to"
        dealer = "total == max(everyone.total)"
        [fields]
        gain = 1
        passes_to = { picks = 1 }
        """
    table = own(text, "gain=1; passes to: Cy", "gain=5; passes to: Ben")
    assert narration.verdict(table.replay) == "Round 2, dealt by Cy. Ben to play."
    assert table.column("score") == [1, 0, 5]


@pytest.mark.parametrize(("answer", "won"), [("yes", True), ("no", False)])
def test_a_cooperative_game_is_won_or_lost_by_all(own, answer, won):
    text = """
        cooperative = true
        wins = "cured"
        [categories]
        cured = { of = "table", yes_no = true }
        level = { of = "table" }
        """
    table = own(text, f"cured: {answer}", "level: 7")
    assert (table.column("won"), table.column("score")) == ([won] * 3, [7] * 3)


def test_a_sudden_win_needs_no_score(own):
    text = (
        'sudden_win = "conquest"\n[categories]\ngold = 1\nconquest = { picks = 1, optional = true }'
    )
    table = own(text, "conquest: Ben")
    assert (table.replay.winners, table.column("score")) == (["Ben"], [None] * 3)


def test_partners_points_are_added_and_teams_are_in_the_order_of_naming(own):
    teams = Declared(teams=["Blue=Ben,Di", "Red=Ann,Cy"])
    text = '[fields]\nmelds = { of = "team" }\nleft = -1'
    table = own(text, "melds: 100 10; left: 1 2 3 4", players=4, declared=teams)
    assert table.column("score") == [6, 94, 6, 94]


def test_an_expansion_brings_its_field_and_a_default_can_follow_the_players(own):
    text = """
        [options]
        bees = false
        worth = { default = "6 - players" }
        [categories]
        birds = 1
        honey = { when = "bees", points = "honey * worth" }
        """
    assert own(text, "birds: 1 2 3").replay.status == "finished"
    assert own(text).broken("Ann: honey=1") == ["pad.not-now"]
    assert own(text, "birds: 1 2", "honey: 1 0", players=2, bees="yes").column("score") == [5, 2]


def test_tables_go_by_place_by_word_and_by_threshold(own):
    text = """
        [categories]
        set = "by_place[set]"
        suit = { choices = ["Kreuz", "Pik"], points = "by_word[suit]" }
        sheep = "reached[sheep]"
        [tables]
        by_place = [0, 1, 3]
        by_word = { Kreuz = 120, Pik = 110 }
        reached = { 0 = -1000, 1 = 1000, 4 = 2000 }
        """
    table = own(text, "set: 0 1 2; suit: k pik PIK; sheep: 0 3 9")
    assert table.column("score") == [-880, 1111, 2113]


def test_a_formula_that_fails_counts_nothing_and_flags_its_line(own):
    table = own('fields = ["a"]\n[values]\nshare = "6 / a"\n[score]\nx = "share if a != 9 else 1"')
    assert "values.share fails: it divides by zero" in table.violations("a: 0 2 4")[0].message
    assert table.force("a: 0 2 4") == ["pad.formula"]
    assert table.column("score") == [0, 3, 1.5]


@pytest.mark.parametrize(
    "line",
    [
        "Bid : 1, 0, 0+1",
        "bid: 1,0,1",
        "b: ۱ ۰ ۱",
        "1 0 1",
        "bid 1 0 0 + 1",
        "An: bid=1; 2: b=0; Cy: bid=1",
    ],
)
def test_a_line_can_be_typed_in_many_ways(line):
    assert Table("wizard", line).state.entries == {"bid": (None, 1, 0, 1)}


def test_the_last_value_is_offered_and_never_filled_in_unasked():
    table = Table("hearts", players=4)
    with pytest.raises(NotationError, match=r"points for Di .* it comes to 4"):
        table.force("points: 13 5 4")
    assert table.play("points: 13 * 4 4").column("score") == [13, 5, 4, 4]
    assert table.play("points: 2 * 4 10 4 4").column("score") == [21, 15, 8, 8]
    with pytest.raises(NotationError, match="do not settle bid for Cy"):
        Table("wizard").force("bid: 1 0 *")


def test_names_that_look_like_notation_are_still_names(archive, write_pad):
    write_pad('name = "M"\n[fields]\nred = 1\nout = { picks = "any", points = 10 }')
    game = archive.new("mine", ["Red", "Mary Ann", "a;b", "Mary"])
    game.add("red: 1 2 3 -")
    played = game.add("Mary: red=4; out: Mary Ann 3 Red")
    assert game.replay.notation(played) == "Mary: red=4; out: Mary Ann 3 Red"
    assert [seat.score for seat in game.replay.standings] == [11, 12, 13, 4]
