"""The rows of games that have gone on since the cache file was made.

Updating a cache file means copying it. At a table, where a query follows every turn, those few
games' rows are instead kept in a small file, and temporary views lay them over the tables.
"""

import re
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from duckdb import DuckDBPyConnection
from msgspec import Struct

from istanbul.query.quoting import identifier, literal

# With these words, a query may name a table behind its view, list both, or want its name.
_LOOKS_BEHIND = re.compile(
    r"\b(archive|main|temp|information_schema|(duckdb|pg|sqlite|pragma)_\w+|pragma|show|describe"
    r"|rowid|tablesample|create|insert|update|delete|merge|truncate|drop|alter|comment|use"
    r"|database|schema|search_path|detach|query|query_table)\b",
    re.IGNORECASE,
)


class Rows(Struct, frozen=True):
    """Both are JSON: the type of each column, and the rows."""

    types: str
    rows: str


class Recent(Struct, frozen=True):
    """In these `tables` of the cache file `base`, the rows of `games` are replaced."""

    base: str
    games: list[str]
    tables: dict[str, Rows]


def would_mislead(sql: str) -> bool:
    return bool(_LOOKS_BEHIND.search(sql))


def write(path: Path, recent: Recent) -> None:
    data = msgspec.msgpack.encode(recent)
    path.write_bytes(crc32(data).to_bytes(4) + data)


def read(path: Path) -> Recent | None:
    """None if the file is missing, half-written or damaged."""
    with suppress(OSError, msgspec.DecodeError):
        data = path.read_bytes()
        if data[:4] == crc32(data[4:]).to_bytes(4):
            return msgspec.msgpack.decode(data[4:], type=Recent)
    return None


def lay_over(connection: DuckDBPyConnection, recent: Recent) -> None:
    """A temporary view hides the table of its name, also from the views that are built on it.

    The temporary catalog cannot have a schema `cache`, so those views go first in the search path.
    """
    games = ", ".join(map(literal, recent.games))
    statements = ["CREATE SCHEMA memory.cache"]
    for name, table in recent.tables.items():
        quoted = identifier(name)
        view = f"VIEW memory.{quoted}" if "." in name else f"TEMP VIEW {quoted}"
        rows = f"from_json({literal(table.rows)}, {literal(table.types)})"
        statements.append(
            f"CREATE {view} AS FROM archive.{quoted} WHERE game_id NOT IN ({games}) "
            f"UNION ALL SELECT unnest(each) FROM (SELECT unnest({rows}) AS each)"
        )
    statements.append("SET search_path = 'archive.main,memory.cache,archive.cache'")
    connection.execute(";".join(statements))
