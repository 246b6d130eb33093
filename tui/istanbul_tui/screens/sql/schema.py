"""The tables and views, as a tree to look through and to pick names from."""

from dataclasses import dataclass
from itertools import groupby

from duckdb import DuckDBPyConnection
from rich.text import Text
from textual.widgets import Tree

from istanbul_tui.panel import plain

Columns = list[tuple[bool, str, str, str, str, str]]
_COLUMNS = """
    SELECT is_view, table_name, coalesce(t.comment, ''), column_name, data_type,
        coalesce(c.comment, '')
    FROM duckdb_columns() AS c JOIN (
        SELECT false AS is_view, table_oid, comment FROM duckdb_tables()
        UNION ALL SELECT true, view_oid, comment FROM duckdb_views()
    ) AS t USING (table_oid)
    WHERE database_name = 'archive' AND schema_name = 'main'
    ORDER BY is_view, table_name, column_index
"""


@dataclass(frozen=True)
class Item:
    name: str
    about: str
    is_table: bool


def read_columns(connection: DuckDBPyConnection) -> Columns:
    return connection.execute(_COLUMNS).fetchall()


class Schema(Tree[Item]):
    def __init__(self) -> None:
        super().__init__("")
        self.show_root, self.guide_depth, self.auto_expand = False, 2, False

    def show(self, columns: Columns) -> None:
        for is_view, of_kind in groupby(columns, key=lambda row: row[0]):
            kind = self.root.add(Text("views" if is_view else "tables", "bold"), expand=True)
            for (table, about), rows in groupby(of_kind, key=lambda row: row[1:3]):
                node = kind.add(plain(table), Item(table, f"{table}: {about}", True))
                for *_, column, type, meaning in rows:
                    label = Text.assemble(plain(column), (f" {type.lower()}", "italic"))
                    node.add_leaf(label, Item(column, f"{column}: {meaning}", False))
