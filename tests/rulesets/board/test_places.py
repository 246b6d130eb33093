"""The action of each place. Cases marked 'engine' are faults that other engines had."""

import pytest

from istanbul.rulesets.istanbul.board import components as c
from tabletop import Table


def again(table, place, line):
    """Ann comes back to a place, as if for the first time."""
    near = table.state.within(place, 1, 1)[0]
    table.play(f"Ann: adjust at {near} assistant{place} 0", "Ann: resume 9")
    return table.play(line)


def test_the_setup_goes_by_player_count():
    states = [Table("board", players=players).state for players in (2, 3, 4, 5)]
    assert [state.dealer for state in states] == [15, 14, 12, 12]
    assert [len(state.palace_cost) for state in states] == [5, 5, 4, 4]
    assert [state.goal for state in states] == [6, 5, 5, 5]
    assert [state.neutrals for state in states] == [(14, 15, 16), (), (), ()]
    assert [player.lira for player in states[-1].players] == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(("place", "good"), [(2, "fabric"), (3, "spice"), (4, "fruit")])
def test_a_warehouse_fills_the_wheelbarrow(beside, place, good):
    assert beside(place, "capacity 4").play(str(place)).has(1, "goods") == {good: 4}


def test_the_third_extension_brings_a_ruby_and_a_fourth_is_refused(beside):
    table = beside(1, "lira 30")
    for capacity, rubies in [(3, 0), (4, 0), (5, 1)]:
        again(table, 1, "1")
        assert (table.has(1, "capacity"), table.has(1, "rubies")) == (capacity, rubies)
    assert table.has(1, "lira") == 9
    assert beside(1, "lira 7 capacity 5").broken("1") == ["board.wainwright-limit"]
    assert beside(1, "lira 6").broken("1") == ["board.wainwright-cost"]


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, [("gy", 2), ("ry", 2), ("ry", 3), ("rb", 3), ("rb", 4), ("gy", 2)]),
        ({"post_office": "generous"}, [("gy", 2), ("ry", 3), ("rb", 4), ("rb", 4), ("rb", 4)]),
    ],
)
def test_engine_the_post_office_gives_the_uncovered_row(beside, options, rows):
    table = beside(5, **options)
    for row in rows:
        table.play("Ann: adjust lira 0 fabric 0 spice 0 fruit 0 jewelry 0")
        player = again(table, 5, "5").state.player(1)
        assert (player.goods, player.lira) == row


def test_goods_above_capacity_are_lost_and_the_gain_is_legal(beside):
    assert beside(5, "spice 2").play("5").has(1, "goods") == {"spice": 2, "fruit": 1}


def test_engine_the_caravansary_mixes_deck_and_pile_and_both_reach_the_hand(beside):
    table = beside(6, "", "deal five ? ?").play("five 6 pile good -good")
    assert (table.has(1, "hand"), table.state.pile, table.has(1, "lira")) == (
        ["five"],
        ("good",),
        7,
    )
    assert beside(6).broken("6 pile ? -?") == ["board.pile"]


def test_engine_the_fountain_recalls_any_number_and_takes_no_assistant(beside):
    out = "assistant1 1 assistant2 1 assistant3 1 assistant4 1"
    assert beside(7, out).play("7").has(1, "assistants") == 4
    assert beside(7, out).play("7 1 3").has(1, "assistants_on") == [2, 4]
    assert beside(7).play("7 -").has(1, "assistants") == 4
    assert beside(7, out).broken("7 5") == ["board.no-assistant-there"]
    assert beside(7, fountain_assistant="yes").play("7 -").has(1, "assistants_on") == [7]


@pytest.mark.parametrize(
    ("total", "jewelry"), [(2, 0), (6, 0), (7, 1), (8, 1), (9, 2), (10, 2), (11, 3), (12, 3)]
)
def test_the_black_market_pays_by_the_total(beside, total, jewelry):
    assert beside(8, "capacity 3").play(f"8 y {total}").state.player(1).goods == "y" + "b" * jewelry


def test_the_black_market_gives_no_jewelry_outright(beside):
    assert beside(8).broken("8 b 5") == ["board.black-market-good"]


@pytest.mark.parametrize(
    ("line", "won"), [("9 8 26", 8), ("9 8 12", 8), ("9 8 7", 2), ("9 3 21", 3)]
)
def test_the_tea_house_pays_the_call_or_two(beside, line, won):
    assert beside(9, "lira 0").play(line).has(1, "lira") == won


def test_engine_calls_and_dice_have_bounds(beside):
    assert beside(9).broken("9 1 26") == ["board.call"]
    assert beside(9).broken("9 18 9+9") == ["board.call", "board.dice"]
    assert beside(9).broken("9 8 1") == ["board.dice"]


@pytest.mark.parametrize(
    ("market", "tile", "prices"),
    [(10, "rgybb", [3, 7, 12, 18, 25]), (11, "rggyb", [2, 5, 9, 14, 20])],
)
def test_only_the_count_sets_a_markets_price(beside, market, tile, prices):
    for count, price in enumerate(prices, 1):
        table = beside(
            market, "lira 0 fabric 2 spice 2 fruit 2 jewelry 2", f"demand {market} {tile}"
        )
        assert table.play(f"{market} {tile[:count]}").has(1, "lira") == price


def test_a_sale_needs_the_goods_and_the_demand(beside):
    table = beside(10, "fabric 2 spice 2", "demand large rgybb")
    assert table.broken("10 rr") == ["board.sale-demand"]
    assert table.broken("10 y") == ["board.sale-goods"]
    assert table.play("10").has(1, "goods") == {"fabric": 1, "spice": 1}


def test_an_unseen_demand_allows_what_some_tile_would(beside):
    table = beside(10, "fabric 2 spice 2")
    assert table.broken("10 rrg") == []
    assert table.broken("10 gg") == ["board.sale-demand"]


def test_engine_a_sale_is_one_to_five_goods(beside):
    table = beside(11, "fabric 3 jewelry 3")
    assert table.broken("11 sell nothing") == ["board.sale-size"]
    assert table.broken("11 any rrrbbb") == ["board.sale-size"]


def test_engine_the_any_goods_card_is_no_plain_sale_and_turns_the_tile_over(beside):
    table = beside(11, "lira 0 jewelry 3", "demand small rggyy").play("11 any bbb")
    assert table.has(1, "lira") == 9
    assert table.state.demand(11).tiles[-1] == "rggyy"


def test_engine_demand_tiles_are_the_printed_ten_and_come_round_in_order(beside):
    counts = {
        market: [[tile.count(good) for good in "rgyb"] for tile in c.DEMANDS[market]]
        for market in c.MARKETS
    }
    assert counts[10] == [[1, 1, 1, 2], [1, 1, 0, 3], [2, 1, 0, 2], [1, 0, 1, 3], [2, 0, 1, 2]]
    assert counts[11] == [[1, 2, 1, 1], [1, 2, 2, 0], [0, 2, 2, 1], [1, 1, 2, 1], [1, 3, 1, 0]]
    table = beside(10, "jewelry 5", "demand large 1")
    assert table.broken("10 b rrrrr") == ["board.demand-tile"]
    assert table.broken("10 b d1") == ["board.demand-order"]
    for tile in ("d2", "d3", "d5", ""):
        again(table, 10, f"10 b {tile}")
    assert table.state.demand(10).tiles[:2] == ("rybbb", "rgybb")
    assert beside(10, "jewelry 1", printed_demands="no").broken("10 b rrrrr") == []


def test_engine_the_family_member_goes_to_the_place_number_and_acts_there(beside):
    table = beside(12).play("12 2")
    assert (table.has(1, "goods"), table.has(1, "family"), table.has(1, "at")) == (
        {"fabric": 2},
        2,
        12,
    )
    assert table.has(1, "assistants_on") == [12]


def test_engine_the_family_member_pays_nobody_and_meets_nobody(beside):
    table = beside(12, "", "governor 2", "Ben: adjust at 2 family 2")
    assert table.broken("12 2 g 8") == ["board.figure-absent"]
    assert table.broken("12 2 l") == ["board.nobody-to-catch"]
    assert table.play("12 2").column("lira") == [2, 3, 4]


def test_engine_cards_and_tiles_work_for_the_family_members_action(beside):
    assert beside(12, "lira 29").play("12 16 twice").has(1, "rubies") == 2
    assert beside(12, "tile-green 1").play("12 3 +b").has(1, "goods") == {"spice": 2, "jewelry": 1}


def test_the_police_station_has_no_action_while_he_is_out(beside):
    assert beside(12, "family 3").broken("12 2") == ["board.family-away"]
    assert beside(12, "family 3").broken("12") == []
    assert beside(12, "family 3").play("12 family l 2").has(1, "goods") == {"fabric": 2}
    assert beside(12).play("12 16 -").has(1, "family") == 16


def test_engine_the_palace_checks_every_colour_and_the_any_goods_are_paid(beside):
    assert beside(13, "fabric 2 spice 2 fruit 1").broken("13 rrggy") == ["board.palace-cost"]
    table = beside(13, "fabric 2 spice 2 fruit 1 jewelry 1")
    assert table.broken("13") == ["board.palace-any"]
    assert table.play("13 g").has(1, "goods") == {"fabric": 1}
    assert table.state.palace_cost == "brgy*b"
    assert beside(13, "fabric 1 spice 1 fruit 1 jewelry 2", players=4).play("13").has(
        1, "goods"
    ) == {"jewelry": 1}


def test_engine_the_palace_and_the_dealer_run_out(beside):
    rich = "lira 99 fabric 5 spice 5 fruit 5 jewelry 5"
    assert beside(13, f"{rich} palace 10").broken("13 twice rr rr") == ["board.sold-out"]
    assert beside(16, f"{rich} dealer 23").broken("16") == []
    assert beside(16, f"{rich} dealer 23").broken("16 twice") == ["board.sold-out"]
    assert (
        beside(16, f"{rich} dealer 23", endless_rubies="yes").play("16 twice").has(1, "lira") == 53
    )


def test_engine_a_mosque_tile_is_shown_in_full_but_paid_with_one(beside):
    assert beside(14, "fabric 2").play("14 r").has(1, "goods") == {"fabric": 1}
    assert beside(14, "fabric 1").broken("14 r") == ["board.tile-cost"]
    assert beside(14, "fabric 2", mosque_payment="all").play("14 r").has(1, "goods") == {}
    assert beside(14, "fabric 5 tile-red 1").broken("14 r") == ["board.tile-owned"]


def test_engine_mosque_stacks_go_by_player_count(beside):
    two = {"players": 2, "neutral_merchants": "no"}
    assert beside(14, "", "Ben: adjust tile-red 1", **two).state.tile_shows("r") == 4
    assert beside(14, "tile-red 1", "Ben: adjust tile-red 1", **two).state.tile_shows("r") is None
    assert (
        beside(14, "", "Ben: adjust tile-red 1", mosque_stacks="full", **two).state.tile_shows("r")
        == 3
    )
    others = [f"{seat}: adjust tile-red 1" for seat in (2, 3, 4, 5)]
    assert beside(14, "fabric 5", *others, players=5).broken("14 r") == ["board.tile-gone"]


def test_both_tiles_of_a_mosque_bring_a_ruby_and_blue_brings_an_assistant(beside):
    table = beside(15, "jewelry 2 tile-yellow 1").play("15")
    assert (table.has(1, "rubies"), table.has(1, "assistants")) == (1, 4)
    assert beside(15, "jewelry 2 tile-red 1").play("15 b").has(1, "rubies") == 0


def test_the_dealers_price_rises_by_one(beside):
    table = beside(16, "lira 14").play("16")
    assert (table.has(1, "lira"), table.has(1, "rubies"), table.state.dealer) == (0, 1, 15)
    assert beside(16, "lira 14", dealer_start="15").broken("16") == ["board.dealer-cost"]
