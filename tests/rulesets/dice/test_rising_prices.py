import pytest

from tabletop import Table

RICH = "adjust lira 60 red 20"
REFUSED = ["dice.ruby-price"]


def dice(*lines, players=2):
    return Table("dice", *(f"{n + 1}: {RICH}" for n in range(players)), *lines, players=players)


@pytest.mark.parametrize("first", ["ruby red price 4", "ruby red"])
def test_a_stated_price_is_higher_than_the_last_one_paid(first):
    table = dice(f"roll rrrrr; {first}")
    broken = [table.broken(f"roll rrrll; ruby red price {price}") for price in (3, 4, 5, 7)]
    assert broken == [REFUSED, REFUSED, [], []]
    assert table.broken("roll yyyll; ruby yellow price 3") == []
    assert table.broken("roll rrrll; ruby lira price 9; ruby lira price 9") == REFUSED


def test_a_ruby_that_a_card_took_raises_it_too():
    table = dice("roll crrgb; bazaar gain 1 ruby from red", players=3)
    assert table.broken("roll rrrrr; ruby red price 4") == REFUSED


def test_an_unseen_turn_can_only_have_raised_it():
    table = dice("roll rrrrr; ruby red price 5", "?", "pass")
    assert table.broken("roll rrrrr; ruby red price 5") == REFUSED
    assert table.broken("roll rrrrr; ruby red price 8") == []


def test_after_an_unseen_turn_a_known_area_may_be_further_on():
    assert dice(players=3).broken("roll rrrrr; ruby lira price 14") == REFUSED
    table = dice("?", players=3)
    assert table.broken("roll rrrrr; ruby lira price 13") == REFUSED
    assert table.play("roll rrrrr; ruby lira price 14").state.price("lira") == 16


def test_rubies_that_are_put_back_lower_it():
    table = dice("roll rrrrr; ruby red price 5", "adjust taken-red 0")
    assert table.broken("roll rrrrr; ruby red price 4") == []
