import textwrap

import pytest
from msgspec.structs import replace

from istanbul.archive import Archive
from tabletop import DICE_OPENING

TABLES = (
    "SELECT game_id, title_id, ruleset, played_on, started_at, lower(location), minutes, quantity,"
    " status, counted, simulated, turns, options, lower(comments) FROM games",
    "SELECT game_id, seat, player_id, score, place, won, lower(team), lower(role) FROM results",
    "SELECT game_id, seq, turn, seat, lower(data) FROM events",
    "SELECT game_id, turn, rule FROM flags",
    "SELECT game_id, turn, lower(text) FROM notes",
    "SELECT game_id, title_id FROM expansions",
)


def facts(cli, *where):
    found = [cli("sql", f"{q} ORDER BY ALL", "--format", "csv", *where).out for q in TABLES]
    return [" ".join(table.split()) for table in found]


@pytest.fixture
def evening(cli):
    """A game of each awkward kind."""
    settings = "--set", "tiles_stack=no", "--set", "prices.goods=4,5,7"
    cli("new", "dice", "Ann", "Smith, Jo", "guest", "--id", "dice1", *settings)
    cli("add", "dice1", "Ann: adjust lira 3", *DICE_OPENING[:4], "?", "--force")
    cli("add", "dice1", "Ann: roll rrrrl; ruby red", "Guest: quit", "--force")
    cli("note", "dice1", "0", "A close one:\n\n1. really\nResult: fun")
    cli("note", "dice1", "2", "Bold")
    cli("finish", "dice1", "--winner", "Smith, Jo")
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "shrunk")
    cli("add", "shrunk", *DICE_OPENING[:4])
    cli("edit", "shrunk", "--players", "Ann,Ben")
    cli("new", "scores", "Ann", "2", "--id", "sheet", "--title", "Wingspan", "--lowest-wins")
    cli("add", "sheet", "birds: 4+5 7", "Ann: 3", "Ann: adjust score +2")
    declared = "--team", 'The "A"; team=Ann,Ben', "--role", "Cy=Spy", "--expansion", "One, Two"
    cli("log", "Tichu", "Ann=20+5", "Ben=25", "Cy=lots", *declared, "--comments", "Good\nfun")
    return cli("export", "--format", "text").out


def test_a_game_is_a_header_and_a_line_a_turn(cli):
    cli("new", "dice", "Ann", "Ben", "--id", "g", "--date", "2025-03-01", "--set", "tiles_stack=no")
    cli("add", "g", "roll rrrrl; ruby red; lira")
    cli("note", "g", "Lucky")
    assert cli("export", "g", "--format", "text").out == textwrap.dedent("""\
        Istanbul game g
        Ruleset: dice
        Date: 2025-03-01
        Players: Ann, Ben
        Option: tiles_stack=no

        1. Ann: roll rrrrl; ruby red; lira
           Note: Lucky
        Result: still playing
        """)


def mangled(text):
    yield text.upper().replace("\n", "\r\n")
    yield text.lower().replace(" ", " \u00a0").replace("\n", " \r\r\t")
    yield "Look at this!\n```\n" + textwrap.indent(text, "> ") + "```\nWho is in on Friday?"


def test_games_come_back_the_same_whatever_an_editor_did(cli, bring, evening, tmp_path, elsewhere):
    expected = facts(cli)
    assert "turn.order" in expected[3] and "turn.no-seat" in expected[3]
    assert bring(evening, *elsewhere) == "plays.dat: 4 new, 0 updated, 0 unchanged, 0 skipped\n"
    assert cli("export", "--format", "text", *elsewhere).out == evening
    for number, text in enumerate(mangled(evening)):
        fresh = "--archive", tmp_path / str(number)
        bring(text, *fresh)
        assert facts(cli, *fresh) == expected
        assert "0 new, 0 updated, 4 unchanged" in bring(text, *elsewhere)
        assert "0 new, 0 updated, 4 unchanged" in bring(text)


@pytest.mark.parametrize("ruleset", ["board", "dice", "lite"])
def test_whole_games_of_each_ruleset_come_back_as_notation(cli, bring, archive, elsewhere, ruleset):
    cli("simulate", ruleset, "--games", "1", "--players", "2", "--seed", "3")
    text = cli("export").out
    assert "Simulated: yes" in text and "Events:" not in text
    bring(text.upper(), *elsewhere)
    ours, theirs = (each.open("last").replay for each in (archive, Archive(elsewhere[1])))
    assert [line.move for line in theirs.lines] == [line.move for line in ours.lines]
    # The names came back in capitals.
    assert replace(theirs.state, clock=ours.state.clock) == ours.state
    assert (len(theirs.lines), theirs.standings) == (len(ours.lines), ours.standings)
    assert theirs.header.simulated


SHORT = "Istanbul game g\nRuleset: scores\nTitle: Azul\nPlayers: Ann, Ben\n1. 5 7\n"


@pytest.mark.parametrize(
    ("first_line", "has_id"),
    [("[19:02] Ann: Istanbul game g", True), ("Istanbul game g (close!)", True), ("", False)],
)
def test_the_first_line_may_have_other_words_or_be_missing(bring, sql, first_line, has_id):
    assert "1 new" in bring(SHORT.replace("Istanbul game g", first_line))
    assert sql("SELECT game_id = 'g', turns FROM games") == [(has_id, 1)]


def test_a_longer_text_of_an_imported_game_adds_its_turns(bring, sql):
    assert "may be cut off" in bring(SHORT)
    assert "1 updated" in bring(SHORT + "2. 9 1\nNote: wow\nStatus: finished\n")
    assert "1 unchanged" in bring(SHORT)
    assert sql("SELECT player, score FROM results WHERE won") == [("Ann", 14)]
    assert sql("SELECT turn, text FROM notes") == [(2, "wow")]


def test_the_users_corrections_outlast_the_text(bring, cli, sql):
    bring(SHORT)
    cli("undo", "g")
    assert "1 unchanged" in bring(SHORT)
    assert "yours is kept" in bring(SHORT + "2. 9 1\n")
    assert sql("SELECT turns FROM games") == [(0,)]


def test_another_game_with_the_same_chosen_id_is_kept_apart(bring, cli, sql):
    cli("log", "Root", "Cy=1", "--id", "g")
    assert "1 new" in bring(SHORT)
    assert "1 unchanged" in bring(SHORT)
    assert sql("SELECT title FROM games ORDER BY game_id") == [("Root",), ("Azul",)]


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("3. 1 1", "line 11: this is numbered 3, but turn 2 is next"),
        ("2. 1 x", "line 11: 'x' is not a number"),
        ("Loaction: Home", "did you mean 'location'"),
        ("Option: box=/some/file", "no option 'box'"),
        ("Seat 3: won", "nobody for seat 3"),
        ("Date: 2025-01-01 25:00", "line 11"),
        ('2. 1 1\nEvents: 0 [{"type":"nonsense"}]', "line 12"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(bring, archive, extra, said):
    assert said in bring(SHORT + SHORT.replace(" g\n", " h\n") + extra, code=1)
    assert archive.logs() == {}
