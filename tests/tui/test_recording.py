import re

import pytest

from istanbul.analysis.simulation import Simulation
from istanbul.game.composer import Composer
from keyboard import empty_copy, grid_lines, in_event_loop, record_by_keys, shown, type_keys


async def click_on(pilot, text):
    rows = shown(pilot.app).splitlines()
    y = max(index for index, row in enumerate(rows) if text in row)
    await pilot.click(offset=(rows[y].index(text), y))
    await pilot.press()


@pytest.mark.parametrize(("ruleset", "players"), [("board", 2), ("dice", 2), ("lite", 2)])
@in_event_loop
async def test_a_whole_game_is_recorded_by_keys_and_replayed_to_the_winner(
    tui, archive, ruleset, players
):
    played = Simulation(ruleset, ["sensible"] * players, seed=3).play().replay
    async with tui(empty_copy(archive, played), recording=True) as pilot:
        await record_by_keys(pilot, played)
        await pilot.press("g")
        assert "wins" not in shown(pilot.app)
        await type_keys(pilot, "l" * len(played.lines), enter=False)
        assert f"{played.winners[0]} wins." in shown(pilot.app)


@in_event_loop
async def test_a_score_sheet_is_started_filled_in_and_ended_by_keys(tui, on_disk):
    async with tui() as pilot:
        assert "no games here yet" in shown(pilot.app)
        await pilot.press("n")
        await type_keys(pilot, "Ann, Ben", enter=False)
        await pilot.press("up", *"Hive", "enter")
        await pilot.press("4", "+", "5", "tab", "7", "enter")
        await type_keys(pilot, "bonus: 10 ", enter=False)
        assert "bonus 10 19 _" in grid_lines(pilot.app)
        await type_keys(pilot, "3")
        await pilot.press("ctrl+t", "e", "p")
        assert "Total 19 10" in grid_lines(pilot.app)
    assert (on_disk().details.title.name, on_disk().winners) == ("Hive", ["Ann"])


@in_event_loop
async def test_last_times_players_and_layout_start_a_game_with_one_key(tui, archive, on_disk):
    last = archive.new("board", ["Ann", "Ben", "Cy"], options={"layout": "random"})
    async with tui(recording=True) as pilot:
        await pilot.press("enter")
    assert on_disk().id != last.id
    assert (on_disk().names, on_disk().state.layout) == (
        last.replay.names,
        last.replay.state.layout,
    )


@in_event_loop
async def test_a_layout_typed_as_an_option_is_obeyed(tui, archive, on_disk):
    archive.new("board", ["Ann", "Ben"])
    async with tui(recording=True) as pilot:
        await pilot.press("down", "down")
        await type_keys(pilot, "layout=order")
    assert on_disk().state.layout == tuple(range(1, 17))


@in_event_loop
async def test_a_dealt_layout_is_shown_before_it_is_recorded(tui, on_disk):
    async with tui(recording=True) as pilot:
        await type_keys(pilot, "Ann")
        assert "2 to 5 players" in shown(pilot.app)
        await type_keys(pilot, " Ben", enter=False)
        await pilot.press("down", "left", "left")
        offered = pilot.app.screen.query_one("Preview").replay.state.layout
        await pilot.press("enter")
    assert on_disk().state.layout == offered != on_disk().start.layout


@in_event_loop
async def test_a_turn_by_mouse_alone(tui, archive, on_disk):
    async with tui(archive.new("board", ["Ann", "Ben", "Cy"]), recording=True) as pilot:
        assert re.search(r"Fabric +\+2 fabric", shown(pilot.app))
        for label in ("9 Tea House", "42% chance", " 11 ", "record "):
            await click_on(pilot, label)
    assert on_disk().notation(on_disk().lines[0]) == "9 call 8 5+6"


@in_event_loop
async def test_dice_are_rolled_and_rerolled_on_the_keypad(tui, archive, on_disk):
    async with tui(archive.new("dice", ["Ann", "Ben"]), recording=True) as pilot:
        for label in [" r  red"] * 3 + [
            " l  lira",
            " c  card",
            "reroll",
            " c  card",
            "done",
            " r  red",
            "red ruby",
            "record ",
        ]:
            await click_on(pilot, label)
    assert on_disk().notation(on_disk().lines[0]) == "roll rrrlc; reroll c r; ruby red"


@in_event_loop
async def test_the_position_is_previewed_and_tab_completes(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await type_keys(pilot, "lllgb li", enter=False)
        await pilot.press("tab")
        assert "Ann  lllgb lira" in shown(pilot.app)
        assert "9▲6" in shown(pilot.app)
        assert on_disk().turn == 6


@in_event_loop
async def test_a_mistake_is_explained_as_it_is_typed_and_can_be_kept(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await type_keys(pilot, "rrllc rubby ", enter=False)
        assert "did you mean 'ruby'" in shown(pilot.app)
        await pilot.press("ctrl+z")
        await type_keys(pilot, "rrllc rr", enter=False)
        assert "a red ruby costs 6 red" in shown(pilot.app)
        await pilot.press("enter")
        assert on_disk().turn == 6
        await pilot.press("ctrl+f")
    assert [(flag.turn, flag.rule) for flag in on_disk().flags] == [(7, "dice.ruby-cost")]


@in_event_loop
async def test_a_turn_from_another_terminal_appears_and_is_not_entered_twice(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        opening.add("lllll l")
        for _ in range(50):
            if "turn 8" not in shown(pilot.app):
                await pilot.pause(0.1)
        assert "7. Ann rolls 5 lira" in shown(pilot.app)
        await type_keys(pilot, "pass", enter=False)
        opening.add("pass")
        pilot.app.screen.take_in_other_writers()
        await pilot.press("enter")
        assert "Somebody else" in shown(pilot.app)
        assert on_disk().turn == 8
        await pilot.press("enter")
    assert on_disk().turn == 9


@in_event_loop
async def test_keys_typed_far_ahead_of_the_screen_keep_their_order(tui, archive, on_disk):
    async with tui(archive.new("board", ["Ann", "Ben", "Cy"]), recording=True) as pilot:
        await pilot.press("2", "enter", "3", "enter", "ctrl+t", "a", "2", *"lira", "space", "9")
        await pilot.press("enter")
    assert [on_disk().notation(line) for line in on_disk().lines] == ["2", "3", "adjust lira 9"]


@in_event_loop
async def test_a_layout_to_type_is_asked_for_at_once(tui, on_disk):
    async with tui(recording=True) as pilot:
        await type_keys(pilot, "Ann, Ben", enter=False)
        await pilot.press("down", "left", "enter", *"long", "enter")
    assert on_disk().state.layout[0] == 16


@in_event_loop
async def test_the_key_bar_and_a_dialogs_border_can_be_clicked(tui, opening, on_disk):
    async with tui(opening, turn=6) as pilot:
        await click_on(pilot, "Fix")
        await pilot.press("ctrl+u", *"pass", "enter")
        await click_on(pilot, "enter confirm")
    assert on_disk().lines[-1].entry.line.text == "pass"


@in_event_loop
async def test_the_menu_warns_of_a_fee_that_cannot_be_paid_and_lines_up(tui, archive):
    game = archive.new("board", ["Ann", "Ben", "Cy"])
    for line in ("2", "Ben: adjust lira 1"):
        game.add(line)
    async with tui(game, recording=True, size=(160, 50)) as pilot:
        rows = shown(pilot.app).partition("Where to?")[2].splitlines()
    (warned,) = [row for row in rows if "cannot pay the fee" in row]
    (spice,) = [row for row in rows if "Spice" in row]
    assert warned.index("Fabric") == spice.index("Spice")
    assert warned.index("cannot") == spice.index("+2 spice")


def test_a_choice_says_which_tile_it_gives(archive):
    game = archive.new("board", ["Ann", "Ben", "Cy"])
    for line in ("2", "3", "4"):
        game.add(line)
    effects = {each.key: each.effect for each in Composer(game.replay).compose("").menu.options}
    assert effects["14"] == "-1 fabric, -1 assistant, +red tile"
