"""Whatever was written between queries, the cache answers as one that is built from nothing."""

import shlex
import shutil
from collections import Counter

from effort import EFFORT
from faults.mutation import seeded
from faults.scenarios import command, succeed
from istanbul.archive import Archive
from istanbul.query import cache

STEPS = """add w 'bid: 1 0 0'
add w 'tricks: 1 0 0'
add w 'bid: 0 0 1'
add s '1 2'
add s 'birds: 4+5 -1'
add x 24
undo w
undo s
fix s 1 '7 7'
strike x 1
note w hello
finish s
void x
restore x
edit s --title Azul
edit w --players Cy,Ann,Ben
log Azul Ann=1 Di=2
new scores Di Ben
players rename Ben Benno
players undo
titles merge Wizard Azul
shelf add Azul
tags add League s""".splitlines()


def rows(connection):
    tables = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main' AND NOT temporary"
    names = [name for (name,) in connection.execute(tables).fetchall()]
    return {name: Counter(map(repr, connection.table(name).fetchall())) for name in names}


def test_any_writes_and_damage_between_queries(archive, tmp_path):
    random, done = seeded("cache"), []
    for start in ("wizard Ann Ben Cy --id w", "scores Ann Ben --id s", "scrabble Ann Ben --id x"):
        succeed(archive.folder, "new", *start.split())
    for number in range(EFFORT):
        for step in random.choices(STEPS, k=8):
            cache.run(archive, lambda connection: connection.table("games").fetchall())
            done.append((step, command(archive.folder, *shlex.split(step))[0]))
        copy = tmp_path / str(number)
        shutil.copytree(archive.folder, copy, ignore=shutil.ignore_patterns(".istanbul"))
        expected = cache.run(Archive(copy), rows)
        assert cache.run(archive, rows) == expected and expected["games"], done
        path = random.choice(sorted(archive.private_folder().glob("cache-*")))
        path.write_bytes(path.read_bytes()[: random.randrange(path.stat().st_size + 1)])
        assert cache.run(archive, rows) == expected, f"{path.name} was cut short after {done}"
    assert sum(not code for _, code in done) > len(done) // 3, done
