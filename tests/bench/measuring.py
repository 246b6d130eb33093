"""The CPU time and peak memory of a whole command. It needs Linux."""

import fcntl
import os
import pty
import re
import resource
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import urllib.request
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import psutil

MOST_BYTES, MOST_SECONDS = 1024**3, 20
_TOKEN = "a-token-for-the-benchmark-alone"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    code: int
    said: str


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def _start(folder, arguments, **streams):
    command = [sys.executable, "-m", "istanbul_cli", "--archive", folder, *arguments]
    process = subprocess.Popen(command, **streams)
    with suppress(ProcessLookupError):  # A command that runs away must not hold up the rest.
        if "preexec_fn" not in streams:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (3 * MOST_SECONDS,) * 2)
    return process


def _cost(process, read_messages):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, usage.ru_maxrss / 1024, process.returncode, read_messages())


def measure(folder, *arguments, stdin=os.devnull, capped=False):
    with Path(stdin).open("rb") as source, tempfile.TemporaryFile() as messages:
        cap = {"preexec_fn": _cap} if capped else {}
        streams = {"stdin": source, "stdout": subprocess.DEVNULL, "stderr": messages}
        process = _start(folder, arguments, **streams, **cap)
        return _cost(process, lambda: os.pread(messages.fileno(), 100_000, 0).decode())


def measure_screen(folder, *arguments):
    """Open the terminal UI, let it work until it is idle, and quit."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    process = _start(folder, arguments, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown, watched, used = b"", psutil.Process(process.pid), -1
    with suppress(OSError):  # Reading fails once the program has gone.
        while True:
            if select.select([ours], [], [], 0.3)[0]:
                shown += os.read(ours, 65536)
                continue
            before, used = used, sum(watched.cpu_times()[:2])
            if shown and used - before < 0.03:
                os.write(ours, b"\x11")
    os.close(ours)
    return _cost(process, lambda: shown[-500:].decode(errors="replace"))


def measure_service(folder, *arguments):
    """Start the service, ask it for the last argument, and stop it."""
    *arguments, route = arguments
    environment = os.environ | {"ISTANBUL_TOKEN": _TOKEN}
    process = _start(folder, arguments, stderr=subprocess.PIPE, env=environment, text=True)
    try:
        address = re.search(r"http://\S+", process.stderr.readline())[0].rstrip("/")
        request = urllib.request.Request(
            address + route, None, {"Authorization": f"Bearer {_TOKEN}"}
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(request, timeout=60).read()
    finally:
        process.send_signal(signal.SIGINT)
    return _cost(process, process.stderr.read)


def apart(work, *arguments):
    """A child's peak memory starts at its parent's, so large inputs are made in another process."""
    process = get_context("fork").Process(target=work, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == 0
