"""Running the queries of `facts.sql`."""

import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from duckdb import DuckDBPyConnection

Fact = SimpleNamespace


@cache
def _queries() -> dict[str, str]:
    text = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
    return dict(re.findall(r"(?ms)^-- name: (\w+)\n(.*?);$", text))


class Facts:
    """Called with a query's name, it gives the rows, with their columns as attributes."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection

    def __call__(self, name: str, **values: object) -> list[Fact]:
        cursor = self.connection.execute(_queries()[name], values)
        columns = [each[0] for each in cursor.description]
        return [Fact(**dict(zip(columns, row, strict=True))) for row in cursor.fetchall()]
