import re

import pytest

from istanbul.analysis.review.better import better_moves
from istanbul.analysis.review.what_if import best_move
from istanbul.game.draft import branch
from tabletop import ROOT, Table

SAMPLE = ROOT / "logs" / "sample-board-2.jsonl"


@pytest.fixture
def game(cli):
    cli("new", "hearts", "Ann", "Ben", "Cy", "--id", "g")
    cli("add", "g", "points: 20 3 3")


def listed(cli, *flags):
    return sorted(game["id"] for game in cli("list", *flags, "--json").json)


def test_a_what_if_is_listed_and_exported_only_once_it_is_kept(cli, game):
    cli("what-if", "g", "--id", "tried")
    cli("what-if", "g", "--id", "kept", "--keep")
    assert (listed(cli), listed(cli, "--what-ifs")) == (["g", "kept"], ["tried"])
    assert "tried" not in cli("export", "--format", "text").out
    cli("edit", "tried", "--keep")
    assert listed(cli) == ["g", "kept", "tried"]
    assert cli("sql", "SELECT game_id FROM counted_plays", "--format", "json").json == [
        {"game_id": "g"}
    ]
    assert "is for what-ifs" in cli("edit", "g", "--keep", code=2).err


def test_each_line_of_a_what_if_tells_the_chances_against_the_game_s(cli, game):
    assert "Chances: Ann 33%, Ben 33%, Cy 33%." in cli("what-if", "g", "--turn", "0").err
    told = cli("add", "last", "points: 3 20 3").err
    gain, loss = re.search(
        r"Ann \d+% \(\+(\d+)\), Ben \d+% \(-(\d+)\), Cy \d+% \(0\)", told
    ).groups()
    assert gain == loss
    assert "Chances" not in cli("add", "g", "points: 3 20 3").err


def test_the_best_move_goes_on_from_the_roll_that_was_typed_and_makes_none_up(cli):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    assert "type the one that you assume" in cli("what-if", "g", "--best", code=1).err
    table = Table("dice")
    rolled = branch(table.replay, 0).add("roll rrrrl").move
    line, is_whole = best_move(table.replay, rolled)
    assert is_whole and line.startswith("roll rrrrl; ") and "ruby red" in line


def test_a_suggested_move_stops_before_a_made_up_roll(archive, cli):
    replay = archive.open(str(SAMPLE)).replay
    move = next(move for move in better_moves(replay) if move.sampled)
    assert move.line.startswith(move.opening) and move.shown == f"{move.opening} …"
    assert "roll" not in move.text
    tried = branch(replay, move.turn - 1)
    for line in (move.opening, best_move(tried.replay)[0]):
        events = branch(replay, move.turn - 1).add(line).move.events
        assert "Rolled" not in [type(event).__name__ for event in events]
