import os
import shutil
import subprocess
import sys

import duckdb
import pytest
from msgspec.structs import replace

from istanbul.log import codec
from istanbul.query.cache import freshness, recent_rows
from istanbul.query.projection import table_files
from tabletop import DICE_OPENING

FIXED = {
    "games": "game_id title ruleset played_on location minutes quantity status counted simulated "
    "player_count turns source",
    "results": "game_id seat player score score_text place won team role",
    "turns": "game_id turn round seat player notation seconds rubies lira",
    "events": "game_id seq turn seat type recorded_at data",
    "flags": "game_id turn rule message",
}


@pytest.fixture
def game(archive):
    game = archive.new("dice", ["Ann", "Ben", "Cy"], id="g")
    for line in DICE_OPENING:
        game.add(line)
    return game


def caches(archive):
    return list(archive.folder.glob(".istanbul/cache-*.duckdb"))


@pytest.mark.parametrize("table", FIXED)
def test_an_empty_archive_has_empty_tables_and_stays_uncreated(archive, sql, table):
    assert sql(f"SELECT {FIXED[table].replace(' ', ', ')} FROM {table}") == []
    assert not archive.folder.exists()


def test_every_table_and_column_has_a_comment(sql):
    where = (
        "WHERE database_name = 'archive' AND schema_name = 'main' AND coalesce(comment, '') = ''"
    )
    assert sql(f"SELECT table_name FROM duckdb_tables() {where}") == []
    assert sql(f"SELECT table_name, column_name FROM duckdb_columns() {where}") == []


def test_the_dice_game_has_typed_tables(game, sql):
    assert sql("SELECT turn, player, source, price, assumed FROM rubies ORDER BY turn") == [
        (1, "Ann", "red", 4, False),
        (5, "Ben", "lira", 10, False),
        (6, "Cy", "red", 5, True),
    ]
    assert sql("SELECT faces FROM rolls WHERE purpose = 'reroll'") == [(["lira", "lira"],)]
    assert sql("SELECT player, tile, cost FROM tiles") == [("Ben", "lira", "ggg")]
    assert sql("SELECT card FROM cards") == [("gain 4 lira others 1 lira",)]
    assert sql("SELECT markers FROM dice_actions WHERE turn = 6 AND number = 1") == [(["red"] * 2,)]
    assert sql("SELECT round, rubies, lira FROM turns WHERE turn = 5") == [(2, 1, 3)]
    assert sql("SELECT data->>'faces' FROM events WHERE seq = 1") == [("rrrrl",)]


def test_a_long_game_is_loaded_in_pieces_whole_and_in_order(game, sql, monkeypatch):
    monkeypatch.setattr(table_files, "_MOST_ROWS_ON_A_LINE", 4)
    turns = [line.turn for line in game.replay.lines for _ in line.move.events]
    assert len(turns) > 8
    assert sql("SELECT seq, turn FROM events") == list(enumerate(turns, 1))


def test_only_changed_logs_are_read_again(archive, game, sql, monkeypatch):
    other = archive.new("scores", ["Ann"], id="other")
    sql("SELECT 1")
    read, extract = [], table_files.extract
    for reader in table_files, recent_rows:
        monkeypatch.setattr(reader, "extract", lambda *args: read.append(args[1]) or extract(*args))
    other.add("5")
    assert sql("SELECT count(*) FROM turns") == sql("SELECT count(*) FROM turns") == [(7,)]
    game.path.unlink()
    assert sql("SELECT count(*) FROM turns") == [(1,)]
    assert read == ["other"]
    assert len(caches(archive)) == 1


def test_a_log_replaced_by_one_of_the_same_size_and_time_is_noticed(archive, sql):
    game = archive.new("scores", ["Ann"], location="Home")
    assert sql("SELECT location FROM games") == [("Home",)]
    before, header = game.path.stat(), game.records[0]
    twin = game.path.with_suffix(".twin")
    twin.write_bytes(
        codec.chain([replace(header, details=replace(header.details, location="Club"))])
    )
    os.utime(twin, ns=(before.st_atime_ns, before.st_mtime_ns))
    twin.replace(game.path)
    assert sql("SELECT location FROM games") == [("Club",)]


@pytest.mark.parametrize("then_write", [False, True])
@pytest.mark.parametrize(
    "harm",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"junk" * 9000),
        lambda path: path.write_bytes(path.read_bytes()[:20000]),
        lambda path: path.write_bytes(path.read_bytes()[:20000].ljust(path.stat().st_size, b"x")),
    ],
)
def test_a_deleted_or_damaged_cache_is_rebuilt(archive, game, sql, harm, then_write):
    sql("SELECT 1")
    harm(caches(archive)[0])
    if then_write:
        game.add("pass")
    assert sql("SELECT count(notation) FROM turns") == [(6 + then_write,)]


def test_the_cache_of_another_release_is_never_read_and_is_removed(archive, game, sql, monkeypatch):
    sql("SELECT 1")
    (outdated,) = caches(archive)
    with duckdb.connect(outdated) as database:
        database.execute("DELETE FROM turns")
    assert sql("SELECT count(*) FROM turns") == [(0,)]
    monkeypatch.setattr(freshness, "program", lambda: "a later release")
    assert sql("SELECT count(*) FROM turns") == [(6,)]
    assert not outdated.exists()


def test_an_archive_that_cannot_hold_a_cache_is_queried_in_memory(archive, game, sql):
    shutil.rmtree(archive.private_folder())
    (archive.folder / ".istanbul").write_text("in the way")
    assert sql("SELECT count(*) FROM turns") == [(6,)]


def test_processes_that_write_and_query_at_once_see_their_own_writes(archive, game):
    script = """
from istanbul.archive import Archive
from istanbul.query.cache import connect
game = Archive().new('scores', ['Ann'])
for turn in (1, 2, 3):
    game.add('1')
    rows = connect(Archive()).execute('SELECT turns FROM games WHERE game_id = ?', [game.id])
    assert rows.fetchall() == [(turn,)]
"""
    workers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(4)]
    assert [worker.wait() for worker in workers] == [0] * 4


def test_a_name_has_one_spelling_in_every_table(archive, sql):
    archive.new("dice", ["ann", "Ben"]).add("pass")
    archive.new("scores", ["Ann"])
    assert sql("SELECT DISTINCT player FROM results WHERE seat = 1") == [("Ann",)]
    assert sql("SELECT player FROM turns") == [("Ann",)]


def test_a_game_whose_ruleset_is_missing_is_listed_and_left_alone(cli, game):
    header, *rest = game.records
    data = codec.chain([replace(header, ruleset="chess"), *rest])
    game.path.write_bytes(data)
    ran = cli("list")
    assert "chess (not installed)" in ran.out
    assert "'chess' is not installed" in ran.err
    cli("add", "g", "pass", code=1)
    cli("repair")
    assert game.path.read_bytes() == data


QUERY = "SELECT 'a|b' AS name, 54.0::DOUBLE AS score, NULL AS gap, DATE '2024-01-05' AS day"


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("csv", "name,score,gap,day\na|b,54,,2024-01-05\n"),
        ("json", '[{"name":"a|b","score":54,"gap":null,"day":"2024-01-05"}]\n'),
        ("markdown", "| a\\|b | 54 |  | 2024-01-05 |\n"),
        ("table", "a|b      54       2024-01-05\n"),
    ],
)
def test_each_text_format(cli, format, expected):
    assert cli("sql", QUERY, "--format", format).out.endswith(expected)


def test_parquet_goes_to_a_file(cli, game, tmp_path):
    cli("sql", "FROM turns", "--format", "parquet", "--output", tmp_path / "it's.parquet")
    assert duckdb.read_parquet(str(tmp_path / "it's.parquet")).shape[0] == 6


def test_a_failed_query_gives_duckdbs_message_and_leaves_the_output_alone(cli, game, tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("precious")
    assert "Did you mean" in cli("sql", "FROM gmes", "--output", output, code=1).err
    assert "read-only" in cli("sql", "DELETE FROM games", code=1).err
    assert output.read_text() == "precious"
    cli("sql", "FROM games", "--output", game.path, code=1)


def test_users_text_stays_text(cli):
    cli("log", "'); DROP TABLE games; --", "=1+1=-3", "\x1b[31mRed=2")
    query = "SELECT player, score, title FROM results JOIN games USING (game_id) ORDER BY seat"
    assert cli("sql", query, "--format", "csv").out.splitlines()[1].startswith("'=1+1,-3,")
    assert cli("sql", query, "--format", "json").json[0]["player"] == "=1+1"
    assert "\x1b" not in cli("sql", "SELECT chr(27)").out + cli("list").out
