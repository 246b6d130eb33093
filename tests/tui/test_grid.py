"""Pads and plain sheets, filled cell by cell."""

import pytest
from textual.keys import _character_to_key

from istanbul.presentation.filling import fill
from keyboard import grid_lines, in_event_loop, settle, shown

SIX = ["Ann", "Ben", "Cy", "Di", "Alexandra", "Alexander"]
_NAMED = {"⏎": "enter", "↑": "up", "↓": "down", "←": "left", "→": "right", "⇥": "tab"}


@pytest.fixture
def grid(tui):
    return lambda game: tui(game, recording=True)


async def keys(pilot, text):
    """Press a key for each character, and give their number."""
    await pilot.press(*(_NAMED.get(each) or _character_to_key(each) for each in text))
    return len(text)


def lines_of(replay):
    return [replay.notation(line) for line in replay.lines]


def started(archive, pad, seats, *lines, **options):
    game = archive.new(pad, SIX[:seats], options=options)
    for line in lines:
        game.add(line)
    return game


@in_event_loop
async def test_a_round_of_four_player_wizard_takes_at_most_16_keys(grid, archive, on_disk):
    async with grid(started(archive, "wizard", 4)) as pilot:
        assert "dealt by Ann" in shown(pilot.app)
        count = await keys(pilot, "1⏎0⏎")
        assert "1 of 1 bid" in shown(pilot.app)
        count += await keys(pilot, "0⏎1⏎0⏎0⏎0⏎⏎")
        assert "Total -10 -10 20 -10" in grid_lines(pilot.app)
    assert count <= 16 and lines_of(on_disk()) == ["bid: 1 1 0 0", "tricks: 0 0 0 1"]


@in_event_loop
async def test_a_yahtzee_box_takes_at_most_5_keys_and_six_cards_fit(grid, archive, on_disk):
    async with grid(started(archive, "yahtzee", 6)) as pilot:
        counts = [await keys(pilot, each) for each in ("m23⏎", "i⏎", "a0⏎", "12d⏎")]
        lines = grid_lines(pilot.app)
        assert {"a ones 0 _", "i full house 25", "m chance 23", "Total 23 25 0 12 0 0"} <= {*lines}
    assert max(counts) <= 5
    assert lines_of(on_disk()) == ["chance=23", "full_house=25", "ones=0", "fours=12"]


@in_event_loop
async def test_a_score_in_the_wrong_box_is_moved(grid, archive, on_disk):
    async with grid(started(archive, "yahtzee", 2, "fours=12", "ones=2", "chance=9")) as pilot:
        await pilot.press("up", "delete", "b", "enter")
    assert lines_of(on_disk()) == ["fours=12", "twos=2", "chance=9"]


@in_event_loop
async def test_six_players_of_wizard_fit_with_every_number_under_a_heading(grid, archive):
    game = started(archive, "wizard", 6, "bid: 1 0 0 0 0 1; tricks: 1 0 0 0 0 0")
    async with grid(game) as pilot:
        lines = grid_lines(pilot.app)
        assert lines[1:3] == [" ".join(SIX), " ".join(["bid tri tot"] * 6)]
        assert "1 1 1 30 0 0 20 0 0 20 0 0 20 0 0 20 1 0 -10" in lines


@in_event_loop
async def test_a_refusal_keeps_the_cells_and_can_be_forced(grid, archive, on_disk):
    async with grid(started(archive, "hearts", 3)) as pilot:
        await keys(pilot, "4+5⏎10⏎8⏎")
        assert "add up to 26, not 27" in shown(pilot.app) and not on_disk().turn
        await pilot.press("ctrl+f")
        assert "Total 9 10 8" in grid_lines(pilot.app)
        await keys(pilot, "↑→→7⏎")
    assert (lines_of(on_disk()), on_disk().flags) == (["points: 4+5 10 7"], [])


@in_event_loop
async def test_an_old_row_is_corrected_in_place_while_new_cells_wait(grid, archive, on_disk):
    game = started(archive, "hearts", 3, "points: 13 13 0", "points: 1 2 23")
    async with grid(game) as pilot:
        await keys(pilot, "5⏎↑↑12⏎")
        assert "not 25" in shown(pilot.app)
        await keys(pilot, "→1⏎")
        await keys(pilot, "6⏎⏎")
    assert lines_of(on_disk()) == ["points: 13 12 1", "points: 1 2 23", "points: 5 6 15"]


@in_event_loop
async def test_a_correction_that_breaks_a_later_turn_asks_first(grid, archive, on_disk):
    async with grid(started(archive, "yahtzee", 1, "yahtzee=50", "fives=25 extra=1")) as pilot:
        assert {"a ones _", "extra 1", "n extra"} <= {*grid_lines(pilot.app)}
        await keys(pilot, "l0⏎")
        assert "Turn 2 now breaks a rule" in shown(pilot.app) and not on_disk().flags
        await keys(pilot, "⏎")
    assert [flag.turn for flag in on_disk().flags] == [2]


@in_event_loop
async def test_undo_takes_back_a_cell_and_then_a_line(grid, archive, on_disk):
    async with grid(started(archive, "scores", 2, "1 2", "3 4")) as pilot:
        await keys(pilot, "9⏎")
        await pilot.press("ctrl+z", "ctrl+z")
        await keys(pilot, "5 -⏎")
    assert lines_of(on_disk()) == ["1 2", "5 -"]


@in_event_loop
async def test_picks_choices_and_teams(grid, archive, on_disk):
    async with grid(started(archive, "tichu", 4)) as pilot:
        await keys(pilot, "⏎13⏎c⏎60⏎⏎")
    assert lines_of(on_disk()) == ["tichu: Ann Cy; first: Cy; cards: 60 40"]
    async with grid(started(archive, "skull-king", 2)) as pilot:
        await keys(pilot, "0⏎1⏎1b20⏎⏎")
    assert lines_of(on_disk()) == ["bid: 1 0", "Ann: bonus=20; tricks: 1 0"]
    async with grid(started(archive, "7-wonders-duel", 2)) as pilot:
        await keys(pilot, "b⏎⏎")
    assert on_disk().winners == ["Ben"]
    async with grid(started(archive, "skat", 3)) as pilot:
        await keys(pilot, "a⏎g⏎7⏎⏎m2hy⏎")
    assert lines_of(on_disk()) == ["declarer: Ann; game: grand; matadors: 2; hand: yes"]
    async with grid(started(archive, "catan", 3)) as pilot:
        await keys(pilot, "8⏎6⇥1⏎9cc1⏎")
    assert lines_of(on_disk()) == ["roll=8", "roll=6 settlements=1", "roll=9 cards=1"]


@in_event_loop
async def test_a_phone_fills_a_seat_while_the_terminal_fills_the_others(grid, archive, on_disk):
    game = started(archive, "hearts", 3)
    async with grid(game) as pilot:
        await keys(pilot, "5⏎")
        fill(game, {"1/points/2": "20"})
        pilot.app.screen.take_in_other_writers()
        await keys(pilot, "⏎")
    assert [each.score for each in on_disk().standings] == [5, 20, 1]


@in_event_loop
async def test_a_typed_title_finds_its_pad_with_its_options_and_teams(tui, on_disk):
    async with tui() as pilot:
        await keys(pilot, "nAnn, Ben, Cy, Di↑tai p")
        assert "Ann and Cy against Ben and Di" in shown(pilot.app)
        assert "target=1000" in shown(pilot.app)
        await keys(pilot, "↓↓Us=Ann,Ben Them=Cy,Di↓target=500⏎")
    replay = on_disk()
    assert (replay.details.title.name, replay.details.options["target"]) == ("Tichu", 500)
    assert [(side.name, side.seats) for side in replay.sides] == [("Us", (1, 2)), ("Them", (3, 4))]


@in_event_loop
async def test_a_pad_that_is_spoilt_while_the_form_is_open_is_reported(tui, archive, on_disk):
    pad = archive.folder / "pads" / "mine.toml"
    pad.parent.mkdir(parents=True)
    pad.write_text('name = "Mine"\ncategories = ["a"]')
    started(archive, "mine", 2)
    async with tui(recording=True) as pilot:
        pad.write_text("name = Mine")
        await keys(pilot, "Z⏎")
        await settle(pilot)
        assert "mine.toml" in shown(pilot.app)
        pad.unlink()
        await keys(pilot, "↑Go⏎")
    assert (on_disk().details.title.name, on_disk().names) == ("Go", ["Z"])


@in_event_loop
async def test_the_grid_says_when_only_optional_cells_are_left(grid, archive, on_disk):
    game = started(archive, "wingspan", 1, "birds: 1; bonus: 1; goals: 1; eggs: 1; cached: 1")
    async with grid(game) as pilot:
        await keys(pilot, "2⏎")
        assert "The rest is optional" in shown(pilot.app)
        await pilot.press("ctrl+s")
    assert on_disk().status == "finished"


@in_event_loop
async def test_a_long_sentence_is_not_cut_within_a_number(grid, archive):
    async with grid(started(archive, "tichu", 4, "tichu: Ann; first: Ann; cards: 60 40")) as pilot:
        assert "Points: Ann & Cy …" in shown(pilot.app)


@in_event_loop
async def test_a_row_is_named_by_a_word_and_a_cell_is_reached_by_a_click(grid, archive, on_disk):
    async with grid(started(archive, "scores", 2)) as pilot:
        await keys(pilot, "eggs⏎3⏎4⏎Ben=7⏎")
        y, row = next((y, r) for y, r in enumerate(shown(pilot.app).splitlines()) if " 7 " in r)
        await pilot.click(offset=(row.index("│") + 3, y))
        await keys(pilot, "2⏎")
    assert lines_of(on_disk()) == ["eggs: 3 4", "2 7"]


@in_event_loop
async def test_half_a_round_outlasts_quitting_unless_it_was_filled_meanwhile(
    grid, archive, on_disk
):
    game = started(archive, "hearts", 3)
    async with grid(game) as pilot:
        await keys(pilot, "5⏎1")
    async with grid(game) as pilot:
        await keys(pilot, "⏎7⏎")
    game.refresh()
    game.add("points: 26 0 0")
    async with grid(game) as pilot:
        assert "just put 26 in a cell of yours" in shown(pilot.app)
    assert lines_of(on_disk()) == ["points: 5 1 20", "points: 26 0 0"]
    assert not [*archive.private_folder().glob("*.cells")]


@pytest.mark.parametrize(
    ("pad", "lines"),
    [
        ("yahtzee", ["chance=23", "fours=12", "full_house=25"]),
        ("skat", ["declarer: Di; game: grand; matadors: 2"]),
        ("skull-king", ["bid: 1 0 0 0"]),
    ],
)
@in_event_loop
async def test_a_line_typed_on_a_cell_loses_no_letter(grid, archive, on_disk, pad, lines):
    async with grid(started(archive, pad, 4)) as pilot:
        await keys(pilot, "".join(f"{line}⏎" for line in lines))
    assert lines_of(on_disk()) == lines
