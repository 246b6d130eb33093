"""The load run, with the service killed 20 times: `python tests/bench/service_kills.py`."""

import asyncio
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

import crowd
from istanbul.archive import Archive
from served import Process

TABLES, FOLLOWERS, TURNS, KILLS = 50, 200, 90, 20

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        archive = Archive(folder)
        sittings = crowd.seat_tables(archive, TABLES, TURNS)
        with Process(folder) as process:
            kills = crowd.killing(process, archive, sittings, KILLS, seconds_between=0.6)
            asyncio.run(crowd.play(process.port, sittings, FOLLOWERS, 1, kills))
        found = crowd.audit(archive, sittings)
    print(f"{TABLES} tables, {FOLLOWERS} followers, {KILLS} kills: {found}")
    print(f"retries: {sum(each.retries for each in sittings)}")
    caught = sum(each.unacknowledged_but_written for each in sittings)
    print(f"lines that a kill caught on disk but not yet acknowledged: {caught}")
    sys.exit(sum(found.values()) != found["acknowledged"])
