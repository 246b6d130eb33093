"""Games with turns, entered and corrected by taps."""

from playwright.sync_api import expect

from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from plug_ins import PORTERS
from tapping import taps_for


def test_simulated_dice_turns_take_the_taps_that_the_benchmark_counts(phone, archive):
    simulation = Simulation("dice", ["sensible"] * 3, seed=1)
    played = simulation.play().replay
    game = archive.store(simulation.empty("g"))
    game.add(played.lines[0].entry.line.text)
    ann = phone("game=g")
    for line in played.lines[1:3]:
        ann.tap(*taps_for(played, line))
        ann.shows(f'[data-address="{line.turn}"]', "rolls")
    game.refresh()
    assert game.replay.state == played.state_at(2)
    assert (ann.faults(), "token" in ann.page.url) == ([], False)


def test_a_double_tap_takes_one_choice_and_one_entry(phone, game, lines):
    game.add("2")
    ann = phone("game=g")
    ann.tap(("line", "9 "))
    ann.double_tap(("line", "9 8 "), lambda: ann.shows(".question", "roll"))
    ann.tap(("line", "9 8 10 "), "Record")
    ann.shows('[data-address="2"]', "Tea House")
    ann.double_tap("Undo: Ben moves to the Tea House*", lambda: ann.shows(".last", "Ann moves"))
    ann.tap("Redo: Ben moves*")
    ann.shows('[data-address="2"]', "Tea House")
    assert lines() == ["2", "9 8 10"]


def test_a_correction_names_the_turn_that_it_breaks_and_keeps_its_text(phone, game, lines):
    for line in ("9 8 10", "3", "Cy: adjust lira 90", "4", "1"):
        game.add(line)
    ann = phone("game=g")
    ann.tap(("address", "2.1"), "Remove it")
    ann.lacks('[data-address="2.1"]')
    ann.tap(("address", "1"), "Correct it…", "Type the line")
    ann.type("The line", "9 8 zz")
    ann.shows(".composer .error", "zz")
    ann.tap("Take back the last choice", ("line", "9 8 2 "), "Save")
    ann.shows(".refusal", "Turn 4 would then break a rule")
    assert lines() == ["9 8 10", "3", "4", "1"]
    ann.tap("Save anyway")
    ann.shows('[data-address="4"] .flagged', "lira")
    ann.tap(("address", "4"), "Insert a turn before it…")
    ann.shows(".question", "before turn 4")
    assert len(lines()) == 4
    assert ann.faults() == []


def test_a_rule_is_broken_on_purpose_and_a_note_is_changed(phone, link, game, lines):
    ann = phone(link("table")["url"])
    ann.tap("More", "Break a rule…", ("line", "16 "), ("line", "16 - "), "Record anyway")
    ann.shows('[data-address="1"] .flagged', "steps")
    ann.tap("Menu", "Add a note…")
    ann.type("Note", "too fra")
    ann.tap("Close", "Menu", "Add a note…", "Save")
    ann.tap("1 Note too fra")
    ann.type("Note", "too far")
    ann.tap("Save")
    ann.shows('[data-address="1"] .noted', ["too far"])
    assert lines() == ["16 -"]


def test_the_setup_is_tapped_on_the_board_and_corrected(phone, game, lines):
    ann = phone("game=g")
    ann.tap("Set up the table…", ("line", "governor "), "5 Post Office")
    ann.shows(".question", "Ready to record")
    ann.tap("Record", ("address", "0.1"), "Correct it…")
    ann.shows(".composer .preview", "Post Office")
    ann.tap("Take back the last choice", "6 Caravansary", "Save")
    ann.shows(".last", "corrected: The table has the governor on the Caravansary")
    assert lines() == ["governor 6"]


def test_a_layout_is_drawn_as_it_is_tapped_and_people_are_asked_by_name(phone, archive):
    game = archive.new("lite", ["سارا", "Ben"], id="g")
    ann = phone("game=g")
    ann.tap(("line", "layout "), ("line", "layout bank "))
    ann.shows(".place.to", "?")
    ann.shows(".place >> nth=0", "Bank")
    game.add("layout" + " mosque jeweller" + " bank market" * 7)
    ann.tap("More", "Start again", ("line", "start "))
    ann.shows(".question", "start good of سارا")


def test_the_example_plug_in_with_partners_needs_no_page_of_its_own(phone, archive):
    with registry.on_trial(PORTERS):
        game = archive.new("porters", ["Ann", "Ben", "Cy", "Di"], id="g")
        for card in "135":
            game.add(card)
        di = phone("game=g")
        di.shows(".board h2", "This trick")
        di.tap(("line", "7 "), "Record")
        di.shows(".player.next", "Di")
        di.shows(".player .main", ["0 tricks", "0 tricks", "0 tricks", "1 trick"])
        di.shows(".player small", ["Ann & Cy", "Ben & Di"] * 2)


def test_scrabble_shows_the_board_and_the_scores_at_once(phone, archive):
    archive.new("scrabble", ["Ann", "Ben"], id="g")
    ann = phone("game=g")
    ann.type("The line", "8H QUIZ")
    ann.shows(".squares .tile", list("QUIZ"))
    ann.tap("Record")
    ann.shows(".player .main", ["44 points", "0 points"])
    ann.shows("dl.rows >> nth=0", "96, with 82 in the bag")
    for part in (".players", ".squares"):
        expect(ann(part)).to_be_in_viewport(ratio=1)
    assert ann.faults() == []
