import pytest

SETUP = """Order,Red,Blue
Governor,7
Smuggler,6
Small market,RG2YB
Large market,2RY2B
Cards,1Good,5Lira
Location spec,Direct
"""
MOVES = "Move,Action,Rewards,Gov,Smug\n2,,,,\n"


@pytest.fixture
def games(tmp_path):
    for folder, moves in (("one", MOVES), ("two", MOVES + "3,,,,\n")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "setup.csv").write_text(SETUP)
        (tmp_path / folder / "moves.csv").write_text(moves)
        (tmp_path / folder / "notes.json").write_text("{}")
    return tmp_path / "one", tmp_path / "two"


def test_setups_find_their_moves_in_any_order_and_in_folders(cli, sql, games):
    one, two = games
    cli("import", two / "moves.csv", one / "setup.csv", one / "moves.csv", two / "setup.csv")
    assert cli("import", one, two).out.count("0 new, 0 updated, 1 unchanged") == 2
    assert sql("SELECT ruleset, turns FROM games ORDER BY 2") == [("board", 1), ("board", 2)]
    cli("unimport", two / "moves.csv", "--yes")
    assert sql("SELECT turns FROM games") == [(1,)]


def test_half_a_game_or_a_bad_cell_imports_nothing(cli, archive, games):
    one, two = games
    assert "name its moves file" in cli("import", one, two / "setup.csv", code=1).err
    (two / "moves.csv").write_text(MOVES + "nowhere,,,,\n")
    assert "row 3, column 1" in cli("import", one, two, code=1).err
    assert archive.logs() == {}
