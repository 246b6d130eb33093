"""What a terminal gets and a script does not: questions, tables that fit, and a pager."""

import io
import sys

import pytest

from istanbul.near_names import near_names
from istanbul.text import width
from istanbul_cli.main import run

LONG = "The Castles of Burgundy: The Dice Game, in a Special Edition for Collectors"


@pytest.fixture
def friends(cli):
    cli("log", "Wingspan", "Ann=1", "Benjamin=2", "Mary Lou=3", "Player 12", "--place", "The Club")


@pytest.fixture
def terminal(archive, capfd, monkeypatch):
    def invoke(*arguments, typed="", lines=200):
        with monkeypatch.context() as patch:
            patch.setenv("COLUMNS", "80")
            patch.setenv("LINES", str(lines))
            patch.setattr("sys.stdin", io.StringIO(typed))
            for stream in (sys.stdin, sys.stdout, sys.stderr):
                patch.setattr(stream, "isatty", lambda: True, raising=False)
            capfd.readouterr()
            assert run(list(arguments)) == 0
            return capfd.readouterr()

    return invoke


@pytest.fixture
def cli(archive):
    return lambda *arguments: run(list(arguments)) == 0 or pytest.fail("the command was refused")


def test_what_is_close_to_a_known_name(archive, cli, friends):
    def close(*players, **others):
        return [
            name for near in near_names(archive, players=players, **others) for name in near.known
        ]

    for typo in ("Anm", "Nan", "Ánn", "Anna"):
        assert close(typo) == ["Ann"]
    assert close("Ben") == close("Bejnamim") == ["Benjamin"]
    assert close("Lou Mary") == close("Marylou") == ["Mary Lou"]
    assert close("ann") == close("Cy") == close("Player 13") == close("Ann", "Anna") == []
    assert close(title="Wingpsan") == ["Wingspan"]
    assert close(title="Yatzee") == ["Yahtzee"]
    assert close(title="Wingspan 2") == close(title="Yahtzee") == []
    assert close(place="Club") == ["The Club"]
    cli("players", "rename", "Ann", "Hannah")
    assert (close("Ann"), close("Hannah"), close("Hanna")) == ([], [], ["Hannah"])


def test_a_script_is_warned_and_gets_what_it_asked_for(archive, cli, friends, capfd):
    capfd.readouterr()
    cli("log", "Wingpsan", "Anm=3", "--id", "g")
    out, err = capfd.readouterr()
    assert (out, archive.open("g").replay.names) == ("g\n", ["Anm"])
    assert "`istanbul players merge Anm Ann`" in err and "titles merge Wingpsan Wingspan" in err


def test_a_terminal_is_asked(archive, friends, terminal):
    line = ("log", "Wingpsan", "Anm=3", "Ben=9", "--winner", "Anm", "--role", "Anm=red")
    asked = terminal(*line, "--id", "g", typed="\nwhat\ny\nn\n").err
    details = archive.open("g").replay.details
    assert "'Anm' is a new player. Did you mean Ann?" in asked
    assert details.title.name == "Wingspan"
    assert [(s.name, s.won, s.role) for s in details.seats] == [
        ("Ann", True, "red"),
        ("Ben", False, None),
    ]
    terminal("edit", "g", "--players", "Ann,Mary Luo", "--place", "the clbu", typed="y\ny\n")
    terminal("new", "scores", "Annn", "Cy", "--team", "Annn,Cy", "--id", "h", typed="y\n")
    replay = archive.open("g").replay
    assert (replay.names, replay.details.location) == (["Ann", "Mary Lou"], "The Club")
    assert archive.open("h").replay.details.seats[0].team == "Ann & Cy"


def test_every_table_fits_a_terminal_and_is_whole_in_a_pipe(cli, terminal, capfd):
    people = [f"{name} von und zu Liechtenstein" for name in ("Ann", "Ben", "Cy", "山田太郎")]
    for _ in range(2):
        cli("log", LONG, *(f"{name}={n}" for n, name in enumerate(people)))
    reports = ("wins", "records", "player-titles", "head-to-head", "rating-history", "summary")
    commands = [["list"], ["titles"], ["players"], ["history", "last"], ["show", "last"]]
    commands += [["rules", "board"], ["stats"], ["sql", "FROM games"], ["sql", "FROM titles"]]
    for command in [*commands, *(["stats", name] for name in reports)]:
        assert 0 < max(map(width, terminal(*command).out.splitlines())) <= 80, command
    cli("list")
    assert LONG in capfd.readouterr().out


def test_long_output_goes_through_the_pager(terminal, monkeypatch):
    paged = []
    monkeypatch.setattr("pydoc.pager", paged.append)
    assert "wizard" in terminal("pads").out and not paged
    assert not terminal("pads", lines=24).out and "wizard" in paged[0]
    monkeypatch.setenv("PAGER", "")
    assert "wizard" in terminal("pads", lines=24).out


def test_what_is_told_wraps_and_the_list_ranks_its_players(cli, terminal):
    cli("new", "hearts", "Annabelle Lee", "Benedict Arnold", "Cyrano de Bergerac")
    told = terminal("add", "last", "points: 20 1 5").err.splitlines()
    assert max(map(len, told)) <= 80 and told[0].startswith("1. ") and "Bergerac" in told[1]
    cli("log", "Golf", "Ann=9", "Ben=7", "Cy=2", "--lowest-wins")
    cli("log", "Go", "Ann=3", "Ben=3")
    cli("log", "Hanabi", "Ann", "Ben", "--coop", "--won")
    listed = terminal("list").out
    assert all(each in listed for each in ("★Cy 2, Ben 7, Ann 9", "★Ann 3, ★Ben 3", "★ won: Ann"))
