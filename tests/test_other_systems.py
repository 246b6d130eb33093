"""What Windows and macOS do differently, played through on any system."""

import os
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec import Raw
from msgspec.structs import replace

from istanbul.log import codec, file
from istanbul.service import server


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Network", "192.168.57.1"),
        ("VMware Network Adapter VMnet8", "192.168.10.1"),
        ("vEthernet (WSL)", "192.168.10.1"),
        ("Local Area Connection* 10", "192.168.10.1"),
        ("Ethernet 2", "192.168.56.1"),
    ],
)
def test_a_virtual_adapter_is_not_offered_to_phones(monkeypatch, name, address):
    adapters = {name: address, "Wi-Fi": "10.0.0.7"}
    up = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    listed = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in adapters.items()}
    monkeypatch.setattr("psutil.net_if_stats", lambda: up)
    monkeypatch.setattr("psutil.net_if_addrs", lambda: listed)
    assert server._home_address(socket.AF_INET) == "10.0.0.7"


def test_a_log_overwritten_in_place_is_noticed_without_a_change_time(archive, sql, monkeypatch):
    monkeypatch.setattr(file, "_HAS_CHANGE_TIME", False)
    monkeypatch.setattr(os, "supports_dir_fd", set())
    game = archive.new("scores", ["Ann"], id="g")
    game.add("1")
    before, (header, row) = game.path.stat(), game.records
    assert sql("select points from scores") == [(1,)]
    events = Raw(bytes(row.line.events).replace(b"1.0", b"2.0"))
    game.path.write_bytes(
        codec.chain([header, replace(row, line=replace(row.line, events=events))])
    )
    assert game.path.stat().st_size == before.st_size
    os.utime(game.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    game.refresh()
    assert game.replay.state.totals == (2,)
    assert sql("select points from scores") == [(2,)]


def test_a_game_is_verified_under_its_own_name_on_a_disk_that_ignores_case(
    cli, archive, monkeypatch
):
    def on_disk(path):
        return (
            Path(path).with_name(Path(path).name.lower()) if "friday" in str(path).lower() else path
        )

    cli("log", "Azul", "Ann=1", "--id", "friday")
    stat, open_file = Path.stat, Path.open
    monkeypatch.setattr(Path, "stat", lambda path, **how: stat(on_disk(path), **how))
    monkeypatch.setattr(Path, "open", lambda path, *mode: open_file(on_disk(path), *mode))
    assert archive.find("Friday").name == archive.find("FRIDAY.jsonl").name == "friday.jsonl"
    assert "no damage" in cli("verify", "Friday").err
