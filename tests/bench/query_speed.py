"""Times `istanbul sql` beside its peers: `python tests/bench/query_speed.py ARCHIVE`.

It rebuilds the archive's cache and adds a game to it, so give it a throwaway one, such as the
result of `istanbul simulate board --games 10000`. With `--warm` it skips the build.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

from istanbul.archive import Archive
from istanbul.query import freshness, loader

QUERY = "SELECT player, count(*) FROM results WHERE won GROUP BY player"
PEER = """
import duckdb, typer
typer.run(lambda file, query: print(duckdb.connect(file, read_only=True).execute(query).fetchall()))
"""
ROUNDS = 15


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments):
    line = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, stdout=subprocess.DEVNULL))


def sql(archive, query=QUERY):
    return command("-m", "istanbul_cli", "--archive", archive.folder, "sql", query)


def folding_and_loading(archive, scratch):
    """Every game folded on one core, and DuckDB's load of the rows, which are made untimed."""
    ids = list(freshness.signatures(archive))
    folding = seconds(lambda: all(archive.open(id) for id in ids))
    with duckdb.connect() as database:
        database.execute(f"ATTACH '{scratch}/load.duckdb' AS archive; USE archive")
        loader.create(database)
        parts = loader._write_part((archive.folder, scratch / "rows", [(id, "") for id in ids]))
        loading = seconds(lambda: [loader._load(database, *part) for part in parts.items()])
        return folding, loading + seconds(lambda: database.execute("CHECKPOINT archive"))


def build(archive, scratch):
    shutil.rmtree(archive.private_folder())
    building = sql(archive)
    if sys.platform == "linux":
        import resource

        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"largest process of the build: {peak:.0f} MB")
    folding, loading = folding_and_loading(archive, scratch)
    print(
        f"build {building:.1f} s, folding {folding:.1f} s, loading {loading:.1f} s: "
        f"{building / (folding + loading):.2f}x (target 1.5)"
    )


def queries(archive, scratch):
    game = archive.new("dice", ["Ann", "Ben"])
    sql(archive)
    ready = shutil.copy(next(archive.private_folder().glob("*.duckdb")), scratch / "ready.duckdb")
    times = []
    for _ in range(ROUNDS):
        game.add("pass")
        times.append((sql(archive), sql(archive), command("-c", PEER, ready, QUERY)))
    updated, warm, peer = map(statistics.median, zip(*times, strict=True))
    print(f"warm {warm:.3f} s, peer {peer:.3f} s: {warm / peer:.2f}x (target 1.5)")
    print(f"after one turn {updated:.3f} s: {updated / warm:.2f}x warm (target 2)")
    print(f"ratings {sql(archive, 'FROM ratings') - warm:.1f} s more than warm")
    game.path.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if "--warm" not in sys.argv:
            build(Archive(sys.argv[1]), Path(folder))
        queries(Archive(sys.argv[1]), Path(folder))
