"""One replay step beside an app that updates one label.

A step lasts from the key event until the frame that shows it has been written as escape codes.
Both apps get the same keys, terminal size and driver, and take turns.
"""

import asyncio
import statistics
import sys
from tempfile import TemporaryDirectory

from textual import events
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.widgets import Label

from istanbul.archive import Archive
from istanbul.samples import copy_samples
from istanbul_tui.app import IstanbulApp

GAMES = {"board": "sample-board-4", "pad": "sample-yahtzee-2", "scrabble": "sample-scrabble-2"}
MOST_STEPS, ROUNDS = 60, 3
# Key after key, both apps wait for Textual's next frame, which hides what a step costs.
REST_SECONDS = 0.05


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
    written = clock = None

    def write(self, data):
        if self.written and not self.written.done() and "\x1b[" in data and len(data) > 20:
            self.written.set_result(self.clock())


def _shown(app):
    return app.turn if isinstance(app, OneLabel) else app.screen.cursor.shown


async def _steps(app, count, size, clock):
    seconds = []

    async def step_through(pilot):
        await pilot.pause(0.5)
        app._driver.clock, first = clock, _shown(app)
        for _ in range(count):
            await asyncio.sleep(REST_SECONDS)
            app._driver.written = written = asyncio.get_running_loop().create_future()
            start = clock()
            app.post_message(events.Key("right", None))
            seconds.append(await asyncio.wait_for(written, 10) - start)
        assert _shown(app) == first + count
        app.exit()

    app.driver_class = Terminal
    await app.run_async(size=size, auto_pilot=step_through)
    assert len(seconds) == count
    return seconds


def measure(id, size, clock):
    """The median seconds of our step and of the peer's. Nothing drawn outlasts a round."""
    ours, peers = [], []
    with TemporaryDirectory() as folder:
        archive = Archive(folder)
        copy_samples(archive)
        count = min(archive.open(id).replay.turn, MOST_STEPS)
        for _ in range(ROUNDS):
            _forget_drawings()
            ours += asyncio.run(_steps(IstanbulApp(archive, archive.open(id)), count, size, clock))
            peers += asyncio.run(_steps(OneLabel(), count, size, clock))
    return statistics.median(ours), statistics.median(peers)


def _forget_drawings():
    for name, module in list(sys.modules.items()):
        if name.startswith(("istanbul_tui", "istanbul.presentation", "istanbul.rulesets")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()
