import json

from served import problem


def test_cells_of_the_view_become_a_line_and_a_correction(http, archive):
    archive.new("scores", ["Ann", "Ben"], id="s").add("1 2")

    def entered(cells):
        return http.get("/api/games/s/form", params={"cells": json.dumps(cells)}).json()["entered"]

    view = http.get("/api/games/s/view").json()
    assert entered({view["open_cells"][1]: "4+5"}) == {
        "action": "add",
        "line": "- 4+5",
        "address": "",
    }
    old = view["score_table"]["rows"][0]["cells"][0][0]
    assert entered({old["id"]: "7"}) == {"action": "fix", "line": "7 2", "address": "1"}
    problem(http.get("/api/games/s/form?cells=[1]"), 422, "invalid")


def test_a_game_without_cells_has_boards_and_choices_for_them(http, game):
    problem(http.get("/api/games/g/form"), 422, "refused")
    choices = http.get("/api/games/g/choices").json()
    (board,) = choices["boards"]
    names = {cell["key"]: cell["name"] for row in board["rows"] for cell in row}
    assert "Post Office" in {names[each["cell"]] for each in choices["options"] if each["cell"]}


def test_a_line_shows_its_flag_and_a_note_that_came_later(http, game):
    http.post("/api/games/g/lines", json={"line": "16", "force": True})
    (line,) = http.get("/api/games/g/view").json()["lines"]
    assert (line["mark"], line["notes"]) == ("flag", []) and line["flags"]
    http.post("/api/games/g/notes", json={"text": "oops"})
    assert http.get("/api/games/g/view").json()["lines"][0]["notes"] == ["oops"]


def test_phones_fill_their_own_seats_of_one_round_and_clash_only_on_one_cell(http, archive):
    archive.new("wizard", ["Ann", "Ben", "Cy"], id="w")

    def post(cells, key=None, **more):
        headers = {"Idempotency-Key": key} if key else {}
        return http.post("/api/games/w/cells", json={"cells": cells, **more}, headers=headers)

    for seat, bid in (("3", "1"), ("1", "0"), ("2", "0")):
        assert post({f"1/bid/{seat}": bid}, key=seat).status_code == 201
    assert post({"1/bid/3": "1"}, key="3").json()["seq"] == 2
    assert post({"1/bid/3": "1"}).json()["seq"] == 4
    problem(post({"1/bid/3": "0"}), 409, "conflict")
    problem(post({"1/tricks/1": "2"}), 422, "rule")
    post({"1/tricks/1": "0", "1/tricks/2": "0", "1/tricks/3": "1"})
    fixed = post({"1/bid/3": "0"}, was={"1/bid/3": "1"}).json()
    assert [each["score"] for each in fixed["players"]] == [20, 20, -10]
