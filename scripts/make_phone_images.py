"""Draw `docs/images/phone.png` from the real page: `python scripts/make_phone_images.py`."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

import served  # noqa: E402
from istanbul.analysis.simulation import Simulation  # noqa: E402
from istanbul.archive import Archive  # noqa: E402


def screenshots(browser: Browser, archive: Archive, url: str) -> list[bytes]:
    archive.store(Simulation("board", ["sensible"] * 4, seed=1).play(id="board", most_rounds=6))
    sheet = archive.new("scores", ["Ann", "Ben", "Cy"], id="sheet", title="Wingspan")
    for row in ("birds: 31 28 40", "bonus cards: 7 11 4", "eggs: 12 15 9"):
        sheet.add(row)
    page, images = browser.new_context(**served.PHONE).new_page(), []

    def take() -> None:
        page.wait_for_timeout(700)
        images.append(page.screenshot())

    page.goto(f"{url}/#token={served.TOKEN}")
    page.wait_for_selector("a.game")
    page.goto(f"{url}/#game=board")
    page.wait_for_selector(".site:enabled")
    take()
    page.locator(".site:enabled", has_text="Fabric").tap()
    take()
    page.emulate_media(color_scheme="dark")
    page.goto(f"{url}/#game=sheet")
    for key in "4+5":
        page.tap(f'[data-key="{key}"]')
    take()
    return images


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, archive = (
            playwright.chromium.launch(executable_path=served.CHROMIUM),
            Archive(folder),
        )
        with served.in_thread(archive) as url:
            images = screenshots(browser, archive, url)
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
