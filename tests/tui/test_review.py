import re
import threading

import pytest

from istanbul.analysis.review import better
from istanbul.analysis.review.summary import review
from istanbul.presentation.series import percent
from istanbul.samples import copy_samples
from keyboard import in_event_loop, settle, shown, type_keys

LARGE = (160, 50)


@pytest.fixture
def sample(archive):
    copy_samples(archive)
    return archive.open("sample-dice-2")


@pytest.fixture
def blunder(archive):
    """Ann has the dice for a ruby, and passes."""
    game = archive.new("dice", ["[bold]Ann", "Ben"], id="blunder")
    for line in ("roll rrrrl; pass", "llrgb l"):
        game.add(line)
    return game


@in_event_loop
async def test_the_replay_shows_the_chances_and_jumps_to_each_turning_point(tui, sample):
    found = review(sample.replay)
    async with tui(sample, size=LARGE) as pilot:
        for point in found.turning_points:
            await pilot.press("p")
            screen = shown(pilot.app)
            assert f"turn {point.turn} of" in screen and "Turning point: " in screen
            chances = re.findall(r" ((?:under |over )?\d+%) *$", screen, re.MULTILINE)
            assert chances == list(map(percent, found.turns[point.turn].win_chance))
        assert "fitted on simulated games" in screen


@in_event_loop
async def test_the_review_is_offered_when_a_game_ends_and_leads_back_to_a_turn(tui, blunder):
    async with tui(blunder, recording=True) as pilot:
        await pilot.press("ctrl+t", "e", "2")
        assert "Ben wins. Press v for the review." in shown(pilot.app)
        await pilot.press("v")
        await settle(pilot)
        for said in ("not tested on people", "stopped early", "[bold]Ann"):
            assert said in " ".join(shown(pilot.app).split())
        await pilot.press("enter")
        assert "turn 1 of 2" in shown(pilot.app)


@in_event_loop
async def test_a_better_move_opens_as_a_what_if(tui, blunder):
    before = blunder.path.read_bytes()
    async with tui(blunder) as pilot:
        await pilot.press("v")
        await settle(pilot)
        await pilot.press("b")
        assert re.search("ruby red.* instead of roll rrrrl", shown(pilot.app))
        await pilot.press("enter", "enter")
        tried = pilot.app.screen.game.replay
    assert (tried.header.parent.game, tried.turn) == ("blunder", 1)
    assert tried.state.player(1).rubies == 1
    assert blunder.path.read_bytes() == before


@in_event_loop
async def test_a_correction_made_from_the_review_renews_it(tui, blunder):
    async with tui(blunder, size=LARGE) as pilot:
        await pilot.press("v")
        await settle(pilot)
        assert "instead of roll rrrrl; pass" in shown(pilot.app)
        await pilot.press("enter", "f", "ctrl+u")
        await type_keys(pilot, "rrrrl rr l")
        await pilot.press("enter", "escape")
        await settle(pilot)
        assert "Review ·" in shown(pilot.app) and "; pass" not in shown(pilot.app)


@in_event_loop
async def test_the_search_shows_its_progress_and_stops_with_its_screen(tui, sample, monkeypatch):
    left, searched = threading.Event(), []
    monkeypatch.setattr(
        better, "better_move", lambda *turn: searched.append(turn) or (left.wait(20) and None)
    )
    async with tui(sample) as pilot:
        await pilot.press("v")
        while not searched:
            await pilot.pause(0.02)
        await pilot.pause(0.1)
        assert "better moves: 0 of 16" in shown(pilot.app)
        assert "Turning points" in shown(pilot.app)
        await pilot.press("escape")
        await settle(pilot)
        left.set()
        await pilot.pause(0.2)
    assert len(searched) == 1


@in_event_loop
async def test_a_score_sheet_gets_its_categories_and_a_bare_result_a_reason(tui, archive, sample):
    async with tui(archive.open("sample-scores-3")) as pilot:
        await pilot.press("v")
        await settle(pilot)
        assert "The difference was made in" in shown(pilot.app)
        assert "the lead" not in shown(pilot.app)
    async with tui(archive.new("scores", ["Ann"], status="finished")) as pilot:
        await pilot.press("v")
        assert "no turns to review" in "".join(each.message for each in pilot.app._notifications)


@in_event_loop
async def test_a_what_if_types_the_best_move_and_shows_its_chances_at_once(tui, blunder):
    async with tui(blunder, turn=0) as pilot:
        await pilot.press("w")
        before = re.search(r"Chances: \[bold\]Ann (\d+)%", shown(pilot.app))
        await pilot.press(*"rrrrl", "space", "ctrl+g")
        assert "ruby red" in pilot.app.screen.entry.field.value
        after = re.search(r"Ann (\d+)% \(\+\d+\)", shown(pilot.app))
        assert int(after[1]) > int(before[1])


@in_event_loop
async def test_a_review_with_no_turn_to_open_scrolls_to_its_end(tui, archive):
    game = archive.new("scores", ["Ann", "Ben"], title="Agricola")
    for label in "abcdefghijklmnopqrstuvwxyz":
        game.add(f"part {label}: 1 2")
    async with tui(game) as pilot:
        await pilot.press("v")
        await settle(pilot)
        assert "no earlier game" not in shown(pilot.app)
        await pilot.press("end", "enter")
        assert "no earlier game" in shown(pilot.app)
