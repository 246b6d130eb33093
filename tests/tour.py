"""A walk through every screen of the terminal UI, for the snapshots and the screenshots."""

import os
from datetime import date, timedelta
from random import Random

from istanbul.game.seating import Declared
from istanbul.samples import copy_samples
from istanbul_tui.navigation import Open
from keyboard import press, settle, type_keys

FRIENDS = ["Ann", "Ben", "Cy", "Di"]
_SHELF = {"Azul": 60, "Wingspan": 80, "Cascadia": 90, "Carcassonne": 100, "Patchwork": 20}
_QUERY = "SELECT game_id, turn, player, notation FROM turns ORDER BY game_id, turn LIMIT 40;"


def stock(archive, names=FRIENDS, plays=40):
    """The samples, and made-up results that are the same on every run."""
    copy_samples(archive)
    random, titles = Random(1), list(_SHELF)
    with archive.storing_many() as batch:
        for number in range(plays):
            (title,) = random.choices(titles, range(len(titles), 0, -1))
            players = random.sample(names, random.choice([2, 3, 3, 4]))
            scores = {
                seat: str(int(_SHELF[title] * random.uniform(0.7, 1.2)))
                for seat in range(1, len(players) + 1)
            }
            draft = archive.draft(
                "scores",
                players,
                id=f"play-{number:03}",
                title=title,
                declared=Declared(scores_by_seat=scores),
                status="finished",
                minutes=random.randrange(30, 90, 5),
                played_on=date(2024, 1, 1) + timedelta(days=int(700 * (number / plays) ** 0.7)),
            )
            batch.write(draft.replay.id, draft.encode())
    # The new-game form is filled from the log that was written last.
    tonight = archive.new("board", names[:3], id="tonight", played_on=date(2025, 12, 1))
    written = tonight.path.stat().st_mtime + 10
    os.utime(tonight.path, (written, written))


async def tour(pilot, reviewed="sample-dice-2"):
    """Yields the name of each screen while it is showing."""
    async for name in _stops(pilot, reviewed):
        await settle(pilot)
        for field in pilot.app.screen.query("Input, TextArea"):
            field.cursor_blink = False
        yield name


async def _open(pilot, game, turn=None):
    while len(pilot.app.screen_stack) > 2:
        await pilot.app.pop_screen()
    pilot.app.post_message(Open("game", game=game, turn=turn))
    await settle(pilot)


async def _stops(pilot, reviewed):
    yield "library"
    await press(pilot, "n")
    yield "new-game"
    await press(pilot, "escape", "s")
    yield "stats"
    await press(pilot, "down", "down")
    yield "stats-report"
    await press(pilot, "slash")
    await type_keys(pilot, "azul")
    yield "stats-title"
    await press(pilot, "escape", "escape", "colon")
    pilot.app.screen.query_one("Editor").insert(_QUERY)
    await press(pilot, "ctrl+r")
    yield "sql"
    await _open(pilot, "sample-board-4", 47)
    yield "board-replay"
    await press(pilot, "question_mark")
    yield "help"
    await _open(pilot, "sample-board-3-unfinished")
    yield "board-record"
    await press(pilot, "ctrl+t")
    yield "at-the-table"
    await _open(pilot, "sample-dice-3", 14)
    yield "dice-replay"
    await press(pilot, "f", "ctrl+u")
    await type_keys(pilot, "rrrlc ", enter=False)
    yield "dice-record"
    await type_keys(pilot, "l")
    yield "fix-preview"
    await _open(pilot, "sample-board-2", 0)
    await press(pilot, "p", *["c"] * pilot.app.screen.has_class("-low"))
    yield "turning-point"
    await _open(pilot, reviewed, 0)
    await press(pilot, "v")
    yield "review"
    await _open(pilot, "sample-lite-2", 30)
    yield "lite-replay"
    await _open(pilot, "sample-scrabble-2", 16)
    yield "scrabble-replay"
    await _open(pilot, "sample-scores-3", 5)
    yield "sheet"
    await _open(pilot, "sample-wizard-4-unfinished")
    await press(pilot, "1", "enter")
    yield "pad-record"
