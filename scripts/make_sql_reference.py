"""Write the generated parts of the SQL docs: `python scripts/make_sql_reference.py`."""

import re
import tempfile
from pathlib import Path

import istanbul
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.views.definitions import definitions

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest is written by scripts/make_sql_reference.py. -->\n"
_OURS = "database_name = 'archive' AND schema_name = 'main'"


def _table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def _reference() -> str:
    with tempfile.TemporaryDirectory() as empty, istanbul.connect(empty) as database:
        tables = database.sql(f"SELECT table_name, comment FROM duckdb_tables() WHERE {_OURS}")
        described = dict(sorted(tables.fetchall()))
        columns = database.sql(
            f"SELECT table_name, column_name, data_type, comment FROM duckdb_columns() "
            f"WHERE {_OURS} ORDER BY column_index"
        ).fetchall()

    def section(name: str, comment: str) -> str:
        rows = [[f"`{c}`", kind, text] for table, c, kind, text in columns if table == name]
        return f"### `{name}`\n\n{comment}\n\n{_table(['column', 'type', 'meaning'], rows)}"

    views = [each for each in definitions().values() if each.kind == "VIEW"]
    macros = [
        [f"`{re.sub('CREATE MACRO ', '', each.statement.partition(' AS')[0])}`", each.comment]
        for each in definitions().values()
        if each.kind == "MACRO"
    ]
    parts = [
        "## Tables",
        *(section(name, comment) for name, comment in described.items()),
        "## Views",
        *(section(each.name, each.comment) for each in views),
        "## Macros",
        "The views use these. They are not part of the stable interface.",
        _table(["macro", "meaning"], macros),
    ]
    return "\n\n".join(parts)


def _reports() -> str:
    rows = [[f"`{r.name}`", r.about, f"[`{r.view}`](sql.md#{r.view})"] for r in REPORTS.values()]
    return f"## The reports\n\n{_table(['report', 'shows', 'view'], rows)}"


def generate() -> dict[Path, str]:
    pages = {DOCS / "sql.md": _reference(), DOCS / "statistics.md": _reports()}
    return {
        path: f"{path.read_text(encoding='utf-8').partition(MARK)[0]}{MARK}\n{text}\n"
        for path, text in pages.items()
    }


if __name__ == "__main__":
    for page, content in generate().items():
        page.write_text(content, encoding="utf-8", newline="\n")
