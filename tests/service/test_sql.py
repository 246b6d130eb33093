from concurrent.futures import ThreadPoolExecutor

import duckdb
import psutil
import pytest

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.query import cache
from istanbul.service import sandbox
from served import problem

ENDLESS = "SELECT sum(hash(range)) FROM range(1000000000000)"


def ask(http, query):
    return http.post("/api/sql", json={"query": query})


def test_a_select_gives_columns_and_rows_up_to_the_limit(http, game):
    game.add("2")
    query = """SELECT notation, DATE '2025-01-02' AS day, 'nan'::DOUBLE AS odd, '{"a":1}'::JSON AS j
        FROM turns, range(20000); -- one statement"""
    answer = ask(http, query).json()
    assert answer["columns"] == ["notation", "day", "odd", "j"]
    assert answer["rows"] == [["2", "2025-01-02", None, {"a": 1}]] * limits.QUERY_ROWS
    assert answer["truncated"]


def test_a_pivot_may_find_its_own_columns(archive, game):
    pivot = (
        "PIVOT (SELECT unnest(['Ann', 'Ben', 'Cy']) AS player, 'é;' AS x) ON player USING count(*)"
    )
    with cache.connect(archive) as connection:
        sandbox.confine(connection, limits.QUERY_MEMORY_BYTES)
        for query in (pivot, f"FROM ({pivot}); -- once", f"WITH p AS ({pivot}) FROM p;;"):
            answer = sandbox.select(connection, query)
            assert (answer.columns, answer.rows) == (["x", "Ann", "Ben", "Cy"], [["é;", 1, 1, 1]])


def test_the_process_cannot_read_a_file(http, game):
    refused = problem(ask(http, f"SELECT * FROM read_text('{game.path}')"), 422, "query")
    assert "disabled" in refused["detail"]


def test_confinement_allows_one_select_and_no_file_or_extension(archive, game, tmp_path):
    (secret := tmp_path / "secret.csv").write_text("word\nsesame\n")
    written = tmp_path / "written"
    a_python_variable = duckdb.sql("SELECT 1")  # noqa: F841
    with cache.connect(archive) as connection:
        assert connection.execute(f"FROM '{secret}'").fetchall() == [("sesame",)]
        sandbox.confine(connection, limits.QUERY_MEMORY_BYTES)
        for query in [
            "",
            "SELECT 1; SELECT 2",
            "CREATE TEMP TABLE t AS SELECT 1",
            "SET enable_external_access = true",
            "CREATE TEMP TABLE t AS PIVOT results ON player USING count(*)",
            "PIVOT results ON player; SELECT 2",
            f"COPY (PIVOT results ON player USING count(*)) TO '{written}'",
            f"WITH a AS (COPY results TO '{written}') SELECT 1",
            "WITH a AS (DELETE FROM results) SELECT 1",
            "LOAD spatial",
            f"COPY (SELECT 1) TO '{written}'",
            f"EXPLAIN ANALYZE COPY (SELECT 1) TO '{written}'",
            f"ATTACH '{written}'",
            f"PRAGMA import_database('{tmp_path}')",
            f"FROM '{secret}'",
            f"FROM read_json('{game.path}')",
            f"FROM glob('{tmp_path}/*')",
            f"FROM query('COPY (SELECT 1) TO ''{written}''')",
            f"FROM enable_logging(storage = 'file', storage_path = '{written}')",
            f"FROM sqlite_scan('{written}', 't')",
            "FROM a_python_variable",
        ]:
            with pytest.raises((IstanbulError, duckdb.Error)):
                sandbox.select(connection, query)
                pytest.fail(query)
    assert not written.exists()


def test_an_endless_query_is_killed_and_holds_up_no_recording(http, game, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.5)
    recorded = 0
    with ThreadPoolExecutor(1) as pool:
        heavy = pool.submit(ask, http, ENDLESS)
        while not heavy.done() and recorded < 20:
            recorded += http.post("/api/games/g/lines", json={"line": "?"}).status_code == 201
        assert recorded == 20 and not heavy.done()
    assert "seconds" in problem(heavy.result(), 422, "query-limit")["detail"]
    assert not [each for each in psutil.Process().children() if sandbox.__name__ in each.cmdline()]


def test_memory_is_limited_even_where_duckdb_does_not_count_it(http, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_MEMORY_BYTES", 128 * limits.MEGABYTE)
    greedy = "SELECT length(repeat(range::VARCHAR, 500000000)) FROM range(1)"
    assert "memory" in problem(ask(http, greedy), 422, "query-limit")["detail"]
