from datetime import date

import pytest
from msgspec.structs import replace

from istanbul import play_form
from istanbul.game import edits, seating
from istanbul.play_form import Person, Play
from keyboard import in_event_loop, settle, shown, type_keys

FOUR = ("Ann", "Benjamin", "Cy", "Di")
LAST_WEEK = date(2024, 3, 1)


@pytest.fixture
def log(archive):
    def store(title, people, **details):
        people = tuple(Person(each) if isinstance(each, str) else each for each in people)
        return archive.store(
            play_form.finished(archive, Play(title=title, players=people, **details))
        )

    return store


async def fill(pilot, *entries):
    """Each entry is typed and ended by Enter, but for a tuple of keys."""
    for entry in entries:
        await (pilot.press(*entry) if isinstance(entry, tuple) else type_keys(pilot, entry))
    await settle(pilot)


@pytest.mark.parametrize(("title", "count"), [("", 16), ("sky", 19)])
@in_event_loop
async def test_a_repeat_play_for_four_takes_at_most_25_keys(tui, log, on_disk, title, count):
    log("Skyjo", FOUR[:2], lowest_wins=True, played_on=LAST_WEEK)
    log("Azul", FOUR, location="Home")
    typed = f"l{title}\n54\n40\n61\n38\n\n\n"
    async with tui() as pilot:
        await pilot.press(*(key.replace("\n", "enter") for key in typed))
        await settle(pilot)
        assert "3 games" in shown(pilot.app)
    assert len(typed) == count <= 25
    replay = on_disk()
    assert [seat.score for seat in replay.standings] == [54, 40, 61, 38]
    assert (replay.names, replay.details.location) == ([*FOUR], "Home")
    assert (replay.details.title.name, replay.winners) == (
        ("Skyjo", ["Di"]) if title else ("Azul", ["Cy"])
    )


@in_event_loop
async def test_a_first_play_with_every_field(tui, on_disk):
    async with tui() as pilot:
        await fill(pilot, ("l",), "Brass", "Ann", (*"3+4", "tab", *"Red", "tab", *"spy", "tab"))
        await fill(pilot, ("right", "space", "down"), "Ben", ("tab", *"Red", "down"), "Cy", "9", "")
        assert "Cy wins." in shown(pilot.app)
        await fill(
            pilot, ("up",), ("up", *"Up;Down", "tab", *"close", "up", "up", *"soon", "ctrl+s")
        )
        assert "cannot read the length 'soon'" in shown(pilot.app)
        await fill(pilot, ("ctrl+u", *"1h30", "up", *"Home", "tab", "up", "up", *"2024-3-1"))
        await fill(pilot, ("up",) * 5, ("tab",) * 4, ("space", "ctrl+s"))
    assert play_form.play_of(on_disk()) == Play(
        title="Brass",
        players=(
            Person("Ann", "3+4", "Red", "spy", started=True, won=True),
            Person("Ben", team="Red", won=True),
            Person("Cy", "9"),
        ),
        played_on=LAST_WEEK,
        location="Home",
        minutes=90,
        lowest_wins=False,
        cooperative=False,
        expansions=("Up", "Down"),
        comments="close",
    )


@in_event_loop
async def test_a_cooperative_title_asks_how_it_ended(tui, log, on_disk):
    log("Pandemic", FOUR[:2], all_won=True, played_on=LAST_WEEK)
    log("Azul", FOUR)
    async with tui() as pilot:
        await fill(pilot, ("l",), "pand", "l", "")
    replay = on_disk()
    assert (replay.details.title.name, replay.names) == ("Pandemic", [*FOUR])
    assert [seat.won for seat in replay.standings] == [False] * 4


@in_event_loop
async def test_names_complete_and_a_near_one_is_asked_about(tui, log, on_disk):
    log("Root", [Person("Benjamin", role="Marquise"), "Łukasz"], played_on=LAST_WEEK)
    log("Azul", ["Ann"])
    async with tui() as pilot:
        await fill(pilot, ("l",), "roo", "", ("l", "u"))
        assert "▸Łukasz" in shown(pilot.app)
        await fill(
            pilot, "", ("tab", "tab", *"mar", "tab", "down"), "Bejnamin", "", "Anna", ("ctrl+s",)
        )
        assert "'Bejnamin' is a new player" in shown(pilot.app)
        await fill(pilot, ("y",))
    seats = [(seat.name, seat.role) for seat in on_disk().details.seats]
    assert seats == [("Ann", None), ("Łukasz", "Marquise"), ("Benjamin", None), ("Anna", None)]


@in_event_loop
async def test_mending_an_imported_score_moves_the_win_and_keeps_the_rest(tui, log, on_disk):
    people = Person("Ann", "50", won=True), Person("Ben", "40"), Person("Cy", "30")
    game = log("Azul", people, played_on=LAST_WEEK, comments="two\nlines", expansions=("A; B",))
    ranks = {seat: {"rank": seat} for seat in (1, 2, 3)}
    game.correct(edits.edit(declared=seating.Declared(fields_by_seat=ranks)))
    before = play_form.play_of(game.replay)
    async with tui() as pilot:
        await fill(pilot, ("e",), "", "", "", ("6", "0"))
        assert "Cy wins." in shown(pilot.app)
        await fill(pilot, ("escape",))
        assert "not saved" in shown(pilot.app)
        await fill(pilot, ("s",))
    assert [seat.place for seat in on_disk().standings] == [2, 3, 1]
    assert replace(play_form.play_of(on_disk()), players=people) == before


@in_event_loop
async def test_a_recorded_game_is_edited_from_its_replay(tui, opening, on_disk):
    async with tui(opening, turn=1) as pilot:
        await fill(pilot, ("e",))
        assert "Scoring" not in shown(pilot.app)
        opening.correct(edits.edit({"minutes": 30}))
        await fill(pilot, ("down", *"Zed", "ctrl+s"))
        assert "somebody else has just changed" in shown(pilot.app)
        await fill(pilot, ("up", "down", *"Zed", "ctrl+s"))
    replay = on_disk("g")
    assert (replay.names, replay.details.minutes) == (["Zed", "Ben", "Cy"], 30)
    assert replay.turn == opening.replay.turn


@in_event_loop
async def test_a_player_is_removed_and_the_new_game_form_asks_too(tui, log, on_disk):
    log("Azul", FOUR)
    async with tui() as pilot:
        await fill(pilot, ("a", "down", "down", "ctrl+d", "ctrl+s"))
        assert on_disk().names == ["Ann", "Cy", "Di"]
        await fill(pilot, ("n", "ctrl+u", *"Anm,be"))
        await fill(pilot, ("right", "enter", "y"))
    assert (on_disk().names, on_disk().status) == (["Ann", "Benjamin"], "playing")
