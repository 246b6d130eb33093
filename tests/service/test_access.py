import os
import signal
import socket
import stat
import sys
from types import SimpleNamespace
from urllib.parse import parse_qs, quote, urlsplit

import pytest

import served
from istanbul.archive import Archive
from istanbul.service import server
from istanbul.service.access import Access
from istanbul.service.routes import OPERATIONS
from served import problem

READING = {
    f"GET /api/games/g{route}"
    for route in ("", "/view", "/choices", "/form", "/play", "/review", "/events", "/stream")
}
RECORDING = {f"POST /api/games/g/{route}" for route in ("lines", "cells", "notes", "corrections")}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and signals")


def statuses(http, **headers):
    """The status of every route, for the games `g` and `h`."""
    found = {}
    for operation in OPERATIONS:
        for path in {operation.path.format(id=id, link="x", name="wins") for id in "gh"}:
            with http.stream(operation.method, path, headers=headers) as response:
                assert "access-control-allow-origin" not in response.headers
                found[f"{operation.method} {path}"] = response.status_code
    return found


def test_every_route_needs_a_token(url, game):
    with served.client(url, token=None) as stranger:
        assert set(statuses(stranger).values()) == {401}
        for wrong in ("Bearer ", "Bearer wrong", f"Basic {served.TOKEN}", "Bearer é"):
            refused = stranger.get(
                "/api/games/g", headers={"Authorization": wrong.strip().encode()}
            )
            problem(refused, 401, "unauthorized")
        refused = stranger.get("/api/games/g", params={"token": served.TOKEN})
        assert refused.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("role", "routes"), [("spectator", READING), ("table", READING | RECORDING)]
)
def test_a_link_opens_only_its_own_routes_of_its_own_game(url, game, archive, link, role, routes):
    archive.new("scores", ["Di"], id="h")
    with served.client(url, link(role)["token"]) as guest:
        let_in = {route for route, status in statuses(guest).items() if status != 403}
    assert let_in == routes | {"GET /api/rulesets"}


def test_revoking_ends_a_link_and_its_stream(url, http, game, link, cli, archive):
    by_api, by_command = link("table"), link("spectator")
    assert by_api["url"] == f"{url}/#game=g&token={by_api['token']}"
    assert by_api["token"] not in Access(archive).links_path.read_text()
    assert by_command["id"] in cli("share", "--list").out
    for made, revoke in [
        (by_api, lambda id: http.delete(f"/api/games/g/links/{id}").raise_for_status()),
        (by_command, lambda id: cli("share", "--revoke", id)),
    ]:
        with served.client(url, made["token"]) as guest:
            with guest.stream("GET", "/api/games/g/stream?after=1") as response:
                assert response.status_code == 200
                revoke(made["id"])
                assert list(served.events(response)) == []
            problem(guest.get("/api/games/g"), 401, "unauthorized")
    assert http.get("/api/games/g/links").json() == {"links": []}
    assert "no link" in cli("share", "--revoke", by_api["id"], code=1).err


def test_the_share_command_makes_a_link_for_a_running_service(url, game, cli):
    assert "istanbul serve" in cli("share", "g", code=1).err
    page = urlsplit(cli("share", "last", "--spectator", "--url", url).out.strip())
    with served.client(url, parse_qs(page.fragment)["token"][0]) as guest:
        assert guest.get("/api/games/g/view").json()["role"] == "spectator"


def test_another_site_is_refused_even_with_a_token(http, url, game):
    assert set(statuses(http, Origin="http://other.example").values()) == {403}
    assert set(statuses(http, **{"Sec-Fetch-Site": "same-site"}).values()) == {403}
    assert http.get("/api/games/g", headers={"Origin": url}).status_code == 200
    preflight = http.options("/api/games/g/lines", headers={"Origin": "http://other.example"})
    assert preflight.status_code == 405
    assert "frame-ancestors 'none'" in http.get("/").headers["content-security-policy"]


def test_an_id_never_reaches_outside_the_archive(http, game, tmp_path):
    outside = Archive(tmp_path).new("scores", ["Di"], id="outside")
    for id in ("../outside", "..\\outside", str(outside.path), "g.jsonl", "last", "g\0", "g" * 300):
        problem(http.get(f"/api/games/{quote(id, safe='')}"), 404, "not-found")
    for id in ("../escaped", str(tmp_path / "escaped"), ".istanbul", ""):
        new = {"ruleset": "scores", "players": ["Di"], "id": id}
        problem(http.post("/api/games", json=new), 422, "refused")
    assert sorted(path.name for path in tmp_path.rglob("*.jsonl")) == ["g.jsonl", "outside.jsonl"]
    problem(http.get("/page/..%2Fapp.py"), 404, "not-found")


def test_a_request_cannot_name_a_file_through_an_option(http, archive, tmp_path):
    (box := tmp_path / "box.toml").write_text("[ladders.2]\nlira = [1]\n")
    new = {"ruleset": "dice", "players": ["Ann", "Ben"], "options": {"box": str(box)}}
    problem(http.post("/api/games", json=new), 422, "refused")
    archive.new("dice", ["Ann", "Ben"], id="g")
    for turn in (0, " 0"):
        fix = {"type": "fix", "turn": turn, "line": f" SET box={box}"}
        problem(http.post("/api/games/g/corrections", json=fix), 422, "refused")


@posix_only
def test_serve_keeps_a_private_token_logs_none_and_stops_with_streams_open(archive, game):
    with served.Process(archive.folder, token="") as process:
        path = Access(archive).token_path
        token = path.read_text().strip()
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        with served.client(process.url, token) as http:
            made = http.post(f"/api/games/g/links?token={token}", json={"role": "table"}).json()
            with http.stream("GET", "/api/games/g/stream") as response:
                process.child.send_signal(signal.SIGINT)
                assert len(list(served.events(response))) == 1
        assert process.child.wait(10) == 0
    assert token not in process.output and made["token"] not in process.output
    assert "Traceback" not in process.output
    assert Access(archive).owner_token() == (os.environ.get("ISTANBUL_TOKEN") or token)


def test_serve_explains_what_keeps_it_from_starting(cli, monkeypatch):
    with server.listen("127.0.0.1", 0) as taken:
        assert "in use" in cli("serve", "--port", taken.getsockname()[1], code=1).err
    assert "no games" in cli("serve", "last", code=1).err
    cli("serve", "--url", "games", code=2)
    monkeypatch.setenv("ISTANBUL_TOKEN", "two words")
    assert "ISTANBUL_TOKEN" in cli("serve", code=1).err


def test_links_for_all_interfaces_have_the_home_networks_address(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "192.168.0.9",
        "wlan0": "10.0.0.7",
    }
    interfaces = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in addresses}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    listener = SimpleNamespace(family=socket.AF_INET, getsockname=lambda: ("0.0.0.0", 8421))
    assert server.address_of(listener) == "http://10.0.0.7:8421"
