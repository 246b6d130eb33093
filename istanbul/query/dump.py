"""All the tables as files for other tools: Parquet, or one DuckDB database."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from istanbul.query.cache.connecting import REVIEW_TABLES
from istanbul.query.quoting import identifier, literal

_FOR_OLD_READERS = "READ_WRITE, STORAGE_VERSION 'v1.0.0'"
_OURS = "database_name = 'archive' AND schema_name = 'main'"


def as_parquet(connection: DuckDBPyConnection, games: Collection[str] | None) -> dict[str, bytes]:
    """Each table's file, by its name. With `games`, only their rows."""
    with _scratch() as folder:
        for table, query in _queries(connection, games).items():
            path = literal(folder / f"{table}.parquet")
            connection.execute(f"COPY ({query}) TO {path} (FORMAT parquet)")
        return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def as_database(connection: DuckDBPyConnection, games: Collection[str] | None) -> bytes:
    """The tables with their comments, and the views and macros that are built on them."""
    with _scratch() as folder:
        path = folder / "dump.duckdb"
        queries = _queries(connection, games)
        connection.execute(f"ATTACH {literal(path)} AS dump ({_FOR_OLD_READERS})")
        connection.execute("COPY FROM DATABASE archive TO dump (SCHEMA)")
        for table, query in queries.items():
            connection.execute(f"INSERT INTO dump.main.{identifier(table)} {query}")
        for table in REVIEW_TABLES:
            connection.execute(f"DROP VIEW dump.{table}")
        connection.execute("DROP SCHEMA dump.cache CASCADE; DETACH dump")
        return path.read_bytes()


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="istanbul-") as folder:
        yield Path(folder)


def _queries(connection: DuckDBPyConnection, games: Collection[str] | None) -> dict[str, str]:
    """The query for each table's rows. People who are in none of the games stay out."""
    tables = connection.execute(
        f"SELECT table_name, list(column_name) FROM duckdb_columns() WHERE {_OURS} "
        f"AND table_name IN (SELECT table_name FROM duckdb_tables() WHERE {_OURS}) GROUP BY 1"
    ).fetchall()
    chosen = f"game_id IN (SELECT unnest([{', '.join(map(literal, games or ()))}]::TEXT[]))"
    conditions = {
        "game_id": chosen,
        "player_id": f"player_id IN (SELECT player_id FROM results WHERE {chosen})",
        "title_id": f"title_id IN (SELECT title_id FROM games WHERE {chosen} "
        f"UNION SELECT title_id FROM expansions WHERE {chosen})",
    }
    queries = {}
    for table, columns in tables:
        tests = [test for key, test in conditions.items() if games is not None and key in columns]
        tests.append(str(games is None))
        queries[table] = f"FROM {identifier(table)} WHERE {tests[0]}"
    return queries
