"""The games that are open in the service, and news of them for their followers."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Raw
from msgspec.json import encode

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.game.game import Game
from istanbul.log.file import Signature, signature
from istanbul.log.records import Record
from istanbul.people.book import FILE_NAME

T = TypeVar("T")
_MOST_IDLE = 200
_WATCH_SECONDS = 0.05
# A thread may wait a long time for a slow disk or another process's lock, and each game uses one
# at a time, so there are enough for that to hold up no other game.
_THREADS = 64


def _signature(path: Path) -> Signature | None:
    try:
        return signature(path.stat(), path)
    except OSError:
        return None


class Table:
    """One game. Work on it takes turns, in a thread; its attributes belong to the event loop.

    `records` only grows, unless the log is replaced by another: then it is a new list.
    """

    def __init__(self, archive: Archive, path: Path, threads: ThreadPoolExecutor) -> None:
        self.path = path
        self.records: list[Record] = []
        self.renames = 0
        self.is_lost = False
        self.users = self.followers = 0
        self.seen: Signature | None = None
        self.news = asyncio.Event()
        self._archive, self._threads = archive, threads
        self._game: Game | None = None
        self._names: object = None
        self._answers: dict[str, bytes] = {}
        self._turn = asyncio.Lock()

    async def use(self, work: Callable[[Game], T]) -> T:
        """Do some work on the game as it is on disk now, and tell the followers what is new."""
        async with self._turn:
            self._notice_changes()
            return await self._in_thread(work)

    async def shared(self, question: str, work: Callable[[Game], object]) -> Raw:
        """An answer that every phone wants after every turn, worked out once."""
        async with self._turn:
            self._notice_changes()
            if question not in self._answers:
                self._answers[question] = await self._in_thread(lambda game: encode(work(game)))
            return Raw(self._answers[question])

    def _notice_changes(self) -> None:
        before, self.seen = self.seen, _signature(self.path)
        if before is None or before != self.seen:
            self._answers.clear()

    async def _in_thread(self, work: Callable[[Game], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, lambda: work(self._current())
            )
        finally:
            self._publish()

    def _current(self) -> Game:
        game, self._game = self._game, None
        if not self.path.is_file():
            raise no_game(self.path.stem)
        if game is not None:
            game.refresh()
        if game is None or game.id != self.path.stem:
            # A disk that ignores case would also find it under another spelling.
            if self._archive.find(self.path.stem).name != self.path.name:
                raise no_game(self.path.stem)
            game = self._archive.open_listed(self.path)
        self._game = game
        return game

    def _publish(self) -> None:
        self.is_lost = self._game is None
        if self._game is not None:
            known, now = self.records, self._game.records
            names = self._game.replay.details.title.name, self._game.replay.names
            if known and (len(now) < len(known) or now[len(known) - 1].id != known[-1].id):
                self.records = list(now)
            elif len(now) > len(known):
                known.extend(now[len(known) :])
            elif names != self._names:
                self.renames += 1
            else:
                return
            self._names = names
        self.wake()

    def wake(self) -> None:
        news, self.news = self.news, asyncio.Event()
        news.set()


def no_game(id: str) -> NotFoundError:
    return NotFoundError(f"there is no game '{id}'")


class Tables:
    def __init__(self, archive: Archive) -> None:
        self.closing = False
        self._archive = archive
        self._open: dict[str, Table] = {}
        self._threads = ThreadPoolExecutor(_THREADS, "table")

    @contextmanager
    def at(self, id: str) -> Iterator[Table]:
        """The table for exactly this id: never a prefix, 'last' or a path."""
        try:
            path = self._archive.path_of(id)
        except IstanbulError:
            raise no_game(id) from None
        # Taken out and put back, so that the order is that of last use.
        table = self._open.pop(id, None) or Table(self._archive, path, self._threads)
        self._open[id] = table
        table.users += 1
        try:
            yield table
        finally:
            table.users -= 1
            if len(self._open) > _MOST_IDLE:
                idle = [id for id, each in self._open.items() if not each.users]
                for id in idle[:-_MOST_IDLE]:
                    del self._open[id]

    async def use(self, id: str, work: Callable[[Game], T]) -> T:
        with self.at(id) as table:
            return await table.use(work)

    async def shared(self, id: str, question: str, work: Callable[[Game], object]) -> Raw:
        with self.at(id) as table:
            return await table.shared(question, work)

    def wake(self) -> None:
        """Have every follower look again at whether it may stay."""
        for table in self._open.values():
            table.wake()

    def close(self) -> None:
        self.closing = True
        self.wake()

    async def watch(self, links: Path) -> None:
        """Notice what other processes write. Polling works on every platform and file system."""
        shared = self._archive.folder / FILE_NAME, links
        seen = list(map(_signature, shared))
        looking: dict[Table, asyncio.Task[None]] = {}
        while not self.closing:
            await asyncio.sleep(_WATCH_SECONDS)
            before, seen = seen, list(map(_signature, shared))
            if seen != before:
                self.wake()
                for table in self._open.values():
                    table.seen = None
            looking = {table: task for table, task in looking.items() if not task.done()}
            for table in self._open.values():
                if table.followers and table not in looking and _has_changed(table):
                    looking[table] = asyncio.create_task(_look(table))


def _has_changed(table: Table) -> bool:
    return table.seen is None or _signature(table.path) != table.seen


async def _look(table: Table) -> None:
    try:
        await table.use(lambda game: None)
    except (IstanbulError, OSError):
        # The streams end, and each follower is told the reason when it comes back.
        return
