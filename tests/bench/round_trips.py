"""Takes files through every format: `python tests/bench/round_trips.py FILE...`.

Each file is imported and exported, and each export is imported into an empty archive, whose tables
must be the same, and into its own, where nothing may change. It exits with 1 if either fails.
"""

import sys
import tempfile
from pathlib import Path

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.detect import read_files
from istanbul.exchange.exporting import export
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.plays import Hints
from istanbul.query import cache

# The others hold only Scrabble, or only the shelf.
FORMATS = ("text", "csv", "bgstats", "bgg")
FACTS = """
    SELECT title, title_id, played_on, started_at, location, minutes, rounds, quantity, status,
        counted, rated, comments, variant, cooperative, lowest_wins, seat, player, name_at_table,
        score, score_text, place, won, team, role, started, first_play, npc, game_id,
        (SELECT list(expansion ORDER BY expansion) FROM expansions e WHERE e.game_id = g.game_id)
    FROM games g LEFT JOIN results USING (game_id) ORDER BY game_id, seat
"""


def facts(archive):
    return cache.run(archive, lambda connection: connection.execute(FACTS).fetchall())


def bring(archive, path, hints):
    (tally,) = import_readings(archive, read_files([path], hints))
    return tally


def faults(path, folder):
    ours = Archive(folder / "ours")
    bring(ours, path, Hints(title="Untitled"))
    expected = facts(ours)
    for format in FORMATS if expected else ():
        file, theirs = folder / f"{format}.dat", Archive(folder / format)
        file.write_bytes(export(ours, format).data)
        bring(theirs, file, Hints())
        if wrong := set(map(repr, facts(theirs))) ^ set(map(repr, expected)):
            yield f"{format}: {len(wrong)} rows differ, such as {sorted(wrong)[:2]}"
        again = bring(ours, file, Hints())
        if again.new or again.updated or again.skipped:
            yield f"{format}: back in its own archive, {again}"


if __name__ == "__main__":
    failed = False
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                found = list(faults(Path(name), Path(folder)))
            except IstanbulError as error:
                found = [str(error)]
        print(f"{name}: {'; '.join(found) or 'the same in every format'}", flush=True)
        failed |= bool(found)
    sys.exit(failed)
