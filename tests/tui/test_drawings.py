"""Boards and score tables of games that the terminal UI has never heard of."""

import dataclasses
import re
from pathlib import Path

import istanbul_tui
from istanbul.presentation.scene import scene_at
from istanbul.rulesets import Board, Cell, Drawing, SheetCell, SheetRow, Span
from istanbul_tui.drawings import position
from istanbul_tui.palette import palette_for


def drawn(archive, names=("Ann", "Ben"), width=60, **drawing):
    replay = archive.new("scores", list(names)).replay
    replay.rules = dataclasses.replace(replay.rules, drawing=Drawing(**drawing))
    lines = position.draw(scene_at(replay), palette_for(True), width, 12)
    assert max(line.cell_len for line in lines) <= width
    return [" ".join(line.plain.replace("│", " ").split()) for line in lines]


def test_squares_and_tokens_are_stacked(archive):
    rows = ((Cell(short="Q"), Cell()), (Cell(text=(Span("2W"),)), Cell(short="I")))
    squares = Board("squares", rows, column_labels=("A", "B"), row_labels=("1", "2"))
    rack = Board("tokens", ((Cell(short="X"), Cell(short="Y")),), "Rack")
    lines = drawn(archive, boards=lambda state: [squares, rack])
    assert list(filter(None, lines)) == ["A B", "1 Q ·", "2 2W I", "Rack", "X Y"]


def test_a_sheet_heads_its_numbers_and_drops_what_can_be_worked_out_first(archive):
    def sheet(state, lines):
        values = [("bid", "fact", 2), ("points", "points", 40), ("total", "total", 90)]
        cells = [
            SheetCell(field=field, role=role, value=value, seats=(seat,))
            for seat in range(1, state.clock.seats + 1)
            for field, role, value in values
        ]
        return [SheetRow("1", "first", tuple(cells))]

    two = drawn(archive, sheet=sheet)
    assert (two[1], two[3]) == ("bid points total bid points total", "first 2 40 90 2 40 90")
    three = drawn(archive, ["Ann", "Ben", "Cy"], sheet=sheet)
    assert three[3] == "first 2 90 2 90 2 90"


def test_the_terminal_ui_names_no_game():
    words = re.compile(r"\b(rub(y|ies)|lira|goods|merchants?|istanbul\.rulesets)\b", re.IGNORECASE)
    sources = Path(istanbul_tui.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if words.search(each.read_text(encoding="utf-8"))] == []
