"""Kill writers with SIGKILL, and check what is left. It needs `fork`.

python tests/bench/kill_run.py --kills 1000 --seed 1
python tests/bench/kill_run.py --every-call
"""

import argparse
import gc
import os
import pickle
import select
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from faults import failing_disk, scenarios
from istanbul.engine import registry
from istanbul_cli.main import build

WITH_DUCKDB = (scenarios.merges, scenarios.cache_updates)


def fork(work):
    """Start `work(pipe)` in a child. DuckDB only ever runs there: its threads survive no fork."""
    reader, writer = os.pipe()
    if child := os.fork():
        os.close(writer)
        return child, os.fdopen(reader, "rb", buffering=0)
    try:
        work(os.fdopen(writer, "wb", buffering=0))
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def in_child(work):
    """What `work` returns, or None if it raises."""
    child, pipe = fork(lambda pipe: pipe.write(pickle.dumps(work())))
    with pipe:
        answer = pipe.read()
    return None if os.waitpid(child, 0)[1] else pickle.loads(answer)


def run_writer(scenario, disk, seconds=None):
    """The commands acknowledged before the writer died, and whether it was killed."""

    def write(pipe):
        pipe.write(b"s")
        failing_disk.run_on(disk, scenario, lambda: pipe.write(b"a"))

    child, pipe = fork(write)
    with pipe:
        pipe.read(1)
        acknowledged = 0
        if seconds is not None:
            deadline = time.monotonic() + seconds
            while select.select([pipe], [], [], max(deadline - time.monotonic(), 0))[0]:
                if not pipe.read(1):
                    break
                acknowledged += 1
            os.kill(child, signal.SIGKILL)
        acknowledged += len(pipe.read())
    status = os.waitpid(child, 0)[1]
    assert os.WIFSIGNALED(status) or not status, "the writer failed by itself"
    return acknowledged, os.WIFSIGNALED(status) and acknowledged < len(scenario.commands)


def survives(scenario, acknowledged):
    return bool(in_child(lambda: scenario.check(acknowledged) or True))


def kill_at_random(scenario, kills, random):
    """A writer that finishes before its kill does not count."""
    tally, longest = Counter(), 0.0
    while tally["kills"] < kills:
        # Timed afresh now and then, so that the kills cover the run whatever the machine's load.
        if tally["runs"] % 10 == 0:
            scenario.reset()
            started = time.monotonic()
            run_writer(scenario, failing_disk.FailingDisk())
            longest = time.monotonic() - started
        scenario.reset(cold=scenario.arrange is scenarios.cache_updates and random.random() < 0.2)
        done, killed = run_writer(scenario, failing_disk.FailingDisk(), random.uniform(0, longest))
        tally["runs"] += 1
        if killed:
            tally.update(kills=1, acknowledged=done, faults=int(not survives(scenario, done)))
    return tally


def fail_every_call(scenario):
    tally = Counter()
    for failure in failing_disk.FAILURES:
        count = in_child(lambda: failing_disk.fail_everywhere(scenario, failure))  # noqa: B023
        tally.update({failure: count or 0, "faults": int(count is None)})
    for at in range(len(in_child(lambda: failing_disk.calls_of(scenario)))):
        scenario.reset()
        done, killed = run_writer(scenario, failing_disk.FailingDisk("kill", at))
        tally.update(kills=int(killed), faults=int(not survives(scenario, done)))
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=[each.__name__ for each in scenarios.ALL])
    parser.add_argument("--every-call", action="store_true", help="fail or die at each disk call")
    options = parser.parse_args()
    # Everything is imported once, here, and not in each child.
    build()
    registry.loadable()
    import_module("istanbul.query.cache.loader")
    chosen = [each for each in scenarios.ALL if each.__name__ in (options.only or [each.__name__])]
    # A run with DuckDB takes several times as long, and gets a third as many kills.
    turns = [each for each in chosen for _ in range(1 if each in WITH_DUCKDB else 3)]
    shares = Counter(islice(cycle(turns), options.kills))
    gc.freeze()
    total, random = Counter(), Random(options.seed)
    with tempfile.TemporaryDirectory() as root:
        # What killed writers leave in the temporary folder goes with the rest.
        tempfile.tempdir = root
        for arrange in chosen:
            scenario = scenarios.Scenario(arrange, Path(root, arrange.__name__))
            rehearsal = in_child(lambda: scenario.rehearse(arrange in WITH_DUCKDB))  # noqa: B023
            scenario.stages, scenario.rows = rehearsal
            if options.every_call:
                tally = fail_every_call(scenario)
            else:
                tally = kill_at_random(scenario, shares[arrange], random)
            print(f"{scenario.name}: {dict(tally)}", flush=True)
            total.update(tally)
    print(f"{total['kills']} kills, {total['faults']} faults")
    return int(bool(total["faults"]))


if __name__ == "__main__":
    sys.exit(main())
