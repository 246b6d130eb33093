import pytest

from istanbul.analysis.simulation import Simulation


@pytest.mark.parametrize("ruleset", ["board", "dice", "lite"])
def test_the_sensible_bot_beats_the_random_one_from_either_seat(ruleset):
    for bots in (["sensible", "random"], ["random", "sensible"]):
        replay = Simulation(ruleset, bots, seed=1).play().replay
        assert replay.flags == []
        assert replay.winners == [replay.names[bots.index("sensible")]]


def test_the_same_seed_gives_the_same_games_and_they_are_marked(cli, sql, tmp_path):
    options = ("simulate", "board", "--games", "2", "--players", "4")
    ids = cli(*options, "--seed", "7").out
    assert cli(*options, "--seed", "7", "--archive", tmp_path / "other").out == ids
    query = ("sql", "SELECT game_id, turn, notation FROM turns ORDER BY ALL")
    assert cli(*query).out == cli(*query, "--archive", tmp_path / "other").out
    assert "2 were in the archive already" in cli(*options, "--seed", "7").err
    assert sql("SELECT DISTINCT simulated, source, status FROM games") == [
        (True, "simulated", "finished")
    ]
    assert sql("SELECT count(DISTINCT notation) FROM turns WHERE turn = 9") == [(2,)]


def test_simulated_dice_games_name_their_stand_ins(cli):
    cli("simulate", "dice", "--players", "2", "--bot", "random", "--seed", "1")
    assert "stand-ins" in cli("show", "last").out


@pytest.mark.parametrize("arguments", [("dice", "--players", "1"), ("dice", "--players", "5")])
def test_what_bots_cannot_play_is_refused(cli, archive, arguments):
    cli("simulate", *arguments, code=1)
    assert archive.logs() == {}
