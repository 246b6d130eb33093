"""Users' SQL, each query in a process of its own that is watched and can be killed."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from subprocess import PIPE

import msgspec
import psutil

from istanbul import limits
from istanbul.archive import Archive
from istanbul.service import sandbox
from istanbul.service.problems import RefusedError

_AT_ONCE = 2
_CHECK_SECONDS = 0.02


class Queries:
    def __init__(self, archive: Archive) -> None:
        self._folder = os.fsencode(archive.folder.absolute())
        self._unanswered = 0
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def answer(self, sql: str) -> msgspec.Raw:
        if self._unanswered >= limits.WAITING_QUERIES:
            raise RefusedError(429, "busy", "too many queries are waiting; try again shortly")
        job = sandbox.Job(self._folder, limits.QUERY_SECONDS, limits.QUERY_MEMORY_BYTES, sql)
        self._unanswered += 1
        try:
            async with self._slots:
                output = await _run(job)
        finally:
            self._unanswered -= 1
        outcome = msgspec.json.decode(output, type=sandbox.Outcome)
        if outcome.code:
            raise RefusedError(422, outcome.code, outcome.detail)
        return outcome.answer


async def _run(job: sandbox.Job) -> bytes:
    environment = {name: value for name, value in os.environ.items() if name != "ISTANBUL_TOKEN"}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", sandbox.__name__, stdin=PIPE, stdout=PIPE, env=environment
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(msgspec.json.encode(job))
        process.stdin.close()
        # The limits start with the first line: filling the cache is not the query's doing.
        await process.stdout.readline()
        output = asyncio.create_task(process.stdout.read())
        await _watch(process.pid, output, job)
        if await process.wait():
            detail = "the query's process ended without an answer, most likely for lack of memory"
            raise RefusedError(422, "query-limit", detail)
        return output.result()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _watch(pid: int, output: asyncio.Task[bytes], job: sandbox.Job) -> None:
    deadline, at_start = time.monotonic() + job.seconds, _memory(pid)
    while not output.done():
        if time.monotonic() > deadline:
            detail = (
                f"the query took more than {job.seconds:g} seconds; `istanbul sql` has no limit"
            )
            raise RefusedError(422, "query-limit", detail)
        if _memory(pid) - at_start > job.memory:
            raise sandbox.out_of_memory(job)
        await asyncio.wait([output], timeout=_CHECK_SECONDS)


def _memory(pid: int) -> int:
    try:
        process = psutil.Process(pid)
        # On Windows a virtual environment's python.exe only starts the real one.
        family = [process, *process.children()] if sys.platform == "win32" else [process]
        return sum(each.memory_info().rss for each in family)
    except psutil.Error:
        return 0
