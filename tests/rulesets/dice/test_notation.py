import pytest

from istanbul.errors import IstanbulError, NotationError
from tabletop import Table


def standard(line, *setup):
    table = Table("dice", *setup, line)
    return table.replay.notation(table.replay.lines[-1])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rrrrl rr l", "roll rrrrl; ruby red; lira"),
        ("ro rrrrl; ru fabric; li", "roll rrrrl; ruby red; lira"),
        ("  ROLL r r r r l ;Ruby Red;; Lira; # well done", "roll rrrrl; ruby red; lira"),
        ("4rl rr", "roll rrrrl; ruby red"),
        ("r r r r l l", "roll rrrrl; lira"),
        ("roll 4rl; ruby r", "roll rrrrl; ruby red"),
        ("ann: bbrgl sb kgr", "roll bbrgl; store b; crystal rg"),
        ("1: rygbc drr b -", "roll rygbc; double rr; bazaar 1 decline"),
        ("rygcc jryg b g 4 l o 1 l", "roll rygcc; joker ryg; bazaar 2 gain 4 lira others 1 lira"),
        ("gggcy re cy ll m l ggg", "roll gggcy; reroll yc ll; mosque lira ggg"),
        ("roll rygbb; joker r y g; store blue", "roll rygbb; joker ryg; store b"),
        ("roll rrygc; einlagern r; kristall yg", "roll rrygc; store r; crystal yg"),
        ("roll rygbc; doppelt rr; basar decline", "roll rygbc; double rr; bazaar 1 decline"),
        ("roll rrrgl; moschee lira rrr", "roll rrrgl; mosque lira rrr"),
        ("roll rrrrl; rubin red", "roll rrrrl; ruby red"),
        ("roll rrrrl; Rubin Rot", "roll rrrrl; ruby red"),
        ("roll ggybl; einlagern grün; kristall gelb blau", "roll ggybl; store g; crystal yb"),
        ("roll red red red red lira; ruby red", "roll rrrrl; ruby red"),
        ("roll 4 red 1 card; reroll c to l", "roll rrrrc; reroll c l"),
        ("roll gggbl; mosque 3 lira 3 green", "roll gggbl; mosque lira ggg"),
        ("roll rygbl; mosque extra die r y g b lira", "roll rygbl; mosque die rygb; lira"),
        ("roll gggbc; m lira 3g b -", "roll gggbc; mosque lira ggg; bazaar 1 decline"),
        ("roll rrrrl; ruby red pay r r r r", "roll rrrrl; ruby red pay rrrr"),
        ("pass", "pass"),
    ],
)
def test_short_long_and_german_forms_mean_the_same(typed, meant):
    assert standard(typed) == meant


def test_a_roll_that_is_a_die_short_does_not_swallow_the_action():
    assert Table("dice", "adjust tiles-die 1").broken("rrlll l") == ["dice.dice-count"]


def test_tiles_and_cards_seen_before_go_by_number():
    first = "gggcl m lira ggg b gain 4 lira"
    assert standard("gggcl m1 b c1", first) == "roll gggcl; mosque lira ggg; bazaar 1 gain 4 lira"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("roll rrrrl; rubby red", "did you mean 'ruby'"),
        ("roll rrrrl; ruby rde", "did you mean 'red'"),
        ("roll rrrrx", "as letters"),
        ("roll rrrrl; ruby", "expected a ruby area"),
        ("roll rrrrl; b gain 4 lria", "did you mean 'lira'"),
        ("roll gggll; mosque c ggg", "could be crystal or card"),
        ("roll rrrrc; b gain 60 lira 40 lira", "at most 99 of one thing"),
        ("roll gggll; m7", "no tile has been seen"),
        ("Anm: pass", "did you mean 'Ann'"),
        ("roll rrrrl; ruby red price 999999999999", "as a number"),
        ("roll " + "r" * 3000, "at most 2000 characters"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(typed, said):
    with pytest.raises(NotationError, match=said):
        Table("dice", typed)


BOX = """
tiles = ["die rygb"]
cards = ["gain 2 red others 1 red"]
[ladders.2]
goods = [3, 5]
blue = [2]
[supply]
crystals = 2
"""


def test_a_game_stores_the_box_that_it_was_played_with(archive, tmp_path):
    box = tmp_path / "box.toml"
    box.write_text(BOX, encoding="utf-8-sig")
    game = archive.new("dice", ["Ann", "Ben"], options={"box": str(box)})
    game.add("rrrbb rr rb")
    game.add("rygbc m1 b c1")
    box.unlink()
    replay = archive.open(game.id).replay
    facts = replay.rules.description.table(replay.state)
    assert (facts["red ruby"], facts["blue ruby"]) == ("5 red", "sold out")
    assert facts["lira ruby"] == "10 lira (assumed)"
    assert "crystals have run out" in next(iter(replay.rules.description.advice(replay.state)))


@pytest.mark.parametrize(
    "text", [BOX, BOX.replace("\n", "\r").replace(" =", "\xa0="), BOX.replace("[3,", '["3",')]
)
def test_a_box_file_in_the_archive_serves_every_new_game(archive, text):
    archive.folder.mkdir()
    (archive.folder / "dice-box.toml").write_bytes(text.encode())
    assert archive.new("dice", ["Ann", "Ben"]).replay.state.price("red") == 3
    assert archive.new("dice", ["Ann", "Ben", "Cy"]).replay.state.price("red") == 4


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tiles = [", "box file"),
        ("tiles = [“lira ggg”]", "straight quotation marks"),
        pytest.param("a." * 400_000 + "b = 1", "at most 1,000 dots", id="dotted"),
        ('tiles = ["lria ggg"]', "did you mean 'lira'"),
        ("[ladders.3]\npurple = [1]", "not 'purple'"),
        ("[ladders.2]\nred = [0]", ">= 1"),
        ("[suply]", "unknown field `suply`"),
    ],
)
def test_a_faulty_box_file_starts_no_game(archive, tmp_path, text, said):
    (tmp_path / "box.toml").write_text(text, encoding="utf-8")
    with pytest.raises(IstanbulError, match=said):
        archive.new("dice", ["Ann", "Ben"], options={"box": str(tmp_path / "box.toml")})
    assert archive.logs() == {}


def test_one_ladder_can_be_set_without_a_file():
    assert Table("dice", **{"prices.lira": "9, 11"}).state.price("lira") == 9


def test_the_next_game_remembers_tiles_and_cards(archive):
    archive.new("dice", ["Ann", "Ben"]).add("gggcl m lira ggg b gain 4 lira")
    played = archive.new("dice", ["Cy", "Di"]).add("gggcl m1 b c1")
    assert played.after.player(1).lira == 4
