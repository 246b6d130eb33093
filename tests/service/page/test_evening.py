"""From what to play to who won: starting, logging, editing, finding and comparing."""

from datetime import date, timedelta

from istanbul import play_form
from istanbul.editing.shelf import ShelfEditor, typed_facts
from istanbul.play_form import Person, Play


def log(archive, title, **scores):
    people = tuple(Person(name.replace("_", " "), str(score)) for name, score in scores.items())
    play = Play(title=title, players=people, location="Home", played_on=date(2024, 1, 1))
    return archive.store(play_form.finished(archive, play))


def test_a_team_game_is_logged_in_under_ten_taps_then_edited_voided_and_restored(phone, archive):
    log(archive, "<i>Decoy", Mary_Ann=1, Ben=2, Cy=3, Di=4)
    ann = phone()
    ann.tap("Log a result", "<i>Decoy*", "In teams", "Lowest wins", "Yesterday")
    ann.tap("Mary Ann's score*", "7", "Next", "9", "Done")
    assert ann.faults() == []
    ann.tap("Save")
    ann.shows(".verdict", "Mary Ann and Cy win.")
    assert ann.taps == 7 + len(["7", "Next", "9", "Done"])
    details = archive.open("last").replay.details
    assert (details.played_on, details.location) == (date.today() - timedelta(1), "Home")
    assert [seat.team for seat in details.seats] == ["Mary Ann & Cy", "Ben & Di"] * 2

    ann.tap("Edit", "Co-op", "We lost", "Ben: role and seat", "Role or colour…")
    ann.type("A role or colour", "Medic")
    ann.tap("Add “Medic”*", "Save")
    ann.shows(".result", "Everyone loses.")
    ann.shows(".result", "Medic")
    ann.tap("Menu", "Void the game")
    ann.shows("header", "voided")
    ann.tap("Restore the game", "Again")
    ann.shows(".person .who", ["1Mary Ann", "2Ben", "3Cy", "4Di"])


def test_a_title_picks_its_pad_and_people_are_chips(phone, archive):
    log(archive, "Azul", Di=1)
    log(archive, "Azul", Mary_Ann=1, Ben=2)
    ann = phone()
    ann.tap("New game")
    ann.type("Title", "wiza")
    ann.tap("Wizard*", "Start")
    ann.shows(".refusal", "3 to 6 players")
    ann.tap("Add Di", "Start")
    ann.shows("thead .name", ["Mary Ann", "Ben", "Di"])
    assert archive.open("last").replay.rules.name == "wizard"
    ann.tap("Back")
    ann.shows(".game.playing", "Wizard")
    ann.shows(".again", "Azul with Mary Ann, Ben")
    assert ann.faults() == []


def test_the_library_searches_what_it_shows_and_keeps_its_place(phone, archive):
    log(archive, "Root", Ed=1, Ben=2)
    for score in range(12):
        log(archive, "Azul", Łukasz=score, Ben=5)
    ann = phone("screen=library")
    ann.type("Search", "ed")
    ann.shows(".game .people", ["Ed 1Ben 2"])
    ann.type("Search", "lukasz")
    ann.shows("header small", "12 games")
    ann(".game").last.tap()
    ann.shows(".verdict", "Ben wins.")
    ann.page.go_back()
    ann.shows("header small", "12 games")
    assert ann.page.get_by_label("Search").input_value() == "lukasz"
    assert ann("main").evaluate("main => main.scrollTop") > 300


def test_statistics_and_the_review_are_readable_at_twice_the_size(phone, archive):
    for score in (1, 7, 9):
        log(archive, "Azul", Ann=score, Ben=5)
    game = archive.new("scores", ["Ann", "Ben"], id="g")
    for row in ("5 1", "0 9"):
        game.add(row)
    ann = phone("screen=statistics&title=Azul")
    ann.double_the_text()
    ann.tap("Ann 2 of 3")
    ann.shows("h1", "Ann at Azul")
    assert ann("body").evaluate("body => getComputedStyle(body).fontSize") == "32px"
    assert ann.faults() == []
    ann.tap("Ben 2 – 1")
    ann.shows(".figures div", ["Ann ahead2", "level0", "Ben ahead1"])
    ann.page.evaluate("location.hash = 'screen=review&game=g'")
    ann.shows(".chart .keys >> nth=-1", "Ann5Ben10")
    assert ann.faults() == []
    ann.tap("Ben takes the lead*")
    ann.control("Minus").wait_for()
    assert ann.faults() == []


def test_a_game_is_started_from_the_shelf_and_the_night_is_sent(phone, archive):
    log(archive, "Azul", Ann=3, Ben=9, Cy=4)
    editor = ShelfEditor(archive)
    for title, players, minutes in (
        ("Azul", "2-4", "45"),
        ("Wizard", "3-6", "45"),
        ("Go", "2", ""),
    ):
        facts = typed_facts("add", players, minutes or None)
        editor.set_facts("add", editor.titles([title], may_be_new=True), facts)
    ann = phone("screen=shelf")
    ann.shows(".game b", ["Azul", "Go", "Wizard"])
    ann.page.get_by_label("players").select_option("3")
    ann.shows(".game b", ["Wizard", "Azul"])
    assert ann.faults() == []
    ann.tap("Wizard 3–6 players · 45 min Never played", "Start")
    ann.shows(".pad .asking", "bidBen")
    ann.page.evaluate("location.hash = ''")
    ann.tap("Recap of the night")
    ann.shows(".game .people", ["Ben 9Cy 4Ann 3"])
    assert ann.faults() == []
    with ann.page.expect_download() as sent:
        ann.tap("Send")
    assert sent.value.suggested_filename == "recap-2024-01-01.html"
    assert "Monday 1 January 2024" in sent.value.path().read_text(encoding="utf-8")
