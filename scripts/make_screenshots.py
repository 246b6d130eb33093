"""Draw the manual's pictures from the real terminal UI: `python scripts/make_screenshots.py`.

With `--all FOLDER`, it draws every screen at both sizes instead, to look them over.
"""

import argparse
import asyncio
import re
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from istanbul.archive import Archive  # noqa: E402
from istanbul_tui.app import IstanbulApp  # noqa: E402
from istanbul_tui.palette import DARK  # noqa: E402
from served import CHROMIUM  # noqa: E402
from tour import stock, tour  # noqa: E402

# By the terminal's size, the name of the picture of each stop of the tour.
FOR_DOCS = {
    (136, 46): {"board-replay": "replay", "board-record": "recording", "review": "review"},
    (100, 30): {"library": "library", "scrabble-replay": "scrabble"},
    (80, 24): {"pad-record": "wizard"},
}
# A terminal joins blocks and frames from line to line. This font needs stretching for that.
_STYLE = (
    "<style>text { transform: scaleY(1.06); transform-box: fill-box; transform-origin: center }"
)
_STYLE += "</style>"


async def pictures(size: tuple[int, int], theme: str = DARK.name) -> dict[str, str]:
    """Each screen as SVG, by its name."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Archive(folder)
        stock(archive, plays=240)
        app = IstanbulApp(archive)
        async with app.run_test(size=size) as pilot:
            app.theme = theme
            return {name: app.export_screenshot() async for name in tour(pilot, "sample-board-4")}


def write_png(svgs: dict[Path, str]) -> None:
    """A PNG looks the same everywhere; the SVG would need a font from the internet."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        for path, svg in svgs.items():
            svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
            svg = svg.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
            width = float(re.findall(r'viewBox="0 0 ([\d.]+)', svg)[0])
            page.set_content(f'{_STYLE}<body style="margin: 0; width: {width}px">{svg}')
            page.locator("svg").screenshot(path=path, omit_background=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--theme", default=DARK.name)
    arguments = parser.parse_args()
    if arguments.all:
        svgs = {
            arguments.all / f"{name}-{size[0]}.png": svg
            for size in ((80, 24), (160, 50))
            for name, svg in asyncio.run(pictures(size, arguments.theme)).items()
        }
    else:
        svgs = {
            ROOT / "docs" / "images" / f"{names[stop]}.png": svg
            for size, names in FOR_DOCS.items()
            for stop, svg in asyncio.run(pictures(size, arguments.theme)).items()
            if stop in names
        }
    write_png(svgs)


if __name__ == "__main__":
    main()
