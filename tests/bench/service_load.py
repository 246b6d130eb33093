"""The delay from a request to its followers: `python tests/bench/service_load.py --help`."""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

import crowd
from istanbul.archive import Archive
from served import TOKEN, Process

HEAVY = b'{"query": "SELECT sum(hash(range)) FROM range(1000000000000)"}'


def querying(port, seconds):
    async def keep_both_slots_busy():
        async def one():
            connection, end = crowd.Connection(port, TOKEN), time.perf_counter() + seconds
            while time.perf_counter() < end:
                assert (
                    b"query-limit" in (await connection.request("POST", "/api/sql", "", HEAVY))[1]
                )
            connection.close()

        await asyncio.gather(one(), one())

    return keep_both_slots_busy


def run(tables, given):
    with tempfile.TemporaryDirectory() as folder:
        archive = Archive(folder)
        sittings = crowd.seat_tables(archive, tables, given.turns)
        with Process(folder) as process:
            service, seconds = psutil.Process(process.child.pid), given.turns * given.interval
            meanwhile = querying(process.port, seconds) if given.sql else None
            gauges = (service, psutil.Process(), psutil)
            for gauge in gauges:
                gauge.cpu_percent()
            asyncio.run(
                crowd.play(
                    process.port, sittings, tables * 4, given.interval, meanwhile, given.pages
                )
            )
            own, clients, machine = (gauge.cpu_percent() for gauge in gauges)
            others = max(0, machine * psutil.cpu_count() - own - clients)
            memory = service.memory_info().rss >> 20
        found, delays = crowd.audit(archive, sittings), crowd.delays(sittings)
    p50, p95, p99 = (delays[int(len(delays) * share)] for share in (0.5, 0.95, 0.99))
    print(
        f"{tables} tables, {tables * 4} followers, {tables / given.interval:g} lines/s: "
        f"p50 {p50:.1f} ms, p95 {p95:.1f} ms, p99 {p99:.1f} ms, most {delays[-1]:.0f} ms\n"
        f"  of one core: service {own:.0f}%, clients {clients:.0f}%, all else {others:.0f}%; "
        f"{memory} MB; {found}",
        flush=True,
    )
    return p95 < 100 and sum(found.values()) == found["acknowledged"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=int, nargs="*", default=[50], help="a run for each count")
    parser.add_argument("--turns", type=int, default=60, help="lines for each table")
    parser.add_argument("--interval", type=float, default=1, help="seconds between its lines")
    parser.add_argument("--pages", action="store_true", help="followers load the view as well")
    parser.add_argument("--sql", action="store_true", help="with two endless queries running")
    given = parser.parse_args()
    sys.exit(not all(run(tables, given) for tables in given.tables))
