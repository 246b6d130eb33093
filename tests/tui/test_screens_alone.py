"""A screen needs no other screen, and no particular app."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest
from textual.app import App

import istanbul_cli
import istanbul_tui
from istanbul_tui.app import SCREEN_MAKERS
from keyboard import in_event_loop, settle

SOURCES = sorted(Path(istanbul_tui.__file__).parent.rglob("*.py"))


class BareApp(App):
    def __init__(self):
        super().__init__()
        self.asked = []

    def on_open(self, message):
        self.asked.append((message.screen, message.arguments))


@pytest.mark.parametrize(
    ("name", "key", "asked"),
    [("library", "enter", "game"), ("game", "v", "review"), ("new game", "enter", "game")],
)
@in_event_loop
async def test_a_screen_runs_in_a_bare_app_and_asks_for_the_next(
    archive, opening, name, key, asked
):
    arguments = {"game": opening, "turn": 1} if name == "game" else {}
    async with BareApp().run_test() as pilot:
        await pilot.app.push_screen(resolve_name(SCREEN_MAKERS[name])(archive, **arguments))
        await settle(pilot)
        await pilot.press(key)
        assert [screen for screen, _ in pilot.app.asked] == [asked]


def test_every_request_fits_a_screen_and_every_screen_is_requested():
    requested = set()
    for source in [*SOURCES, *Path(istanbul_cli.__file__).parent.glob("*.py")]:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Open":
                name = node.args[0].value
                maker = inspect.signature(resolve_name(SCREEN_MAKERS[name]))
                maker.bind("archive", **{each.arg: None for each in node.keywords})
                requested.add(name)
    assert requested == SCREEN_MAKERS.keys()


def test_no_screen_is_imported_before_it_is_used():
    program = "import sys, istanbul_tui.app; print('istanbul_tui.screens' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "False\n", ran.stderr
