"""How long the library takes to open, by size: python tests/bench/tui_library.py [GAMES…]

Half the games are results and half are whole simulated board games. The cache is built first, and
each figure is the median of five starts of the app, without Python's imports.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from msgspec.structs import replace

from istanbul.analysis.simulation import Simulation
from istanbul.archive import Archive
from istanbul.query import cache
from istanbul_tui.app import IstanbulApp
from keyboard import shown
from tour import stock


def fill(archive, games):
    stock(archive, plays=games // 2)
    draft = Simulation("board", ["sensible"] * 3, 1).play()
    for number in range(games - len(archive.logs())):
        draft.records[0] = replace(draft.records[0], game=f"bots-{number}")
        archive.path_of(f"bots-{number}").write_bytes(draft.encode())
    cache.run(archive, cache.problems)


async def open_and_start(archive):
    """The seconds until the games are listed, and then from `n` until the form is filled in."""

    async def seconds_until(text, start):
        while text not in shown(app):
            await asyncio.sleep(0.005)
        return time.perf_counter() - start

    start, app = time.perf_counter(), IstanbulApp(archive)
    async with app.run_test():
        listed = await seconds_until("in progress", start)
        app.simulate_key("n")
        return listed, await seconds_until("as last time", time.perf_counter())


if __name__ == "__main__":
    for games in map(int, sys.argv[1:] or (10, 10_000)):
        with TemporaryDirectory() as folder:
            archive = Archive(folder)
            fill(archive, games)
            runs = [asyncio.run(open_and_start(archive)) for _ in range(5)]
            listed, form = map(statistics.median, zip(*runs, strict=True))
            count = len(archive.logs())
            print(f"{count:,} games: listed in {listed:.2f} s, new-game form in {form:.2f} s")
