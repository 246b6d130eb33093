import pytest
from playwright.sync_api import sync_playwright

import served
from phones import SMALL_PHONE, Phone


@pytest.fixture(scope="package")
def browser():
    if not served.CHROMIUM:
        pytest.skip("needs Debian's chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=served.CHROMIUM)


@pytest.fixture
def phone(browser, url):
    """A new phone at a link, or the owner's. It must meet no error and ask nobody else."""
    contexts, faults = [], []

    def open(address="", service_workers="block"):
        contexts.append(browser.new_context(**SMALL_PHONE, service_workers=service_workers))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked.url))
        opened = Phone(page)
        page.goto(address if "#" in address else f"{url}/#token={served.TOKEN}&{address}")
        return opened

    yield open
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def lines(archive):
    """The texts of the lines in force in the game `g`."""
    return lambda: [line.entry.line.text for line in archive.open("g").replay.lines]
