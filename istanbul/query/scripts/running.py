"""Running a user's statements, and fetching the last one's result."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, Statement, StatementType

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.query.cache import QueryError
from istanbul.query.results import Result
from istanbul.query.scripts.parameters import Values, with_values
from istanbul.query.scripts.utc_columns import utc_columns
from istanbul.query.scripts.written_files import refuse_writing_archive

_INTERVAL_OR_QUOTED = re.compile(r"""INTERVAL|"[^"]*"|'[^']*'""")
_WHERE_TO_START = (
    "`games` has a row for each play, and `results` for each of its players. "
    "SHOW TABLES lists the rest."
)


@dataclass(frozen=True)
class Script:
    """Any number of statements, with the values of their placeholders."""

    archive: Archive
    text: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def result(self, connection: DuckDBPyConnection, limit: int | None = None) -> Result:
        try:
            return fetch(connection, *self._up_to_last(connection), limit)
        except duckdb.CatalogException as error:
            if "Table with name" not in str(error):
                raise
            raise QueryError(f"{error}\n{_WHERE_TO_START}") from None

    def as_parquet(self, connection: DuckDBPyConnection) -> bytes:
        statement, values = self._up_to_last(connection)
        relation = connection.sql(statement, params=values)
        if relation is None:
            raise IstanbulError("that statement gives no rows to write")
        with tempfile.TemporaryDirectory(prefix="istanbul-") as scratch:
            path = Path(scratch, "result.parquet")
            relation.write_parquet(str(path))
            return path.read_bytes()

    def _up_to_last(self, connection: DuckDBPyConnection) -> tuple[Statement, Values]:
        *earlier, last = with_values(connection.extract_statements(self.text), self.values)
        for statement, values in earlier:
            refuse_writing_archive(connection, self.archive, statement.query, values or {})
            connection.execute(statement, values).complete()
        refuse_writing_archive(connection, self.archive, last[0].query, last[1] or {})
        return last


def fetch(
    connection: DuckDBPyConnection,
    statement: Statement,
    values: Values = None,
    limit: int | None = None,
) -> Result:
    """One statement's result, with its intervals as DuckDB writes them and its UTC times marked."""
    description = connection.execute(statement, values).description or []
    names, types = [each[0] for each in description], [str(each[1]) for each in description]
    as_text = [_INTERVAL_OR_QUOTED.sub(_text_for_interval, kind) for kind in types]
    try:
        if as_text == types or statement.type not in (StatementType.SELECT, StatementType.MULTI):
            result = Result.fetch(connection, limit)
        else:
            # Python has no months, so it would count 30 days for each. Asking for the types first
            # would plan every query twice.
            connection.abort()
            casts = ", ".join(f"#{number}::{kind}" for number, kind in enumerate(as_text, 1))
            rows = connection.sql(statement, params=values).project(casts)
            result = Result(names, types, (rows.limit(limit) if limit else rows).fetchall())
    except (OverflowError, ValueError, ImportError, RecursionError) as error:
        raise QueryError(f"a value cannot be shown ({error}); cast it to VARCHAR") from None
    return _with_zones(connection, statement, result) if "TIMESTAMP" in types else result


def _text_for_interval(match: re.Match[str]) -> str:
    return "VARCHAR" if match[0] == "INTERVAL" else match[0]


def _with_zones(connection: DuckDBPyConnection, statement: Statement, result: Result) -> Result:
    connection.abort()  # Rows past a limit are still waiting.
    in_utc = utc_columns(connection, statement.query, result.columns)
    rows = [
        tuple(
            value.replace(tzinfo=value.tzinfo or UTC)
            if name in in_utc and isinstance(value, datetime)
            else value
            for name, value in zip(result.columns, row, strict=True)
        )
        for row in result.rows
    ]
    return replace(result, rows=rows)
