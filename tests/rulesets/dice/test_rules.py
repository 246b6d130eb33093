import pytest

from tabletop import DICE_OPENING, Table

PASS = "roll lcrgb; pass"


def dice(*setup, **options):
    return Table("dice", *setup, **options)


def test_the_example_opening_leaves_the_known_holdings():
    table = dice(*DICE_OPENING)
    assert table.column("rubies") == [1, 1, 1]
    assert table.column("lira") == [3, 3, 6]
    assert table.column("crystals") == [1, 0, 1]
    assert table.column("markers") == [{"blue": 1, "brown": 1}, {}, {"yellow": 1}]
    assert table.column("goods") == [{"jewellery": 1, "brown": 1}, {}, {"fruit": 1}]
    assert table.column("tiles") == [[], ["3 lira"], []]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_starts_with_a_crystal_and_lira_by_seat(players):
    table = dice(players=players)
    assert table.column("lira") == [0, 1, 2, 3][:players]
    assert table.column("crystals") == [1] * players


@pytest.mark.parametrize(
    ("line", "holding", "expected"),
    [
        ("roll bbrlc; store b", "markers", {"blue": 1}),
        ("roll rylcc; crystal ry", "crystals", 2),
        ("roll ryglc; joker ryg", "markers", {"brown": 1}),
        ("roll rygbc; double gb", "markers", {"green": 1, "blue": 1}),
        ("roll lllry; lira", "lira", 6),
        ("roll ccrry; bazaar 2 gain 1 ruby", "rubies", 1),
        ("roll yyylc; mosque crystal yyy", "tiles", ["crystal"]),
        ("roll ggggc; ruby green", "rubies", 1),
        ("roll rygbc; ruby mixed", "rubies", 1),
    ],
    ids=[
        "store takes two equal goods for a marker",
        "crystal takes two different goods",
        "joker takes three different goods for a brown marker",
        "double takes one of each good for two markers",
        "lira pays two for each coin",
        "bazaar carries out one of the cards turned up",
        "mosque takes the goods on the tile",
        "a colour's ruby takes goods of that colour",
        "the mixed ruby takes goods of every kind",
    ],
)
def test_each_action_gives_what_it_should(line, holding, expected):
    assert dice(line).has(1, holding) == expected


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("roll brylc; store b", "dice.store-cost"),
        ("roll rrlcc; crystal rr", "dice.crystal-goods"),
        ("roll rrlcc; crystal ry", "dice.crystal-cost"),
        ("roll rrylc; joker rry", "dice.joker-goods"),
        ("roll rrylc; joker ryg", "dice.joker-cost"),
        ("roll rygbc; double rj", "dice.double-markers"),
        ("roll rygbc; double rrr", "dice.double-markers"),
        ("roll ryggc; double rr", "dice.double-cost"),
        ("roll rygbc; lira", "dice.lira-coins"),
        ("roll llrgb; lira 1", "dice.lira-coins"),
        ("roll crygb; bazaar 2 decline", "dice.bazaar-faces"),
        ("roll crygb; bazaar 1", "dice.card-owed"),
        ("card gain 2 lira; roll rrrrr", "dice.no-card"),
        ("roll yyglc; mosque lira yyy", "dice.tile-cost"),
        ("roll rrrlc; ruby red", "dice.ruby-cost"),
        ("roll rrggb; ruby mixed", "dice.ruby-cost"),
        ("roll lllll; ruby lira; lira", "dice.ruby-cost"),
        ("ruby red", "dice.roll-first"),
        ("roll rrrr", "dice.dice-count"),
        ("roll rrrrrr", "dice.dice-count"),
        ("roll rrrrl; roll rrrrr", "dice.one-roll"),
        ("roll rrrrl; pass; lira", "dice.passed"),
        ("Ben: roll rrrrl", "turn.order"),
    ],
)
def test_each_illegal_line_names_its_rule(line, rule):
    assert dice().broken(line) == [rule]


def test_a_refusal_gives_the_numbers():
    table = dice("roll rrrrl; ruby red", "adjust red 1")
    message = table.violations("roll rrrlc; ruby red")[0].message
    assert message.startswith("a red ruby costs 5 red; you have 3 on dice and 1 marker")


def test_a_turn_has_two_actions():
    assert dice().broken("roll rryyl; store r; store y; lira") == ["dice.action-count"]


def test_a_die_serves_once():
    assert dice().broken("roll ryglc; crystal ry; crystal rg") == ["dice.crystal-cost"]
    assert dice().broken("roll llrgb; lira; lira") == ["dice.lira-coins"]


def test_an_action_may_be_repeated():
    assert dice("roll rrrrl; store r; store r").has(1, "markers") == {"red": 2}


def test_what_one_action_gains_pays_for_the_next():
    assert dice("roll lllll; lira; ruby lira").has(1, "rubies") == 1
    assert dice("roll rygbr; double rr; mosque lira rrr").has(1, "markers") == {}


def test_a_reroll_costs_a_crystal_and_is_no_action():
    table = dice("roll rrcyg; reroll cyg rrl; ruby red; lira")
    assert (table.has(1, "crystals"), table.has(1, "rubies"), table.has(1, "lira")) == (0, 1, 2)


def test_rerolls_go_on_while_there_are_crystals():
    line = "roll rrcyg; reroll c y; reroll yyg rrr; ruby red"
    assert dice().broken(line) == ["dice.reroll-crystal"]
    assert dice("adjust crystals 2", line).has(1, "crystals") == 0


def test_a_reroll_takes_dice_that_lie_there_before_any_action():
    assert dice().broken("roll rrrrl; reroll g r") == ["dice.reroll-faces"]
    assert dice().broken("roll rrrrl; reroll rr g") == ["dice.reroll-count"]
    assert dice().broken("roll rrrrl; lira; reroll r g") == ["dice.reroll-timing"]


def test_payment_takes_dice_then_coloured_markers_then_brown():
    table = dice("adjust red 2 brown 2", "roll rrrlc; ruby red")
    assert table.has(1, "markers") == {"red": 1, "brown": 2}


def test_a_brown_marker_is_any_colour():
    assert dice("adjust brown 2", "roll rylcc; ruby mixed").has(1, "markers") == {}
    assert dice("adjust brown 1", "roll rllcc; crystal rj").has(1, "crystals") == 2


def test_pay_overrides_the_usual_payment():
    table = dice("adjust red 1 brown 1", "roll rrrrl; ruby red pay rrrj")
    assert table.has(1, "markers") == {"red": 1}
    assert dice("adjust red 1", "roll rrrrl; ruby red pay rrr+r").has(1, "markers") == {}


def test_a_stated_payment_must_match_the_cost_and_be_at_hand():
    assert dice().broken("roll rrrry; ruby red pay rrry") == ["dice.payment"]
    assert dice().broken("roll rrrry; ruby red pay rrrj") == ["dice.ruby-cost"]


def test_a_payment_is_found_that_does_not_starve_a_later_action():
    table = dice("adjust taken-mixed 1 red 1 green 1", "roll rygbg; ruby mixed; store g")
    assert table.has(1, "markers") == {"green": 1}
    assert table.has(1, "rubies") == 1


def test_a_purchase_spares_dice_for_an_action_that_may_not_use_markers():
    table = dice("adjust red 1", "roll rrrrr; ruby red; store r", markers_everywhere="no")
    assert (
        table.replay.notation(table.replay.lines[-1]) == "roll rrrrr; ruby red pay rrr+r; store r"
    )


def test_prices_rise_in_each_area_on_its_own():
    table = dice("roll rrrrl; ruby red", "roll yyyyl; ruby yellow")
    assert table.broken("roll rrrrl; ruby red") == ["dice.ruby-cost"]
    table.play("roll rrrrr; ruby red")
    assert [table.state.price(area) for area in ("red", "yellow", "blue")] == [6, 5, 4]


def test_a_price_rises_within_a_turn():
    assert dice("adjust lira 21").broken("roll rrrrr; ruby lira; ruby lira") == ["dice.ruby-cost"]
    assert dice("adjust lira 22", "roll rrrrr; ruby lira; ruby lira").has(1, "lira") == 0


def test_the_mixed_carpet_adds_goods_of_any_kind():
    table = dice("roll rygbl; ruby mixed")
    assert table.broken("roll rygbl; ruby mixed") == ["dice.ruby-cost"]
    assert table.broken("roll rygbb; ruby mixed") == []


def test_an_area_with_a_known_length_runs_out():
    table = dice("adjust lira 99 taken-lira 6")
    assert table.broken("roll rrrrr; ruby lira") == ["dice.area-empty"]


def test_a_stated_price_replaces_an_assumed_one_and_later_ones_rise_from_it():
    table = dice("roll rrrrr; ruby red price 5", players=2)
    assert table.replay.rules.description.table(table.state)["red ruby"] == "6 red (assumed)"
    assert table.replay.lines[0].move.events[1].price == 5


def test_a_stated_price_cannot_replace_a_known_one():
    assert dice("adjust lira 9").broken("roll rrrrr; ruby lira price 9") == ["dice.ruby-price"]


def test_a_tile_works_only_from_the_next_turn():
    assert (
        dice().broken("roll gggll; mosque action ggg; lira; bazaar 1 ?")[0] == "dice.action-count"
    )
    table = dice("roll gggrr; mosque lira ggg", PASS, PASS)
    assert table.has(1, "lira") == 0
    assert table.play(PASS).has(1, "lira") == 3


def test_a_crystal_tile_pays_before_the_roll():
    table = dice("adjust crystals 0 tiles-crystal 1", "roll rrrrl; reroll l r")
    assert table.has(1, "crystals") == 0


def test_a_card_tile_brings_a_card_before_the_roll():
    table = dice("adjust tiles-card 1")
    assert table.broken("roll rrrrl") == ["dice.income-card"]
    assert table.play("card gain 2 lira; roll rrrrl").has(1, "lira") == 2


def test_an_extra_die_tile_adds_a_die_up_to_nine():
    assert dice("adjust tiles-die 1").broken("roll rrrrl") == ["dice.dice-count"]
    assert dice("adjust tiles-die 1").broken("roll rrrrll") == []
    assert dice("adjust tiles-die 5").broken("roll rrrrrrrrr") == []


def test_an_extra_action_tile_adds_an_action():
    dice("adjust tiles-action 1", "roll rryyl; store r; store y; lira")


def test_a_good_tile_gives_its_good_with_the_lira_action():
    table = dice("roll bbbll; mosque spice bbb; lira", PASS, PASS)
    assert table.has(1, "markers") == {}
    assert table.play("roll lrrcc; lira").has(1, "markers") == {"green": 1}


@pytest.mark.parametrize(("players", "tiles"), [(2, 5), (3, 5), (4, 4)])
def test_the_mosque_ruby_comes_with_the_fifth_tile_or_the_fourth_of_four_players(players, tiles):
    table = dice(f"adjust tiles-lira {tiles - 2} red 9", players=players)
    rubies = []
    for _ in range(3):
        table.play("roll llccy; mosque crystal rrr", *[PASS] * (players - 1))
        rubies.append(table.has(1, "rubies"))
    assert rubies == [0, 1, 1]


def test_a_card_can_ask_a_price_and_give_the_others_less():
    table = dice("adjust lira 3", "roll crrgb; bazaar pay 3 lira 1 red gain 2 blue others 1 lira")
    assert table.column("lira") == [0, 2, 3]
    assert table.has(1, "markers") == {"blue": 2}


def test_declining_a_card_takes_one_lira():
    assert dice().broken("roll crrgb; bazaar 1 pay 9 lira gain 1 ruby") == ["dice.card-price"]
    assert dice("roll crrgb; bazaar 1 decline").has(1, "lira") == 1


def test_a_ruby_from_a_card_can_come_from_an_area():
    assert dice("roll crrgb; bazaar gain 1 ruby from lira").state.price("lira") == 12


def test_a_shortage_takes_one_of_that_kind_from_everyone_who_has_one():
    table = dice("Ben: adjust red 2 blue 1", "roll rrlcc; shortage r; store r")
    assert table.column("markers") == [{"red": 1}, {"red": 1, "blue": 1}, {}]
    assert table.play("shortage crystal").column("crystals") == [0, 0, 0]
    assert table.replay.turn == 1


def test_a_shortage_is_suggested_but_never_applied():
    table = dice("Ben: adjust red 7")
    assert list(table.replay.rules.description.advice(table.state)) == []
    table.play("roll rrrrl; store r; store r")
    assert "`shortage r`" in next(iter(table.replay.rules.description.advice(table.state)))
    assert table.column("markers") == [{"red": 2}, {"red": 7}, {}]


def test_purchases_are_checked_against_a_recorded_row():
    row = "tiles lira ggg, crystal rrr, card bbb, action yyy, die rygb, lira rrr"
    table = dice(row)
    assert table.broken("roll ggglc; mosque crystal ggg") == ["dice.tile-not-open"]
    table.play("roll ggglc; mosque lira ggg")
    assert table.broken("roll ggglc; mosque crystal ggg") == []
    table.play("open card yyy")
    assert table.broken("roll ggglc; mosque crystal ggg") == ["dice.tile-not-open"]
    assert table.broken("open card ggg") == ["dice.row-size"]


@pytest.mark.parametrize(("players", "goal"), [(2, 6), (3, 6), (4, 5)])
def test_the_round_is_finished_once_someone_has_enough_rubies(players, goal):
    table = dice(f"adjust rubies {goal - 2}", players=players)
    table.play("roll rrrrl; ruby red", *[PASS] * (players - 1), "roll bbbbl; ruby blue")
    table.play(*[PASS] * (players - 2))
    assert table.replay.status == "playing"
    table.play(PASS)
    assert (table.replay.status, table.replay.winners) == ("finished", ["Ann"])
    assert table.broken(PASS) == ["turn.game-over"]


def test_the_last_seat_ends_the_game_at_once():
    table = dice("Ben: adjust rubies 5", PASS, "roll rrrrl; ruby red", players=2)
    assert table.replay.winners == ["Ben"]


@pytest.mark.parametrize(
    ("ann", "winners"),
    [
        ("lira 6", ["Ann"]),
        ("lira 4", ["Ben"]),
        ("lira 3 brown 1", ["Ann"]),
        ("lira 0 crystals 3", ["Ben"]),
        ("lira 0 crystals 2 red 1", ["Ann", "Ben"]),
    ],
)
def test_a_tie_goes_to_money_with_markers_at_3_and_crystals_at_2_and_is_then_shared(ann, winners):
    setup = (f"adjust rubies 5 {ann}", "Ben: adjust rubies 5 lira 5")
    table = dice(*setup, "roll rrrrc; ruby red", "roll ggggc; ruby green", players=2)
    assert table.replay.winners == winners


def test_a_forced_payment_takes_what_is_there_and_the_action_takes_effect():
    table = dice(PASS)
    assert table.force("roll rrrrr; ruby lira") == ["dice.ruby-cost"]
    assert (table.has(2, "lira"), table.has(2, "rubies")) == (0, 1)


def test_a_card_that_nobody_saw_may_have_paid_for_what_follows():
    table = dice("roll crrgb; bazaar ?; ruby lira", PASS, PASS)
    assert table.play("adjust lira 2").broken("roll rrrrr; ruby lira") == ["dice.ruby-cost"]


def test_a_roll_that_nobody_saw_cannot_be_faulted_for_its_faces():
    table = dice("roll ?; mosque lira ggg; lira 2")
    assert table.has(1, "lira") == 4
    assert table.broken("roll ?; ruby red; store b") == ["dice.store-cost"]


@pytest.mark.parametrize(
    ("option", "setup", "line", "rule"),
    [
        ("fewer_actions", "lira 0", "roll rrllc; lira", "dice.all-actions"),
        ("markers_everywhere", "red 1", "roll ylccc; crystal ry", "dice.markers"),
        ("tiles_stack", "tiles-die 2", "roll rrrrrrr", "dice.dice-count"),
    ],
)
def test_each_ruling_can_be_turned_off(option, setup, line, rule):
    assert dice(f"adjust {setup}").broken(line) == []
    assert dice(f"adjust {setup}", **{option: "no"}).broken(line) == [rule]


def test_lira_can_be_made_to_run_out():
    assert dice("roll lllll; lira", lira_supply="8").has(1, "lira") == 5


def test_the_row_can_be_made_to_refill_after_the_turn():
    setup = ("tiles " + "lira ggg, " * 6, "adjust red 3")
    line = "roll ggglc; mosque lira ggg; mosque card rrr"
    assert dice(*setup).broken(line) == []
    assert dice(*setup, refill_at_once="no").broken(line) == ["dice.tile-not-open"]
