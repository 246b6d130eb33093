"""Keystrokes a turn, by driving the real UI through bot games: python tests/bench/keystrokes.py"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from istanbul.analysis.simulation import Simulation
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul_tui.app import IstanbulApp
from keyboard import empty_copy, record_by_keys

TARGETS = {"board": 8, "lite": 8, "dice": 16}


async def measure(ruleset, number):
    seats = registry.load(ruleset).seats
    played = (
        Simulation(ruleset, ["sensible"] * seats[number % len(seats)], "keys").play(number).replay
    )
    with TemporaryDirectory() as folder:
        archive = Archive(folder)
        app = IstanbulApp(archive, empty_copy(archive, played), recording=True)
        async with app.run_test(size=(80, 24)) as pilot:
            return played.turn, *await record_by_keys(pilot, played)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    for ruleset, target in TARGETS.items():
        runs = [asyncio.run(measure(ruleset, number)) for number in range(games)]
        turns, keys, apart = map(sum, zip(*runs, strict=True))
        print(
            f"{ruleset}: {keys / turns:.2f} keys a turn (target {target}) over {turns} turns; "
            f"rerolls add {apart / turns:.2f}",
            flush=True,
        )
