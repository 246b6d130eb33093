import pytest

from tabletop import Table

LAYOUT = (
    "layout mosque market bank workshop market bank jeweller caravanserai bank market workshop "
    "caravanserai market workshop caravanserai jeweller"
)
SET = "pepper 1 cloth 1 saffron 1 glass 1"


def lite(*lines, **options):
    return Table("lite", LAYOUT, *lines, players=2, **options)


def test_the_worked_example():
    table = lite("start pepper glass", "3 bank; leave", "2 buy pepper", "3 bank; bank")
    assert table.column("lira") == [14, 0]
    assert table.column("goods") == [{"pepper": 1}, {"pepper": 1, "glass": 1}]
    assert table.has(1, "assistants") == 4
    (refusal,) = table.violations("4 upgrade pepper")
    assert refusal.message == "this takes 1 lira and 2 pepper; you have 0 lira and 1 pepper"


@pytest.mark.parametrize(
    ("good", "buy", "sell"), [("pepper", 2, 1), ("cloth", 3, 1), ("saffron", 4, 2), ("glass", 5, 2)]
)
def test_goods_sell_for_half_rounded_down(good, buy, sell):
    assert lite("adjust lira 9", f"2 buy {good}").has(1, "lira") == 9 - buy
    assert lite(f"adjust lira 0 {good} 1", f"2 sell {good}").has(1, "lira") == sell


@pytest.mark.parametrize(
    ("has", "line", "holding", "expected"),
    [
        ("at 4 pepper 1", "8 swap pepper glass", "goods", {"glass": 1}),
        ("at 2 lira 5", "1 hire", "assistants", 5),
        ("at 3 cloth 2", "4 upgrade cloth", "goods", {"saffron": 1}),
        (f"at 3 lira 5 {SET}", "7 ruby", "rubies", 1),
        ("lira 9 assistant2 1 glass 1", "2 sell glass; buy cloth", "lira", 8),
        ("assistant3 1", "3 bank", "assistants_on", [3]),
        ("lira 2", "1 pass", "at", 1),
    ],
)
def test_each_action(has, line, holding, expected):
    assert lite(f"adjust {has}", line).has(1, holding) == expected


@pytest.mark.parametrize(
    ("has", "line", "rule"),
    [
        ("lira 2", "4 pass", "lite.distance"),
        ("lira 2", "2 bank", "lite.wrong-place"),
        ("lira 2", "2", "lite.unfinished"),
        ("lira 2", "2 buy cloth", "lite.cost"),
        ("lira 2", "3 bank; bank", "lite.strong"),
        ("lira 2", "3 pass; leave", "lite.turn-over"),
        ("assistant3 1", "3 bank; bank; bank", "lite.action-count"),
        ("assistant3 1", "3 bank; leave", "lite.leave"),
        ("assistant3 1", "3 bank; bank; leave", "lite.leave"),
        ("hand 0", "3 bank; leave", "lite.no-assistant"),
        ("lira 5 hand 6", "1 hire", "lite.assistant-limit"),
        ("at 3 glass 2", "4 upgrade glass", "lite.upgrade"),
        ("at 4 glass 1", "8 swap glass glass", "lite.swap"),
        (
            "at 3 lira 10 assistant7 1 pepper 2 cloth 2 saffron 2 glass 2",
            "7 ruby; ruby",
            "lite.one-ruby",
        ),
        ("assistant3 1", "lift 3; 3 bank", "lite.not-blocked"),
    ],
)
def test_each_illegal_line_names_its_rule(has, line, rule):
    assert lite(f"adjust {has}").broken(line) == [rule]


def test_one_cell_twice_in_a_row_needs_an_assistant_who_then_returns():
    assert lite("3", "2 -").broken("3") == ["lite.twice-in-a-row"]
    assert lite("3", "2 -").broken("6") == []
    assert lite("3", "2 -", "3 -", "2 -").broken("3") == []
    assert lite("3 l", "2 -", "3").has(1, "assistants") == 4


def test_a_blocked_player_lifts_an_assistant_first():
    table = lite("adjust hand 5 " + " ".join(f"assistant{cell} 1" for cell in (2, 3, 5, 6, 9)))
    assert table.broken("3") == ["lite.blocked"]
    assert table.play("lift 2; 3").has(1, "assistants_on") == [3, 5, 6, 9]


def test_five_rubies_win_at_once():
    assert lite(f"adjust rubies 4 at 3 lira 5 {SET}", "7").replay.winners == ["Ann"]


@pytest.mark.parametrize(
    ("option", "setup", "line", "rule"),
    [
        ({"strong": "market"}, "adjust assistant3 1", "3 b b", "lite.strong"),
        ({"crowding": "one"}, "Ben: adjust assistant3 1", "3 l", "lite.crowded"),
        ({"max_assistants": "5"}, "adjust hand 5 lira 5", "1 hire", "lite.assistant-limit"),
        ({"start": "16"}, "adjust lira 2", "3", "lite.distance"),
    ],
)
def test_each_ruling_has_its_option(option, setup, line, rule):
    assert lite(setup).broken(line) == []
    assert lite(setup, **option).broken(line) == [rule]


def test_a_layout_comes_first_and_needs_a_mosque_and_a_jeweller():
    assert Table("lite").broken("3 bank") == ["lite.no-layout"]
    assert Table("lite").broken("layout" + " bank" * 16) == ["lite.layout"]
    assert (
        Table("lite", "layout other other mosque jeweller" + " other" * 12, "2").has(1, "at") == 2
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("۳ بانک", "3 bank"),
        ("٣ بانك؛ leave", "3 bank; leave"),
        ("۲ buy فلفل", "2 buy pepper"),
        ("2 بازار sell شيشه", "2 sell glass"),
        ("۴ کارخانه پارچه", "4 upgrade cloth"),
        ("8 كاروان‌سرا زعفران شیشه", "8 swap saffron glass"),
        ("7 جواهر فروشي", "7 ruby"),
        ("۲ فلفل فروش", "2 sell pepper"),
        ("۲ بازار شیشه خرید", "2 buy glass"),
        ("2 b glass", "2 buy glass"),
        ("8 swap pepper for glass", "8 swap pepper glass"),
        ("3 l", "3 bank; leave"),
        ("2 -g", "2 sell glass"),
        ("8 pg", "8 swap pepper glass"),
        ("2 bu pe; le", "2 buy pepper; leave"),
    ],
)
def test_persian_and_short_forms_mean_the_same(typed, meant):
    table = lite(f"adjust at 3 lira 9 {SET} cloth 2", typed)
    assert table.replay.notation(table.replay.lines[-1]) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 sell pepper glass", "2 sell pepper; sell glass"),
        ("2 buy 2 pepper", "2 buy pepper; buy pepper"),
        ("2 sell pepper g", "2 sell pepper; buy glass"),
    ],
)
def test_a_verb_covers_both_goods_of_the_stronger_action(typed, meant):
    table = lite(f"adjust assistant2 1 lira 9 {SET}", typed)
    assert table.replay.notation(table.replay.lines[-1]) == meant


def test_the_layout_does_not_change_once_play_has_begun():
    assert lite("3").broken(LAYOUT) == ["lite.setup-timing"]


def test_what_happens_on_an_other_place_is_an_adjustment():
    table = Table("lite", "layout mosque other jeweller" + " other" * 13, "2; adjust lira +3")
    assert (table.has(1, "lira"), table.replay.turn) == (5, 1)


def test_a_persian_layout():
    names = "مسجد بازار بانك كارخانه کاروانسرا جواهرفروشی " + "بانک " * 10
    assert Table("lite", f"layout {names}", "start فلفل پارچه زعفران").state.layout[:6] == (
        ("mosque", "market", "bank", "workshop", "caravanserai", "jeweller")
    )
