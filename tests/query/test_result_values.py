import sys
import time
from datetime import datetime, timedelta

import duckdb
import pytest


def test_intervals_keep_their_months_and_their_size(cli):
    query = (
        "SELECT age(DATE '2024-03-01', DATE '2023-01-01') AS a, INTERVAL 2000000000 DAYS AS b, "
        "INTERVAL 90 SECONDS AS c, {'INTERVAL': [INTERVAL 1 MONTH]} AS d"
    )
    row = cli("sql", query, "--format", "csv").out.splitlines()[1]
    assert row.startswith("1 year 2 months,2000000000 days,00:01:30,")
    assert cli("sql", query, "--format", "json").json == [
        {"a": "P1Y2M", "b": "P2000000000D", "c": "PT90S", "d": {"INTERVAL": ["1 month"]}}
    ]
    inserted = (
        "CREATE TEMP TABLE t (i INTERVAL); INSERT INTO t VALUES ('2000000000 days') RETURNING i"
    )
    assert "cast it to VARCHAR" in cli("sql", inserted, code=1).err


def test_json_columns_are_written_as_strict_json(cli):
    query = """SELECT to_json('nan'::DOUBLE) AS a, '["NaN", -Infinity, 1,]'::JSON AS b"""
    assert cli("sql", query, "--format", "json").json == [{"a": None, "b": ["NaN", None, 1]}]


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot change a process's zone")
def test_recorded_times_come_with_their_zone(cli, archive):
    cli("log", "Azul", "Ann=1", "--id", "g")
    at = archive.open("g").replay.header.at
    query = """
        WITH g AS (SELECT games.created_at AS made FROM games)
        SELECT made, max(made), min(made) AS earliest, made + INTERVAL 9 HOURS AS created_at,
            TIMESTAMP '2024-01-01 10:00' AS plain
        FROM g GROUP BY made
    """
    *zoned, computed, plain = cli("sql", query, "--format", "json").json[0].values()
    assert [datetime.fromisoformat(each) for each in zoned] == [at] * 3
    assert datetime.fromisoformat(computed).tzinfo is None and plain == "2024-01-01T10:00:00"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        shown = cli("sql", "FROM games").out
    time.tzset()
    assert f"{at + timedelta(hours=9):%Y-%m-%d %H:%M}" in shown and "+09:00" in shown


def test_an_exported_database_is_in_the_format_that_old_readers_know(cli, tmp_path):
    cli("log", "Azul", "Ann=1")
    cli("export", "-o", path := tmp_path / "t.duckdb")
    assert int.from_bytes(path.read_bytes()[12:20], "little") == 64
    with duckdb.connect(path) as database:
        assert database.sql("SELECT plays FROM summary").fetchall() == [(1,)]


def test_a_csv_file_is_for_excel_and_a_pipe_is_plain(cli, tmp_path):
    cli("sql", "SELECT 'Zoë' AS name", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == "\ufeffname\r\nZoë\r\n".encode()
    assert cli("sql", "SELECT 'Zoë' AS name", "--format", "csv").out == "name\nZoë\n"


def test_columns_line_up_after_wide_and_joined_letters(cli):
    names = ["豚", "👨\u200d👩\u200d👧", "❤\ufe0f", "e\u0301a"]
    quoted = ", ".join(f"'{name}'" for name in names)
    lines = cli("sql", f"SELECT unnest([{quoted}]) AS ab, 1 AS n").out.splitlines()
    assert lines[2:] == [f"{name}  1" for name in names]
