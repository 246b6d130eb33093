"""What a source said goes back to it, and crosses to the formats that have a field for it."""

import codecs
import csv
import io
import json
import subprocess
import sys
from copy import deepcopy
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

import pytest

from istanbul.archive import Archive

STAMP = {"modificationDate": "2024-01-05 21:00:00"}
BACKUP = {
    "userInfo": {"meRefId": 8, "device": "phone"},
    "tags": [
        {"id": 4, "uuid": "T-1", "name": "Late; loud"},
        {"id": 6, "uuid": "T-2", "name": "Idle"},
    ],
    "games": [
        {"id": 9, "uuid": "G-1", "name": "Coup", "bggId": 131357, "noPoints": True},
        {"id": 3, "uuid": "G-2", "name": "Unplayed", "copies": [{"statusOwned": 1}]},
    ],
    "players": [{"id": 8, "uuid": "P-1", "name": " Ann"}, {"id": 2, "uuid": "P-2", "name": "Ben"}],
    "challenges": [{"uuid": "C-1", "name": "10x10", "games": [{"gameRefId": 3}]}],
    "novelty": {"x": 1},
    "plays": [
        STAMP
        | {"uuid": "X-1", "gameRefId": 9, "playDate": "2024-01-05 20:00:00", "scoringSetting": 11}
        | {"tags": [{"tagRefId": 4}]}
        | {
            "playerScores": [
                {"playerRefId": 8, "startPosition": "2", "role": "Duke", "teamRole": "Red"},
                {"playerRefId": 2, "startPosition": "1", "winner": True},
            ]
        }
    ],
}
PAGE = """<plays username="ann" userid="7"><play id="5" date="2024-01-05" mood="fine">
<item name="Tichu" objectid="215"/><weather sky="grey"/><players>
<player name="Ann" startposition="2" color="Team 1" win="1" rating="7"/>
<player name="Ben" startposition="1" color="Team 2" win="0"/></players></play></plays>"""


def to_the_app(cli, *arguments):
    return cli("export", "--format", "bgstats", *arguments).json


def to_bgg(cli, *arguments):
    return fromstring(cli("export", "--format", "bgg", *arguments).out)


def test_a_whole_export_is_the_backup_and_a_chosen_game_goes_without_the_rest(cli, bring, archive):
    bring(BACKUP)
    for private in archive.private_folder().iterdir():
        private.unlink()
    assert to_the_app(cli).items() >= BACKUP.items()
    alone = to_the_app(cli, "last")
    assert alone.keys().isdisjoint({"challenges", "novelty"})
    assert [game["name"] for game in alone["games"]] == ["Coup"]


def test_the_rest_of_a_backup_is_stored_once_and_goes_with_unimport(cli, bring, archive):
    bring(BACKUP | {"userInfo": {"meRefId": 8, "cloudEmail": "a@example.org"}}, name="a.json")
    cli("log", "Azul", "Cy=1", "--location", "Home")
    cli("players", "rename", "Ben", "Benjamin")
    bring(to_the_app(cli))
    (stored,) = (archive.folder / "sources").iterdir()
    assert "10x10" in stored.read_text("utf-8") and "example.org" not in stored.read_text("utf-8")
    cli("unimport", "a.json", "--yes")
    assert not stored.exists() and "challenges" not in to_the_app(cli)


def test_a_damaged_remainder_is_named_and_the_plays_still_go_out(cli, bring, archive):
    bring(BACKUP)
    (stored,) = (archive.folder / "sources").iterdir()
    stored.write_text("{")
    ran = cli("export", "--format", "bgstats", code=1)
    assert stored.name in ran.err and len(ran.json["plays"]) == 1


def test_two_backups_with_clashing_numbers_keep_their_references(cli, bring):
    other = json.loads(json.dumps(BACKUP).replace("-1", "-7").replace("-2", "-8"))
    other["games"][1]["name"] = "Another"
    bring(BACKUP)
    bring(other, name="other.json")
    file = to_the_app(cli)
    games = {game["id"]: game["uuid"] for game in file["games"]}
    assert {c["uuid"]: games[c["games"][0]["gameRefId"]] for c in file["challenges"]} == {
        "C-1": "G-2",
        "C-7": "G-8",
    }
    assert {p["uuid"]: games[p["gameRefId"]] for p in file["plays"]} == {"X-1": "G-1", "X-7": "G-7"}


@pytest.mark.parametrize("format", ["text", "csv", "bgstats", "bgg"])
def test_titles_of_one_bgg_id_come_back_as_joined_or_apart_as_they_were(
    cli, bring, archive, elsewhere, format
):
    def backup(*games):
        return {
            "games": [
                {"id": uuid, "uuid": uuid, "name": name, "bggId": 13} for uuid, name in games
            ],
            "plays": [{"uuid": f"p{uuid}", "gameRefId": uuid} for uuid, _ in games],
        }

    def titles(archive):
        return {id: archive.open(id).replay.details.title.id for id in archive.logs()}

    bring(backup(("a", "Catan"), ("b", "Catan"), ("c", "Catan: Solo")))
    bring(backup(("d", "Die Siedler von Catan")), name="other.json")
    assert sorted(titles(archive).values()) == ["catan", "catan", "catan (2)", "catan: solo"]
    bring(cli("export", "--format", format).out, *elsewhere)
    assert titles(Archive(elsewhere[1])) == titles(archive)


def test_a_play_that_is_still_here_does_not_go_with_its_tombstone(cli, bring):
    bring(BACKUP)
    gone = [{"uuid": uuid, "modificationDate": "2025-01-01 00:00:00"} for uuid in ("x-1", "x-2")]
    bring(BACKUP | {"plays": [], "deletedObjects": gone})
    assert to_the_app(cli)["deletedObjects"] == gone[1:]


def test_a_setting_changes_only_after_an_edit_and_stays_without_points(cli, bring):
    bring(BACKUP)
    cli("edit", "last", "--minutes", "20")
    assert to_the_app(cli)["plays"][0]["scoringSetting"] == 11
    cli("edit", "last", "--set", "cooperative=yes")
    assert to_the_app(cli)["plays"][0]["scoringSetting"] == 14


def test_a_seats_own_fields_follow_its_player_to_another_seat(cli, bring):
    bring(BACKUP)
    cli("edit", "last", "--players", "Ben,Cy,Ann")
    seats = to_the_app(cli)["plays"][0]["playerScores"]
    assert [seat.get("startPosition") for seat in seats] == ["1", None, "2"]


@pytest.mark.parametrize("format", ["text", "csv"])
def test_tags_team_roles_and_positions_cross_to_the_app(cli, bring, elsewhere, format):
    bring(BACKUP)
    bring(cli("export", "--format", format).out, *elsewhere)
    file = to_the_app(cli, *elsewhere)
    (play,), (tag,) = file["plays"], file["tags"]
    assert (play["uuid"], file["games"][0]["bggId"]) == ("x-1", 131357)
    assert (tag["name"], play["tags"]) == ("Late; loud", [{"tagRefId": tag["id"]}])
    expected = {"startPosition": "2", "role": "Duke", "teamRole": "Red"}
    assert play["playerScores"][0].items() >= expected.items()


def test_the_turn_order_crosses_between_the_app_and_bgg(cli, bring, sql, elsewhere):
    bring(BACKUP)
    assert sql("SELECT player FROM results WHERE started") == [("Ben",)]
    assert [seat.get("startposition") for seat in to_bgg(cli).iter("player")] == ["2", "1"]
    bring(PAGE, *elsewhere)
    seats = to_the_app(cli, *elsewhere)["plays"][0]["playerScores"]
    assert [(s["startPosition"], s["team"]) for s in seats] == [("2", "1"), ("1", "2")]


def test_what_bgg_said_goes_back_beside_an_edit(cli, bring):
    bring(PAGE)
    cli("edit", "last", "--location", "Home", "--score", "Ben=3")
    page = to_bgg(cli)
    assert (page.get("username"), page.find("play/weather").get("sky")) == ("ann", "grey")
    assert page[0].attrib == {"id": "5", "date": "2024-01-05", "mood": "fine", "location": "Home"}
    assert [(s.get("rating"), s.get("score")) for s in page.iter("player")] == [
        ("7", None),
        (None, "3"),
    ]


def test_winners_with_the_lowest_scores_show_how_a_title_is_won(cli, bring):
    seats = '<player name="Ann" score="5" win="1"/><player name="Ben" score="9" win="0"/>'
    play = f'<play id="{{}}"><item name="Skyjo"/><players>{seats}</players></play>'
    bring(f"<plays>{''.join(map(play.format, '123'))}</plays>")
    assert "Ann wins" in cli("log", "Skyjo", "Ann=10", "Ben=50").err


def test_an_edit_in_the_app_outranks_what_rode_with_the_play(cli, bring, elsewhere):
    cli("log", "Azul", "Ann=1", "--minutes", "0", "--date", "2024-01-05")
    file = to_the_app(cli)
    file["plays"][0]["durationMin"] = 25
    bring(file, *elsewhere)
    details = Archive(elsewhere[1]).open("last").replay.details
    assert (details.minutes, details.started_at) == (25, None)


@pytest.mark.parametrize(
    ("rider", "expected"),
    [
        ({"quantity": 3, "started_at": None}, (3, "Coup")),
        ({"values": {"quantity": [1, -1]}}, (1, "Coup")),
        ({"values": {"title": [["coup", "Coup"], ["", ""]], "x": 1}, "game": "../x"}, (1, "Coup")),
    ],
)
def test_an_older_rider_is_read_and_a_senseless_one_is_passed_over(bring, archive, rider, expected):
    file = deepcopy(BACKUP)
    file["plays"][0]["metaData"] = json.dumps({"istanbul": rider})
    bring(file)
    details = archive.open("last").replay.details
    assert (details.quantity, details.title.name) == expected


@pytest.mark.parametrize(("ruleset", "number"), [("board", 148949), ("dice", 235488)])
def test_a_rulesets_game_goes_out_under_its_bgg_id(cli, ruleset, number):
    cli("new", ruleset, "Ann", "Ben")
    link = json.loads(unquote(cli("export", "--format", "link").out.partition("=")[2]))
    assert link["game"]["bggId"] == to_the_app(cli)["games"][0]["bggId"] == number
    assert to_bgg(cli).find("play/item").get("objectid") == str(number)


def test_a_csv_file_is_made_for_excel_and_comes_back_from_it(cli, bring, tmp_path, elsewhere):
    bring(BACKUP)
    cli("log", "Azul", "Zoë=0.00001", "Ben=2", "--comments", "'=1+1", "--id", "g")
    cli("export", "--output", tmp_path / "plays.csv")
    data = (tmp_path / "plays.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8) and data.count(b"\r\n") == data.count(b"\n") == 5
    piped = cli("export", "--format", "csv").out
    assert piped == data.decode("utf-8-sig").replace("\r\n", "\n")
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(csv.reader(io.StringIO(piped)))
    assert "2 new" in bring(saved.getvalue().replace("true", "TRUE"), *elsewhere)
    assert cli("export", "--format", "csv", *elsewhere).out == piped


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Michał"),
        ("cp1250", "Łukasz; Małgorzata; Staś"),
        ("cp1252", "Søren; Hélène; João; Iñaki; Þór"),
        ("cp1251", "Иван; Ольга; Дмитрий; Наталья; Александр; Екатерина; Светлана; Борис"),
    ],
)
def test_an_old_encoding_is_read_rightly_and_named(bring, archive, encoding, names):
    said = bring("date,game,players\n" + f"2024-01-05,Azul,Ben; {names}\n" * 30, encoding=encoding)
    assert archive.open("last").replay.names == ["Ben", *names.split("; ")]
    assert f"read as {encoding}" in said


def test_utf8_and_the_table_of_formats_load_nothing_slow():
    code = (
        "import sys, istanbul.text, istanbul.exchange.formats; istanbul.text.decode('ë'.encode());"
        "print([m for m in sys.modules if 'chardet' in m or 'exchange.bg' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
