"""Draw `docs/images/phone.png` from the real page: `python scripts/make_phone_images.py`."""

import base64
import sys
import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

import served  # noqa: E402
from istanbul import play_form  # noqa: E402
from istanbul.analysis.simulation import Simulation  # noqa: E402
from istanbul.archive import Archive  # noqa: E402
from istanbul.play_form import Person, Play  # noqa: E402
from phones import Phone  # noqa: E402

FOUR = ["Ann", "Ben", "Cy", "Di"]
WIZARD = (
    "bid: 0 1 0 0; tricks: 0 1 0 0",
    "bid: 1 0 2 0; tricks: 1 0 1 0",
    "bid: 1 1 0 2; tricks: 0 1 0 2",
)


def make_up_games(archive: Archive) -> None:
    for title, scores in (("Azul", "71 58 80 64"), ("Wingspan", "88 93 76 81")):
        people = tuple(map(Person, FOUR, scores.split()))
        archive.store(
            play_form.finished(archive, Play(title=title, players=people, played_on=date.today()))
        )
    for ruleset, seats in (("board", 4), ("dice", 2)):
        simulation = Simulation(ruleset, ["sensible"] * seats, seed=1)
        archive.store(simulation.play(id=ruleset, most_rounds=4))
    wizard = archive.new("wizard", FOUR, id="wizard")
    for line in WIZARD:
        wizard.add(line)


def screenshots(browser: Browser, url: str) -> Iterator[bytes]:
    phone = Phone(browser.new_context(**served.PHONE).new_page())

    def settled() -> bytes:
        phone.page.wait_for_timeout(1000)
        return phone.page.screenshot()

    phone.page.goto(f"{url}/#token={served.TOKEN}")
    phone(".again").wait_for()
    yield settled()
    phone.page.goto(f"{url}/#game=board")
    phone("button.place").first.tap()
    yield settled()
    phone.page.goto(f"{url}/#game=dice")
    phone.tap(("key", "rr"), ("key", "g"))
    yield settled()
    phone.page.emulate_media(color_scheme="dark")
    phone.page.goto(f"{url}/#game=wizard")
    phone.tap("2", "0")
    yield settled()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=served.CHROMIUM)
        archive = Archive(folder)
        make_up_games(archive)
        with served.in_thread(archive) as url:
            images = list(screenshots(browser, url))
        frame = "border: 4px solid #555; border-radius: 20px"
        tags = "".join(
            f'<img style="{frame}" src="data:image/png;base64,{base64.b64encode(image).decode()}">'
            for image in images
        )
        page = browser.new_page(viewport={"width": 2000, "height": 1200})
        page.set_content(f'<div style="display: inline-flex; gap: 24px">{tags}</div>')
        target = ROOT / "docs" / "images" / "phone.png"
        page.locator("div").screenshot(path=target, omit_background=True)


if __name__ == "__main__":
    main()
