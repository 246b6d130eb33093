import subprocess
import sys

import pytest

from istanbul_cli.main import COMMANDS
from tabletop import DICE_OPENING


def program(*arguments, **options):
    command = [sys.executable, "-m", "istanbul_cli", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def test_a_game_from_start_to_query_as_separate_processes(archive):
    id = program("new", "dice", "Ann", "Ben", "Cy").stdout.strip()
    assert program("add", id[:4], input="\n".join(DICE_OPENING)).returncode == 0
    query = "SELECT sum(score) AS rubies FROM results"
    assert program("sql", query, "--format", "csv").stdout == "rubies\n3\n"


def test_recording_loads_no_heavy_library(archive):
    archive.new("dice", ["Ann", "Ben"])
    script = (
        "import sys; from istanbul_cli.main import run; assert not run(['add', 'last', 'pass'])"
    )
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"duckdb", "textual", "rich", "pydantic", "starlette"} & set(loaded)


@pytest.mark.parametrize("command", [name for group in COMMANDS.values() for name in group])
def test_every_command_has_help(cli, command):
    assert len(cli(command, "--help").out.splitlines()) > 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_piped_lines_may_come_from_any_editor(cli, encoding, ending):
    cli("new", "dice", "Ann", "Ben", "Cy")
    cli("add", "last", stdin=ending.join(["# opening", "", *DICE_OPENING]).encode(encoding))
    assert cli("show", "last", "--json").json["turn"] == 6


def test_a_refused_line_stops_the_rest_and_says_where(cli):
    cli("new", "dice", "Ann", "Ben")
    ran = cli("add", "last", stdin="pass\nroll rrrll; ruby red\npass\n", code=1)
    assert "line 2 ('roll rrrll; ruby red')" in ran.err
    assert "Recorded before it: 1 line" in ran.err
    assert "flagged" in cli("add", "last", "roll rrrll; ruby red", "--force").err
    shown = cli("show", "last", "--json").json
    assert (shown["turn"], shown["flags"][0]["turn"], shown["players"][1]["rubies"]) == (2, 2, 1)


def test_a_turn_without_its_quotes_is_pointed_out_also_where_it_breaks_a_rule(cli):
    cli("new", "board", "Ann", "Ben", "Cy")
    assert "put quotes" in cli("add", "last", "9", "8", "26", code=1).err


def test_a_turn_after_the_end_is_refused_for_that_alone(cli):
    cli("new", "dice", "Ann", "Ben")
    cli("add", "last", "adjust rubies 6", "pass", "pass")
    assert "over [turn.game-over]\n" in cli("add", "last", "roll rr", code=1).err


def test_show_and_replay_give_any_turn(cli):
    cli("new", "dice", "Ann", "Ben", "Cy")
    cli("add", "last", *DICE_OPENING)
    shown = cli("show", "last", "--turn", "1", "--json").json
    assert (shown["turn"], [player["lira"] for player in shown["players"]]) == (1, [2, 1, 2])
    text = cli("replay", "last", "--plain", "--turn", "5").out
    assert "5. Ben: roll llcry; lira; ruby lira" in text
    assert "takes 4 lira and buys a ruby for 10 lira" in text
    assert "6. Cy" not in text


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["new", "dise", "A", "B"], 1, "did you mean 'dice'"),
        (["new", "dice", "A"], 1, "2 to 4 players"),
        (["new", "dice", "Ann", "ann"], 1, "listed twice"),
        (["new", "dice", "A", " "], 1, "cannot be empty"),
        (["new", "dice", "A", "B", "--id", "GAME1"], 1, "already a game"),
        (["new", "dice", "A", "B", "--id", "../out"], 1, "cannot be a game's id"),
        (["new", "dice", "A", "B", "--id", "last"], 1, "cannot be a game's id"),
        (["new", "dice", "A", "B", "--id", "nul"], 1, "cannot be a game's id"),
        (["new", "dice", "A", "B", "--date", "1/2/2024"], 1, "YYYY-MM-DD"),
        (["new", "dice", "A", "B", "--date", "2024-02-30"], 1, "not a date"),
        (["new", "dice", "A", "B", "--set", "tiles_stak=no"], 1, "did you mean 'tiles_stack'"),
        (["new", "dice", "A", "B", "--set", "tiles_stack=7"], 1, "yes or no"),
        (["log", "Azul", "Ann=1", "--winner", "Bo"], 1, "nobody here is called 'Bo'"),
        (["log", "Ann=1", "Ben=2"], 1, "title comes first"),
        (["log", "Azul", "Ann", "54"], 1, "Ann=54"),
        (["log", "Azul", "Ann=1,234"], 1, "1234 or 1.234"),
        (["new", "dice", "A", "B", "--set", "ladders=x"], 1, "box file"),
        (["show", "game"], 1, "could be game1 or game2"),
        (["show", "nothing"], 1, "no game 'nothing'"),
        (["show", "game1", "--turn", "3"], 1, "no turn 3"),
        (["fix", "game1", "9", "pass"], 1, "no turn 9"),
        (["add", "game1", "roll", "rrrrl"], 1, "put quotes"),
        (["add", "game1"], 1, "no line"),
        (["add", "game1", "pass", "--froce"], 2, "--froce"),
        (["import", "missing.json"], 1, "missing.json"),
        (["record", "game1"], 1, "needs a terminal"),
        (["sql", " "], 1, "empty"),
        (["sql", "FROM games", "--format", "xml"], 2, "xml"),
        (["shwo"], 2, "show"),
    ],
)
def test_bad_input_gets_a_clear_error_and_writes_nothing(cli, archive, arguments, code, said):
    logs = [archive.new("dice", ["Ann", "Ben"], id=id).path for id in ("game1", "game2")]
    before = {path: path.read_bytes() for path in logs}
    assert said in cli(*arguments, code=code).err
    assert {path: path.read_bytes() for path in archive.newest_first()} == before


def test_the_archive_option_outranks_the_environment_and_goes_anywhere(cli, archive, tmp_path):
    cli("--archive", tmp_path / "club", "log", "Azul")
    cli("log", "Azul", f"--archive={tmp_path / 'club'}")
    assert len(cli("list", "--json", "--archive", tmp_path / "club").json) == 2
    assert archive.logs() == {}


def test_the_list_puts_games_in_progress_first_and_filters(cli):
    cli("new", "dice", "Ann", "Ben", "--id", "open", "--date", "2020-01-01")
    cli("log", "Azul", "Ann=1", "Cy=2", "--id", "old", "--date", "2023-01-01")
    cli("log", "Café", "Zoë=1", "Cy=2", "--id", "new", "--date", "2024-01-01")

    def ids(*options):
        return [game["id"] for game in cli("list", "--json", *options).json]

    assert ids() == ["open", "new", "old"]
    assert ids("--player", "ANN") == ["open", "old"]
    assert ids("--title", "cafe") == ["new"]
    assert ids("--status", "finished", "--until", "2023-12-31") == ["old"]
    assert ids("--player", "nobody") == []
