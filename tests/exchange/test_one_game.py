"""One game is one game, one title one title, and one person has one seat, whatever the file."""

from datetime import date
from itertools import permutations

import pytest

from istanbul.archive import Archive
from istanbul.exchange.days import moment
from istanbul.exchange.detect import read_files
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.plays import Hints
from istanbul.game.game import Game

FORMATS = ("text", "csv", "bgstats", "bgg")
POSTED = """<plays><play id="81234567" date="2024-01-05"><item name="Go" objectid="188"/>
<players><player name="Ann" score="5" win="1"/></players></play></plays>"""


def exports(cli, folder, *options):
    folder.mkdir()
    for format in FORMATS:
        cli("export", "--format", format, "-o", folder / format, *options)
    return {format: folder / format for format in FORMATS}


def games_after(folder, paths):
    archive = Archive(folder)
    for path in paths:
        (tally,) = import_readings(archive, read_files([path], Hints()))
        assert not tally.skipped
    replays = (Game(path).replay for path in archive.newest_first())
    return [replay for replay in replays if not replay.history.voided]


@pytest.mark.parametrize("id", [["--id", "friday"], []], ids=["chosen id", "random id"])
def test_a_game_is_one_in_every_order_of_formats(cli, tmp_path, id):
    cli("log", "Azul", "Ann=54", "Ben=40", *id)
    files = exports(cli, tmp_path / "files")
    for order in permutations(FORMATS):
        (game,) = games_after(tmp_path / "-".join(order), map(files.get, order))
        assert game.winners == ["Ann"], order


@pytest.mark.parametrize("ruleset", ["scores", "dice"])
def test_a_game_has_its_turns_whichever_file_comes_first(cli, tmp_path, ruleset):
    cli("new", ruleset, "Ann", "Ben", "--id", "friday")
    cli("add", "friday", "5 7" if ruleset == "scores" else "roll rrrrl; ruby red")
    cli("finish", "friday", "--winner", "Ben")
    files = exports(cli, tmp_path / "files")
    for format in FORMATS[1:]:
        folder, result, text = tmp_path / format, files[format], files["text"]
        for paths in ([result, text], [result, text]):
            assert [game.turn for game in games_after(folder, paths)] == [1]
        cli("unimport", text, "--yes", "--archive", folder)
        has_a_sheet = (ruleset, format) == ("scores", "bgstats")
        assert [game.turn for game in games_after(folder, [])] == [has_a_sheet]
        assert [game.turn for game in games_after(folder, [text])] == [1]
        for path in (result, text):
            cli("unimport", path, "--yes", "--archive", folder)
        assert games_after(folder, []) == []


def test_two_games_that_were_both_called_friday_stay_two(cli, tmp_path, elsewhere):
    cli("log", "Azul", "Ann=54", "Ben=40", "--id", "friday")
    cli("log", "Azul", "Ann=54", "Ben=61", "--id", "friday", *elsewhere)
    ours, theirs = exports(cli, tmp_path / "ours"), exports(cli, tmp_path / "theirs", *elsewhere)
    for one in FORMATS:
        for other in FORMATS:
            paths = [ours[one], theirs[other], ours[other], theirs[one]]
            games = games_after(tmp_path / f"{one}-{other}", paths)
            assert sorted(game.winners for game in games) == [["Ann"], ["Ben"]], (one, other)


def test_a_posted_play_and_its_export_are_one(cli, bring, tmp_path):
    bring(POSTED, name="posted.xml")
    for format, path in exports(cli, tmp_path / "files").items():
        for number, paths in enumerate(permutations([path, tmp_path / "posted.xml"])):
            assert len(games_after(tmp_path / f"{format}{number}", paths)) == 1


def shelf(owner, *names, number=13):
    games = [
        {"id": n, "uuid": f"{owner}{name}", "name": name, "bggId": number}
        for n, name in enumerate(names, 1)
    ]
    plays = [{"uuid": f"play {game['uuid']}", "gameRefId": game["id"]} for game in games]
    return {"games": games, "plays": plays}


def test_one_id_on_boardgamegeek_is_one_title(bring, sql):
    bring(shelf("a", "Catan"))
    assert "Die Siedler von Catan is Catan" in bring(shelf("b", "Die Siedler von Catan"))
    bring(shelf("c", "Catan"))
    bring(shelf("d", "Catan", number=0))
    bring("date,game,winner\n2024-01-05,Die Siedler von Catan,Ann")
    bring(shelf("e", "Catan", number=14))
    assert sql("SELECT title_id, games FROM titles ORDER BY 1") == [("catan", 5), ("catan (2)", 1)]


def test_variants_in_one_file_stay_apart_and_leave_the_base_game_its_title(bring, sql):
    bring(shelf("a", "Catan"))
    bring(shelf("b", "Two-handed settlers", "Catan"))
    assert sql("SELECT title, games FROM titles") == [("Catan", 2), ("Two-handed settlers", 1)]


@pytest.mark.parametrize(
    "file",
    ["date,game,Ben,Benjamin\n2024-01-05,Hive,2,7", "Ruleset: scores\nPlayers: Ben, Benjamin\n"],
    ids=["sheet", "text"],
)
def test_merged_people_cannot_share_a_play(cli, bring, archive, file):
    cli("log", "Go", "Ben=1")
    cli("log", "Go", "Benjamin=1")
    cli("players", "merge", "Ben", "Benjamin")
    assert "Ben and Benjamin are one player" in bring(file)
    assert len(archive.logs()) == 2


def test_a_name_with_two_seats_is_two_people(bring, archive):
    twice = POSTED.replace("</players>", '<player name="ann" score="2" win="0"/></players>')
    assert "taken for two people" in bring(twice)
    assert [seat.player for seat in archive.open("last").replay.details.seats] == ["ann", "ann (2)"]
    assert "1 unchanged" in bring(twice)


def test_two_digits_are_never_a_year_to_come(bring):
    year = date.today().year
    assert moment(f"25/12/{(year + 2) % 100:02}", "dmy")[0].year == year - 98
    assert moment(f"01/01/{year % 100:02}", "dmy")[0].year == year
    assert "lies in the future" in bring(f"date,game,winner\n{year + 2}-01-05,Go,Ann")


def test_variants_from_two_files_are_offered_for_merging(bring, cli):
    bring(shelf("a", "Catan"))
    bring(shelf("b", "Catan: Das Spiel"))
    (pair,) = cli("titles", "duplicates", "--json").json
    assert pair["reason"] == "one id on BoardGameGeek"


def test_a_later_export_of_a_chosen_id_updates_its_game(cli, tmp_path):
    cli("log", "Azul", "Ann=5", "Ben=4", "--id", "friday")
    before = exports(cli, tmp_path / "before")
    cli("edit", "friday", "--score", "Ann=1", "--score", "Ben=2")
    after = exports(cli, tmp_path / "after")
    for format in FORMATS:
        (game,) = games_after(tmp_path / format, [before[format], after[format]])
        assert game.winners == ["Ben"], format
