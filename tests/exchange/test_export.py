import csv
import io
import json
from urllib.parse import unquote

import duckdb
import pytest

from istanbul.archive import Archive
from istanbul.query import cache

HELD = {
    "bgg": "title, played_on, location, minutes, quantity, simulated, comments, seat, player, "
    "score, coalesce(won, false), started, first_play",
    "bgstats": "title, played_on, started_at, location, minutes, rounds, quantity, status, "
    "counted, rated, simulated, comments, variant, cooperative, lowest_wins, seat, player, score, "
    "score_text, place, won, team, role, started, first_play, npc, "
    "(SELECT list(expansion ORDER BY 1) FROM expansions e WHERE e.game_id = games.game_id)",
}
HELD["csv"] = HELD["bgstats"]
HELD["text"] = HELD["bgstats"] + ", game_id, turns"

FROM_BGG = """<plays><play id="5" date="0000-00-00" quantity="3" nowinstats="1">
<item name="Go"/></play>
<play id="6" date="2024-01-05" quantity="0"><item name="Go" objectid="188"/><players>
<player name="Ann" username="Ann_X" score="49-46" win="0" rating="7"/></players></play></plays>"""
BACKUP = {
    "userInfo": {"meRefId": 8},
    "tags": [{"id": 4, "uuid": "T", "name": "Family"}],
    "games": [{"id": 9, "uuid": "G-1", "name": "Azul", "bggId": 230802, "designers": "Somebody"}],
    "players": [{"id": 8, "uuid": "P-1", "name": "Ann", "tags": [{"tagRefId": 4}]}],
    "plays": [
        {
            "uuid": "X-1",
            "gameRefId": 9,
            "playDate": "2024-01-05 20:00:00",
            "modificationDate": "2024-01-05 21:00:00",
            "scoresheet": '{"rounds":[]}',
            "playerScores": [{"playerRefId": 8, "score": "21,7", "winner": True, "mood": "fine"}],
        }
    ],
}


def facts(folder, format):
    query = f"SELECT {HELD[format]} FROM games LEFT JOIN results USING (game_id) ORDER BY ALL"
    return cache.run(Archive(folder), lambda connection: connection.execute(query).fetchall())


def exported(cli, *arguments):
    return json.loads(cli("export", *arguments, "--format", "bgstats").out)


def test_every_format_brings_back_what_it_can_hold(cli, bring, archive, tmp_path):
    bring(FROM_BGG)
    bring(BACKUP)
    cli("log", "+1", "=A1=3", "Smith, Jo=-2", "guest=-2", "guest", "--lowest-wins", "--id", "g")
    cli(
        "log",
        "Hanabi",
        "Ann=20+5",
        "Ben",
        "--lost",
        "--comments",
        'Q&amp;A <b>\n"two"',
        "--id",
        "h",
    )
    cli("log", "Hanabi", "Ann", "Ben", "--coop", "--expansion", "A; B", "--role", "Ann=Red")
    cli("log", "Tichu", "Ann=9", "Ben=9", "Cy=lots", "--team", "Ann,Ben", "--minutes", "45")
    bring("date,game,players,scores,winner\n2024-01-13,go,ann+Cy,5+3,")
    cli("new", "scores", "Ann", "Ben", "--title", "Wingspan", "--location", "Café")
    cli("add", "last", "5 7")
    cli("simulate", "lite", "--games", "1", "--players", "2", "--seed", "1")
    cli("players", "rename", "Ben", "Benjamin")
    for format in HELD:
        text = cli("export", "--format", format).out
        assert "10 new" in bring(text, "--archive", tmp_path / format)
        assert facts(tmp_path / format, format) == facts(archive.folder, format), format
        assert "0 new, 0 updated, 10 unchanged" in bring(text), format


def test_a_changed_export_does_not_overwrite_but_its_new_rows_come_in(cli, bring, sql):
    cli("log", "Azul", "Ann=5", "--date", "2024-01-01")
    text = cli("export", "--format", "csv").out.replace(",5,5,", ",6,6,")
    said = bring(text + ",2024-01-02,Azul,1,Ann,7\n" * 2)
    assert "2 new, 0 updated, 0 unchanged, 1 skipped" in said and "yours is kept" in said
    assert sql("SELECT list(score ORDER BY score) FROM results") == [([5, 7, 7],)]


def test_a_play_goes_back_to_the_app_with_its_uuids_and_unknown_keys(cli, bring):
    bring(BACKUP)
    cli("log", "azul", "Ben=1", "ann=2")
    file = exported(cli)
    assert file["plays"][0].items() >= {"uuid": "X-1", "scoresheet": '{"rounds":[]}'}.items()
    assert file["plays"][0]["playerScores"][0].items() >= {"score": "21,7", "mood": "fine"}.items()
    assert file["players"][0]["tags"] == [{"tagRefId": file["tags"][0]["id"]}]
    alone = exported(cli, "last")
    assert [game["uuid"] for game in alone["games"]] == ["G-1"]
    assert alone["players"][1]["uuid"] == "P-1"
    assert alone["userInfo"]["meRefId"] == 2
    assert alone == exported(cli, "last")


def test_an_edit_changes_only_itself_and_the_edit_time(cli, bring):
    cli("log", "Hanabi", "Ann=20+5", "--won", "--role", "Ann=Red", "--comments", "Close")
    bring(BACKUP)
    before = exported(cli)
    for game in cli("list", "--json").json:
        cli("edit", game["id"], "--location", "Home")
    after = exported(cli)
    assert "0 new, 0 updated" in bring(after)
    assert after["plays"][0]["modificationDate"] > before["plays"][0]["modificationDate"]
    for old, new in zip(before["plays"], after["plays"], strict=True):
        assert new == old | {"locationRefId": 1, "modificationDate": new["modificationDate"]}
    assert after | {"plays": [], "locations": []} == before | {"plays": []}


def test_editing_a_play_does_not_log_its_expansion_again(cli):
    cli("log", "Istanbul", "Ann=6", "Ben=4", "--expansion", "Letters & Seals")
    for _ in range(2):
        cli("edit", "last", "--score", "Ben=5")
    (play,) = exported(cli)["plays"]
    assert len(play["expansionPlays"]) == 1
    assert [seat["score"] for seat in play["playerScores"]] == ["6", "5"]


def test_every_seat_has_what_the_app_insists_on(cli):
    cli("log", "Azul", "Ann=20+5", "guest", "--date", "2024-01-05")
    assert [seat["startPlayer"] for seat in exported(cli)["plays"][0]["playerScores"]] == [
        False
    ] * 2
    address, _, data = cli("export", "last", "--format", "link").out.strip().partition("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert json.loads(unquote(data))["players"] == [
        {"name": "Ann", "sourcePlayerId": "ann", "startPlayer": False, "winner": True}
        | {"score": 25, "rank": 1},
        {"name": "Guest", "sourcePlayerId": "guest 2", "startPlayer": False, "winner": False}
        | {"rank": 2},
    ]


def test_merged_people_go_out_as_one(cli):
    cli("log", "Azul", "Ben=1")
    cli("log", "Azul", "Benny=2")
    cli("players", "merge", "Benny", "Ben")
    assert [player["name"] for player in exported(cli)["players"]] == ["Ben"]


def test_a_formula_stays_text_in_a_spreadsheet(cli):
    cli("log", "@Home", "=1+1=-2")
    (row,) = csv.DictReader(io.StringIO(cli("export", "--format", "csv").out))
    assert (row["title"], row["player"], row["score"]) == ("'@Home", "'=1+1", "-2")


@pytest.fixture
def three(cli):
    cli("log", "Azul", "Ann=1", "--date", "2024-01-01", "--id", "a")
    cli("log", "Root", "Ben=1", "--date", "2025-01-01", "--id", "b")
    cli("log", "Root", "Cy=1", "--date", "2025-01-01", "--id", "c")
    cli("void", "c")


def test_filters_choose_the_games_and_a_damaged_log_is_not_passed_over(cli, archive, three):
    def ids(*options, code=0):
        text = cli("export", "--format", "csv", *options, code=code).out
        return "".join(row["play_id"] for row in csv.DictReader(io.StringIO(text)))

    assert ids() == "ab"
    assert ids("c", "a") == "ca"
    assert ids("--player", "ben") == ids("--since", "2024-06-01") == ids("--title", "roo") == "b"
    assert ids("a", "--title", "Root") == ""
    assert "one game, not 2" in cli("export", "--format", "link", code=1).err
    archive.find("b").write_text("junk\n")
    assert ids(code=1) == "a"


def test_all_tables_go_out_as_parquet_or_as_one_database(cli, three, tmp_path):
    cli("export", "--format", "parquet", "--output", tmp_path / "tables")
    players = duckdb.read_parquet(str(tmp_path / "tables" / "results.parquet")).select("player")
    assert sorted(players.fetchall()) == [("Ann",), ("Ben",)]
    cli("export", "--output", tmp_path / "games.duckdb", "--title", "Azul")
    with duckdb.connect(tmp_path / "games.duckdb") as database:
        assert database.sql("SELECT player FROM players").fetchall() == [("Ann",)]
        names = [name for (name,) in database.sql("SHOW TABLES").fetchall()]
        ours = {row["name"] for row in cli("sql", "SHOW TABLES", "--format", "json").json}
        assert set(names) == ours - {"luck", "win_chances", "turning_points", "game_comebacks"}
        for name in names:
            database.table(name).fetchall()
        comment = "SELECT comment FROM duckdb_tables() WHERE table_name = 'games'"
        assert "Each game" in database.sql(comment).fetchall()[0][0]
