import re
from xml.etree.ElementTree import fromstring

import pytest
from playwright.sync_api import sync_playwright

import served
from tabletop import DICE_OPENING, ROOT

pytestmark = pytest.mark.skipif(not served.CHROMIUM, reason="needs Debian's chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=served.CHROMIUM)


@pytest.fixture
def opened(browser, cli, tmp_path):
    """Opens a game's review on a phone, which must meet no error and load nothing else."""
    faults = []

    def open(game, *options, **settings):
        path = tmp_path / "review.html"
        cli("review", game, "--html", path, *options)
        page = browser.new_context(**served.PHONE, **settings).new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open
    assert faults == []


def heading(page):
    return page.locator(".frame:visible h3").inner_text().split(" · ")[0]


def test_the_page_steps_by_button_chart_and_turning_point(opened):
    page = opened(ROOT / "logs" / "sample-board-2.jsonl", "--no-moves")
    last = int(heading(page).removeprefix("Turn "))
    assert page.locator(".site:visible").count() == 16
    page.get_by_label("Previous turn").tap()
    assert heading(page) == f"Turn {last - 1}"
    page.locator(".chart").first.click(position={"x": 5, "y": 50})
    assert heading(page) == "Setup"
    point = page.locator("a.turn").first
    point.tap()
    assert heading(page) == point.inner_text()


def test_without_scripts_it_shows_the_curve_and_the_last_position(opened):
    page = opened(ROOT / "logs" / "sample-lite-2.jsonl", "--no-moves", java_script_enabled=False)
    assert page.locator(".chart:visible polyline").count() == 2
    assert page.locator(".frame:visible").count() == 1 and page.locator("nav").is_hidden()


def test_users_text_stays_text_and_fits_the_phone(opened, cli):
    names = ["<script>alert(1)</script>", "نسرین", "W" * 60]
    cli("new", "dice", *names, "--id", "g", "--title", "</title><img src=x>")
    cli("add", "g", *DICE_OPENING[:3], "roll rrrrr; pass")
    cli("note", "g", "<b>bold</b>", "--turn", "4")
    page = opened("g")
    text = page.inner_text("body")
    assert all(each in text for each in (*names, "<img src=x>", "Note: <b>bold</b>", "Better: "))
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1
    assert (
        page.evaluate("document.documentElement.scrollWidth") <= served.PHONE["viewport"]["width"]
    )


def test_each_number_of_a_sheet_stands_under_its_heading_and_no_empty_round_follows(cli, tmp_path):
    cli("new", "tichu", "Ann", "Ben", "Cy", "Di", "--id", "g")
    cli("add", "g", "grand: Ben; first: Ann; cards: 200 0")
    cli("finish", "g")
    cli("review", "g", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    sheet = fromstring(re.findall('<div class="sheet">(.*?)</div>', page)[-1])
    assert [["".join(cell.itertext()) for cell in row][1:] for row in sheet.iter("tr")][1:] == [
        ["cards", "points", "total"] * 2,
        ["200", "200", "200", "0", "-200", "-200"],
        ["grand Ben, first Ann"],
        ["200 ★", "-200"],
    ]
