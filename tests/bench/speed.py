"""Time istanbul beside its peers, and print each ratio against its target.

uv run --group bench tests/bench/speed.py [ROW]... [--games 100000]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from speed_rows import ROWS, Bench


def cpu_seconds():
    """Of this process and its children. `os.times` would round theirs to 10 ms."""
    import resource  # Windows has none

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def line(figure):
    ratio = f"{figure.ratio:.2f}x{' faster' * figure.faster}"
    target = verdict = ""
    if figure.target:
        target = f"{figure.target}x faster" if figure.faster else f"at most {figure.target}x"
        verdict = "met" if figure.is_met else "MISSED"
    cells = duration(figure.ours), duration(figure.peer), ratio, target, verdict, figure.remark
    return columns(figure.work, *cells)


def columns(work, ours, peer, ratio, target, verdict="", remark=""):
    return f"{work:45}{ours:>10}{peer:>10}  {ratio:15}{target:14}{verdict:8}{remark}".rstrip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"default: {' '.join(ROWS)}")
    parser.add_argument("--games", type=int, default=10_000, help="in the large archive")
    parser.add_argument("--plays", type=int, default=5_000, help="in the files to import")
    parser.add_argument(
        "--keep",
        type=Path,
        default=Path(tempfile.gettempdir(), "istanbul-speed"),
        help="where games stay for the next run; on a real disk, or a sync costs nothing",
    )
    parser.add_argument("--cpu", action="store_true", help="count CPU time, on a busy machine")
    options = parser.parse_args()
    if unknown := set(options.rows) - ROWS.keys():
        parser.error(f"there is no row {min(unknown)}; the rows are {', '.join(ROWS)}")
    options.keep.mkdir(parents=True, exist_ok=True)
    clock = cpu_seconds if options.cpu else time.perf_counter
    print(columns("work", "ours", "peer", "ratio", "target"))
    missed = False
    for name in options.rows or ROWS:
        with tempfile.TemporaryDirectory(dir=options.keep) as scratch:
            bench = Bench(options.keep, Path(scratch), options.games, options.plays, clock)
            for figure in ROWS[name](bench):
                print(line(figure), flush=True)
                missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
