"""A running service and its clients, for tests and benchmarks."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx

from istanbul.service import server
from istanbul.service.calls import Service

TOKEN = "the-owners-token"
# The first starts pages soonest.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _BROWSERS)), None)
PHONE = {"viewport": {"width": 390, "height": 750}, "is_mobile": True, "has_touch": True}


def client(url, token=TOKEN):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    # There is no TLS here, and loading the certificates takes longer than most tests.
    return httpx.Client(base_url=url, headers=headers, trust_env=False, verify=False, timeout=30)


@contextmanager
def in_thread(archive):
    """The URL of a service in this process."""
    listener = server.listen("127.0.0.1", 0)
    running, url = server.Server(Service(archive, TOKEN)), server.address_of(listener)
    threading.Thread(target=running.run, args=([listener],)).start()
    try:
        yield url
    finally:
        # It closes the listener itself, after pauses that no test needs to wait for.
        running.should_exit = True


class Process:
    """`istanbul serve` as a process, which comes back on the same port."""

    def __init__(self, folder, token=TOKEN):
        self.folder, self.token, self.port, self.output = folder, token, 0, ""

    def start(self):
        command = [sys.executable, "-m", "istanbul_cli", "serve", "--port", str(self.port)]
        environment = os.environ | {"ISTANBUL_ARCHIVE": str(self.folder)}
        environment["ISTANBUL_TOKEN"] = self.token
        self.child = subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.output += (first := self.child.stdout.readline())
        found = re.search(r"http://127\.0\.0\.1:(\d+)", first)
        assert found, first + self.child.stdout.read()
        self.url, self.port = found[0], int(found[1])
        with client(self.url) as http:
            http.get("/").raise_for_status()
        return self

    def kill(self):
        if not self.child.stdout.closed:
            self.child.kill()
            self.output += self.child.communicate()[0]

    __enter__ = start

    def __exit__(self, *error):
        self.kill()


def events(response):
    """The events of a stream, each as a dict of its fields."""
    fields, deadline = {}, time.monotonic() + 20
    for line in response.iter_lines():
        assert time.monotonic() < deadline, "only heartbeats came"
        name, _, value = line.partition(": ")
        if line:
            fields[name] = json.loads(value) if name == "data" else value
        else:
            if "data" in fields:
                yield fields
            fields = {}


def problem(response, status, code):
    """The problem details of a response, which must have this status and code."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    details = response.json()
    assert (response.status_code, details["status"], details["code"]) == (status, status, code)
    return details
