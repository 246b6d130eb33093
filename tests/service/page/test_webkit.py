"""A smoke test in WebKit, the engine of Safari, through its WebDriver."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

import served
from phones import FAULTS, PATIENCE_MS, STEADY_TIME

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="needs Debian's webkit2gtk-driver and xvfb",
)


@pytest.fixture
def driver(monkeypatch, tmp_path):
    """A client of a WebDriver that has a screen of its own."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    quiet = {"stderr": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24"], **quiet
    ) as screen:
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        monkeypatch.setenv("HOME", str(tmp_path))
        with (
            subprocess.Popen(["WebKitWebDriver", f"--port={port}"], **quiet) as process,
            served.client(f"http://127.0.0.1:{port}", token=None) as http,
        ):
            try:
                while process.poll() is None:
                    with suppress(httpx.ConnectError):
                        http.get("/status")
                        break
                    time.sleep(0.05)
                yield http
            finally:
                process.terminate()
                screen.terminate()


@pytest.fixture
def webkit(driver):
    """Sends a command to a new browser, and gives its value."""

    def command(path, **body):
        answer = driver.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    wanted = {"alwaysMatch": {"timeouts": {"implicit": PATIENCE_MS}}}
    session = f"/session/{command('/session', capabilities=wanted)['sessionId']}"
    yield lambda path, **body: command(f"{session}/{path}", **body)
    driver.delete(session)


def test_a_turn_and_a_row_are_recorded_and_followed_in_webkit(webkit, url, archive, game, lines):
    def find(path):
        return webkit("element", using="xpath", value=path)

    def click(*paths):
        for path in paths:
            steps = [{"type": "pointerMove", "origin": find(path), "x": 0, "y": 0}]
            steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
            webkit("actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def run(script):
        return webkit("execute/sync", script=script, args=[])

    sheet = archive.new("scores", ["Ann"], id="sheet", title="Patience")
    webkit("window/rect", width=500, height=760)
    webkit("url", url=f"{url}/#token={served.TOKEN}")
    run(f"{STEADY_TIME}; document.body.style.width = '360px'")
    click("//a[@href='#game=g']", "//*[@data-line='2 ']", "//button[.='Record'][not(@disabled)]")
    find("//*[@data-address='1']")
    game.add("3")
    find("//*[@data-address='2']")
    assert (lines(), run(f"return ({FAULTS})()")) == (["2", "3"], [])

    run("location.hash = 'game=sheet'")
    click("//button[.='7']", "//button[.='Save']")
    find("//*[@class='last'][contains(., '7')][not(contains(., 'Sending'))]")
    sheet.refresh()
    assert [line.entry.line.text for line in sheet.replay.lines] == ["7"]
    assert run(f"return ({FAULTS})()") == []
