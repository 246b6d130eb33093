import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import served
from istanbul import limits
from istanbul.log import disk
from served import problem

LINES, CORRECTIONS, NOTES = (f"/api/games/g/{route}" for route in ("lines", "corrections", "notes"))


def texts(game):
    game.refresh()
    return [line.entry.line.text for line in game.replay.lines]


def test_a_game_is_the_object_that_show_prints_at_any_turn(http, cli):
    new = {
        "ruleset": "board",
        "players": ["Ann", "بهار"],
        "id": "شب",
        "options": {"layout": "long"},
    }
    started = http.post("/api/games", json=new)
    assert (started.status_code, started.json()) == (201, cli("show", "شب", "--json").json)
    cli("add", "شب", "?", "?")
    for turn in (0, 1, 2):
        shown = cli("show", "شب", "--json", "--turn", turn).json
        assert http.get("/api/games/شب", params={"turn": turn}).json() == shown
    problem(http.get("/api/games/شب?turn=3"), 404, "not-found")
    problem(http.post("/api/games", json=new), 409, "conflict")


def test_games_are_listed_with_filters_and_pages(http, archive, game):
    for number in range(3):
        archive.new("scores", ["Di", "Ed"], id=f"s{number}", title="Azul")
    (archive.folder / "torn.jsonl").write_text("not a log\n")
    page = http.get("/api/games", params={"player": "di", "limit": 2, "offset": 2}).json()
    assert ([each["title"] for each in page["games"]], page["total"]) == (["Azul"], 3)
    assert "torn.jsonl" in page["warnings"][0]
    assert "$.status" in problem(http.get("/api/games?status=won"), 422, "invalid")["detail"]


def test_a_broken_rule_is_refused_with_its_id_unless_forced(http, game):
    refused = problem(http.post(LINES, json={"line": "Ben: 2"}), 422, "rule")
    assert refused["rule"] == refused["violations"][0]["rule"] == "turn.order"
    problem(http.post(LINES, json={"line": "fly", "force": True}), 422, "notation")
    assert texts(game) == []
    forced = http.post(LINES, json={"line": "Ben: 2", "force": True})
    assert [flag["rule"] for flag in forced.json()["flags"]] == ["turn.order"]
    assert texts(game) == ["Ben: 2"]


@pytest.mark.parametrize(
    ("more", "statuses"),
    [
        ({"json": {"line": "?", "expected_seq": 1}}, [201] + [409] * 7),
        ({"json": {"line": "?"}, "headers": {"Idempotency-Key": "k"}}, [201] * 8),
    ],
)
def test_eight_phones_at_once_enter_a_turn_once(http, game, more, statuses):
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: http.post(LINES, **more).status_code, range(8))
    assert (sorted(answers), texts(game)) == (statuses, ["?"])


def test_a_repeated_key_gets_the_first_answer_even_after_a_restart(archive):
    requests = [
        ("/api/games", {"ruleset": "dice", "players": ["Ann", "Ben"]}),
        ("/api/games", {"ruleset": "board", "players": ["Ann", "Ben"], "id": "g"}),
        (LINES, {"line": "2", "expected_seq": 1}),
        (LINES, {"line": " 3  ", "expected_seq": 2}),
        (NOTES, {"text": "bold"}),
        (CORRECTIONS, {"type": "fix", "turn": 1, "line": "4"}),
        (CORRECTIONS, {"type": "undo"}),
    ]

    def send_all(http):
        return [
            http.post(path, json=body, headers={"Idempotency-Key": f"k{n}"})
            .raise_for_status()
            .json()
            for n, (path, body) in enumerate(requests)
        ]

    with served.in_thread(archive) as url, served.client(url) as http:
        first = send_all(http)
    with served.in_thread(archive) as url, served.client(url) as http:
        assert send_all(http) == first
        for path, body, key in [
            (LINES, {"line": "5"}, "k2"),
            (CORRECTIONS, {"type": "undo"}, "k2"),
            ("/api/games", {"ruleset": "dice", "players": ["Cy", "Di"]}, "k0"),
        ]:
            problem(http.post(path, json=body, headers={"Idempotency-Key": key}), 422, "key-reused")
    assert (len(archive.logs()), archive.open("g").seq) == (2, 6)


def test_corrections_and_notes(http, game):
    def correct(type, **fields):
        return http.post(CORRECTIONS, json={"type": type, **fields}).raise_for_status().json()

    for line in ("2", "3", "4"):
        game.add(line)
    correct("fix", turn=1, line="5")
    correct("strike", turn="2", reseat=True)
    assert correct("insert", turn=2, line="2", reseat=True)["flags"] == []
    assert texts(game) == ["5", "2", "4"]
    correct("undo")
    assert texts(game) == ["5", "4"]
    seq = correct("redo")["seq"]
    problem(http.post(CORRECTIONS, json={"type": "undo", "expected_seq": seq - 1}), 409, "conflict")
    problem(http.post(CORRECTIONS, json={"type": "fix", "turn": 1, "line": "16"}), 422, "rule")
    noted = http.post(NOTES, json={"text": "bold", "turn": 2}).json()
    assert noted["notes"] == [{"turn": 2, "text": "bold"}]
    assert correct("finish", winners=["cy"])["winners"] == ["Cy"]
    problem(http.post(LINES, json={"line": "?"}), 422, "refused")


def test_the_records_come_in_pages_as_they_are_in_the_log(http, game):
    for line in ("2", "3", "4"):
        game.add(line)
    logged = [json.loads(line) for line in game.path.read_text().splitlines()]
    for record in logged:
        del record["crc"]
    assert http.get("/api/games/g/events").json() == {"events": logged, "seq": 4}
    assert http.get("/api/games/g/events?after=1&limit=2").json()["events"] == logged[1:3]
    assert http.get("/api/games/g/events?after=9").json()["events"] == []


def test_choices_lead_to_a_line_that_can_be_recorded(http, game):
    def after(line):
        return http.get("/api/games/g/choices", params={"line": line}).json()

    assert all(o["place"] == int(o["key"]) for o in after("")["options"] if o["key"].isdigit())
    assert not any(option["place"] for option in after("9 ")["options"])
    tea_house = next(option for option in after("")["options"] if option["place"] == 9)
    called = next(option for option in after(tea_house["line"])["options"] if option["key"] == "8")
    assert not after(called["line"])["ready"]
    rolled = after(called["line"] + "9 ")
    assert rolled["ready"] and rolled["changes"][0].startswith("Ann: +8 lira")
    assert "fly" in after("fly ")["mistake"]
    assert texts(game) == []


def test_bad_requests_get_problems_and_write_nothing(http, game, archive):
    large = b'{"line": "2"}'.ljust(limits.REQUEST_BYTES + 1)
    problem(http.post(LINES, content=large), 413, "too-large")
    problem(http.post(LINES, content=iter([large[:100], large[100:]])), 413, "too-large")
    for body in (b"", b"{", b'{"line": "\xff"}', rb'{"line": "\ud800"}'):
        problem(http.post(LINES, content=body), 400, "malformed")
    for body in ([], {}, {"line": 2}, {"line": "2", "expected_sec": 1}, {"line": "2" * 2001}):
        problem(http.post(LINES, json=body), 422, "invalid")
    long_key = {"Idempotency-Key": "k" * 201}
    problem(http.post(LINES, json={"line": "2"}, headers=long_key), 400, "malformed")
    new = {"ruleset": "dice", "players": ["Ann", "Ben"]}
    for wrong in ({"ruleset": "chess"}, {"players": []}, {"options": {"colour": 1}}):
        problem(http.post("/api/games", json=new | wrong), 422, "refused")
    problem(http.post("/api/games", json=new | {"options": {"ladders": 5}}), 422, "invalid")
    for query in ("turn=null", "turn=0&turn=0", "turn=-1"):
        problem(http.get(f"/api/games/g?{query}"), 422, "invalid")
    problem(http.get("/api/nothing"), 404, "not-found")
    problem(http.put(LINES), 405, "method")
    assert (texts(game), list(archive.logs())) == ([], ["g"])
    assert http.post(LINES, content=b"\xef\xbb\xbf" + large[:-4]).status_code == 201


def test_a_damaged_log_is_named_without_its_folder_and_served_again_once_mended(
    http, game, archive
):
    game.add("2")
    assert http.get("/api/games/g").json()["turn"] == 1
    intact = game.path.read_bytes()
    game.path.write_bytes(intact.replace(b'"text":"2"', b'"text":"3"'))
    detail = problem(http.get("/api/games/g"), 422, "unreadable-log")["detail"]
    assert detail.startswith("g.jsonl, line 2")
    game.path.write_bytes(intact)
    assert http.post(LINES, json={"line": "3"}).json()["turn"] == 2


def test_a_game_that_another_process_has_locked_holds_up_no_other(http, game, archive):
    archive.new("scores", ["Di"], id="other")
    with ThreadPoolExecutor(1) as pool:
        with disk.locked(game.path):
            waiting = pool.submit(http.post, LINES, json={"line": "2"})
            for _ in range(5):
                assert http.post("/api/games/other/lines", json={"line": "1"}).status_code == 201
            assert not waiting.done()
        assert waiting.result().status_code == 201


def test_a_misspelt_parameter_is_refused(http, game):
    assert "takes turn" in problem(http.get("/api/games/g?trun=0"), 422, "invalid")["detail"]


def test_the_shared_view_is_never_behind_another_process(http, game, cli):
    def seen():
        return [http.get(f"/api/games/g/{route}").json() for route in ("view", "choices")]

    assert seen() == seen()
    cli("add", "g", "2")
    view, choices = seen()
    assert (view["game"]["turn"], choices["seat"]) == (1, 2)
