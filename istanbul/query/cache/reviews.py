"""The tables `win_chances` and `luck`, which take too long to fill unless a query wants them.

The cache has only views of those names, which fail with a hint; temporary tables hide them. Each
game's figures are kept in a file named after its log's signature, so a game is reviewed once.
"""

import tempfile
import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from duckdb import DuckDBPyConnection

from istanbul import limits
from istanbul.analysis.review.model import model_of
from istanbul.analysis.review.summary import moments_of, turns_of
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.game.replay import Replay
from istanbul.log.file import SUFFIX
from istanbul.parallel import in_parallel
from istanbul.query.cache import freshness
from istanbul.query.cache.loader import Progress
from istanbul.query.quoting import literal

_GAMES = """
    SELECT game_id, signature FROM games JOIN cache.files USING (game_id)
    WHERE turns > 0 AND ruleset IN (SELECT unnest([{rulesets}]::VARCHAR[])) ORDER BY game_id
"""
_TABLES = """
    CREATE OR REPLACE TEMP TABLE reviewed AS FROM read_json(
        {path}, format = 'newline_delimited', maximum_object_size = {largest}, columns = {{
            game_id: 'VARCHAR',
            chances: 'STRUCT(turn BIGINT, seat BIGINT, chance DOUBLE)[]',
            moments: 'STRUCT(turn BIGINT, seat BIGINT, luck DOUBLE, text VARCHAR)[]'
        }}
    );
    CREATE OR REPLACE TEMP TABLE win_chances AS
    SELECT game_id, turn, seat, player, chance
    FROM (SELECT game_id, unnest(chances, recursive := true) FROM reviewed)
    JOIN results USING (game_id, seat) ORDER BY game_id, turn, seat;
    CREATE OR REPLACE TEMP TABLE luck AS
    SELECT game_id, turn, seat, player, luck, text AS what
    FROM (
        SELECT game_id, unnest(moments, recursive := true), generate_subscripts(moments, 1) AS n
        FROM reviewed
    )
    JOIN results USING (game_id, seat) ORDER BY game_id, n;
    DROP TABLE reviewed;
"""


def fill(connection: DuckDBPyConnection, archive: Archive, progress: Progress | None) -> None:
    with_model = [literal(rules.name) for rules in registry.loadable() if rules.outlook]
    games = connection.execute(_GAMES.format(rulesets=", ".join(with_model))).fetchall()
    folder, program = archive.folder / ".istanbul" / "reviews", freshness.prefix(archive)
    paths = {
        id: folder / blake2b(repr((program, id, signature)).encode(), digest_size=12).hexdigest()
        for id, signature in games
    }
    figures = {id: _kept(path) for id, path in paths.items()}
    jobs = [(archive.folder, id) for id, kept in figures.items() if not kept]
    for done, reviewed in enumerate(in_parallel(_reviewed, jobs, worthwhile=len(jobs) > 20)):
        id = jobs[done][1]
        figures[id] = reviewed
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            paths[id].write_bytes(zlib.compress(reviewed))
        if progress:
            progress(done + 1, len(jobs))
    with suppress(OSError):
        for outdated in set(folder.iterdir()) - set(paths.values()):
            outdated.unlink()
    with tempfile.TemporaryDirectory(prefix="istanbul-") as scratch:
        path = Path(scratch, "reviews.json")
        path.write_bytes(b"".join(figures.values()))
        largest = max([limits.MEGABYTE, *map(len, figures.values())])
        connection.execute(_TABLES.format(path=literal(path), largest=largest))


def _kept(path: Path) -> bytes:
    """Nothing, if the file is missing, half-written or damaged: zlib has a checksum."""
    try:
        return zlib.decompress(path.read_bytes())
    except (OSError, zlib.error):
        return b""


def _reviewed(job: tuple[Path, str]) -> bytes:
    folder, id = job
    try:
        replay = Archive(folder).open_listed(folder / f"{id}{SUFFIX}").replay
    except (IstanbulError, OSError):
        return b""  # The log has changed since the tables were made; the next query names it.
    try:
        return _figures(replay)
    except Exception as error:  # Leaving the game out would falsify totals without a word.
        message = f"the ruleset '{replay.rules.name}' failed to review game {id} ({error!r})"
        raise IstanbulError(f"{message}; void that game, or mend the ruleset") from error


def _figures(replay: Replay) -> bytes:
    model = model_of(replay.rules)
    assert model
    chances = [
        {"turn": turn.turn, "seat": seat, "chance": chance}
        for turn in turns_of(replay, model, [])
        for seat, chance in enumerate(turn.win_chance or (), 1)
    ]
    figures = {"game_id": replay.id, "chances": chances, "moments": moments_of(replay, model)}
    return msgspec.json.encode(figures) + b"\n"
