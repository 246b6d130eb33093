"""A connection that stays open between queries, for a process that answers many."""

import subprocess
import sys
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.query.cache import connecting, freshness
from istanbul.query.cache.watching import Watch

T = TypeVar("T")
# Reading more logs than this would take the interpreter from the process's other work too long.
_MOST_LOGS_READ_HERE = 100
_BUILD = "import sys, istanbul; istanbul.connect(sys.argv[1]).close()"


class StandingConnection:
    """Never stale: it is opened anew once a log has changed. Threads take turns on it."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._watch = Watch(archive.folder)
        self._lock = Lock()
        self._open: DuckDBPyConnection | None = None
        self._logs: freshness.Signatures = {}

    def run(self, work: Callable[[DuckDBPyConnection], T]) -> T:
        with self._lock:
            try:
                return work(self._current())
            except duckdb.Error:
                self._open = None
        # The usual way knows a damaged cache from a failing query, and mends the first.
        return connecting.run(self._archive, work)

    def _current(self) -> DuckDBPyConnection:
        # Whatever fails below, the old connection must not pass for a fresh one.
        connection, self._open = self._open, None
        if not self._watch.was_quiet() or connection is None:
            logs = freshness.signatures(self._archive)
            if connection is None or logs != self._logs:
                connection = self._connect(logs)
            self._logs = logs
        self._open = connection
        return connection

    def _connect(self, logs: freshness.Signatures) -> DuckDBPyConnection:
        if len(logs.items() - self._logs.items()) > _MOST_LOGS_READ_HERE:
            command = [sys.executable, "-P", "-c", _BUILD, str(self._archive.folder)]
            subprocess.run(command, check=False, capture_output=True)
            return connecting.connect(self._archive, whole=False)
        return connecting.connect(self._archive, whole=False, logs=logs)
