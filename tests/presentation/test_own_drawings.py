"""A plug-in's boards and sheet reach plain text, the review page and the service's view."""

import dataclasses
import json

import msgspec
import pytest

from istanbul.conformance.drawings import drawing_faults
from istanbul.engine import registry
from istanbul.presentation.boards import boards
from istanbul.presentation.filling import enter
from istanbul.presentation.form import form
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import score_table
from istanbul.rulesets import Board, Cell, Control, Drawing, SheetCell, SheetRow, Span
from istanbul.rulesets.scores import RULES
from istanbul.service.view import view


@pytest.fixture
def drawn_by(monkeypatch, cli, archive):
    """A game of two teams on the plain sheet's rules, with another drawing."""

    def start(**drawing):
        rules = dataclasses.replace(RULES, drawing=Drawing(**drawing))
        monkeypatch.setattr(registry, "load", lambda *_: rules)
        teams = "--team", "Red=Ann,Cy", "--team", "Blue=Ben,Di"
        cli("new", "scores", "Ann", "Ben", "Cy", "Di", *teams, "--id", "g")
        cli("add", "g", "1 2 3 4")
        return archive.open("g")

    return start


def squares(state):
    def square(row, column):
        letter = "Q" * (state.clock.turn and (row, column) == (7, 7))
        premium = {"text": (Span("="),), "tone": "red"} if row == column else {}
        return Cell(key=f"{row}.{column}", short=letter, mark="to" * len(letter), **premium)

    rows = tuple(tuple(square(row, column) for column in range(15)) for row in range(15))
    legend = (Cell(name="triple word", text=(Span("="),)),)
    yield Board("squares", rows, "", (*"ABCDEFGHIJKLMNO",), (*map(str, range(1, 16)),), legend)
    yield Board("tokens", ((Cell(short="E", text=(Span("×9"),)),),), "<Unseen>")


def test_a_board_of_letters(drawn_by, cli):
    game = drawn_by(boards=squares)
    cells = [cell for row in boards(scene_at(game.replay))[0].rows for cell in row]
    assert [cell.key for cell in cells if cell.changed] == ["7.7"]
    text = cli("show", "g").out
    assert "\n   A B C D E F G H I J K L M N O\n 1 = . ." in text
    assert "\n 8 . . . . . . . Q<. ." in text and "(= triple word, < last move)" in text
    assert "<Unseen>\nE×9" in text
    page = cli("review", "g", "--html", "-").out
    assert '<td class="tone-red to" title=""><b>Q</b>' in page and "&lt;Unseen&gt;" in page
    sent = json.loads(msgspec.json.encode(view(game, "owner", None)))
    assert sent["boards"][0]["rows"][7][7]["short"] == "Q"


def test_without_a_sheet_the_table_follows_the_scores(drawn_by):
    game = drawn_by()
    (row,) = score_table(scene_at(game.replay)).rows
    assert [cell.shown for cell in row.cells[3]] == ["4", "4"]
    assert form(game) is None


def partners_sheet(state, lines):
    cells = (
        *(
            SheetCell(field="cards", seats=team.seats, control=Control(required=True, step=1))
            for team in state.clock.teams
        ),
        SheetCell(field="first", control=Control(kind="players", required=True)),
        SheetCell(
            field="game", control=Control(kind="choice", choices=("grand", "green"), order=1)
        ),
        SheetCell(field="hand", control=Control(kind="yes-no", order=1)),
    )
    return [SheetRow("2", "2", cells, "current", "Ben deals")]


def test_cells_of_teams_and_of_the_table_reach_the_ruleset_in_one_form(drawn_by):
    def line(state, cells, names):
        return ", ".join(f"{cell.field} {cell.text}" for cell in cells) + ": 0 0 0 0"

    game = drawn_by(sheet=partners_sheet, sheet_line=line)
    blank = form(game)
    assert [(c.name, c.total) for c in blank.table.columns] == [("Red", "3"), ("Blue", "4")]
    assert blank.open == ("2/first/", "2/game/", "2/hand/", "2/cards/1+3", "2/cards/2+4")
    values = {"2/first/": "di 1", "2/game/": "GRA", "2/hand/": "y"}
    assert enter(game.replay, values).line == "first 1 4, game grand, hand yes: 0 0 0 0"
    filled = form(game, values | {"2/first/": "1 4"})
    assert (filled.complete, filled.next) == (True, "2/cards/1+3")
    assert filled.table.rows[0].facts[0].shown == "Ann, Di"
    assert form(game, {"2/game/": "gr"}).mistake == "'gr' must be grand or green"


def one_row(*cells):
    return {"sheet": lambda state, lines: [SheetRow("1", "1", cells)]}


@pytest.mark.parametrize(
    ("drawing", "fault"),
    [
        ({"boards": lambda state: [Board("squares", ((Cell(),), ()))]}, "no rectangle"),
        ({"boards": lambda state: [Board("cards", [[Cell()]])]}, "needs a tuple"),
        ({"boards": lambda state: [Board("cards", ((Cell(tone="mauve"),),))]}, "wrong type"),
        (one_row(SheetCell(field="a"), SheetCell(field="a")), "two cells"),
        (one_row(SheetCell(field="a", seats=(1, 2))), "not one player's"),
        (
            {"sheet": RULES.drawing.sheet, "sheet_line": lambda *_: "1 2 3 5"},
            "holds more than its cells show",
        ),
    ],
)
def test_a_faulty_drawing_is_named(drawn_by, drawing, fault):
    (found,) = drawing_faults(scene_at(drawn_by(**drawing).replay))
    assert fault in found
