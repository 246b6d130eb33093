"""A title offers the rows of its last sheet."""

import pytest

from istanbul.presentation.filling import fill
from istanbul.presentation.form import form

LABELS = "SELECT label FROM scores WHERE game_id = 'next' GROUP BY turn, label ORDER BY turn"


@pytest.fixture
def sheet(cli):
    def keep(*lines, title="Orchard", finish=True):
        cli("new", "scores", "Ann", "Ben", "--title", title)
        cli("add", "last", *lines)
        if finish:
            cli("finish", "last")

    return keep


@pytest.fixture
def start(cli):
    return lambda *more: cli(
        "new", "scores", "Cy", "Di", "--title", "orchard", "--id", "next", *more
    )


def offered(archive):
    return archive.open("next").replay.state.offered


def test_bare_scores_go_under_the_next_row(cli, sql, sheet, start):
    sheet("Apples: 1 2", "Pears, ripe: 3 4", "Crows: -1 0")
    said = start().err
    assert "the rows are Apples, Pears, ripe and Crows" in said
    assert "taken off for Crows" in said
    added = cli("add", "next", "5 6")
    assert "5 for Apples" in added.err and "Next: Pears, ripe; then Crows" in added.err
    cli("add", "next", "crows: -1 -", "Cy: 1", ": 1 1", "Di=2 Cy=1", "7 7")
    assert sql(LABELS) == [("Apples",), ("Crows",), (None,), (None,), ("Pears, ripe",), (None,)]


def test_such_a_game_comes_back_from_its_text(cli, sheet, start, tmp_path):
    sheet("Apples: 1 2", "Pears, ripe: 3 4", "True: 0 0")
    start()
    cli("add", "next", "Cy: 1", "5 6")
    text = cli("export", "next").out
    assert "Events:" not in text
    elsewhere = "--archive", tmp_path / "elsewhere"
    (tmp_path / "game.txt").write_text(text, encoding="utf-8")
    cli("import", tmp_path / "game.txt", *elsewhere)
    assert cli("export", "next", *elsewhere).out == text
    assert "Next: Pears, ripe; then True" in cli("show", "next", *elsewhere).out


def test_the_form_shows_every_row_and_fills_the_next(archive, sql, sheet, start):
    sheet("Apples: 1 2", "Pears: 3 4", "Plums: 5 6")
    start()
    game = archive.open("next")
    assert [row.label for row in form(game).table.rows] == ["Apples", "Pears", "Plums"]
    fill(game, dict(zip(form(game).open, ("7", "8"), strict=False)))
    blank = form(game).table.rows[1].naming
    assert blank.control.choices == ("Pears", "Plums")
    fill(game, {form(game).next: "1", blank.id: "Plums"}, {blank.id: "Pears"})
    fill(game, {"1/points/1": "9"}, {"1/points/1": "7"})
    assert [row.label for row in form(game).table.rows] == ["Apples", "Plums", "Pears"]
    assert sql(LABELS) == [("Apples",), ("Plums",)]


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (["a: 1 -", "b: 1 -", "a: - 2", "b: - 2"], ("a", "b")),
        (["a: 1 2", "b: 1 2", "a: 1 2", "b: 1 2"], ("a", "b", "a", "b")),
        (["1 2", "2.: 1 2", "bonus: 1 2"], ("bonus",)),
    ],
)
def test_which_rows_are_offered(archive, sheet, start, lines, rows):
    sheet(*lines)
    start()
    assert offered(archive) == rows


def test_results_and_sheets_that_were_left_do_not_lose_the_rows(archive, cli, sheet, start):
    sheet("a: 1 2", "b: 1 2")
    sheet("3 4", finish=False)
    cli("log", "Orchard", "Ann=1", "Ben=2")
    assert "rows" not in archive.open("last").replay.details.options
    sheet("x: 1 2", title="Another")
    start()
    assert offered(archive) == ("a", "b")


def test_rows_can_be_given_or_turned_off(archive, cli, sheet, start):
    sheet("a: 1 2")
    assert "rows are" not in start("--set", "rows=x, y z").err
    assert offered(archive) == ("x", "y z")
    cli("edit", "next", "--set", "rows=")
    cli("add", "next", "1 2")
    cli("new", "scores", "Ann", "Ben", "--title", "Orchard")
    assert archive.open("last").replay.state.offered == ()


def test_a_known_title_without_a_pad_starts_its_sheet(archive, cli, sheet):
    sheet("A: 1 2", "B: 1 2")
    cli("new", "Orchard", "Ann", "--id", "next")
    cli("add", "next", "A: 5")
    assert offered(archive) == ("B",)
    assert archive.open("next").replay.details.title.name == "Orchard"
    assert "no pad or ruleset" in cli("new", "Orchid", "Ann", code=1).err


def test_every_real_title_with_a_sheet_offers_it_and_makes_a_pad(archive, cli, sql, real_files):
    cli("import", real_files / "plays" / "bgstats_sums.json")
    titles = sql(
        "SELECT DISTINCT title FROM scores JOIN games USING (game_id) WHERE label ~ '.*\\pL.*'"
    )
    assert len(titles) > 15
    for (title,) in titles:
        game = archive.new("scores", ["Ann", "Ben"], title=title)
        rows = game.replay.state.offered
        assert rows, title
        for label in rows:
            assert game.add(f"{label}: 1 2").after.label == label
        cli("void", game.id)
        cli("pads", "new", title)
        assert (
            archive.new(title, ["Ann", "Ben"]).replay.details.title.id
            == game.replay.details.title.id
        )
