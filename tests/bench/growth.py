"""Whether ten times the input costs about ten times the CPU time and peak memory."""

import os
import shlex
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from growth_cases import INPUTS, uncovered
from measuring import apart, measure, measure_screen, measure_service

# Work that grows with the square gives 100. Noise, and sorting, give somewhat more than 10.
MOST = 20
# A smaller difference than these is noise, so it counts as this much. So is a third of the time
# of the start.
LEAST_SECONDS, LEAST_MEGABYTES = 0.1, 5
_TINY = 4
_RUNNERS = {"screen:": measure_screen, "service:": measure_service}


def ratio(tiny, small, large, least):
    """Without the program's start, which is the cost of a tiny input and would hide growth."""
    return max(0, large - tiny) / max(small - tiny, least)


def _run(line, folder, size):
    line, _, stdin = line.partition(" < ")
    words = [word.format(n=size, dir=folder) for word in shlex.split(line)]
    if words[0] in _RUNNERS:
        return _RUNNERS[words[0]](folder, *words[1:])
    if "--archive" in words:
        *words, _, folder = words
    return measure(folder, *words, **({"stdin": folder / stdin} if stdin else {}))


def _misses(root, scale, name):
    wanted, missed = INPUTS[name], []
    small = max(round(wanted.size * scale / 10), 2 * _TINY)
    folders = {size: root / f"{name}-{size}" for size in (_TINY, small, 10 * small)}
    for size, folder in folders.items():
        folder.mkdir()
        apart(wanted.write, folder, size)
    for line in wanted.commands:
        costs = [_run(line, folder, size) for size, folder in folders.items()]
        time = ratio(*(each.seconds for each in costs), max(LEAST_SECONDS, costs[0].seconds / 3))
        memory = ratio(*(each.megabytes for each in costs), LEAST_MEGABYTES)
        verdict = "MISSED" * (time > MOST * (10 if line in wanted.by_pairs else 1) or memory > MOST)
        if failed := next((each for each in costs if each.code), None):
            verdict = f"FAILED ({failed.code}) {failed.said.strip()[-200:]!r}"
        seconds = "".join(f"{each.seconds:6.2f}" for each in costs)
        megabytes = "".join(f"{each.megabytes:5.0f}" for each in costs)
        shown = line.replace("{dir}/", "")
        shown = shown if len(shown) < 42 else f"{shown[:20]}…{shown[-20:]}"
        row = f"{name:14}{shown:42}{seconds} s x{time:<5.1f}{megabytes} MB x{memory:<5.1f}{verdict}"
        print(row.rstrip(), flush=True)
        missed += [row] * bool(verdict)
    return missed


def growth(root, names, scale, jobs):
    """Print a row for each command on each input, and return 1 if any is missed or left out."""
    print(
        f"Each row has a tiny input, a small one and ten times that. The most is x{MOST}.",
        flush=True,
    )
    # An installed program has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    measure(root, "--help")
    with ProcessPoolExecutor(jobs) as pool:
        missed = [row for rows in pool.map(partial(_misses, root, scale), names) for row in rows]
    missed += [f"`{name}` is in no input of growth_cases.py" for name in uncovered()]
    rows = sum(len(INPUTS[name].commands) for name in names)
    print(f"\n{rows} rows, {len(missed)} missed", *missed, sep="\n")
    return int(bool(missed))
