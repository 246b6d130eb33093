from contextlib import asynccontextmanager
from functools import partial

import pytest

from istanbul_tui.app import IstanbulApp
from keyboard import press, settle
from tabletop import DICE_OPENING


@pytest.fixture
def tui(archive):
    @asynccontextmanager
    async def start(game=None, size=(80, 24), **opening):
        app = IstanbulApp(archive, game and archive.open(game.id), **opening)
        async with app.run_test(size=size, notifications=True) as pilot:
            pilot.press = partial(press, pilot)
            await (pilot.pause() if game else settle(pilot))
            yield pilot

    return start


@pytest.fixture
def opening(archive):
    game = archive.new("dice", ["Ann", "Ben", "Cy"], id="g")
    for line in DICE_OPENING:
        game.add(line)
    return game


@pytest.fixture
def on_disk(archive):
    return lambda id="last": archive.open(id).replay
