"""Taps for each turn of simulated board games: `python tests/bench/service_taps.py [GAMES]`."""

import statistics
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from istanbul.analysis.simulation import Simulation
from tapping import taps_for


def main(games=20):
    counts, typed = [], []
    for number in range(games):
        replay = Simulation("board", ["sensible"] * (2 + number % 4), seed=1).play(number).replay
        for played in replay.lines:
            if not played.aside:
                taps = taps_for(replay, played)
                counts.append(len(taps) if taps else float("inf"))
                typed += [] if taps else [replay.notation(played)]
    print(f"{len(counts)} turns of {games} simulated games; the tap on Record is counted")
    print(f"median {statistics.median(counts):g}", end=", ")
    print(f"at most 4 taps: {sum(count <= 4 for count in counts) / len(counts):.1%}")
    print("taps: turns", dict(sorted(Counter(counts).items())))
    print(f"no way found by tapping: {len(typed)}", typed[:10])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
