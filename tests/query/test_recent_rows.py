"""A query after a write lays that game over the cache file, and must not be able to tell."""

from collections import Counter

import pytest

from istanbul.analysis.simulation import Simulation
from istanbul.query import cache


def everything(connection):
    tables = connection.execute(
        "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'archive'"
    ).fetchall()
    names = [table if schema == "main" else f"{schema}.{table}" for schema, table in tables]
    return {
        name: (connection.table(name).types, Counter(map(repr, connection.table(name).fetchall())))
        for name in [*names, "counted_seats"]
    }


def files(archive, ending):
    return list(archive.private_folder().glob(f"cache-*.{ending}"))


def assert_laid_over_and_right(archive):
    before = files(archive, "duckdb")
    first, again = cache.run(archive, everything), cache.run(archive, everything)
    assert (files(archive, "duckdb"), len(files(archive, "recent"))) == (before, 1)
    with cache.connect(archive) as whole:
        assert first == again == everything(whole)
    assert files(archive, "recent") == []


@pytest.mark.parametrize("ruleset", ["board", "dice"])
def test_new_turns_give_the_rows_of_a_new_cache(archive, sql, ruleset):
    archive.private_folder()
    lines = Simulation(ruleset, ["sensible"] * 3, "seed").play(0, "g").encode().splitlines(True)
    archive.path_of("g").write_bytes(b"".join(lines[:5]))
    sql("FROM games")
    archive.path_of("g").write_bytes(b"".join(lines))
    assert_laid_over_and_right(archive)


def test_names_in_force_and_rows_that_go(archive, cli, sql):
    cli("log", "Wizzard", "Ann=1", "Ben=2")
    cli("new", "wizard", "ann", "Ben", "Cy", "--id", "w")
    cli("new", "scores", "O'Hara", "Ben", "--title", "Wizzard", "--id", "s")
    cli("add", "w", "--force", "bid: 5 0 0")
    cli("players", "rename", "Ben", "Benno")
    cli("titles", "rename", "Wizzard", "Zauberer")
    assert sql("SELECT count(*) FROM flags") == [(1,)]
    cli("undo", "w")
    cli("add", "w", "bid: 1 0 0", "tricks: 1 0 0")
    cli("add", "s", "it's: 4+5 2.5")
    cli("finish", "s")
    assert sql("SELECT player FROM results WHERE game_id = 'w' ORDER BY 1")[:2] == [
        ("Ann",),
        ("Benno",),
    ]
    assert_laid_over_and_right(archive)


def test_games_that_come_go_and_change_their_people(archive, cli, sql):
    gone = cli("log", "Azul", "Ann=1", "Only=2").out.strip()
    voided = cli("log", "Hive", "Ann=1", "Ben=2").out.strip()
    cli("log", "Catan", "Anne=1", "Ben=2", "--expansion", "Seafarers")
    cli("players", "merge", "Anne", "Ann")
    cli("new", "scores", "Ann", "Cy", "--id", "s")
    sql("FROM games")
    cli("log", "catan", "anne=3", "Dee=4", "--expansion", "seafarers")
    archive.path_of(gone).unlink()
    listed = "SELECT player, games FROM players ORDER BY ALL"
    assert sql(listed) == [("Ann", 4), ("Ben", 2), ("Cy", 1), ("Dee", 1)]
    cli("void", voided)
    archive.path_of("broken").write_text("not a log\n")
    cli("new", "wizard", "ben", "dee", "Eve")
    assert_laid_over_and_right(archive)


def test_a_better_spelling_reaches_the_older_games(cli, sql):
    cli("log", "Azul", "ann=1", "Ben=2")
    sql("FROM games")
    cli("log", "Azul", "Ann=1", "Ben=2")
    assert sql("SELECT player, count(*) FROM results GROUP BY 1 ORDER BY 1")[0] == ("Ann", 2)


@pytest.fixture
def gone_on(archive, cli, sql):
    cli("new", "scores", "Ann", "Ben", "--id", "g")
    sql("FROM games")
    cli("add", "g", "1 2")
    assert sql("SELECT turns FROM games") == [(1,)]


@pytest.mark.parametrize("table", ["games", "archive.games", '"archive"."main"."games"'])
def test_a_table_is_fresh_by_any_name(gone_on, cli, table):
    assert cli("sql", f"SELECT turns FROM {table}", "--format", "json").json == [{"turns": 1}]


def test_the_cache_as_it_was_left_has_the_new_turn(gone_on, archive):
    with cache.connect_as_cached(archive) as tables:
        assert tables.execute("SELECT turns FROM cache.listing").fetchall() == [(1,)]


def test_the_catalog_lists_each_table_once(gone_on, cli):
    query = "SELECT table_type FROM information_schema.tables WHERE table_name = 'games'"
    assert cli("sql", query, "--format", "json").json == [{"table_type": "BASE TABLE"}]


@pytest.mark.parametrize("ending", ["recent", "logs"])
def test_damage_to_the_small_files_changes_no_answer(gone_on, archive, cli, sql, ending):
    (path,) = files(archive, ending)
    path.write_bytes(path.read_bytes().replace(b'"turns":1', b'"turns":7')[:-1] + b"\0")
    assert sql("SELECT turns FROM games") == [(1,)]
    cli("add", "g", "1 2")
    assert sql("SELECT turns FROM games") == [(2,)]
