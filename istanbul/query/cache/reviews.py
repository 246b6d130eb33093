"""The review's tables, which take too long to fill unless a query wants them.

The cache has only views of those names, which fail with a hint; temporary tables hide them. Each
game's figures are kept in a file named after the signatures of its log and of the earlier games
that it learns from, so a game is reviewed once.
"""

import tempfile
import zlib
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from duckdb import DuckDBPyConnection
from msgspec.structs import asdict

from istanbul import limits
from istanbul.analysis.review.earlier import Chronology, Past, tallies
from istanbul.analysis.review.model import model_of
from istanbul.analysis.review.summary import moments_of, review
from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game.replay import Replay
from istanbul.log.file import SUFFIX
from istanbul.parallel import in_parallel
from istanbul.query.cache import freshness
from istanbul.query.cache.loader import Progress
from istanbul.query.quoting import literal
from istanbul.titles.cards import Card

_GAMES = "SELECT game_id FROM games WHERE turns > 0 ORDER BY game_id"
_TABLES = """
    CREATE OR REPLACE TEMP TABLE reviewed AS FROM read_json(
        {path}, format = 'newline_delimited', maximum_object_size = {largest}, columns = {{
            game_id: 'VARCHAR',
            chances: 'STRUCT(turn BIGINT, seat BIGINT, chance DOUBLE, round BIGINT)[]',
            earlier_games: 'BIGINT',
            moments: 'STRUCT(turn BIGINT, seat BIGINT, luck DOUBLE, text VARCHAR)[]',
            points: 'STRUCT(turn BIGINT, round BIGINT, seat BIGINT, change DOUBLE)[]',
            comeback: 'STRUCT(
                seats BIGINT[], turn BIGINT, round BIGINT, deficit DOUBLE, lowest_chance DOUBLE
            )'
        }}
    );
    CREATE OR REPLACE TEMP TABLE win_chances AS
    SELECT game_id, turn, seat, player, chance, round, earlier_games
    FROM (SELECT game_id, earlier_games, unnest(chances, recursive := true) FROM reviewed)
    JOIN results USING (game_id, seat) ORDER BY game_id, turn, seat;
    CREATE OR REPLACE TEMP TABLE luck AS
    SELECT game_id, turn, seat, player, luck, text AS what
    FROM (
        SELECT game_id, unnest(moments, recursive := true), generate_subscripts(moments, 1) AS n
        FROM reviewed
    )
    JOIN results USING (game_id, seat) ORDER BY game_id, n;
    CREATE OR REPLACE TEMP TABLE turning_points AS
    SELECT game_id, turn, round, seat, player, team, change
    FROM (SELECT game_id, unnest(points, recursive := true) FROM reviewed)
    JOIN results USING (game_id, seat) ORDER BY game_id, turn;
    CREATE OR REPLACE TEMP TABLE game_comebacks AS
    SELECT game_id, seat, player, team, turn, round, deficit, lowest_chance
    FROM (SELECT game_id, unnest(comeback.seats) AS seat, comeback.* FROM reviewed)
    JOIN results USING (game_id, seat) ORDER BY game_id, seat;
    DROP TABLE reviewed;
"""


def fill(connection: DuckDBPyConnection, archive: Archive, progress: Progress | None) -> None:
    chronology, program = Chronology(archive), freshness.prefix(archive)
    folder = archive.private_path("reviews")
    listed = (chronology.cards.get(id) for (id,) in connection.execute(_GAMES).fetchall())
    paths, figures, jobs = {}, {}, []
    for card in filter(None, listed):
        earlier = chronology.before(card.title, card.order, card.parent)
        key = repr((program, [(each.id, each.signature) for each in (card, *earlier)]))
        paths[card.id] = folder / blake2b(key.encode(), digest_size=12).hexdigest()
        figures[card.id] = _kept(paths[card.id])
        if not figures[card.id]:
            jobs.append((archive.folder, card.id, earlier))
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


def _reviewed(job: tuple[Path, str, list[Card]]) -> bytes:
    folder, id, earlier = job
    archive = Archive(folder)
    try:
        replay = archive.open_listed(folder / f"{id}{SUFFIX}").replay
    except (IstanbulError, OSError):
        return b""  # The log has changed since the tables were made; the next query names it.
    try:
        return _figures(replay, tallies(archive, earlier) if replay.rules.course else ())
    except Exception as error:  # Leaving the game out would falsify totals without a word.
        message = f"the ruleset '{replay.rules.name}' failed to review game {id} ({error!r})"
        raise IstanbulError(f"{message}; void that game, or mend the ruleset") from error


def _figures(replay: Replay, past: Past) -> bytes:
    model, found = model_of(replay.rules), review(replay, past) if replay.names else None
    if found is None:
        return b"\n"
    figures = {
        "game_id": replay.id,
        "chances": [
            {"turn": turn.turn, "seat": seat, "chance": chance, "round": turn.round}
            for turn in found.turns
            for seat, chance in enumerate(turn.win_chance or (), 1)
        ],
        "earlier_games": found.earlier_games if found.basis == "scores" else None,
        "moments": moments_of(replay, model) if model else [],
        "points": [
            {"round": found.turns[point.turn].round, **asdict(point)}
            for point in found.turning_points
        ],
        "comeback": found.comeback,
    }
    return msgspec.json.encode(figures) + b"\n"
