import os
import subprocess
import sys
from random import Random

from istanbul.query import cache

WORKER = """
import sys
from istanbul.archive import Archive
from istanbul.game import corrections
from istanbul.query import cache
from istanbul_cli.main import run

me, archive = int(sys.argv[1]), Archive()
sys.stdin.read()
for round in range(int(sys.argv[2])):
    for line in range(5):
        archive.open("shared").add(f"{me}.{round:02}{line}")
    archive.open("shared").correct(corrections.note(f"{me} {round}", "0"))
    archive.new("scores", [f"P{me}"], id=f"own-{me}-{round}")
    query = f"SELECT count(*) FROM turns WHERE typed LIKE '{me}.%'"
    (seen,) = cache.run(archive, lambda connection: connection.execute(query).fetchone())
    assert seen == 5 * (round + 1), seen
    assert run(["verify"]) == run(["repair"]) == 0
"""


def test_eight_processes_that_write_and_query_lose_nothing(archive, sql):
    rounds = int(os.environ.get("ISTANBUL_EFFORT", "1"))
    archive.new("scores", ["Ann"], id="shared")
    workers = [
        subprocess.Popen(
            [sys.executable, "-c", WORKER, str(me), str(rounds)],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        for me in range(8)
    ]
    for worker in workers:
        worker.stdin.close()
    for worker in workers:
        with worker.stderr:
            messages = worker.stderr.read()
        assert worker.wait() == 0, messages
    typed = [text for (text,) in sql("SELECT typed FROM turns ORDER BY turn")]
    for me in range(8):
        mine = [f"{me}.{round:02}{line}" for round in range(rounds) for line in range(5)]
        assert [text for text in typed if text.startswith(f"{me}.")] == mine
    assert len(archive.open("shared").replay.notes(None)) == 8 * rounds
    assert sql("SELECT count(*) FROM games") == [(1 + 8 * rounds,)]


def test_a_flipped_bit_in_the_cache_never_gives_a_wrong_answer(archive, sql):
    archive.new("scores", ["Ann", "Ben"], id="g").add("3 4")
    query = "SELECT player, score, title FROM results JOIN games USING (game_id) ORDER BY seat"
    right, random = sql(query), Random(1)
    for _ in range(3 * int(os.environ.get("ISTANBUL_EFFORT", "1"))):
        cache.connect(archive).close()
        (path,) = archive.private_folder().glob("cache-*.duckdb")
        data = bytearray(path.read_bytes())
        # Most of the file is padding, so the flip goes to a byte that is in use.
        position = next(n for n in random.choices(range(len(data)), k=10_000) if data[n])
        data[position] ^= 1 << random.randrange(8)
        path.write_bytes(data)
        assert sql(query) == right, position
