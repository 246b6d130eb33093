import re
from statistics import median

import pytest
from playwright.sync_api import expect, sync_playwright

import served
from istanbul.analysis.simulation import Simulation
from istanbul.game import corrections
from tapping import MORE, RECORD, taps_for

pytestmark = pytest.mark.skipif(not served.CHROMIUM, reason="needs Debian's chromium on the PATH")
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=served.CHROMIUM)


@pytest.fixture
def phone(browser, url):
    """Opens an address on a new phone, which must meet no error and ask nobody else."""
    contexts, faults = [], []

    def open(address):
        contexts.append(browser.new_context(**served.PHONE))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
        page.goto(address)
        return page

    yield open
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *taps):
    for each in taps:
        if isinstance(each, str):
            button(page, each).tap()
        else:
            page.locator(f'[data-{each[0]}="{each[1]}"]').last.tap()


def at_turn(page, turn):
    expect(page.locator("header small")).to_have_text(re.compile(rf"(Turn|Row) {turn}\b"))


def texts(game):
    game.refresh()
    return [line.entry.line.text for line in game.replay.lines]


def test_simulated_turns_are_entered_by_tapping_and_the_typical_one_takes_four(
    phone, link, archive
):
    simulation = Simulation("board", ["sensible"] * 3, seed=1)
    played = simulation.play().replay
    taps = [taps_for(played, line) for line in played.lines[1:]]
    assert median(len(each) if each else 99 for each in taps) <= 4

    game = archive.store(simulation.empty("g"))
    game.add(played.lines[0].entry.line.text)
    page = phone(link("table")["url"])
    for turn, each in enumerate(taps[:4], 1):
        tap(page, *each)
        at_turn(page, turn)
    game.refresh()
    assert game.replay.state == played.state_at(4)
    assert "token" not in page.url
    # In one step, since the page may draw itself again between finding and measuring.
    heights = page.evaluate("[...document.querySelectorAll('button')].map(b => b.offsetHeight)")
    assert min(filter(None, heights)) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_undo_stepping_back_correcting_and_forcing(phone, link, game):
    for line in ("2", "3", "4"):
        game.add(line)
    page = phone(link("table")["url"])
    tap(page, "Undo")
    at_turn(page, 2)
    tap(page, "Redo")
    at_turn(page, 3)
    tap(page, "Previous turn", "Previous turn")
    at_turn(page, "1 of 3")
    expect(page.locator('[data-place="7"] .merchant')).to_have_text(["B", "C"])
    tap(page, "Correct…")
    page.get_by_label("Notation").fill("5")
    tap(page, "Replace it")
    expect(page.locator(".rewinder")).to_contain_text("Post Office")
    tap(page, "Back to now", MORE, ("line", "unseen "), "Take back the last choice")
    page.get_by_label("The line").fill("Cy: 12 -")
    expect(page.locator(".preview .error")).to_contain_text("turn, not Cy's")
    tap(page, RECORD, "Record anyway")
    at_turn(page, 4)
    expect(page.locator(".notice")).to_contain_text("breaks a rule")
    assert texts(game) == ["5", "3", "4", "Cy: 12 -"]
    tap(page, "Menu", "Correct the last line…", "Remove it")
    at_turn(page, 3)


def test_a_turn_entered_offline_outlives_the_page_and_is_recorded_once(phone, link, game):
    page = phone(address := link("table")["url"])
    tap(page, ("line", "2 "))
    page.context.set_offline(True)
    expect(page.locator(".banner")).to_contain_text("No connection")
    tap(page, RECORD)
    expect(page.locator(".notice")).to_contain_text("Kept on this phone: 2")
    page.goto("about:blank")
    assert texts(game) == []

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.context.set_offline(False)
    page.route("**/lines", lose_the_answer, times=1)
    page.goto(address)
    expect(page.locator(".notice.done")).to_contain_text("Fabric Warehouse")
    expect(page.locator(".banner")).to_be_hidden()
    assert texts(game) == ["2"]


def test_a_turn_that_somebody_else_entered_first_is_not_entered_again(phone, link, game):
    page = phone(link("table")["url"])
    tap(page, ("line", "2 "))
    game.correct(corrections.note("a note changes nothing"))
    expect(page.locator("main")).to_contain_text("a note changes nothing")
    expect(page.get_by_label("The line")).to_have_value("2 ")
    game.add("2")
    expect(page.locator(".notice")).to_contain_text("not recorded: 2")

    tap(page, ("line", "3 "))
    page.context.set_offline(True)
    tap(page, RECORD)
    game.add("3")
    page.context.set_offline(False)
    expect(page.locator(".notice")).to_contain_text("not recorded: 3")
    at_turn(page, 2)
    assert texts(game) == ["2", "3"]


def test_the_owner_keeps_a_score_sheet_and_shares_it_and_text_stays_text(phone, url, archive):
    name = "<img src=x onerror=alert(1)>"
    page = phone(f"{url}/#token={served.TOKEN}")
    tap(page, "New game")
    page.get_by_role("combobox").select_option("scores")
    page.get_by_label("Players, in").fill(f"{name}, سارا, Cy")
    page.get_by_label("Title, if").fill("<b>Azul</b>")
    tap(page, "Start")
    page.get_by_label("The row's label").fill("<i>tiles")
    tap(page, *"12+3", "Next player", "−", "4", RECORD)
    expect(page.locator(".total td")).to_have_text(["15", "-4", "–"])
    assert texts(archive.open("last")) == ["<i>tiles: 12+3 -4 -"]
    expect(page.locator("h1")).to_have_text("<b>Azul</b>")

    tap(page, "Menu", "Share with another phone…", "Spectator link")
    watcher = phone(page.get_by_label("The link", exact=True).input_value())
    tap(page, "Close", "Menu", "Finish the game…", "Finish")
    expect(watcher.locator("h1")).to_have_text(f"{name} wins.")
    expect(watcher.locator("img, i, .undo:visible, .primary:visible")).to_have_count(0)
    tap(page, "Menu", "Share with another phone…", "Revoke")
    expect(watcher.locator(".banner")).to_contain_text("does not work any more")


def test_a_new_sheet_is_won_as_its_title_was_and_says_so(phone, url, archive):
    archive.new("scores", ["Ann", "Ben"], title="Skyjo", options={"lowest_wins": True})
    page = phone(f"{url}/#token={served.TOKEN}")
    tap(page, "New game")
    page.get_by_role("combobox").select_option("scores")
    page.get_by_label("Players, in").fill("Ann, Ben")
    page.get_by_label("Title, if").fill("Skyjo")
    tap(page, "Start")
    expect(page.get_by_role("dialog", name="How it is won")).to_contain_text("lowest score wins")
    assert archive.open("last").replay.details.options["lowest_wins"]


def test_a_keypad_enters_a_roll(phone, link, archive):
    game = archive.new("dice", ["Ann", "Ben"], id="g")
    game.add("Ann: adjust crystals 1")
    page = phone(link("table")["url"])
    tap(
        page,
        *(("key", face) for face in "rrrgl"),
        ("line", "rrrgl x "),
        ("key", "g"),
        "That is all",
    )
    expect(page.locator(".question")).not_to_contain_text("dice to reroll")
    tap(page, ("key", "r"), "That is all", ("line", "rrrgl x g r rr "), RECORD)
    expect(page.locator(".player .main b")).to_have_text(["1", "0"])
    assert texts(game)[-1] == "rrrgl x g r rr"


def test_notation_in_advice_is_set_apart_and_a_name_keeps_its_direction(phone, link, archive):
    archive.store(archive.draft("lite", ["سارا", "Ben"], id="g"))
    page = phone(link("table")["url"])
    expect(page.locator(".advice code")).to_contain_text("layout")
    expect(page.locator("h1 bdi")).to_have_text("سارا")


def test_a_phone_that_slept_says_so_and_catches_up(phone, link, game):
    page, hanging = phone("about:blank"), []
    page.clock.install()
    page.route("**/stream", lambda route: hanging.append(route), times=1)
    with page.expect_request("**/stream"):
        page.goto(link("spectator")["url"])
    game.add("2")
    at_turn(page, 0)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    expect(page.locator(".banner")).to_contain_text("No connection")
    page.clock.resume()
    at_turn(page, 1)
    expect(page.locator(".banner")).to_be_hidden()


PLUG_IN = """
from msgspec.structs import replace
from istanbul.rulesets import Choice, Event, Prompt, Ruleset, State, updated

class Picked(Event, frozen=True, tag="picked"):
    pass

class Orchard(State, frozen=True):
    figs: tuple[int, ...]

RULES = Ruleset(
    name="orchard", title="Orchard", seats=range(2, 3), events=(Picked,),
    start=lambda clock, options: Orchard(clock, (0, 0)),
    apply=lambda s, e: replace(s, figs=updated(s.figs, e.seat - 1, s.figs[e.seat - 1] + 1)),
    check=lambda s, e: (),
    ending=lambda s: "now" if max(s.figs) > 1 else None,
    standing=lambda s, seat: (s.figs[seat - 1],),
    read=lambda s, words: [Picked(words.seat)] if words.accept("pick") else None,
    spell=lambda s, e, following: "pick",
    prompt=lambda s: Prompt("Hungry?", (Choice("pick", "pick a fig", (Picked(s.clock.mover),)),)),
    holdings=lambda s, seat: {"figs": s.figs[seat - 1]},
    narrate=lambda before, e, after: "picks a fig",
)
"""


def test_a_plug_in_works_unchanged(phone, link, archive, tmp_path, monkeypatch):
    (tmp_path / "orchard_for_phones.py").write_text(PLUG_IN)
    (package := tmp_path / "orchard-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: orchard\nVersion: 1\n")
    entry = "[istanbul.rulesets]\norchard = orchard_for_phones:RULES\n"
    (package / "entry_points.txt").write_text(entry)
    monkeypatch.syspath_prepend(tmp_path)
    archive.new("orchard", ["Ann", "Ben"], id="g")
    page = phone(link("table")["url"])
    tap(page, ("line", "pick "), ("line", "pick pick "), RECORD)
    expect(page.locator("h1")).to_have_text("Ann wins.")
    expect(page.locator(".player .main")).to_have_text(["2 figs", "0 figs"])
