"""Stopping a query that is under way."""

import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Thread, current_thread, main_thread
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection

T = TypeVar("T")
# Again and again, since DuckDB forgets an interrupt that comes between two statements.
INTERRUPT_EVERY_SECONDS = 0.02
_PATIENCE_SECONDS = 0.5


def run_and_close(connection: DuckDBPyConnection, work: Callable[[DuckDBPyConnection], T]) -> T:
    """The work's result. Ctrl+C ends the wait for it at once.

    DuckDB looks for signals only between its tasks, and one task can take hours. So the work goes
    to a thread of its own, and the thread that gets the signals only waits.
    """
    if current_thread() is not main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        with connection:
            return work(connection)
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(run_and_close(connection, work))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        Thread(target=run, daemon=True).start()
        while not outcome.done():
            wait([outcome], 0.1)  # On Windows, no signal ends an endless wait.
    except KeyboardInterrupt:
        # DuckDB takes away a half-written file once it has stopped.
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not outcome.done() and time.monotonic() < give_up:
            with suppress(duckdb.Error):
                connection.interrupt()
            wait([outcome], INTERRUPT_EVERY_SECONDS)
        raise
    return outcome.result()
