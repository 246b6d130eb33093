"""After a change that is meant, look at the report and run pytest --snapshot-update."""

import pytest

from istanbul.samples import copy_samples
from istanbul_tui.app import IstanbulApp
from keyboard import settle

SCREENS = {
    "library": (None, 0, []),
    "new-game": (None, 0, ["n"]),
    "board-replay": ("sample-board-4", 47, []),
    "board-record": ("sample-board-3", 0, ["r"]),
    "dice-replay": ("sample-dice-3", 14, []),
    "lite-replay": ("sample-lite-2", 30, []),
    "sheet": ("sample-scores-3", 5, []),
}


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=["small", "large"])
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, archive, monkeypatch, screen, size):
    monkeypatch.delenv("NO_COLOR", raising=False)
    copy_samples(archive)
    game, turn, keys = SCREENS[screen]

    async def prepare(pilot):
        await settle(pilot)
        await pilot.press(*keys)
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    assert snap_compare(
        IstanbulApp(archive, game and archive.open(game), turn),
        terminal_size=size,
        run_before=prepare,
    )
