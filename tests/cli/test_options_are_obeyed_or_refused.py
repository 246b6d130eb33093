import shlex

import pytest

from istanbul.analysis.simulation import Simulation
from istanbul.rulesets.istanbul.board.components import LAYOUTS


@pytest.fixture
def games(archive):
    archive.new("scores", ["Ann", "Ben"], id="sheet").add("10 20")
    archive.new("board", ["Ann", "Ben"], id="board").add("layout long")


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("edit sheet --score Ann=", "istanbul fix sheet"),
        ("finish sheet Ann=", "istanbul fix sheet"),
        ("edit board --score Ann=", "istanbul fix board"),
        ("edit sheet --score Ann=1 --score ann=2", "two scores"),
        ("new scores Ann --role Ann=red --role Ann=blue", "two roles"),
        ("new scores Ann --lowest-wins --set lowest_wins=no", "both 'yes' and 'no'"),
        ("new board Ann Ben --set layout=long --set layout=short", "leave one out"),
        ("edit board --set layout=short", 'fix board 0 "layout short"'),
        ("fix board 0 'set layout=order'", 'fix board 0 "layout order"'),
        ("edit sheet --players '' --place Home", "takes names"),
        ("edit sheet --status abandoned --winner Ann", "has no winner"),
        ("finish sheet --abandoned --lost", "has no winner"),
        ("finish board --lost", "only a cooperative game"),
        ("log Pandemic --won", "name the players"),
        ("log Pandemic Ann Ben --won --competitive", "--winner"),
        ("redo sheet --list -n 2", "only shows"),
        ("share sheet --list --spectator", "make a link"),
        ("review sheet --json --html -", "both write"),
        ("simulate dice --set stand_ins=no", "stand-ins"),
    ],
)
def test_what_would_do_nothing_is_refused(cli, archive, games, command, advice):
    before = {path: path.read_bytes() for path in archive.newest_first()}
    is_usage = any(word in command for word in ("--list", "--html", "--players"))
    assert advice in cli(*shlex.split(command), code=2 if is_usage else 1).err
    assert {path: path.read_bytes() for path in archive.newest_first()} == before


def test_emptying_a_declared_score_says_that_the_rows_count_again(cli, games):
    cli("finish", "sheet", "Ann=30")
    assert "Ann is back at the 10" in cli("edit", "sheet", "--score", "Ann=").err


def test_an_empty_text_clears_winners_and_teams(cli):
    cli("log", "Go", "Ann=1", "Ben=2", "Cy=3", "--team", "Ann,Cy", "--winner", "Ben")
    assert cli("edit", "last", "--winner", "").err.endswith("Ann and Cy win.\n")
    assert cli("edit", "last", "--team", "").err == "Cy wins.\n"


def test_one_colour_outranks_all_goods_in_any_order(cli, archive):
    cli("new", "dice", "Ann", "Ben", "--set", "prices.red=5,6", "--set", "prices.goods=3,4")
    state = archive.open("last").replay.state
    assert (state.price("red"), state.price("blue")) == (5, 3)


def test_bots_play_on_the_layout_that_is_asked_for():
    def layout(name, number=0):
        simulation = Simulation("board", ["random"] * 2, 1, {"layout": name})
        return simulation.play(number, most_rounds=0).replay.state.layout

    assert {name: layout(name) for name in LAYOUTS} == LAYOUTS
    assert layout("random") == layout("random") != layout("random", 1)


@pytest.mark.parametrize(
    ("command", "remark"),
    [
        ("fix sheet 1 '1 2' --reseat", "--reseat has nothing to do"),
        ("strike sheet 1 --reseat", "--reseat has nothing to do"),
        ("review sheet --moves", "--moves adds none"),
        ("players rename Ann Anna --json", "--json has no effect"),
        ("simulate wingspan --bot random", "--bot has no effect"),
        ("log Azul Ann=1 --date 2999-01-01", "lies in the future"),
        ("edit sheet --date 2999-01-01", "lies in the future"),
    ],
)
def test_an_option_with_nothing_to_do_or_a_doubtful_value_is_pointed_out(
    cli, games, command, remark
):
    assert remark in cli(*shlex.split(command)).err


def test_bots_fill_a_table_that_does_not_seat_three(cli, archive):
    cli("simulate", "jaipur", "--seed", "1")
    assert len(archive.open("last").replay.names) == 2


@pytest.mark.parametrize(
    ("format", "idle"),
    [
        ("bgg", "--title and --sheet"),
        ("bgstats", "--title, --highest-wins and --sheet"),
        ("gcg", "--title, --date-order, --highest-wins and --sheet"),
    ],
)
def test_an_import_names_the_options_that_its_file_has_no_use_for(cli, tmp_path, format, idle):
    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", "24")
    cli("export", "g", "--format", format, "-o", path := tmp_path / "game")
    assert "no effect" not in cli("import", path).err
    options = shlex.split("--title Go --date-order dmy --highest-wins --sheet one")
    assert f"game: {idle} had no effect" in cli("import", path, *options).err


def test_the_first_dealer_sits_at_the_table(cli):
    ran = cli("new", "wizard", "Ann", "Ben", "Cy", "--set", "first_dealer=4", code=1)
    assert "from 1 to 3, not 4" in ran.err
