"""The score table and its form, on the plain sheet."""

import pytest

from istanbul.errors import IstanbulError
from istanbul.presentation.filling import enter
from istanbul.presentation.form import form, typed_table
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import score_table


@pytest.fixture
def game(archive):
    game = archive.new("scores", ["Ann", "Ben", "Cy"], id="g")
    game.add("birds: 12 4+5 -")
    game.add("1 2 3")
    return game


def shown(table):
    return [
        [row.label, *(" ".join(cell.shown for cell in cells).strip() for cells in row.cells)]
        for row in table.rows
    ]


def record(game, values):
    entered = enter(game.replay, values)
    game.correct(entered.correction) if entered.correction else game.add(entered.line)
    return entered


def test_cells_say_which_number_is_the_points_and_which_the_total(game):
    table = score_table(scene_at(game.replay))
    assert shown(table) == [["birds", "12 12", "4+5 9", ""], ["2", "1 13", "2 11", "3 3"]]
    assert [(cell.role, cell.compact) for cell in table.rows[0].cells[1]] == [
        ("points", "9"),
        ("total", "9"),
    ]
    assert [(c.total, c.leads) for c in table.columns] == [
        ("13", True),
        ("11", False),
        ("3", False),
    ]
    recent = score_table(scene_at(game.replay), last=1)
    assert ([row.key for row in recent.rows], recent.earlier) == (["2"], 1)


def test_teams_get_a_column_with_their_best_member(cli, archive):
    cli(
        "new", "scores", *"ABCD", "--team", "X=A,C", "--team", "Y=B,D", "--lowest-wins", "--id", "t"
    )
    cli("add", "t", "5 9 7 4")
    columns = score_table(scene_at(archive.open("t").replay)).columns
    assert [(c.name, c.team, c.total) for c in columns if not c.leads] == [
        *zip("ABCD", "XYXY", "5974", strict=True),
        ("X", "", "5"),
    ]
    assert [(c.name, c.total) for c in columns if c.leads] == [("Y", "4")]


def test_a_half_filled_row_is_previewed_and_a_full_one_is_complete(game):
    ann, ben, cy, label = form(game).open
    half = form(game, {ann: "۲ + 3"})
    assert (half.next, half.complete, half.entered.line) == (ben, False, "2+3 - -")
    assert shown(half.table)[2:] == [["3", "۲ + 3 18", "", ""]]
    values = {ann: "5", ben: "", cy: "-1", label: "eggs: blue"}
    full = form(game, values)
    assert (full.next, full.complete) == (None, True)
    assert record(game, values).line == "eggs: blue: 5 - -1"
    assert shown(score_table(scene_at(game.replay)))[2] == ["eggs: blue", "5 18", "", "-1 2"]


def test_an_old_cell_becomes_a_correction_that_keeps_the_rest_of_its_row(game):
    assert record(game, {"1/points/3": "7"}).line == "birds: 12 4+5 7"
    assert record(game, dict.fromkeys(["2/points/1", "2/points/2", "2/points/3"], "")).line == ""
    assert shown(score_table(scene_at(game.replay))) == [["birds", "12 12", "4+5 9", "7 7"]]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"3/points/1": "4 5"}, "not a number"),
        ({"3/points/1": "1,234"}, "ambiguous"),
        ({"3/points/1": "1", "3/label/": "a #1"}, "label cannot hold"),
        ({"3/label/": "eggs"}, "no cell is filled"),
        ({"1/points/1": "1", "2/points/1": "1"}, "several turns"),
        ({"1/total/1": "1"}, "no cell '1/total/1'"),
    ],
)
def test_cells_that_make_no_line_say_why(game, values, message):
    with pytest.raises(IstanbulError, match=message):
        enter(game.replay, values)
    tried = form(game, values)
    assert message in tried.mistake and tried.entered is None and not tried.complete


def test_a_row_shows_while_it_is_typed_as_notation(game):
    table = typed_table(scene_at(game.replay), "eggs: 4 ")
    assert shown(table)[2:] == [["eggs", "4 17", "", ""]]
    assert table.rows[2].cells[0][0].pending and not table.rows[1].cells[0][0].pending


def test_show_prints_the_sheet(game, cli):
    rows = [line.replace("|", "").split() for line in cli("show", "g").out.splitlines()]
    assert ["birds", "12", "12", "4+5", "9"] in rows and ["Total", "13", "11", "3"] in rows
