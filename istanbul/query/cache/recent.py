"""The rows of games that have changed since the cache file was made.

Updating a cache file means copying it. At a table, where a query follows every write, those few
games' rows are instead kept in a small file, and temporary views lay them over the tables.
"""

import re
from pathlib import Path

from duckdb import DuckDBPyConnection
from msgspec import Struct

from istanbul.log import kept
from istanbul.query.quoting import identifier, literal

SUFFIX = ".recent"
# With these words, a query may name a table behind its view, list both, or want its name.
_LOOKS_BEHIND = re.compile(
    r"\b(archive|main|temp|information_schema|(duckdb|pg|sqlite|pragma)_\w+|pragma|show|describe"
    r"|rowid|tablesample|create|insert|update|delete|merge|truncate|drop|alter|comment|use"
    r"|database|schema|search_path|detach|query|query_table)\b",
    re.IGNORECASE,
)


class Rows(Struct, frozen=True):
    """These take the place of the rows whose `key` is in `replaced`. Types and rows are JSON."""

    key: str
    replaced: list[str]
    types: str
    rows: str


class Recent(Struct, frozen=True):
    """What has changed in the `tables` of the cache file `base`."""

    base: str
    tables: dict[str, Rows]


def would_mislead(sql: str) -> bool:
    return bool(_LOOKS_BEHIND.search(sql))


def last_over(base: Path) -> Recent:
    """What was last laid over a cache file, which may be nothing, and may be out of date."""
    found = (kept.read(path, Recent) for path in base.parent.glob(f"cache-*{SUFFIX}"))
    return next((each for each in found if each and each.base == base.name), Recent(base.name, {}))


def lay_over(connection: DuckDBPyConnection, tables: dict[str, Rows]) -> None:
    """A temporary view hides the table of its name, also from the views that are built on it.

    The temporary catalog cannot have a schema `cache`, so those views go first in the search path.
    """
    statements = ["CREATE SCHEMA IF NOT EXISTS memory.cache"]
    for name, table in tables.items():
        quoted, replaced = identifier(name), ", ".join(map(literal, table.replaced))
        view = f"VIEW memory.{quoted}" if "." in name else f"TEMP VIEW {quoted}"
        rows = f"from_json({literal(table.rows)}, {literal(table.types)})"
        statements.append(
            f"CREATE OR REPLACE {view} AS FROM archive.{quoted} "
            f"WHERE {table.key} NOT IN ({replaced}) "
            f"UNION ALL SELECT unnest(each) FROM (SELECT unnest({rows}) AS each)"
        )
    statements.append("SET search_path = 'archive.main,memory.cache,archive.cache'")
    connection.execute(";".join(statements))
