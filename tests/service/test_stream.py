import asyncio
from contextlib import contextmanager
from itertools import islice

import crowd
import served
from istanbul import limits
from served import problem

STREAM = "/api/games/g/stream"


@contextmanager
def following(http, query="", **headers):
    with http.stream("GET", STREAM + query, headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield served.events(response)


def ids(events, count):
    return [int(event["id"]) for event in islice(events, count)]


def test_writes_of_the_service_and_the_command_line_arrive_in_order(http, game, cli):
    with following(http) as events:
        assert next(events)["data"]["type"] == "game"
        http.post("/api/games/g/lines", json={"line": "2"})
        assert next(events)["data"]["line"]["text"] == "2"
        cli("add", "g", "3", "4")
        cli("undo", "g")
        assert ids(events, 3) == [3, 4, 5]
        cli("players", "rename", "Ann", "Anna")
        assert next(events)["event"] == "renamed"


def test_a_stream_resumes_with_no_gap_and_no_repeat(http, game):
    for line in ("2", "3", "4"):
        game.add(line)
    with following(http, "?after=1", **{"Last-Event-ID": "2"}) as events:
        game.add("?")
        assert ids(events, 3) == [3, 4, 5]
    with following(http, "?after=5") as events:
        game.add("?")
        assert ids(events, 1) == [6]
    problem(http.get(STREAM, headers={"Last-Event-ID": "soon"}), 400, "malformed")
    problem(http.get("/api/games/h/stream"), 404, "not-found")


def test_a_replaced_log_starts_again_and_a_deleted_one_ends_the_stream(http, game):
    backup = game.path.read_bytes()
    game.add("2")
    with following(http, "?after=2") as events:
        (restored := game.path.with_suffix(".old")).write_bytes(backup)
        restored.replace(game.path)
        assert next(events)["event"] == "reset"
        assert ids(events, 1) == [1]
        with following(http, "?after=2") as late:
            assert next(late)["event"] == "reset"
        game.path.unlink()
        assert list(events) == []


def test_followers_are_limited_and_those_who_leave_make_room(http, game, monkeypatch):
    monkeypatch.setattr(limits, "FOLLOWERS_OF_A_GAME", 1)
    with following(http) as events:
        next(events)
        problem(http.get(STREAM), 429, "busy")

    def is_let_in():
        with http.stream("GET", STREAM) as response:
            return response.status_code == 200

    assert any(is_let_in() for _ in range(100))


def test_kills_lose_no_acknowledged_line_and_double_none(archive):
    sittings = crowd.seat_tables(archive, tables=4, turns=60)
    with served.Process(archive.folder) as process:
        kills = crowd.killing(process, archive, sittings, times=2, seconds_between=0.03)
        asyncio.run(crowd.play(process.port, sittings, followers=8, interval=0, meanwhile=kills))
    assert all(sitting.retries for sitting in sittings)
    found = crowd.audit(archive, sittings)
    assert found == {"acknowledged": 240, "lost": 0, "doubled": 0, "followers misled": 0}
