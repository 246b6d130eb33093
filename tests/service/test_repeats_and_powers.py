import json

import pytest
from msgspec.structs import replace

import served
from istanbul.log import codec
from istanbul.service.access import Access
from served import problem

KEY = {"Idempotency-Key": "k"}
CORRECTIONS = "/api/games/g/corrections"
UNDO, REDO = {"type": "undo"}, {"type": "redo"}
NEW = {"ruleset": "scores", "players": ["Ann", "guest"], "title": "Azul"}
FIX = {"type": "fix", "turn": 1, "line": "7 7"}


@pytest.fixture
def sheet(archive):
    game = archive.new("scores", ["Ann", "Ben"], id="g")
    for row in ("1 2", "3 4", "5 6"):
        game.add(row)
    return game


@pytest.fixture
def guest(url, link, sheet):
    with served.client(url, link("table")["token"]) as guest:
        yield guest


def test_a_key_is_repeated_only_by_the_same_request(http, sheet):
    cases = [
        ("", NEW, [{"options": {"rounds": 3}}, {"players": ["ann", "guest"]}, {"ruleset": "x"}]),
        ("/g/lines", {"line": "1 1"}, [{"force": True}]),
        ("/g/notes", {"text": "hm", "turn": 1}, [{"turn": 2}, {"turn": 0}, {"turn": None}]),
        ("/g/corrections", FIX, [{"turn": 2}, {"force": True}, {"type": "insert"}]),
        ("/g/corrections", FIX | {"type": "insert"}, [{"turn": 2}, {"reseat": True}]),
        ("/g/corrections", {"type": "strike", "turn": 1}, [{"turn": 2}, {"reseat": True}]),
        ("/g/corrections", FIX | {"turn": 0, "line": "players A B"}, [{"line": "players C D"}]),
        ("/g/corrections", UNDO, [REDO]),
        ("/g/corrections", REDO, [{"branch": 2}]),
        ("/g/corrections", {"type": "finish"}, [{"winners": ["A"]}, {"abandoned": True}]),
    ]
    for number, (route, body, changes) in enumerate(cases):
        path, key = f"/api/games{route}", {"Idempotency-Key": f"k{number}"}
        first = http.post(path, json=body, headers=key).raise_for_status().json()
        for change in changes:
            problem(http.post(path, json=body | change, headers=key), 422, "key-reused")
        same = {"turn": str(body["turn"]), "expected_seq": 1} if "turn" in body else {}
        laid_out = json.dumps(dict(reversed((body | same).items())), indent=2)
        assert http.post(path, content=laid_out, headers=key).json() == first


def test_a_record_without_a_digest_still_tells_a_repeat(http, archive, sheet):
    strike = {"type": "strike", "turn": 1}
    for path, body, other in (
        ("/api/games", NEW, {"title": "Go"}),
        (CORRECTIONS, strike, {"turn": 2}),
    ):
        first = http.post(path, json=body, headers=KEY).json()
        game = archive.open(first["id"])
        game.path.write_bytes(codec.chain(replace(each, request=None) for each in game.records))
        assert http.post(path, json=body, headers=KEY).json() == first
        problem(http.post(path, json=body | other, headers=KEY), 422, "key-reused")


def test_a_logged_play_is_told_of_likely_slips_and_so_is_its_repeat(http, cli):
    cli("log", "Azul", "Anna=1", "Ben=2")
    players = [{"name": "Ana", "score": "10"}, {"name": "Ben", "score": "lots"}]
    for _ in range(2):
        play = {"title": "Hearts", "players": players}
        assert http.post("/api/plays", json={"play": play}, headers=KEY).json()["notices"] == [
            "'Ana' is a new player, close to Anna.",
            "Ben's score 'lots' is not a number, and is kept as text.",
            "On the pad for Hearts, the lowest score wins.",
        ]


def test_a_new_game_says_what_it_took_from_its_title(http, cli):
    cli("log", "Azul", "Ann=1", "Ben=2", "--lowest-wins")
    started = http.post("/api/games", json=NEW).json()
    assert started["options"]["lowest_wins"]
    assert started["notices"] == ["As in the last play of Azul, the lowest score wins."]
    overridden = http.post("/api/games", json=NEW | {"options": {"lowest_wins": False}}).json()
    assert (overridden["options"]["lowest_wins"], "notices" in overridden) == (False, False)


@pytest.mark.parametrize(
    "command",
    [
        ("void", "g"),
        ("edit", "g", "--place", "Home"),
        ("edit", "g", "--players", "Cy,Di"),
        ("finish", "g", "Ann=100"),
    ],
)
def test_a_link_neither_undoes_nor_redoes_what_only_the_owner_may_do(guest, http, cli, command):
    cli(*command)
    for step in UNDO, REDO:
        problem(guest.post(CORRECTIONS, json=step), 403, "forbidden")
        http.post(CORRECTIONS, json=step).raise_for_status()


def test_a_link_undoes_and_redoes_what_a_table_may_do(guest):
    made = [FIX, FIX | {"turn": 0, "line": "players A B"}, {"type": "finish", "winners": ["A"]}]
    for body in [*made, *[UNDO] * 6, *[REDO] * 6]:
        answer = guest.post(CORRECTIONS, json=body).raise_for_status().json()
    assert answer["winners"] == ["A"]


def test_a_link_writes_nothing_to_a_voided_game(guest, cli):
    cli("void", "g")
    problem(guest.post("/api/games/g/notes", json={"text": "hm"}), 403, "forbidden")
    cli("restore", "g")
    guest.post("/api/games/g/notes", json={"text": "hm"}).raise_for_status()


@pytest.mark.parametrize("early", [False, True])
def test_a_link_ends_with_its_game(guest, http, archive, sheet, early):
    if early:
        path = Access(archive).links_path
        links = json.loads(path.read_text())
        for link in links.values():
            del link["header"]
        path.write_text(json.dumps(links))
    guest.get("/api/games/g").raise_for_status()
    sheet.path.unlink()
    draft = archive.draft("dice", ["Cy", "Di"], id="g")
    if early:
        draft.records[0] = replace(draft.records[0], at=draft.records[0].at.replace(year=2400))
    archive.store(draft)
    problem(guest.get("/api/games/g"), 401, "unauthorized")
    problem(guest.post("/api/games/g/lines", json={"line": "?"}), 401, "unauthorized")
    assert http.get("/api/games/g/links").json() == {"links": []}


def test_head_on_a_stream_ends_and_leaves_the_connection_usable(http, sheet):
    assert http.head("/api/games/g/stream").headers["content-type"].startswith("text/event-stream")
    assert http.get("/api/games/g", timeout=5).json()["turn"] == 3
