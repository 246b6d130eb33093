from keyboard import in_event_loop, shown, type_keys


def lira(replay):
    return [player.lira for player in replay.state.players]


@in_event_loop
async def test_undo_and_redo_with_a_choice_of_branches(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await pilot.press("ctrl+z", "ctrl+z", "ctrl+y")
        assert on_disk().turn == 5
        await type_keys(pilot, "pass")
        await pilot.press("ctrl+z", "ctrl+y", "2")
    assert on_disk().lines[-1].entry.line.text == "roll rrryy; ruby red; store y"


@in_event_loop
async def test_a_fix_shows_what_it_does_to_later_turns_first(tui, opening, on_disk):
    async with tui(opening, turn=3) as pilot:
        await pilot.press("f", "ctrl+u")
        await type_keys(pilot, "rygbc dgg")
        assert "Turn 6 now breaks a rule" in shown(pilot.app)
        assert on_disk().flags == []
        await pilot.press("enter", "exclamation_mark")
        assert "⚑ a red ruby costs 5 red" in shown(pilot.app)
        assert "r Record" in shown(pilot.app)
        await pilot.press("H")
        assert "fix 'roll rygbc" in shown(pilot.app)
    assert on_disk().turn == 6


@in_event_loop
async def test_after_a_fix_the_recording_goes_on_with_the_half_typed_line(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await pilot.press(*"pa", "escape", "left", "f", "ctrl+u", *"pass", "enter", "enter")
        assert "recording · turn 7" in shown(pilot.app)
        await type_keys(pilot, "ss")
    assert [line.entry.line.text == "pass" for line in on_disk().lines[-3:]] == [True, False, True]


@in_event_loop
async def test_insert_and_strike_can_reseat_the_later_turns(tui, archive, on_disk):
    game = archive.new("dice", ["Ann", "Ben"])
    for line in ("lrrrr l", "lllrr l"):
        game.add(line)
    async with tui(game, turn=2) as pilot:
        await pilot.press("i")
        await type_keys(pilot, "llrrr l")
        await pilot.press("r", "enter")
        assert (lira(on_disk()), on_disk().flags) == ([8, 5], [])
        await pilot.press("g", "right", "x", "escape")
        assert on_disk().turn == 3
        await pilot.press("x", "enter")
    assert [flag.rule for flag in on_disk().flags] == ["turn.order"]


@in_event_loop
async def test_the_table_menu_adjusts_skips_and_ends(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await pilot.press("ctrl+t", "a", "2")
        await type_keys(pilot, "lira 9")
        assert "Ben is adjusted: lira is now 9" in shown(pilot.app)
        await pilot.press("ctrl+t", "u", "enter")
        await pilot.press("ctrl+t", "l", "2", "enter")
        assert (lira(on_disk()), on_disk().turn, on_disk().state.clock.next_seat) == (
            [3, 9, 6],
            7,
            3,
        )
        await pilot.press("ctrl+t", "e", "3")
        assert on_disk().winners == ["Cy"]
        await pilot.press("m", "r")
    assert on_disk().status == "playing"


@in_event_loop
async def test_a_wrong_layout_and_seat_order_and_a_start_in_mid_game(tui, archive, on_disk):
    async with tui(archive.new("board", ["Ann", "Ben", "Cy"]), recording=True) as pilot:
        await pilot.press("ctrl+t", "m", "2", "7", "enter")
        await type_keys(pilot, "Ben: adjust at 16 rubies 2 lira 20")
        await pilot.press("ctrl+t", "s")
        await type_keys(pilot, "long")
        await pilot.press("enter", "ctrl+t", "p")
        await type_keys(pilot, "Cy, Ben, Ann")
        await pilot.press("enter")
        await type_keys(pilot, "2")
    replay = on_disk()
    assert (replay.names, replay.state.layout[0], replay.flags) == (["Cy", "Ben", "Ann"], 16, [])
    assert (replay.state.clock.round, replay.lines[-1].move.seat) == (7, 2)


@in_event_loop
async def test_a_game_is_picked_up_from_the_library(tui, opening, on_disk):
    async with tui() as pilot:
        await pilot.press("enter")
        await type_keys(pilot, "pass")
    assert on_disk().turn == 7


@in_event_loop
async def test_a_game_started_by_mistake_is_discarded_and_brought_back(tui, opening, on_disk):
    async with tui(opening, recording=True) as pilot:
        await pilot.press("ctrl+t", "d")
        assert on_disk().history.voided and "voided" in shown(pilot.app)
        await pilot.press("m", "b")
    assert not on_disk().history.voided
