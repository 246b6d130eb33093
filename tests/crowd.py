"""Many tables and followers on loopback, for the load run and the kill run.

It speaks HTTP over bare sockets, since a client library would cost more than the service does.
"""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field

from istanbul.analysis.simulation import Simulation
from istanbul.service.access import Access
from served import TOKEN

_DROPPED = (OSError, asyncio.IncompleteReadError)
_RETRY_SECONDS = 0.05


@dataclass
class Sitting:
    """A game, the lines that it is to get, and what became of them, by seq."""

    id: str
    lines: list[str]
    table_token: str = TOKEN
    spectator_token: str = TOKEN
    due: dict[int, float] = field(default_factory=dict)
    acknowledged: dict[int, str] = field(default_factory=dict)
    heard: list[list[tuple[int, str, float]]] = field(default_factory=list)
    retries: int = 0
    unacknowledged_but_written: int = 0


def seat_tables(archive, tables, turns):
    """Empty board games, each with links and the lines of a simulated game of that length."""
    simulation, scripts, number = Simulation("board", ["erratic"] * 5, seed=1), [], 0
    while len(scripts) < min(tables, 10):
        assert number < 200, f"simulated games do not last {turns} turns"
        replay, number = simulation.play(number, most_rounds=turns // 5 + 1).replay, number + 1
        if len(replay.lines) >= turns:
            scripts.append([line.entry.line.text for line in replay.lines[:turns]])
    access, sittings = Access(archive), []
    for number in range(tables):
        id = archive.store(simulation.empty(f"table-{number}")).id
        tokens = access.grant(id, "table")[1], access.grant(id, "spectator")[1]
        sittings.append(Sitting(id, scripts[number % len(scripts)], *tokens))
    return sittings


class Connection:
    def __init__(self, port, token):
        self.port, self.token, self.writer = port, token, None

    async def start(self, method, path, headers="", body=b""):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {self.token}\r\n"
            f"Content-Length: {len(body)}\r\n{headers}\r\n".encode()
            + body
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        return int(head.split()[1]), head

    async def request(self, *arguments):
        status, head = await self.start(*arguments)
        length = int(head.partition(b"content-length:")[2].split()[0])
        return status, await self.reader.readexactly(length)

    async def chunk(self):
        size = int(await self.reader.readuntil(b"\r\n"), 16)
        if not size:
            raise ConnectionResetError("the stream ended")
        return (await self.reader.readexactly(size + 2))[:-2]

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None


async def record(port, sitting, start, interval):
    """Each line is timed from when it was due, so that falling behind counts as delay."""
    connection = Connection(port, sitting.table_token)
    for index, line in enumerate(sitting.lines):
        seq, due = index + 2, start + index * interval
        await asyncio.sleep(due - time.perf_counter())
        sitting.due[seq] = due
        # No expected_seq: nothing but the key stands between a retry and a doubled line.
        body = json.dumps({"line": line, "force": True}).encode()
        request = "POST", f"/api/games/{sitting.id}/lines", f"Idempotency-Key: {seq}\r\n", body
        while seq not in sitting.acknowledged:
            try:
                status, answer = await connection.request(*request)
            except _DROPPED:
                connection.close()
                sitting.retries += 1
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            assert status == 201 and json.loads(answer)["seq"] == seq, answer
            sitting.acknowledged[seq] = line
    connection.close()


async def follow(port, sitting, connected, as_page):
    """With `as_page`, a record counts as heard once the new view is loaded too."""
    stream, views = (Connection(port, sitting.spectator_token) for _ in range(2))
    heard, last, path = [], 1, f"/api/games/{sitting.id}"
    sitting.heard.append(heard)
    while last <= len(sitting.lines):
        try:
            status, _ = await stream.start("GET", f"{path}/stream", f"Last-Event-ID: {last}\r\n")
            assert status == 200
            connected.set()
            while last <= len(sitting.lines):
                lines = (await stream.chunk()).splitlines()
                records = [json.loads(line[6:]) for line in lines if line.startswith(b"data: ")]
                if records and as_page:
                    assert (await views.request("GET", f"{path}/view"))[0] == 200
                for each in records:
                    heard.append((last := each["seq"], each["id"], time.perf_counter()))
        except _DROPPED:
            await asyncio.sleep(_RETRY_SECONDS * 4)
        finally:
            stream.close()
            views.close()


async def play(port, sittings, followers, interval, meanwhile=None, as_page=False):
    """Every table records all its lines, and every follower hears them."""
    turns, phases = len(sittings[0].lines), random.Random(1)
    async with asyncio.timeout(turns * interval + 120), asyncio.TaskGroup() as group:
        for number in range(followers):
            connected = asyncio.Event()
            group.create_task(follow(port, sittings[number % len(sittings)], connected, as_page))
            await connected.wait()
        for sitting in sittings:
            start = time.perf_counter() + phases.random() * interval
            group.create_task(record(port, sitting, start, interval))
        if meanwhile:
            group.create_task(meanwhile())


def delays(sittings):
    """Milliseconds from request to follower, in order of size."""
    return sorted(
        (at - sitting.due[seq]) * 1000
        for sitting in sittings
        for heard in sitting.heard
        for seq, _, at in heard
    )


def audit(archive, sittings):
    """Compare the logs on disk with what was acknowledged, and with what each follower heard."""
    found = {"acknowledged": 0, "lost": 0, "doubled": 0, "followers misled": 0}
    for sitting in sittings:
        records = archive.open(sitting.id).records[1:]
        on_disk = {(record.key, record.line.text) for record in records}
        found["acknowledged"] += len(sitting.acknowledged)
        found["lost"] += sum(
            (str(seq), line) not in on_disk for seq, line in sitting.acknowledged.items()
        )
        found["doubled"] += len(records) - len(on_disk)
        logged = [(record.seq, record.id) for record in records]
        found["followers misled"] += sum(
            [each[:2] for each in heard] != logged for heard in sitting.heard
        )
    return found


def killing(process, archive, sittings, times, seconds_between):
    """Kills the service without warning, while lines are still coming, and starts it again."""

    async def kill_and_restart():
        pauses = random.Random(2)
        for _ in range(times):
            await asyncio.sleep(seconds_between * pauses.uniform(0.5, 1.5))
            assert any(len(each.acknowledged) < len(each.lines) for each in sittings), "too late"
            process.kill()
            await asyncio.sleep(_RETRY_SECONDS)
            for sitting in sittings:
                written = archive.path_of(sitting.id).read_bytes().count(b"\n") - 1
                sitting.unacknowledged_but_written += written > len(sitting.acknowledged)
            await asyncio.to_thread(process.start)

    return kill_and_restart
