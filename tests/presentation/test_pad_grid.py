"""Pads as grids: what their cells show, and what filling them writes."""

import pytest

from istanbul.errors import ConflictError
from istanbul.game.game import RuleError
from istanbul.game.seating import Declared
from istanbul.presentation.filling import fill
from istanbul.presentation.form import form
from istanbul.presentation.grid import Focus, grids
from istanbul.rulesets.pads.files import at_hand
from istanbul.text import width

FOUR = ["Ann", "Ben", "Cy", "Di"]


def cells_of(game, values=None):
    return {cell.id: cell for row in form(game, values).table.rows for cell in row.every_cell}


def totals(table):
    return [column.total for column in table.columns]


def played(archive, pad, *lines, names=FOUR, **options):
    game = archive.new(pad, names, options=options)
    for line in lines:
        game.add(line)
    return game


@pytest.mark.parametrize("pad", at_hand(None).values(), ids=lambda pad: pad.id)
def test_each_pads_example_can_be_entered_by_cells(archive, pad):
    example = pad.definition().examples[0]
    teams = Declared(teams=[f"{name}={','.join(each)}" for name, each in example.teams.items()])
    typed, by_cells = (
        archive.new(pad.id, example.players, options=example.options, declared=teams) for _ in "12"
    )
    for line in example.lines:
        if typed.add(line, force=True).aside:
            by_cells.add(line)
            continue
        cells = (cell for cell in cells_of(typed).values() if cell.turn == typed.replay.turn)
        free = cells_of(by_cells)
        values = {
            # What stands beside a box is entered in a row of its own.
            cell.id if cell.id in free else f"{cell.field}/{cell.id.partition('/')[2]}": cell.text
            for cell in cells
            if cell.control and cell.text
        }
        assert fill(by_cells, values, force=True).action == "add"
    assert by_cells.replay.standings == typed.replay.standings
    assert len(by_cells.replay.flags) == len(typed.replay.flags)


def test_bids_go_round_from_the_dealers_left_and_the_last_trick_is_offered(archive):
    game = played(archive, "wizard", "bid: 1 0 0 0; tricks: 1 0 0 0")
    asked = form(game, {"2/bid/3": "1"})
    assert asked.open[:5] == ("2/bid/3", "2/bid/4", "2/bid/1", "2/bid/2", "2/tricks/1")
    assert (asked.table.rows[1].dealer, asked.table.rows[1].remark) == (2, "1 of 2 bid")
    assert (asked.next, asked.due) == ("2/bid/4", False)
    game.add("bid: 1 0 1 0")
    tricks = {"2/tricks/1": "1", "2/tricks/2": "0", "2/tricks/3": "0"}
    assert cells_of(game, tricks)["2/tricks/4"].control.offered == "1"
    full = form(game, tricks | {"2/tricks/4": "1"})
    assert full.due and totals(full.table) == ["60", "40", "10", "10"]


def test_a_preview_takes_away_no_choices_and_opens_nobody_elses_boxes(archive):
    game = played(archive, "wizard", "bid: 1 0 0 0")
    tricks = {f"1/tricks/{seat}": text for seat, text in enumerate("1100", 1)}
    assert cells_of(game, tricks)["1/tricks/1"].control.choices == ("0", "1")
    cells = cells_of(played(archive, "yahtzee"), {"chance/chance/1": "22"})
    assert [cells[f"ones/ones/{seat}"].control.later for seat in (1, 2)] == [False, True]


def test_a_correction_shows_the_totals_and_the_later_turns_that_it_breaks(archive):
    game = played(archive, "yahtzee", "yahtzee=50", "fives=25 extra=1", names=["Ann"])
    tried = form(game, {"yahtzee/yahtzee/1": "0"})
    assert totals(tried.table) == ["125"] and not tried.violations
    assert [each.split(":")[0] for each in tried.breaks] == ["Turn 2 would then break a rule"]
    assert game.seq == 3


def test_a_score_moves_from_the_wrong_box_to_the_right_one(archive):
    game = played(archive, "yahtzee", "fours=12", "ones=2", "chance=20", names=FOUR[:2])
    fill(game, {"ones/ones/2": "", "twos/twos/2": "2"}, was={"ones/ones/2": "2"})
    assert [game.replay.notation(line) for line in game.replay.lines][1] == "twos=2"
    assert not game.replay.flags and "ones/ones/2" in form(game).open
    with pytest.raises(RuleError, match="Ben's turn"):
        fill(game, {"sixes/sixes/1": "6"})


def test_a_forgotten_call_goes_onto_the_line_that_closed_its_round(archive):
    game = played(archive, "tichu", "first: Cy; cards: 60 40", "first: Di")
    assert fill(game, {"1/tichu/": "cy"}).line == "tichu: Cy; first: Cy; cards: 60 40"
    table = form(game).table
    assert (totals(table), table.rows[0].told) == (["160", "40"], "tichu Cy, first Cy")


def test_a_cell_that_somebody_else_has_filled_is_not_overwritten(archive):
    game = played(archive, "scores", names=FOUR[:2])
    other = archive.open(game.id)
    fill(other, {"1/points/1": "5"})
    assert fill(game, {"1/points/2": "7"}).line == "5 7"
    with pytest.raises(ConflictError, match="now has '7'"):
        fill(other, {"1/points/2": "8"})


def test_a_row_has_the_flags_and_notes_of_its_lines(archive, cli):
    game = played(archive, "hearts")
    fill(game, {f"1/points/{seat}": "1" for seat in "1234"}, force=True)
    cli("note", game.id, "misdeal")
    game.refresh()
    row = form(game).table.rows[0]
    assert (row.flags, row.notes) == (("the points must add up to 26, not 4",), ("misdeal",))


@pytest.mark.parametrize(
    ("pad", "seats", "lines"),
    [
        ("skull-king", 8, ["bid: 1 0 0 0 0 0 0 1; tricks: 1 0 0 0 0 0 0 0; Ann: bonus=30"]),
        ("spades", 4, ["bid: 4 0 3 5; tricks: 5 0 4 4"]),
        ("7-wonders", 7, ["coins: 1 2 3 4 5 6 70"]),
        ("skat", 4, ["declarer: Ann; game: grand; matadors: -4; hand: yes; level: schneider"]),
        ("yahtzee", 10, ["yahtzee=50 dice=66666"]),
        ("scores", 20, [" ".join(["1000000+1"] * 20)]),
    ],
)
def test_a_full_table_fits_80_columns_with_every_written_value(archive, pad, seats, lines):
    names = ["Ann", *(f"山田さんの友達 {seat}" for seat in range(1, seats))]
    game = played(archive, pad, *lines, names=names)
    asked = form(game)
    made = grids(asked.table, names, 79, Focus(asked.next))
    body = [line for grid in made for _, lines in grid.body for line in lines]
    every = [*body, *(line for grid in made for line in (*grid.head, grid.totals))]
    assert max(width("".join(piece.text for piece in line)) for line in every) <= 79
    drawn = {piece.cell.id: piece.text for line in body for piece in line if piece.cell}
    written = [cell for cell in cells_of(game).values() if cell.control and cell.value is not None]
    assert written and all(cell.compact in drawn[cell.id] for cell in written)
