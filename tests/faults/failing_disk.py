"""A disk that fails at a chosen call: an open for writing, a write, a sync, a rename."""

import builtins
import errno
import io
import os
import signal
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from faults.scenarios import command

# "once" fails one call, as a bad sector does. "full" and "read-only" fail all that follow too,
# and "full" lets half of a write through. "short" is a write that takes half and reports that.
FAILURES = ("once", "full", "read-only", "short")
_NUMBERS = {"once": errno.EIO, "full": errno.ENOSPC, "read-only": errno.EROFS}


class FailingDisk:
    """`calls` lists the calls so far, each with its arguments. Number `at` is the one to fail."""

    def __init__(self, failure="once", at=None):
        self.failure, self.at, self.calls = failure, at, []

    @contextmanager
    def in_use(self):
        with ExitStack() as stack:
            for name in ("write", "fsync", "replace", "rename", "mkdir", "open"):
                stack.enter_context(patch.object(os, name, self._wrap(name, getattr(os, name))))
            for module in (io, builtins):
                stack.enter_context(patch.object(module, "open", self._wrap("open", module.open)))
            yield self

    def _wrap(self, name, real):
        def call(*arguments, **keywords):
            if name == "open" and not _is_for_writing(*arguments, **keywords):
                return real(*arguments, **keywords)
            if name == "mkdir" and os.path.isdir(arguments[0]):  # noqa: PTH112
                return real(*arguments, **keywords)
            number = len(self.calls)
            self.calls.append((name, _subject(name, arguments)))
            lasting = self.failure in ("full", "read-only")
            if self.at is None or number < self.at or (number > self.at and not lasting):
                return real(*arguments, **keywords)
            if name == "write" and number == self.at and self.failure in ("full", "short", "kill"):
                written = real(arguments[0], arguments[1][: len(arguments[1]) // 2])
                if self.failure != "kill":
                    return written
            if self.failure == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if self.failure == "short":
                return real(*arguments, **keywords)
            raise OSError(_NUMBERS[self.failure], os.strerror(_NUMBERS[self.failure]))

        return call


def _is_for_writing(file, mode="r", *arguments, **keywords):
    return mode & (os.O_WRONLY | os.O_RDWR) if isinstance(mode, int) else set(mode) & set("wxa+")


def _subject(name, arguments):
    """The inode that is written or synced, or else the last path."""
    if name in ("write", "fsync"):
        return os.fstat(arguments[0]).st_ino
    return arguments[name in ("replace", "rename")]


def run_on(disk, scenario, acknowledge=lambda: None):
    """Run the commands until one fails, and give the number that succeeded."""
    for done, arguments in enumerate(scenario.commands):
        with disk.in_use():
            code, _, messages = command(scenario.folder, *arguments)
        if code:
            assert code == 1 and "error: " in messages, messages
            assert disk.failure != "short", messages
            return done
        acknowledge()
    return len(scenario.commands)


def calls_of(scenario):
    """The names of the calls in an undisturbed run."""
    # The first run leaves the folders and the cache that each later one finds.
    for disk in (FailingDisk(), FailingDisk()):
        scenario.reset()
        assert run_on(disk, scenario) == len(scenario.commands)
    return [name for name, _ in disk.calls]


def fail_everywhere(scenario, failure):
    """Fail each call in turn, check what is left, and give the number of failures."""
    calls = calls_of(scenario)
    points = [at for at, name in enumerate(calls) if failure != "short" or name == "write"]
    for at in points:
        scenario.reset()
        try:
            scenario.check(run_on(FailingDisk(failure, at), scenario))
        except Exception as error:
            error.add_note(f"{scenario.name}: '{failure}' at call {at} of {calls}")
            raise
    return len(points)
