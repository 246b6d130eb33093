"""Bringing a cache database in line with the logs."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.parallel import in_parallel
from istanbul.query.cache import freshness, inserting, naming
from istanbul.query.cache.freshness import NAMES, SHELF, Signatures
from istanbul.query.projection import schema, shelf_rows
from istanbul.query.projection.table_files import TableFile, write, write_logs
from istanbul.query.projection.tables import FileRow
from istanbul.query.quoting import identifier, literal
from istanbul.query.views import definitions
from istanbul.shelf.book import shelf_in
from istanbul.text import printable

Progress = Callable[[int, int], None]
_LOGS_IN_A_PART = 250


def create(connection: DuckDBPyConnection) -> None:
    """Make every table and view, empty."""
    connection.begin()
    connection.execute(";".join(schema.definitions()))
    naming.create_tables(connection)
    connection.commit()
    definitions.create(connection)


def update(
    connection: DuckDBPyConnection,
    archive: Archive,
    logs: Signatures,
    progress: Progress | None = None,
) -> None:
    """Read again only the logs whose signature differs from the one in the database."""
    # A stray file's name need not be UTF-8, but its key in the database must.
    ids = {id.encode(errors="backslashreplace").decode(): id for id in logs}
    signatures = {key: freshness.as_text(logs[id]) for key, id in ids.items()}
    cached = set(connection.execute("SELECT game_id, signature FROM cache.files").fetchall())
    changed = cached.symmetric_difference(signatures.items())
    stale, fresh = [id for id, _ in changed & cached], sorted(changed - cached)
    # By default DuckDB holds 600,000 rows of each table in memory before it compresses them.
    connection.execute("SET write_buffer_row_group_count = 1")
    connection.begin()
    before = naming.fingerprint(connection)
    if stale:
        keys = ", ".join(map(literal, stale))
        for name in schema.tables_with(connection, "game_id"):
            connection.execute(f"DELETE FROM {identifier(name)} WHERE game_id IN ({keys})")
    if any(id == NAMES for id, _ in changed):
        _take_names(connection, archive, signatures.get(NAMES))
    fresh = [(ids[key], signature) for key, signature in fresh if key not in (NAMES, SHELF)]
    with tempfile.TemporaryDirectory(prefix="istanbul-") as scratch:
        if any(id in (NAMES, SHELF) for id, _ in changed):
            _take_shelf(connection, archive, signatures.get(SHELF), Path(scratch, "shelf"))
        inserting.load(connection, _written(archive, fresh, Path(scratch), progress))
    naming.apply(connection, recount=naming.fingerprint(connection) != before)
    connection.commit()


def _take_names(connection: DuckDBPyConnection, archive: Archive, signature: str | None) -> None:
    names = archive.names()
    naming.store_renames(connection, names)
    if signature:
        problem = literal(printable(names.problem)) if names.problem else "NULL"
        row = f"{literal(NAMES)}, {literal(signature)}, {problem}, []"
        connection.execute(f"INSERT INTO cache.files VALUES ({row})")


def _take_shelf(
    connection: DuckDBPyConnection, archive: Archive, signature: str | None, scratch: Path
) -> None:
    """The shelf is small, and a rename can change any of it, so it is loaded whole."""
    shelf = shelf_in(archive.folder)
    for row in shelf_rows.TABLES:
        connection.execute(f"DELETE FROM {identifier(row.table)}")
    connection.execute(f"DELETE FROM cache.files WHERE game_id = {literal(SHELF)}")
    rows = shelf_rows.rows_of(shelf)
    if signature:
        rows.add(FileRow(SHELF, signature, shelf.problem and printable(shelf.problem)))
    inserting.load(connection, write([rows], scratch))


def _written(
    archive: Archive, logs: Sequence[tuple[str, str]], scratch: Path, progress: Progress | None
) -> Iterator[TableFile]:
    """The files with the rows of these logs, as they become ready."""
    parts = [
        (archive.folder, scratch / f"{start:09}", logs[start : start + _LOGS_IN_A_PART])
        for start in range(0, len(logs), _LOGS_IN_A_PART)
    ]
    for done, files in enumerate(in_parallel(write_logs, parts, worthwhile=len(parts) > 4), 1):
        yield from files
        if progress:
            progress(min(done * _LOGS_IN_A_PART, len(logs)), len(logs))
