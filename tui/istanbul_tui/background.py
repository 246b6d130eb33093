"""Queries that leave the screen responsive, and that can be cancelled."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.errors import IstanbulError, explain
from istanbul.query import cache
from istanbul.query.cache.interrupting import INTERRUPT_EVERY_SECONDS
from istanbul_tui.page import Page

T = TypeVar("T")


class _Job:
    def __init__(self) -> None:
        self.cancelled = False
        self.connection: DuckDBPyConnection | None = None
        self.ended = Event()

    def check(self, *_progress: int) -> None:
        if self.cancelled:
            raise IstanbulError("cancelled")

    def cancel(self) -> None:
        self.cancelled = True
        Thread(target=self._interrupt, daemon=True).start()

    def _interrupt(self) -> None:
        while not self.ended.wait(INTERRUPT_EVERY_SECONDS):
            if connection := self.connection:
                with suppress(duckdb.Error):
                    connection.interrupt()


class Background:
    """One query at a time, on the archive as it is then. A new one cancels the last."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._job: _Job | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[DuckDBPyConnection], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        sql: str = "",
    ) -> None:
        self.cancel()
        job = self._job = _Job()
        archive = self._page.archive

        def on_tables(connection: DuckDBPyConnection) -> T:
            job.connection = connection
            job.check()
            return work(connection)

        def deliver(outcome: Callable[[], object]) -> None:
            if job is self._job:
                self._job = None
                outcome()

        def run() -> None:
            try:
                outcome = partial(done, cache.run(archive, on_tables, job.check, sql))
            except (IstanbulError, OSError) as error:
                outcome = partial(failed, explain(error))
            finally:
                job.ended.set()
            self._page.call_later(deliver, outcome)

        self._page.run_worker(run, thread=True)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
