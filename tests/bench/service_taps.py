"""Taps for each turn of simulated games: `python tests/bench/service_taps.py RULESET [GAMES]`."""

import statistics
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from tapping import taps_for


def main(ruleset="board", games=12):
    counts, typed, seats = [], [], registry.load(ruleset).seats
    for number in range(int(games)):
        bots = ["sensible"] * seats[number % len(seats)]
        replay = Simulation(ruleset, bots, seed=1).play(number).replay
        for played in replay.lines:
            if played.aside:
                continue
            if taps := taps_for(replay, played):
                counts.append(len(taps))
            else:
                typed.append(replay.notation(played))
    print(f"{len(counts)} turns of {games} simulated games; a tap on Record is counted")
    print(f"mean {statistics.mean(counts):.2f}, median {statistics.median(counts):g}")
    print("taps: turns", dict(sorted(Counter(counts).items())))
    print(f"no way found by tapping: {len(typed)}", typed[:10])


if __name__ == "__main__":
    main(*sys.argv[1:])
