"""Moving, fees, encounters, cards, tiles and the end. 'engine' marks faults that others had."""

from random import Random

import pytest

from istanbul.errors import NotationError
from istanbul.game.composer import Composer
from istanbul.game.game import RuleError
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import setup
from tabletop import Table

EMPTY_STACK = "assistant1 1 assistant10 1 assistant13 1 assistant16 1"


@pytest.mark.parametrize(
    ("line", "legal"),
    [
        ("2 -", True),
        ("4 -", True),
        ("7 -", False),
        ("15 -", False),
        ("far 15 -", True),
        ("far 4 -", False),
    ],
)
def test_engine_a_move_is_one_or_two_steps_and_with_the_card_three_or_four(line, legal):
    assert Table("board").broken(line) == ([] if legal else ["board.distance"])


def test_engine_the_card_does_not_reach_five_steps():
    assert Table("board", "adjust at 15").broken("far 1 -") == ["board.distance"]


def test_an_assistant_is_left_or_picked_up(beside):
    assert beside(2).play("2").has(1, "assistants_on") == [2]
    assert beside(2, "assistant2 1").play("2").has(1, "assistants") == 4


def test_engine_declining_the_assistant_ends_the_turn(beside):
    assert beside(2).play("2!").has(1, "assistants") == 4
    assert beside(2, "assistant2 1").play("2!").has(1, "assistants_on") == [2]
    assert beside(2).broken("2! fill") == ["board.turn-ended"]
    assert beside(2).play("2! five").has(1, "lira") == 7


def test_engine_an_empty_stack_ends_the_turn_except_at_the_fountain(beside):
    assert beside(2, EMPTY_STACK).broken("2") == ["board.no-assistant"]
    assert beside(7, EMPTY_STACK).broken("7") == []


def test_the_return_card_works_before_and_just_after_the_move(beside):
    for line in ("return 1 2", "2 return 1"):
        assert beside(2, EMPTY_STACK).play(line).has(1, "assistants_on") == [2, 10, 13, 16]
    assert beside(2, "assistant1 1").broken("2 do return 1") == ["board.card-timing"]


def test_every_other_merchant_is_paid_or_none(beside):
    both = ("Ben: adjust at 2", "Cy: adjust at 2")
    assert beside(2, "lira 4", *both).play("2").column("lira") == [0, 5, 6]
    assert beside(2, "lira 3", *both).broken("2") == ["board.fee"]
    assert beside(2, "lira 3", *both).play("2 five").column("lira") == [4, 5, 6]
    unpaid = beside(2, "lira 4", *both).play("2!$")
    assert (unpaid.column("lira"), unpaid.has(1, "assistants_on")) == ([4, 3, 4], [2])
    assert beside(2).broken("2!$") == ["board.no-fee"]
    assert beside(7, "lira 0").broken("7") == []


def test_engine_a_neutral_merchant_is_paid_and_rolled_away(beside):
    assert beside(14, players=2).broken("14 -") == ["board.unfinished"]
    table = beside(14, "fabric 2", players=2).play("14 44 r")
    assert (table.column("lira"), table.state.neutrals) == ([0, 3], (8, 15, 16))
    assert beside(14, players=2).play("14!$").state.neutrals == (14, 15, 16)
    assert beside(7, "lira 0 neutral1 7", players=2).play("7").state.neutrals[0] == 7


def test_catching_is_compulsory_and_rewarded_for_each(beside):
    table = beside(2, "lira 0 family 2", "Ben: adjust family 2", "Cy: adjust family 2")
    assert table.broken("2 l") == ["board.must-catch"]
    table.play("2 l c")
    assert (table.column("family"), table.has(1, "lira"), table.has(1, "cards")) == (
        [2, 12, 12],
        3,
        2,
    )


@pytest.mark.parametrize("line", ["2 c g 8", "2 c s b 8"])
def test_an_encounter_can_follow_a_card_that_was_not_seen(beside, line):
    table = beside(2, "", "Ben: adjust family 2").play(line)
    assert (table.has(1, "lira"), table.state.player(1).hand) == (0, ())


def test_engine_a_catch_with_the_figures_unused_does_not_block_the_next_turn(beside):
    beside(2, "", "governor 2; smuggler 2", "Ben: adjust family 2").play("2 l", "3")


def test_the_governor_takes_lira_or_any_card_and_moves_on(beside):
    assert beside(2, "", "governor 2").play("2 g 8").state.governor == 8
    table = beside(2, "", "governor 2").play("2 - g stay -stay ?")
    assert (table.has(1, "lira"), table.has(1, "cards"), table.state.pile) == (2, 1, ("stay",))
    assert beside(2, "lira 1", "governor 2").broken("2 g 8") == ["board.encounter-cost"]
    assert beside(2, "", "governor 3").broken("2 g 8") == ["board.figure-absent"]
    assert beside(2).broken("2 g pile 8") == ["board.pile"]


def test_the_smuggler_takes_lira_or_a_good_the_new_one_included(beside):
    assert beside(2).play("2 s b 8").has(1, "goods") == {"fabric": 2, "jewelry": 1}
    assert beside(2, "lira 0").play("2 s b -b 8").has(1, "goods") == {"fabric": 2}
    assert beside(2).broken("2 s b -y 8") == ["board.encounter-cost"]


def test_engine_a_figure_that_rolls_its_own_place_serves_once(beside):
    assert beside(2, "lira 9", "governor 2").broken("2 g 2 g 8") == ["board.figure-once"]


def test_engine_encounters_come_in_any_order_but_one_at_a_time(beside):
    table = beside(2, "lira 0", "Ben: adjust family 2")
    assert table.broken("2 s b -r 8 l g 5") == []
    assert "board.unfinished" in table.broken("2 l g five -2 s b -r 8")


def test_engine_a_figure_starts_where_two_dice_can_put_it():
    assert Table("board").broken("governor 15") == ["board.figure-place"]


def test_engine_figures_and_the_black_market_go_by_two_dice(beside):
    for place, line in ((2, "2 g ? -2 "), (8, "8 g ")):
        table = beside(place)
        choices = table.replay.rules.notation.prompt(
            Composer(table.replay).compose(line).state
        ).choices
        assert {int(each.key): each.weight for each in choices} == dict(
            zip(range(2, 13), [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], strict=True)
        )


def test_the_menu_tells_the_demand_on_top_from_the_next(beside):
    table = beside(11, "fabric 1")
    for line, label in (("11 ", "tile on top: rggyb"), ("11 r ", "next tile: rggyb")):
        options = Composer(table.replay).compose(line).menu.options
        assert {each.key: each.label for each in options}["d1"] == label


def test_a_hidden_card_becomes_known_when_it_is_played():
    table = Table("board", "2 five")
    assert (table.has(1, "cards"), table.state.pile) == (0, ("five",))
    assert Table("board").broken("2 five five") == ["board.card-not-held"]
    assert Table("board", "deal good ? ?").broken("2 five") == ["board.card-not-held"]


def test_engine_there_is_no_fifth_one_good_card(beside):
    table = beside(6, "", "deal good good good")
    assert table.broken("6 good good -good") == ["board.card-count"]


def test_an_empty_deck_is_made_anew_from_the_pile(beside):
    table = beside(2, "cards 24").play("five 2 g five 8")
    assert (table.state.pile, table.state.deck, table.has(1, "hand")[0]) == ((), 0, "five")
    assert "board.no-cards" in beside(2, "cards 24").broken("2 g 8")


def test_engine_several_any_time_cards_can_be_played(beside):
    table = beside(2, "cards 3").play("five 2 do good b five")
    assert (table.has(1, "lira"), table.has(1, "goods")) == (12, {"fabric": 2, "jewelry": 1})


def test_the_stay_card_treats_the_place_as_just_reached():
    table = Table("board", "adjust at 2 assistant2 1", "Ben: adjust at 2", "stay")
    assert (table.column("lira"), table.has(1, "assistants")) == ([0, 5, 4], 4)
    assert Table("board").broken("stay") == []


def test_two_twice_cards_give_three_actions(beside):
    assert beside(5, "cards 2 lira 0").play("5 twice do do twice").has(1, "lira") == 7


@pytest.mark.parametrize("line", ["2 far", "2 play dealer", "2 any", "family l 2", "5 - twice -"])
def test_a_card_out_of_its_time_is_refused(line):
    assert "board.card-timing" in Table("board").broken(line)


def test_no_card_is_played_in_the_middle_of_the_caravansary(beside):
    assert "board.unfinished" in beside(6).broken("6 ? ? play five")


@pytest.mark.parametrize(
    ("line", "lira"),
    [("9 9 25 turn", 9), ("9 9 25 again 21", 2), ("9 9 7 turn 9", 9), ("9 9 55 again 3", 2)],
)
def test_the_red_tile_turns_a_die_or_rolls_again_for_good(beside, line, lira):
    assert beside(9, "lira 0 tile-red 1").play(line).has(1, "lira") == lira


def test_engine_the_red_tile_is_the_players_choice_once_and_only_there(beside):
    assert beside(8, "tile-red 1").play("8 g 31 turn").has(1, "goods") == {"spice": 1, "jewelry": 1}
    table = beside(9, "tile-red 1 lira 9")
    assert table.broken("9 9 21 again 22 turn") == ["board.tile-once"]
    assert table.broken("9 9 21 turn 46") == ["board.red-turn"]
    assert table.broken("9 - g 21 turn 7") == ["board.tile-timing"]
    assert beside(9).broken("9 9 25 turn") == ["board.tile-not-owned"]


def test_engine_the_green_tile_works_once_with_a_warehouse_and_ends_the_action(beside):
    table = beside(2, "tile-green 1 lira 9")
    assert table.broken("2 +b +b") == ["board.tile-once"]
    assert table.broken("2 +b fill") == ["board.one-action"]
    assert table.broken("2 g 8 +b") == ["board.tile-timing"]
    assert beside(5, "tile-green 1").broken("5 +b") == ["board.tile-timing"]


def test_engine_the_yellow_tile_works_once_a_turn(beside):
    has = "tile-yellow 1 lira 9 assistant1 1"
    assert beside(2, has).broken("y 1 2 y 2") == ["board.tile-once"]
    assert beside(2, has, yellow_once="no").play("y 1 2 y 2").has(1, "assistants") == 4
    assert beside(15, "fruit 2").play("15 y; y 15").has(1, "assistants") == 4


def ended(ann, ben="", cy=""):
    stated = (f"{seat}: adjust rubies 5 lira 9 {has}" for seat, has in enumerate((ann, ben, cy), 1))
    table = Table("board", *stated, "2!", "3!")
    assert table.replay.status == "playing"
    return table.play("12!")


@pytest.mark.parametrize(
    ("ann", "ben", "places"),
    [
        ("rubies 6 lira 0", "", [1, 2, 2]),
        ("lira 8 fabric 2", "lira 10", [3, 1, 2]),
        ("fabric 1 cards 0", "", [1, 2, 2]),
        ("", "cards 2", [2, 1, 2]),
        ("", "", [1, 1, 1]),
    ],
)
def test_engine_rubies_then_lira_goods_and_cards_decide_and_a_full_tie_is_shared(ann, ben, places):
    assert ended(ann, ben).column("place") == places


def test_engine_a_card_after_the_last_turn_can_decide_and_is_no_turn():
    table = ended("lira 12")
    assert table.broken("Ben: far")[0] == "board.card-timing"
    table.play("Ben: five")
    assert (table.replay.winners, table.replay.turn) == (["Ben"], 3)


def test_engine_a_refused_line_changes_nothing(archive):
    game = archive.new("board", ["Ann", "Ben", "Cy"])
    before = game.replay.state, game.path.read_bytes()
    with pytest.raises(RuleError, match="dealer-cost"):
        game.add("five 12 16")
    assert (game.replay.state, game.path.read_bytes()) == before


def test_an_illegal_action_takes_effect_as_named_wherever_the_merchant_stands():
    table = Table("board")
    assert table.force("2 buy") == ["board.wrong-place", "board.dealer-cost"]
    assert (table.has(1, "rubies"), table.has(1, "lira")) == (1, 0)


def test_a_correction_flows_forward_through_fees(cli):
    cli("new", "board", "Ann", "Ben", "Cy")
    cli("add", "last", "2", "3")
    cli("fix", "last", "1", "3")
    assert [each["lira"] for each in cli("show", "last", "--json").json["players"]] == [4, 1, 4]


def test_engine_undo_reaches_back_past_a_roll_because_the_log_holds_the_outcome(cli):
    cli("new", "board", "Ann", "Ben", "Cy")
    cli("add", "last", "2 s b 8")
    cli("undo", "last")
    cli("redo", "last")
    assert cli("show", "last", "--json").json["table"]["smuggler"] == "Black Market"


def test_engine_random_layouts_keep_both_constraints_and_a_seed_repeats_one():
    layouts = [setup.random_layout(Random(seed)) for seed in range(200)]
    assert {layout.index(7) for layout in layouts} == {5, 6, 9, 10}
    assert all(c.GRID.distance(layout.index(8), layout.index(9)) >= 3 for layout in layouts)
    assert layouts[3] == setup.random_layout(Random(3))


def test_a_layout_against_the_recommendation_is_accepted_with_a_warning():
    table = Table("board", "layout 7 8 9 1 2 3 4 5 6 10 11 12 13 14 15 16")
    assert len(list(table.replay.rules.description.advice(table.state))) == 2
    assert Table("board", layout="long").state.layout[:4] == (16, 2, 8, 11)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tea house; call 8; roll 2+6", "9 call 8 2+6"),
        ("Fabric Warehouse; fill", "2"),
        ("small market sell 1 fabric", "11 sell r"),
        ("11 1r", "11 sell r"),
        ("police send black take spice roll 7", "12 send 8 trade g 7"),
        ("12 small mosque skip", "12 send 14 skip"),
        ("caravansary; draw five; draw ?; discard five", "6 caravan five ? -five"),
        ("6 -go", "6 caravan ? ? -good"),
        ("2; governor draw five pay 2 roll 8", "2; governor five -2 8"),
        ("play five; move spice", "five; 3"),
        ("۲", "2"),
    ],
)
def test_long_and_short_forms_mean_the_same(typed, meant):
    table = Table("board", "adjust fabric 1", typed)
    assert table.replay.notation(table.replay.lines[-1]) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("fountian", "did you mean 'fountain'"),
        ("small", "Small Market or Small Mosque"),
        ("17", "from 1 to 16"),
        ("2 govrenor", "did you mean 'governor'"),
        ("11 all", "not known"),
        ("layout 1 1", "twice"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(typed, said):
    with pytest.raises(NotationError, match=said):
        Table("board", typed)


def test_the_typed_tables(cli, sql):
    cli("new", "board", "Ann", "Ben", "Cy")
    cli("add", "last", "adjust lira 9 spice 2", "five 12 16", "9 8 26", "2 g far 8", "11 gg")
    assert sql("SELECT number, by_family FROM visits WHERE turn = 1") == [(12, False), (16, True)]
    assert sql("SELECT source, price FROM rubies") == [("dealer", 14)]
    assert sql("SELECT purpose, faces, total FROM rolls") == [
        ("tea house", ["2", "6"], 8),
        ("governor", None, 8),
    ]
    assert sql("SELECT action, card FROM cards") == [("played", "five lira"), ("drawn", "move 3-4")]
    assert sql("SELECT market, count, lira FROM sales") == [("Small Market", 2, 5)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9 8 2 6", "9 call 8 2+6"),
        ("9 8 2-6", "9 call 8 2+6"),
        ("9 8 2 + 6 red tile reroll 3, 5", "9 call 8 2+6 again 3+5"),
        ("9 8 25 red turn", "9 call 8 2+5 turn 4+5"),
        ("9 8 25 turn 5", "9 call 8 2+5 turn 2+4"),
        ("9 8 22 turn 6", "9 call 8 2+2 turn 6"),
        ("12 8 34 spice", "12 send 8 trade g 3+4"),
        ("12 8 roll 25 turn y", "12 send 8 trade y 2+5 turn 4+5"),
        ("12 fountain police station", "12 send 7 recall 12"),
        ("2 pass", "2 skip"),
        ("11 fabric spice", "11 sell rg"),
        ("11 sell 1 fabric and 2 spice", "11 sell rgg"),
        ("11 2g r rggyy", "11 sell rgg; demand rggyy"),
        ("11 r g 8", "11 sell r; governor ? -2 8"),
        ("five lira; 2", "five; 2"),
        ("one good red; move 3-4 15 -", "good r; far 15 skip"),
        ("6 any goods post twice -five lira", "6 caravan any post -five"),
        ("5 post twice", "5; play post collect collect"),
    ],
)
def test_what_people_type_at_the_table(typed, meant):
    table = Table("board", "adjust fabric 1 spice 2 cards 2 tile-red 1", typed)
    assert table.replay.notation(table.replay.lines[-1]) == meant


@pytest.mark.parametrize("line", ["14 r 44", "9 8 26"])
def test_a_forgotten_neutral_merchant_is_named(beside, line):
    table = beside(int(line.split()[0]), "fabric 2 neutral2 9", players=2)
    with pytest.raises(NotationError, match="neutral merchant's roll comes right after the move"):
        table.play(line)


def test_a_word_in_the_wrong_place_is_not_suggested_for_itself():
    with pytest.raises(NotationError, match=r"'roll' cannot come here \(Where to"):
        Table("board", "roll 8")


@pytest.mark.parametrize("line", ["layout long", "deal five ? ?"])
def test_the_layout_and_the_deal_come_before_play(line):
    assert Table("board", "2").broken(line) == ["board.setup-timing"]


@pytest.mark.parametrize(("ann", "reminded"), [("", True), ("rubies 6", False)])
def test_the_recorder_is_reminded_of_cards_that_could_break_a_tie(ann, reminded):
    table = ended(ann)
    assert (
        any("NAME: five" in text for text in table.replay.rules.description.advice(table.state))
        == reminded
    )


def test_cards_and_the_yellow_tile_still_work_after_a_turn_has_ended_early(beside):
    table = beside(2, "cards 3 family 3 tile-yellow 1 assistant1 1")
    table.play("2! five good b family l y 1")
    assert (table.has(1, "lira"), table.has(1, "goods")) == (8, {"jewelry": 1})
    assert (table.has(1, "family"), table.has(1, "assistants")) == (12, 4)


def test_the_family_card_is_not_played_after_the_last_turn():
    assert "turn.game-over" in ended("family 3").broken("Ann: family l")


def test_one_good_can_come_between_two_actions_but_not_before_the_governor_is_paid(beside):
    table = beside(13, "cards 2 fabric 3 spice 2 fruit 2 jewelry 2", players=4)
    assert table.play("13 twice do good b r").has(1, "rubies") == 2
    assert "board.unfinished" in beside(2).broken("2 g ? play good r")


def test_a_last_seat_that_reaches_the_goal_ends_the_game_at_once():
    table = Table("board", "Cy: adjust rubies 4 lira 14 at 1", "2", "3", "16")
    assert table.replay.winners == ["Cy"]


def test_the_goal_can_be_a_house_rule():
    table = Table("board", "adjust rubies 3", "2", "3", "4", rubies_to_end="3")
    assert table.replay.winners == ["Ann"]


def test_engine_declining_the_assistant_on_an_empty_place_leaves_it_empty():
    table = Table("board", "2!")
    assert (table.has(1, "at"), table.has(1, "assistants_on")) == (2, [])
