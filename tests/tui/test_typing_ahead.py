"""Keys sent in one burst do what they do when each waits for the screen."""

import asyncio
import threading
import time
from datetime import date

import pytest
from textual import events

from istanbul.query import cache
from istanbul_tui.screens import library
from keyboard import in_event_loop, settle, shown


@pytest.fixture
def plays(cli):
    cli("log", "Azul", "Ann=54", "Ben=40", "--date", "2024-01-01", "--id", "azul")
    cli("new", "scores", "Ann", "Ben", "--title", "Hive", "--date", "2024-02-01", "--id", "hive")
    cli("finish", "hive", "--abandoned")
    cli("log", "Root", "Cy=30", "Di=20", "--date", "2024-03-01", "--id", "root")


@pytest.fixture
def slow_queries(monkeypatch):
    """So that the keys are sure to come first."""

    def slowed(function):
        return lambda *given, **named: time.sleep(0.05) or function(*given, **named)

    for name in ("run", "connect_as_cached"):
        monkeypatch.setattr(cache, name, slowed(getattr(cache, name)))


def heading(pilot):
    return shown(pilot.app).splitlines()[0].strip()


def query(text):
    return ["space" if letter == " " else letter for letter in text]


@in_event_loop
async def test_enter_opens_a_game_of_the_list_that_was_asked_for(tui, plays, slow_queries):
    async with tui() as pilot:
        for keys, title in [
            (["slash", *"Azul", "enter", "enter"], "Azul"),
            (["escape", "enter"], "Root"),
            (["slash", *"Ann", "down", "down", "enter"], "Azul"),
            (["escape", "f", "f", "f", "enter"], "Hive"),
            (["escape", "n", "up", "ctrl+u", *"Go", "enter", "escape", "escape", "enter"], "Go"),
        ]:
            await pilot.press(*keys)
            assert heading(pilot).startswith(f"{title} ·"), keys
            await pilot.press("escape")


@in_event_loop
async def test_the_cursor_stays_on_its_game_when_another_arrives(tui, archive, plays):
    async with tui() as pilot:
        await pilot.press("down", "enter")
        archive.new("scores", ["Ann"], title="Go", played_on=date(2024, 4, 1))
        await pilot.press("escape", "enter")
        assert heading(pilot).startswith("Hive ·")


@in_event_loop
async def test_keys_wait_for_a_report_a_page_and_a_querys_rows(tui, plays, slow_queries):
    async with tui() as pilot:
        await pilot.press("s", "slash", *"Root", "enter", "s", "slash", *"Di", "enter")
        await settle(pilot)
        assert heading(pilot).startswith("Di ")
        await pilot.press("escape")
        assert heading(pilot).startswith("Statistics · Root")
        reports = [each.id for each in pilot.app.screen.query_one("#reports").options if each.id]
        await pilot.press(*["down"] * reports.index("records"), "enter", "enter")
        assert heading(pilot).startswith("Root ·")
        await pilot.press(*["escape"] * 5, "colon", *query("FROM games ORDER BY 1"), "ctrl+r")
        await pilot.press("tab", "down", "enter")
        assert heading(pilot).startswith("Hive ·")


@in_event_loop
async def test_keys_wait_for_the_review_and_the_command_palette(tui, archive):
    game = archive.new("dice", ["Ann", "Ben"])
    for line in ("roll rrrrl; pass", "llrgb l"):
        game.add(line)
    async with tui(game) as pilot:
        await pilot.press("ctrl+p", *query("To the end"), "enter", "left")
        assert "turn 1 of 2" in heading(pilot)
        await pilot.press("v", "b", "enter", "enter")
        assert pilot.app.screen.game.replay.state.player(1).rubies == 1


@in_event_loop
async def test_escape_drops_the_keys_that_wait_for_an_endless_query(tui, plays):
    async with tui() as pilot:
        await pilot.press("colon")
        pilot.app.screen.query_one("Editor").insert("SELECT max(range) FROM range(1e15::BIGINT)")
        await pilot.press("ctrl+r")
        for key in ("tab", "enter"):
            pilot.app.post_message(events.Key(key, None))
        await asyncio.sleep(0.8)
        await pilot.press("escape")
        await settle(pilot)
        assert "Cancelled" in shown(pilot.app) and pilot.app.focused.border_title == "query"


@in_event_loop
async def test_a_list_is_marked_until_the_logs_are_checked(tui, archive, plays, monkeypatch):
    checked, run = threading.Event(), cache.run
    monkeypatch.setattr(library, "_CHECK_UNNOTICED_SECONDS", 0.01)
    cache.connect(archive).close()
    archive.new("scores", ["Ann"], title="Go")
    cache.connect(archive, whole=False).close()
    async with tui() as pilot:
        assert heading(pilot).endswith("4 games")
        monkeypatch.setattr(cache, "run", lambda *a, **k: checked.wait(10) and run(*a, **k))
        await pilot.press("question_mark")
        archive.new("scores", ["Ann"], title="Chess")
        await pilot.press("escape")
        for _ in range(500):
            await pilot.pause(0.01)
            if "checking" in heading(pilot):
                break
        assert heading(pilot).endswith("4 games, checking for changes…")
        checked.set()
        await settle(pilot)
        assert heading(pilot).endswith("5 games")
