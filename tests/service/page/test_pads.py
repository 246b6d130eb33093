"""Score sheets and pads as grids."""

SIX = ["Alexandria", "Alexander", "Cy", "Di", "Ed", "<b>Flo"]
TOTALS = "thead .total"


def test_six_players_fit_and_nothing_typed_is_lost_by_undo_or_finish(phone, archive, lines):
    archive.new("scores", SIX, id="g").add("1 1 1 1 1 1")
    ann = phone("game=g")
    ann.shows("thead .name", SIX)
    assert ann.faults() == []
    assert ann("main").evaluate("main => main.scrollWidth") == 360
    ann.tap("5", "Minus", "Next", "9", "Minus", "2", "Undo*")
    ann.shows(TOTALS, ["−5", "7", "", "", "", ""])
    ann.tap("Menu", "Finish the game…", "Finish")
    ann.shows(".verdict", "Alexander wins.")
    assert lines() == ["-5 9-2 - - - -"]
    ann.tap("Row 1, Cy*", "8", "Save")
    ann.shows(".verdict", "Cy wins.")


def test_two_phones_fill_one_round_each_its_own_seat(phone, link, archive, lines):
    archive.new("scores", ["Ann", "Ben"], id="g")
    ann, ben = phone(link("table")["url"]), phone(link("table")["url"])
    ann.tap("Menu", "Ann", "3")
    ben.tap("Menu", "Ben", "4")
    ben.go_offline()
    ben.tap("Save", "6", "Save")
    ann.tap("Save")
    ann.shows(".last", "Ann")
    ben.go_offline(False)
    ann.shows(TOTALS, ["3", "10"])
    ann.shows(".pad .asking", "Row 2")
    ann.tap("1", "Save")
    ben.shows(TOTALS, ["4", "10"])
    assert lines() == ["3 4", "1 6"]


def test_a_refused_round_comes_back_to_be_changed_and_later_rounds_wait(phone, archive):
    game = archive.new("wizard", ["Ann", "Ben", "Cy"], id="g")
    ann = phone("game=g")
    ann.shows(".pad .asking", "bidBen")
    ann.go_offline()
    ann.tap("1", "0", "0")
    ann.shows(".pad .asking", "tricksAnn")
    ann.tap("1", "1", "0")
    ann.shows(".pad .asking", "Round 2 · bid")
    ann.tap("2")
    ann.go_offline(False)
    ann.shows(".refused", "add up")
    archive.new("scores", ["Ann"], id="other")
    ann.page.evaluate("location.hash = 'game=other'")
    ann.tap("Open the game")
    ann.tap("Change it", "Round 1, Ann*", "tricks 1", "0")
    ann.shows(TOTALS, ["20", "30", "20"])
    game.refresh()
    assert game.replay.flags == []
    ann.shows("tbody.current .unsaved b", ["2"])


def test_each_field_has_its_own_control_and_every_pad_fits(phone, archive):
    four = ["Ann", "Ben", "Cy", "Di"]
    ann = phone()

    def start(ruleset, players):
        archive.new(ruleset, players, id=ruleset)
        ann.page.evaluate("id => location.hash = `game=${id}`", ruleset)

    start("tichu", four)
    ann.tap("Skip", "Ben", "Next")
    ann.shows(".pad .asking", "First")
    ann.tap("Ben", "3", "5", "Next")
    ann.shows(".pad output", "65")
    ann.tap("Save")
    ann.shows(TOTALS, ["35", "165"])
    assert ann.faults() == []

    start("yahtzee", four[:2])
    ann.tap("Threes, Ann*", "9")
    ann.shows(".last", "now 9")
    ann.tap("Threes, Ann*", "Move it to another box…", "Chance, Ann*")
    ann.control("Threes, Ann: empty").wait_for()
    ann.shows(TOTALS, ["9", "0"])
    assert ann.faults() == []

    start("catan", four)
    ann.tap("8")
    ann.shows(".last", "Ann: roll 8")
    ann.double_the_text()
    assert ann.faults() == []
