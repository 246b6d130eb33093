"""What the menu asks, and what it offers first."""

import pytest

from istanbul.game.composer import Composer
from tabletop import Table


def menu(table, text):
    return Composer(table.replay).compose(text).menu


@pytest.mark.parametrize(
    ("text", "question", "first", "still_offered"),
    [
        ("2 g ", "The roll for the governor", "2", {"-2", "-fi", "fi"}),
        ("2 g fi ", "The roll for the governor", "2", {"-2", "-fi"}),
        ("2 s b ", "The roll for the smuggler", "2", {"-2", "-r"}),
        ("6 ", "Which card is discarded?", "-go", {"-", "fi"}),
        ("2 ", "Fabric Warehouse", "do", {"-", "g"}),
    ],
)
def test_the_menu_asks_for_what_the_turn_cannot_end_without(text, question, first, still_offered):
    shown = menu(Table("board"), text)
    keys = [option.key for option in shown.options]
    assert shown.question.startswith(question)
    assert keys[0] == first
    assert still_offered <= set(keys)


def test_a_player_without_lira_is_asked_what_the_governor_gets():
    assert menu(Table("board", "Ann: adjust lira 0"), "2 g ").question == "What is paid?"


def test_a_catch_is_asked_for_at_once():
    shown = menu(Table("board", "12 2"), "2 ")
    assert "which reward" in shown.question
    assert [option.key for option in shown.options[:2]] == ["l", "c"]


@pytest.mark.parametrize(
    ("ruleset", "stem", "wrong"),
    [("board", "", "37"), ("board", "9 8 ", "zz "), ("dice", "rrrgl ", "zz")],
)
def test_after_a_wrong_word_the_menu_offers_what_could_replace_it(ruleset, stem, wrong):
    table = Table(ruleset)
    composed = Composer(table.replay).compose(stem + wrong)
    assert composed.mistake
    assert composed.menu.options == menu(table, stem).options != ()
