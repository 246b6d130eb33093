"""A whole program in a terminal, from its launch until it has answered a first key. Not Windows."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

ONE_LABEL = """
from textual.app import App
from textual.widgets import Label
class OneLabel(App):
    BINDINGS = [("down", "step")]
    def compose(self):
        yield Label("launched")
    def action_step(self):
        self.query_one(Label).update("stepped")
OneLabel().run()
"""
_DOWN = b"\x1b[B"


def _read_until(terminal, pattern):
    shown = b""
    while not re.search(pattern, shown):
        assert select.select([terminal], [], [], 60)[0], f"no {pattern} in {shown[-2000:]}"
        shown += os.read(terminal, 65536)


def launch(line, environment, first, then):
    """Wait until the screen shows `first`, press ↓, and wait until it shows `then`."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    environment = environment | {"COLORTERM": "truecolor", "TERM": "xterm-256color"}
    with subprocess.Popen(line, env=environment, stdin=theirs, stdout=theirs, stderr=theirs) as run:
        os.close(theirs)
        try:
            _read_until(ours, first)
            os.write(ours, _DOWN)
            _read_until(ours, then)
        finally:
            run.kill()
            os.close(ours)
