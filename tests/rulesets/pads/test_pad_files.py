"""Pads as files: one's own, mistaken ones, and those of strangers."""

import json
import tomllib

import jsonschema
import pytest

from istanbul import limits
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.exchange.sheets.background import Background
from istanbul.log import codec
from istanbul.rulesets.pads import files
from tabletop import ROOT

FIVE_LINES = 'name = "Öl & Gas"\nplayers = [2, 4]\ncategories = ["Türme", "bonus cards"]\n'


def scores(cli, game="g"):
    return [player["score"] for player in cli("show", game, "--json").json["players"]]


def test_a_title_finds_its_pad_in_plain_letters(archive, write_pad):
    write_pad('name = "Æon of Słupsk"\nlowest_wins = true\ncategories = ["a"]'.encode(), "own")
    assert registry.find("aeon of slupsk", archive.folder).name == "own"
    assert Background(archive).ways("Aeon-of-Slupsk") == {"lowest_wins": "as its pad says"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pad_is_read_as_any_editor_saves_it(cli, write_pad, encoding):
    write_pad(FIVE_LINES.replace("\n", "\r\n").replace("= ", "=\xa0").encode(encoding), "Oil")
    cli("new", "ol gas", "Ann", "Ben", "--id", "g")
    cli("add", "g", "türme: 3 4+1; bonus cards: 1 0.5")
    assert scores(cli) == [4, 5.5]


def test_a_game_keeps_its_pad_until_it_is_told_to_take_the_new_one(cli, write_pad):
    path = write_pad('name = "M"\n[categories]\ngold = 2')
    cli("new", "mine", "Ann", "Ben", "--id", "g")
    cli("add", "g", "gold: 3 4")
    before = cli("show", "g", "--json").json
    path.unlink()
    assert cli("show", "g", "--json").json == before
    assert "keeps its own copy" in cli("pads", "update", "g", code=1).err
    write_pad('name = "M"\n[categories]\ngold = -1')
    assert cli("show", "g", "--json").json == before
    assert "Ann wins" in cli("pads", "update", "g").err
    assert scores(cli) == [-3, -4]
    cli("undo", "g")
    assert scores(cli) == [6, 8]


def test_a_pad_game_is_corrected_branched_and_sent_as_text(cli, write_pad, tmp_path):
    write_pad(files.require("wizard", None).text().replace("20 + 10", "50 + 10"))
    cli("new", "mine", "Ann", "Ben", "Cy", "--id", "g")
    cli("add", "g", "bid: 1 0 1", "tricks: 1 0 0", "bid: 0 2 1; tricks: 0 2 0")
    cli("fix", "g", "1", "bid: 1 0 0")
    assert scores(cli) == [110, 120, 40]
    assert "must come first" in cli("strike", "g", "2").out + cli("show", "g").out
    cli("insert", "g", "2", "tricks: 0 0 1")
    cli("what-if", "g", "bid: 0 0 2; tricks: 0 0 2", "--turn", "2", "--id", "w")
    assert (scores(cli), scores(cli, "w")) == ([40, 120, -20], [40, 100, 60])
    cli("edit", "g", "--players", "Cy,Ann,Ben")
    cli("export", "g", "--format", "text", "-o", tmp_path / "g.txt")
    cli("import", tmp_path / "g.txt", "--archive", tmp_path / "other")
    shown = cli("show", "g", "--json", "--archive", tmp_path / "other").json
    assert ([each["score"] for each in shown["players"]], shown["flags"]) == ([-20, 40, 120], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("categories = [birds]", "not TOML"),
        ('[[checks]]\nid = "a b"\nholds = "1"\nmessage = "m"', "letters, digits and hyphens"),
        ("categories = [“birds”]", "straight quotation marks"),
        ('categoris = ["a"]', "line 2: categoris: there is no such key; did you mean 'categories'"),
        (
            "[fields]\na = 1\nb = { mx = 3 }",
            "line 4: fields.b.mx: there is no such key; did you mean 'max'",
        ),
        ('[fields]\na = { of = "side" }', 'fields.a.of: the words allowed here are "player"'),
        ("[fields]\na = { optional = 1 }", "fields.a.optional: expected true or false"),
        (
            "[categories]\na = 1\nlowest_wins = true",
            "line 4: categories.lowest_wins: it belongs at the top",
        ),
        ('[categories]\na = 1\nends = "a > 3"', "categories.ends: it belongs at the top"),
        (
            'fields = ["bid"]\n[score]\nx = "bids * 2"',
            "score.x: there is no field, option, table or value called 'bids'; did you mean 'bid'",
        ),
        ('fields = ["a"]\n[score]\nx = "1 if a = 2 else 0"', "write =="),
        ('fields = ["a"]\n[score]\nx = "if a then 2"', "a choice is written"),
        ('fields = ["a"]\n[values]\nx = "y"\ny = "x"', "needs itself (x → y → x)"),
        ('fields = ["a"]\nrounds = "a"', "rounds: this is settled at the start"),
        ('categories = ["total"]', "'total' has a meaning in formulas"),
        (
            '[fields]\ng = { choices = ["grand"], points = "g == \'grnad\'" }',
            "did you mean 'grand'",
        ),
        (
            'fields = ["a"]\n[[checks]]\nholds = "a"\nmessage = ""\n[[checks]]\nholds = "a"',
            "line 6: checks[2]: add the line message",
        ),
        (
            'categories = ["a"]\n[[examples]]\nplayers = ["A"]\nlines = ["a: 2"]\ntotals = [3]',
            "line 3: examples[1]: it says 3, but the pad gives 2",
        ),
        ('[categories]\na = "6 / a"', "it divides by zero; allow for that case"),
        ("players = 2", "nothing to write down"),
        ("players = 2-4", "a span of numbers is written [2, 4]"),
        ("players = [2, 3, 4]", "as in players = [2, 5]"),
        ("players: 2", "not a colon"),
        ("[boxes]\na = {\nmax = 5 }", "must be on one line"),
        ("ends = 500", 'as in ends = "total >= 500"'),
        ('fields = ["a"]\nends = "500"', "line 3: ends: this would never change"),
        ('fields = ["a"]\nends = "total >= 5,000"', "without commas"),
        ('fields = ["a"]\nends = "total => 50"', "write >= for at least"),
        ('[categories]\na = "=IF(a>8,20,0)"', "a choice is written"),
        ('[categories]\na = "=a*2"', "leave out the ="),
        ('[categories]\na = "(a - 20) x 2"', "to multiply, write *"),
        ('[categories]\na = "2(a - 20)"', "to multiply, write *"),
        ('[categories]\na = "round(a / 2)"', "there are abs, all, any, ceil"),
        ('[categories]\na = "a == max(a)"', "a list belongs, such as everyone.NAME"),
    ],
)
def test_a_mistake_is_named_with_its_file_its_key_and_its_cure(cli, write_pad, text, message):
    path = write_pad(f'name = "Mine"\n{text}')
    error = cli("pads", "check", path, code=1).err
    assert str(path) in error and message in error


def test_a_pad_that_an_editor_saved_with_its_own_ending_is_pointed_out(cli, write_pad):
    path = write_pad(FIVE_LINES)
    path.rename(path.with_name("mine.toml.txt"))
    assert "with the name mine.toml" in cli("pads", "check", "mine", code=1).err


@pytest.mark.parametrize(
    ("command", "title", "names"),
    [
        ("new codenames duet Ann Ben", "Codenames: Duet", ["Ann", "Ben"]),
        ("new azul 🐱 Ben", "Azul", ["🐱", "Ben"]),
        ("log Ticket to Ride Ann=9 Ben=8", "Ticket to Ride", ["Ann", "Ben"]),
    ],
)
def test_a_pads_title_needs_no_quotes(cli, archive, command, title, names):
    cli(*command.split())
    replay = archive.open("last").replay
    assert (replay.details.title.name, [*replay.names]) == (title, names)


def test_a_pad_with_a_mistake_disturbs_nothing_else(cli, write_pad):
    write_pad(b"\x00\xff[[", "broken")
    write_pad(FIVE_LINES, "scores")
    write_pad(FIVE_LINES)
    ran = cli("pads", "--json")
    assert {"mine", "wizard"} <= {pad["id"] for pad in ran.json} - {"broken", "scores"}
    assert "broken.toml" in ran.err and "scores is the name of a ruleset" in ran.err
    assert "broken.toml" in cli("new", "broken", "Ann", code=1).err
    cli("new", "Flügelschlag", "Ann", "--id", "g")
    assert cli("show", "g", "--json").json["title"] == "Wingspan"


def test_a_new_pad_starts_from_the_titles_last_sheet(cli, archive):
    cli("new", "scores", "Ann", "Ben", "--title", "Bärenpark!", "--lowest-wins")
    cli("add", "last", 'bears "big": 1 2', "total: 3 4")
    path = archive.folder / "pads" / "bärenpark.toml"
    assert cli("pads", "new", "bärenpark!").out.strip() == str(path)
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    assert (written["categories"], written["lowest_wins"]) == (
        ['bears "big"', "total points"],
        True,
    )
    cli("pads", "check", "bärenpark")
    assert "already a pad" in cli("pads", "new", "Bärenpark!", code=1).err


@pytest.mark.parametrize("title", ["Wizard", "../../x", "con", "Scores", "???"])
def test_a_new_pad_for_any_title_works_and_stays_in_its_folder(cli, archive, title):
    cli("pads", "new", title)
    (path,) = (archive.folder / "pads").iterdir()
    cli("new", path.stem, "Ann", "Ben", "Cy")


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').getcwd()",
        "open('x')",
        "a.__class__",
        "everyone.a.real",
        "(lambda: 1)()",
        "f'{a}'",
        "{a: 1}",
        "max(a, key=abs)",
        "(b := 1)",
        "[0][0:1]",
        "1 << 99",
        "1e300",
        "(" * 300 + "a" + ")" * 300,
        "-" * 900 + "a",
        "sum(1 for x in [1, 2])",
        "sum(1" + " for x in range(8)" * 9 + ")",
    ],
)
def test_a_formula_that_is_more_than_arithmetic_is_refused_unrun(cli, write_pad, formula):
    write_pad(f'name = "M"\nfields = ["a"]\n[score]\nx = "{formula}"')
    assert "score.x" in cli("new", "mine", "Ann", code=1).err


@pytest.mark.parametrize(
    "formula",
    [
        "9 ** 9 ** 9",
        "[0] * 1000000000",
        "'' * 1000000000",
        "sum(range(1000000000))",
        "(0 - a) ** 0.5",
        "digits(a)",
        "a[0]",
        "sum(zeros)",
        "max(zeros)",
        "rank(1, zeros)",
    ],
)
def test_a_formula_that_would_grow_or_has_no_number_only_flags_its_line(own, formula):
    text = f'fields = ["a"]\ntables.zeros.0 = 0\n[score]\nx = "({formula}) if a else 0"'
    assert own(text, players=1).force("a: 2") == ["pad.formula"]


def test_a_game_stops_scoring_when_its_formulas_have_had_their_share_of_work(own):
    loops = " ".join(f"for {name} in range(8)" for name in "ijkl")
    table = own(f'fields = ["a"]\n[score]\nx = "sum(a {loops})"', players=5)
    rules = [table.force("a: 1 1 1 1 1") for _ in range(100)]
    assert (rules[0], rules[-1]) == ([], ["pad.too-long"])
    assert table.has(1, "score") == 8**4 * rules.count([])


def test_adjustments_count_towards_a_games_work(own, monkeypatch):
    """Each has the bonuses worked out again, and none is a turn."""
    monkeypatch.setattr(limits, "PAD_GAME_STEPS", 1000)
    table = own('fields = ["a"]\n[bonuses]\nx = "total // 100"')
    with pytest.raises(IstanbulError, match="nothing to adjust"):
        for _ in range(100):
            table.play("Ann: adjust score +1")
    assert table.force("a: 1 1 1") == ["pad.too-long"]


def test_many_small_formulas_are_too_much_work_too(cli, write_pad):
    write_pad('name = "M"\nfields = ["a"]\nties = [\n' + '"a",\n' * 1000 + "]")
    assert "too much work" in cli("new", "mine", "Ann", code=1).err


def test_a_log_whose_pad_was_tampered_with_runs_nothing_and_harms_no_other_game(
    cli, archive, write_pad, tmp_path
):
    write_pad('name = "M"\n[categories]\ngold = "gold * 2"')
    cli("new", "mine", "Ann", "--id", "g")
    cli("new", "azul", "Ann", "Ben", "--id", "other")
    log, proof = archive.path_of("g"), tmp_path / "proof"
    attack = f"open('{proof.as_posix()}', 'w')"
    body = log.read_bytes().partition(codec.TRAILER_START)[0].replace(b"gold * 2", attack.encode())
    log.write_bytes(body + codec.trailer(body) + b"\n")
    assert "no such function" in cli("add", "g", "gold: 1", code=1).err
    assert "other" in cli("list").out and not proof.exists()


def test_a_text_with_a_hostile_pad_is_refused_whole(cli, archive, tmp_path):
    pad = '| name = "x"\n| [categories]\n| a = "open(1)"'
    text = f"Ruleset: x\nPlayers: A\nPad:\n{pad}\nResult: no winner"
    (tmp_path / "g.txt").write_text(text, encoding="utf-8")
    assert "no such function" in cli("import", tmp_path / "g.txt", code=1).err
    assert archive.logs() == {}


def test_every_shipped_pad_fits_the_schema_and_the_manual_names_every_key():
    schema = json.loads((ROOT / "schemas/pad.schema.json").read_text(encoding="utf-8"))
    validator = jsonschema.Draft202012Validator(schema)
    for id in files.at_hand(None):
        validator.validate(tomllib.loads(registry.find(id).definition))
    page = (ROOT / "docs/writing-pads.md").read_text(encoding="utf-8")
    keys = {key for part in schema["$defs"].values() for key in part["properties"]}
    assert [key for key in sorted(keys) if f"`{key}`" not in page and f"{key} = " not in page] == []
