"""Work on all cores, where there is enough of it to repay starting processes."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from typing import TypeVar

J = TypeVar("J")
R = TypeVar("R")

# Workers import the main module again, which only a program with a main guard survives.
# The command line turns this on; a script that uses the library stays in one process.
enabled = False
_is_working = _is_interrupted = False


def in_parallel(work: Callable[[J], R], jobs: Sequence[J], worthwhile: bool = True) -> Iterator[R]:
    """The result of each job, in order."""
    workers = min(cores(), len(jobs))
    if not enabled or not worthwhile or workers < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Not fork: DuckDB and Textual have threads running. A first pool hands stderr's file
    # descriptor to a helper process, and the stand-in that Textual puts there has none.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_follow_parent)
    try:
        # Only a few jobs run ahead, so that their results cannot pile up in memory or on disk.
        ahead: deque[Future[R]] = deque()
        for job in jobs:
            with _ctrl_c_held_back():
                ahead.append(pool.submit(_until_ctrl_c, work, job))
            if len(ahead) > 3 * workers:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback for a Ctrl+C that comes as it starts."""
    if sys.platform == "win32":
        yield
        return
    import signal

    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _until_ctrl_c(work: Callable[[J], R], job: J) -> R:
    """A job's exception goes to the parent. Anywhere else in a worker, it would be printed."""
    global _is_working
    try:
        _is_working = True
        if _is_interrupted:
            raise KeyboardInterrupt
        return work(job)
    finally:
        _is_working = False


def _note_ctrl_c(*_: object) -> None:
    global _is_interrupted
    _is_interrupted = True
    if _is_working:
        raise KeyboardInterrupt


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows waits on at most 61 processes


def _follow_parent() -> None:
    """Let Ctrl+C end only the jobs, and end with the parent even if it is killed."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(50_000)  # As in the command line's own process.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _note_ctrl_c)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    Thread(target=wait, daemon=True).start()
