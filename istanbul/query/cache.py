"""The DuckDB cache: never stale, shared by any number of processes, and safe to delete.

A cache file is named after the logs that it was made from and is never changed. So a reader
needs no lock: if the file for today's logs exists, it is right.
"""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import duckdb
from duckdb import DuckDBPyConnection

import istanbul
from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.log.file import signature
from istanbul.people.book import FILE_NAME
from istanbul.rulesets import registry

if TYPE_CHECKING:
    from istanbul.query.loader import Progress

T = TypeVar("T")
# Stands for the archive's own log among the games' ids, none of which starts with a dot.
NAMES = ".names"
_BROKEN = (duckdb.IOException, duckdb.SerializationException, duckdb.InternalException)
_DAMAGE_WORDS = ("corrupt", "checksum", ".duckdb")
_empty_caches: dict[str, bytes] = {}


class QueryError(IstanbulError):
    """DuckDB's own message for a query that failed."""


def connect(archive: Archive, progress: "Progress | None" = None) -> DuckDBPyConnection:
    """A connection to the archive's tables as they are now. They are read-only."""
    signatures = _signatures(archive)
    if signatures:
        with suppress(duckdb.Error):
            return _open(_path(archive, signatures))
        with suppress(OSError, duckdb.IOException), archive.lock("cache"):
            return _open(_bring_up_to_date(archive, progress))
    # Nothing to cache, or nowhere to put it: a read-only folder or a full disk.
    from istanbul.query import loader

    connection = _attach(":memory:")
    loader.create(connection)
    loader.update(connection, archive, signatures, progress)
    return connection


def connect_as_cached(archive: Archive) -> DuckDBPyConnection | None:
    """The cache as it was last left, without a look at the logs. It may be out of date."""
    for path in _versions(archive):
        with suppress(duckdb.Error):
            return _open(path)
    return None


def run(
    archive: Archive,
    work: Callable[[DuckDBPyConnection], T],
    progress: "Progress | None" = None,
) -> T:
    """Do some work on a connection, again with a new cache if this one turns out damaged."""
    try:
        try:
            with connect(archive, progress) as connection:
                return work(connection)
        except _BROKEN as error:
            if not any(word in str(error).lower() for word in _DAMAGE_WORDS):
                raise
        with suppress(OSError), archive.lock("cache"):
            _remove_all_but(archive, None)
        with connect(archive, progress) as connection:
            return work(connection)
    except duckdb.Error as error:
        raise QueryError(str(error)) from None


def problems(connection: DuckDBPyConnection) -> list[str]:
    """One message for each log that could not be read in full."""
    query = "SELECT problem FROM archive.cache.files WHERE problem IS NOT NULL ORDER BY game_id"
    return [problem for (problem,) in connection.execute(query).fetchall()]


def _signatures(archive: Archive) -> dict[str, str]:
    signatures = {}
    logs: dict[str, Path | os.DirEntry[str]] = {NAMES: archive.folder / FILE_NAME, **archive.logs()}
    for id, log in logs.items():
        with suppress(FileNotFoundError):
            signatures[id] = "%d %d %d %d" % signature(log.stat())  # noqa: UP031
    return signatures


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _prefix(archive: Archive) -> str:
    """Changes with everything that the rows depend on, apart from the games' logs."""
    sources = [
        (name, stat.st_size, stat.st_mtime_ns)
        for folder, _, names in os.walk(Path(istanbul.__file__).parent)
        for name in names
        if name.endswith((".py", ".sql", ".json")) and (stat := Path(folder, name).stat())
    ]
    facts = (sorted(sources), registry.installed(), duckdb.__version__, archive.folder.absolute())
    return f"cache-{_digest(repr(facts))}-"


def _path(archive: Archive, signatures: dict[str, str]) -> Path:
    logs = _digest("\n".join(sorted(map("/".join, signatures.items()))))
    return archive.folder / ".istanbul" / f"{_prefix(archive)}{logs}.duckdb"


def _versions(archive: Archive) -> list[Path]:
    return list((archive.folder / ".istanbul").glob(f"{_prefix(archive)}*.duckdb"))


def _attach(path: Path | str, options: str = "") -> DuckDBPyConnection:
    # Connecting to the path itself would share DuckDB's per-process instance of that file.
    connection = duckdb.connect()
    quoted = str(path).replace("'", "''")
    try:
        connection.execute(f"ATTACH '{quoted}' AS archive {options}; USE archive")
    except duckdb.Error:
        connection.close()
        raise
    return connection


def _open(path: Path) -> DuckDBPyConnection:
    if not path.exists():
        raise duckdb.IOException(f"{path} does not exist")
    connection = _attach(path, "(READ_ONLY)")
    connection.execute("SELECT 1 FROM cache.files LIMIT 0")
    return connection


def _bring_up_to_date(archive: Archive, progress: "Progress | None") -> Path:
    """Copy the last cache, update the copy and give it its name. The lock must be held."""
    signatures = _signatures(archive)
    target = _path(archive, signatures)
    with suppress(duckdb.Error), _open(target):
        return target
    base = next((path for path in _versions(archive) if path != target), None)
    _remove_all_but(archive, base)
    draft = target.with_suffix(".draft")
    try:
        _fill(draft, base, archive, signatures, progress)
    except duckdb.Error:
        if base is None:
            raise
        _remove_all_but(archive, None)
        _fill(draft, None, archive, signatures, progress)
    draft.replace(target)
    _remove_all_but(archive, target)
    return target


def _fill(
    draft: Path,
    base: Path | None,
    archive: Archive,
    signatures: dict[str, str],
    progress: "Progress | None",
) -> None:
    from istanbul.query import loader  # a warm query needs none of this

    if base:
        shutil.copyfile(base, draft)
    else:
        _write_empty(draft)
    with _attach(draft) as connection:
        loader.update(connection, archive, signatures, progress)
        connection.execute("CHECKPOINT archive")


def _write_empty(path: Path) -> None:
    """Creating the views takes longer than loading a small archive, so a process does it once."""
    from istanbul.query import loader, schema

    tables = ";".join(schema.definitions())
    if tables in _empty_caches:
        path.write_bytes(_empty_caches[tables])
        return
    with _attach(path) as connection:
        loader.create(connection)
        connection.execute("CHECKPOINT archive")
    _empty_caches[tables] = path.read_bytes()


def _remove_all_but(archive: Archive, keep: Path | None) -> None:
    for path in archive.private_folder().glob("cache-*"):
        # On Windows a reader's file cannot go yet; a later update takes it.
        with suppress(OSError):
            if path != keep:
                path.unlink()
