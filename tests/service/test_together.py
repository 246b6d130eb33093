import asyncio
import re

import pytest
from playwright.async_api import async_playwright, expect

import served
from istanbul_tui.app import IstanbulApp
from istanbul_tui.screens.game.holdings import Holdings

pytestmark = pytest.mark.skipif(not served.CHROMIUM, reason="needs Debian's chromium on the PATH")
expect.set_options(timeout=15_000)

# Each turn's choices, then everybody's lira and place after it.
TURNS = [
    (["9", "8", "10"], [10, 3, 4], [9, 7, 7]),
    (["5"], [10, 5, 4], [9, 5, 7]),
    (["2"], [10, 5, 4], [9, 5, 2]),
    (["1"], [3, 5, 4], [1, 5, 2]),
    (["2"], [3, 3, 6], [1, 2, 2]),
    (["5"], [3, 3, 8], [1, 2, 5]),
]
NAMES = ["Ann", "Ben", "Cy"]


async def tap(page, choices):
    line = ""
    for choice in choices:
        line += f"{choice} "
        # By key, as a tap so soon after another in the same spot would be half of a double tap.
        await page.locator(f'[data-line="{line}"]').last.press("Enter")
    await page.get_by_role("button", name="Record", exact=True).press("Enter")


async def phone_shows(page, turn, lira, places):
    await expect(page.locator("[data-address]")).to_have_count(turn)
    await expect(page.locator(".player .rest :first-child")).to_have_text(
        [f"{n} lira" for n in lira]
    )
    for name, place in zip(NAMES, places, strict=True):
        await expect(
            page.locator(f'[data-cell="{place}"] [aria-label^="{name}"].as-pawn')
        ).to_be_visible()


async def terminal_shows(pilot, turn, lira, places):
    panel = pilot.app.screen.query_one(Holdings)
    async with asyncio.timeout(15):
        while panel.scene.state.clock.turn != turn or panel.scene.state.clock.mover:
            await pilot.pause(0.02)
    rows = [panel.render_line(y).text for y in range(1, 4)]
    # A row has the seat's token and the name, then rubies and lira, each perhaps with its change.
    numbers = [
        re.findall(r"(?<![+\-−\d])\d+", row.partition(name)[2])
        for row, name in zip(rows, NAMES, strict=True)
    ]
    assert [int(each[1]) for each in numbers] == lira, rows
    assert [player.at for player in panel.scene.state.players] == places


async def take_turns(archive, game, addresses):
    app = IstanbulApp(archive, game=game, recording=True)
    async with async_playwright() as playwright, app.run_test(size=(120, 40)) as pilot:
        browser = await playwright.chromium.launch(executable_path=served.CHROMIUM)
        phones = [await (await browser.new_context(**served.PHONE)).new_page() for _ in addresses]
        for page, address in zip(phones, addresses, strict=True):
            await page.goto(address)
        for turn, (choices, lira, places) in enumerate(TURNS, 1):
            if turn % 3:
                await tap(phones[turn % 3 - 1], choices)
            else:
                await pilot.press(*" ".join(choices), "enter")
            for page in phones:
                await phone_shows(page, turn, lira, places)
            await terminal_shows(pilot, turn, lira, places)


def test_two_browsers_and_the_tui_take_turns_and_show_the_same_position(archive, game, link):
    asyncio.run(take_turns(archive, game, [link("table")["url"], link("table")["url"]]))
    assert archive.open("g").seq == 1 + len(TURNS)
