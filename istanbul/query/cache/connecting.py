"""The DuckDB cache: never stale, shared by any number of processes, and safe to delete.

A cache file is named after the logs that it was made from and is never changed. So a reader
needs no lock: if the file for today's logs exists, it is right.
"""

import re
import shutil
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.log import kept
from istanbul.query.cache import freshness, recent
from istanbul.query.cache.freshness import Signatures
from istanbul.query.cache.interrupting import run_and_close

if TYPE_CHECKING:
    from istanbul.query.cache.loader import Progress

T = TypeVar("T")
_BROKEN = (duckdb.IOException, duckdb.SerializationException, duckdb.InternalException)
# A full disk shows as one of these, by whether a write, a commit or a checkpoint meets it.
_UNWRITABLE = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException)
_DAMAGE_WORDS = ("corrupt", "checksum", ".duckdb")
# After a longer wait for the lock, its holder has probably made a newer cache than we asked for.
_SHORT_WAIT_SECONDS = 0.02


class QueryError(IstanbulError):
    """DuckDB's own message for a query that failed."""


class _Engine(Thread):
    """Starts DuckDB, which takes about as long as a look at 10,000 logs, beside other work."""

    def __init__(self) -> None:
        super().__init__()
        self._ready: list[DuckDBPyConnection] = []
        self.start()

    def run(self) -> None:
        self._ready.append(duckdb.connect())

    def take(self) -> DuckDBPyConnection:
        self.join()
        return self._ready.pop() if self._ready else duckdb.connect()

    def give_back(self, connection: DuckDBPyConnection) -> None:
        self._ready.append(connection)


def connect(
    archive: Archive,
    progress: "Progress | None" = None,
    whole: bool = True,
    logs: Signatures | None = None,
    reads: Collection[str] = (),
) -> DuckDBPyConnection:
    """A connection to the archive's tables as they are now. They are read-only.

    Unless `whole`, the latest games may be `recent` rows, which is far quicker after a write. Only
    this connection sees those, not its cursors, and only by the tables' plain names. `logs` spares
    a second look at them, for a caller that has just had one. One that names all the tables
    that it `reads` is spared the recent rows of the others, which may then be out of date.
    """
    engine = _Engine()
    logs, prefix = logs or freshness.signatures(archive), freshness.prefix(archive)
    if logs and _is_utf8(archive.folder):
        target = _path(archive, prefix, logs)
        if connection := _open_if_made(target, engine, whole, reads):
            return connection
        asked = time.monotonic()
        with suppress(OSError, *_UNWRITABLE), archive.lock("cache"):
            if time.monotonic() - asked > _SHORT_WAIT_SECONDS:
                logs = freshness.signatures(archive)
                target = _path(archive, prefix, logs)
            return (
                _open_if_made(target, engine, whole)
                or (not whole and _with_recent_rows(archive, prefix, target, logs, engine))
                or _bring_up_to_date(archive, prefix, target, logs, engine, progress)
            )
    if not logs:
        with suppress(OSError, duckdb.Error):
            return _open_empty(engine)
    # There is nowhere to put a cache: a read-only folder, a full disk, or a path that DuckDB
    # cannot spell.
    from istanbul.query.cache import loader

    connection = _attach(":memory:", engine)
    loader.create(connection)
    loader.update(connection, archive, logs, progress)
    return connection


def connect_as_cached(archive: Archive) -> DuckDBPyConnection | None:
    """The cache as it was last left, without a look at the logs. It may be out of date."""
    for path in filter(_is_utf8, _versions(archive, freshness.prefix(archive))):
        with suppress(duckdb.Error):
            recent.lay_over(connection := _open(path), recent.last_over(path).tables)
            return connection
    return None


REVIEW_TABLES = ("win_chances", "luck", "turning_points", "game_comebacks")


def run(
    archive: Archive,
    work: Callable[[DuckDBPyConnection], T],
    progress: "Progress | None" = None,
    sql: str = "",
    reads: Collection[str] = (),
) -> T:
    """Do some work on a connection, again with a new cache if this one turns out damaged.

    `sql` is the user's query, if the work runs one. It gets the review's tables if it names them.
    """

    def with_reviews(connection: DuckDBPyConnection) -> DuckDBPyConnection:
        if re.search(rf"\b({'|'.join(REVIEW_TABLES)})\b", sql, re.IGNORECASE):
            from istanbul.query.cache import reviews

            reviews.fill(connection, archive, progress)
        return connection

    def attempt() -> T:
        connection = connect(archive, progress, whole=recent.would_mislead(sql), reads=reads)
        return run_and_close(with_reviews(connection), work)

    try:
        try:
            return attempt()
        except _BROKEN as error:
            if not any(word in str(error).lower() for word in _DAMAGE_WORDS):
                raise
        with suppress(OSError), archive.lock("cache"):
            _remove_all_but(archive, None)
        return attempt()
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def problems(connection: DuckDBPyConnection) -> list[str]:
    """One message for each log that could not be read in full."""
    query = "SELECT problem FROM cache.files WHERE problem IS NOT NULL ORDER BY game_id"
    return [problem for (problem,) in connection.execute(query).fetchall()]


def _is_utf8(path: Path) -> bool:
    text = str(path.absolute())
    return text == text.encode(errors="replace").decode()


def _path(archive: Archive, prefix: str, logs: Signatures) -> Path:
    return archive.private_path(prefix + freshness.suffix(freshness.packed(logs)))


def _versions(archive: Archive, prefix: str) -> list[Path]:
    return list(archive.private_path("").glob(f"{prefix}*.duckdb"))


def _attach(path: Path | str, engine: _Engine | None, options: str = "") -> DuckDBPyConnection:
    # Connecting to the path itself would share DuckDB's per-process instance of that file.
    connection = engine.take() if engine else duckdb.connect()
    quoted = str(path).replace("'", "''")
    try:
        connection.execute(f"ATTACH '{quoted}' AS archive {options}; USE archive")
    except duckdb.Error:
        connection.close()
        raise
    return connection


def _open(path: Path, engine: _Engine | None = None) -> DuckDBPyConnection:
    if not path.exists():
        raise duckdb.IOException(f"{path} does not exist")
    connection = _attach(path, engine, "(READ_ONLY)")
    connection.execute("SELECT 1 FROM cache.files LIMIT 0")
    return connection


def _open_if_made(
    target: Path, engine: _Engine, whole: bool, reads: Collection[str] = ()
) -> DuckDBPyConnection | None:
    with suppress(duckdb.Error):
        if whole or not (rows := kept.read(target.with_suffix(recent.SUFFIX), recent.Recent)):
            return _open(target, engine)
        tables = {name: each for name, each in rows.tables.items() if not reads or name in reads}
        recent.lay_over(connection := _open(target.with_name(rows.base), engine), tables)
        return connection
    return None


def _with_recent_rows(
    archive: Archive, prefix: str, target: Path, logs: Signatures, engine: _Engine
) -> DuckDBPyConnection | None:
    """The last cache with the changed games laid over it, if it can be. The lock must be held."""
    from istanbul.query.cache import recent_rows

    for base in _versions(archive, prefix):
        if changed := freshness.changed_since(base, logs):
            with suppress(duckdb.Error), ExitStack() as unless_used:
                connection = unless_used.enter_context(_open(base, engine))
                if rows := recent_rows.gather(connection, recent.last_over(base), archive, changed):
                    recent.lay_over(connection, rows.tables)
                    _remove_all_but(archive, base)
                    kept.write(target.with_suffix(recent.SUFFIX), rows)
                    unless_used.pop_all()
                    return connection
    return None


def _bring_up_to_date(
    archive: Archive,
    prefix: str,
    target: Path,
    logs: Signatures,
    engine: _Engine,
    progress: "Progress | None",
) -> DuckDBPyConnection:
    """Copy the last cache, update the copy, give it its name and open it. The lock must be held."""
    from istanbul.query.cache import loader  # a warm query needs none of this

    draft = target.with_suffix(".draft")

    def fill(base: Path | None) -> None:
        _remove_all_but(archive, base)
        if base:
            shutil.copyfile(base, draft)
        else:
            _write_empty(draft)
        with ExitStack() as unless_filled:
            connection = unless_filled.enter_context(_attach(draft, engine))
            loader.update(connection, archive, logs, progress)
            connection.execute("CHECKPOINT archive; USE memory; DETACH archive")
            unless_filled.pop_all()
        engine.give_back(connection)

    last = next((path for path in _versions(archive, prefix) if path != target), None)
    try:
        fill(last)
    except duckdb.Error:
        if last is None:
            raise
        fill(None)
    target.with_suffix(freshness.LOGS_SUFFIX).write_bytes(freshness.packed(logs))
    draft.replace(target)
    _remove_all_but(archive, target)
    return _open(target, engine)


def _open_empty(engine: _Engine) -> DuckDBPyConnection:
    """A query must not create the archive's folder, so this file is made elsewhere and unlinked."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="istanbul-", ignore_cleanup_errors=True) as scratch:
        _write_empty(path := Path(scratch, "empty.duckdb"))
        return _open(path, engine)


def _write_empty(path: Path) -> None:
    """Creating the views takes longer than loading a small archive, so it is done once."""
    from istanbul.query.cache import loader
    from istanbul.query.projection import schema
    from istanbul.query.views.definitions import definitions

    made_from = repr([*schema.definitions(), *definitions().values(), freshness.program()])
    template = kept.for_all_archives("empty-tables")
    if (found := kept.read(template, tuple[str, bytes])) and found[0] == made_from:
        path.write_bytes(found[1])
        return
    with _attach(path, None) as connection:
        loader.create(connection)
        connection.execute("CHECKPOINT archive")
    with suppress(OSError):
        template.parent.mkdir(parents=True, exist_ok=True)
        kept.write(template, (made_from, path.read_bytes()))


def _remove_all_but(archive: Archive, keep: Path | None) -> None:
    for path in archive.private_folder().glob("cache-*"):
        # On Windows a reader's file cannot go yet; a later update takes it.
        with suppress(OSError):
            if keep is None or path not in (keep, keep.with_suffix(freshness.LOGS_SUFFIX)):
                path.unlink()
