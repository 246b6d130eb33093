"""SQL table definitions, from the row types of the core and of every ruleset."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc

from duckdb import DuckDBPyConnection
from msgspec import inspect

from istanbul.engine import registry
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.score_rows import SHARED
from istanbul.engine.tables import TurnColumn
from istanbul.query.projection import shelf_rows
from istanbul.query.projection.tables import CORE, LeadingColumns, TurnRow
from istanbul.query.quoting import identifier, literal

_SCALARS: dict[type[inspect.Type], str] = {
    inspect.BoolType: "BOOLEAN",
    inspect.IntType: "BIGINT",
    inspect.FloatType: "DOUBLE",
    inspect.StrType: "VARCHAR",
    inspect.LiteralType: "VARCHAR",
    inspect.DateType: "DATE",
    inspect.TimeType: "TIME",
    inspect.DateTimeType: "TIMESTAMP",
}


@dataclass(frozen=True)
class ColumnDefinition:
    type: str
    comment: str


@dataclass(frozen=True)
class TableDefinition:
    comment: str
    columns: dict[str, ColumnDefinition]


def _sql_type(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.Metadata):
        return _sql_type(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _sql_type(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
    if isinstance(kind, inspect.CollectionType):
        return f"{_sql_type(kind.item_type)}[]"
    return _SCALARS.get(type(kind), "JSON")


def _columns(row: type) -> dict[str, ColumnDefinition]:
    info = inspect.type_info(row)
    assert isinstance(info, inspect.StructType)
    return {
        field.name: ColumnDefinition(
            _sql_type(field.type),
            (getattr(field.type, "extra_json_schema", None) or {}).get("description", ""),
        )
        for field in info.fields
    }


def contributors() -> list[AnyRuleset]:
    """Every ruleset that works. Ours come first, as the first to use a name defines it."""
    return sorted(registry.loadable(), key=lambda rules: rules.name not in registry.built_in())


def _with_column(table: TableDefinition, extra: TurnColumn) -> TableDefinition:
    if extra.name in table.columns:
        return table
    columns = list(table.columns.items())
    names = list(table.columns)
    place = names.index(extra.after) + 1 if extra.after in names else len(names)
    definition = ColumnDefinition(_sql_type(inspect.type_info(extra.kind)), extra.comment)
    columns.insert(place, (extra.name, definition))
    return TableDefinition(table.comment, dict(columns))


@cache
def tables() -> dict[str, TableDefinition]:
    """Rulesets that name the same table share it, with the columns of both."""
    ours = (*CORE, *shelf_rows.TABLES)
    found = {row.table: TableDefinition(cleandoc(row.__doc__ or ""), _columns(row)) for row in ours}
    for extra in (each for rules in contributors() for each in rules.sql.turn_columns):
        found[TurnRow.table] = _with_column(found[TurnRow.table], extra)
    for row in (*SHARED, *(row for rules in contributors() for row in rules.sql.tables)):
        comment = re.sub(r"\s+", " ", row.__doc__ or "").strip()
        table = found.setdefault(row.table, TableDefinition(comment, _columns(LeadingColumns)))
        for name, column in _columns(row).items():
            table.columns.setdefault(name, column)
    return found


def tables_with(connection: DuckDBPyConnection, *columns: str) -> list[str]:
    """The tables that have these columns. The database knows them without loading any ruleset."""
    query = f"""
        SELECT schema_name || '.' || table_name FROM duckdb_columns()
        SEMI JOIN duckdb_tables() USING (table_oid)
        WHERE database_name = 'archive' AND column_name IN ({", ".join(map(literal, columns))})
        GROUP BY ALL HAVING count(*) = {len(columns)}
    """
    return [name for (name,) in connection.execute(query).fetchall()]


def column_types(connection: DuckDBPyConnection, table: str) -> dict[str, str]:
    columns = connection.execute(f"FROM {identifier(table)} LIMIT 0").description or ()
    return {name: str(type) for name, type, *_ in columns}


def definitions() -> Iterator[str]:
    yield "CREATE SCHEMA cache"
    for name, table in tables().items():
        quoted = identifier(name)
        columns = ", ".join(f"{identifier(key)} {each.type}" for key, each in table.columns.items())
        yield f"CREATE TABLE {quoted} ({columns})"
        yield f"COMMENT ON TABLE {quoted} IS {literal(table.comment)}"
        for key, column in table.columns.items():
            comment = column.comment or f"The {key.replace('_', ' ')}"
            yield f"COMMENT ON COLUMN {quoted}.{identifier(key)} IS {literal(comment)}"
