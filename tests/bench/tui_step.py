"""One replay step beside an app that updates one label: python tests/bench/tui_step.py

A step lasts from the key event until the frame that shows it has been written as escape codes.
Both apps get the same keys, terminal size and driver, and take turns.
"""

import asyncio
import statistics
import time
from contextlib import nullcontext
from tempfile import TemporaryDirectory
from unittest.mock import patch

from textual import events
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.widgets import Label

from istanbul.archive import Archive
from istanbul.samples import copy_samples
from istanbul_tui.app import IstanbulApp
from istanbul_tui.panel import Showing

GAME, STEPS, ROUNDS = "sample-board-4", 60, 3
PACES = {
    "key after key": {},
    "one key at rest": {"rest": 0.05},
    "a first key, not drawn ahead": {"rest": 0.05, "ahead": False},
}


class OneLabel(App):
    BINDINGS = (("right", "step"),)
    turn = 0

    def compose(self):
        self.label = Label("turn 0 of 76")
        yield self.label

    def action_step(self):
        self.turn += 1
        self.label.update(f"turn {self.turn} of 76")


class Terminal(HeadlessDriver):
    """Unlike the driver of the tests, it makes Textual render every frame to the end."""

    is_headless = False
    written = None

    def write(self, data):
        if self.written and not self.written.done() and "\x1b[" in data and len(data) > 20:
            self.written.set_result(time.perf_counter())


async def _steps(app, size, rest):
    seconds = []

    async def step_through(pilot):
        await pilot.pause(0.5)
        end = time.perf_counter()
        for _ in range(STEPS):
            await asyncio.sleep(rest)
            app._driver.written = written = asyncio.get_running_loop().create_future()
            # Key after key, what is drawn ahead between two steps counts too.
            start = time.perf_counter() if rest else end
            app.post_message(events.Key("right", None))
            end = await asyncio.wait_for(written, 10)
            seconds.append(end - start)
        reached = app.turn if isinstance(app, OneLabel) else app.screen.cursor.line.turn
        assert reached == STEPS
        app.exit()

    app.driver_class = Terminal
    await app.run_async(size=size, auto_pilot=step_through)
    assert len(seconds) == STEPS
    return seconds


def measure(size=(160, 50), rest=0.0, ahead=True):
    """The median seconds of our step and of the peer's, with `rest` seconds between the keys."""
    ours, peers = [], []
    with (
        TemporaryDirectory() as folder,
        nullcontext() if ahead else patch.object(Showing, "draw_ahead", lambda *_: None),
    ):
        archive = Archive(folder)
        copy_samples(archive)
        for _ in range(ROUNDS):
            ours += asyncio.run(_steps(IstanbulApp(archive, archive.open(GAME)), size, rest))
            peers += asyncio.run(_steps(OneLabel(), size, rest))
    return statistics.median(ours), statistics.median(peers)


if __name__ == "__main__":
    for size in ((80, 24), (160, 50)):
        for pace, settings in PACES.items():
            ours, peer = measure(size, **settings)
            print(
                f"{size[0]}x{size[1]}, {pace}: {ours * 1e3:.1f} ms, one label {peer * 1e3:.1f} ms, "
                f"{ours / peer:.2f}x",
                flush=True,
            )
