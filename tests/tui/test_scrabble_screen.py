from keyboard import in_event_loop, shown, type_keys


@in_event_loop
async def test_the_whole_board_and_the_unseen_tiles_fit_80_by_24(tui, archive, on_disk):
    game = archive.new("scrabble", ["Ann", "Ben", "Cy", "Di"])
    async with tui(game, recording=True) as pilot:
        await type_keys(pilot, "8E QUIZ")
        await type_keys(pilot, "H8 ZeAL 13", enter=False)
        assert "⚑ ZeAL scores 12, not 13." in shown(pilot.app)
        await pilot.press("enter")
        for keys in ((), ("escape",)):
            await pilot.press(*keys)
            await pilot.pause()
            screen = " ".join(shown(pilot.app).split())
            assert "8 = · · ' Q U I Z · · · ' · · =" in screen and "15 = · · '" in screen
            assert "Unseen A×8 B×2" in screen and "Y×2 ?" in screen and "Di 0" in screen
    assert on_disk().state.scores == (44, 13, 0, 0)
