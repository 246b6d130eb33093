"""A recipe's `sql`: the query sees the file's tabs as tables, and its answer is a sheet.

It runs in a process of its own, which can reach no file and is ended at the limits.
"""

import subprocess
import sys
from collections import Counter
from collections.abc import Sequence

import msgspec

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.sheets.grid import Grid, Row
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.layout import Meaning

Cells = list[list[str | None]]
_USUAL = "play, date, title, player, score, won, place, team, role and location"


class Job(msgspec.Struct):
    """Each table has the names of its columns as its first row."""

    sql: str
    tables: dict[str, Cells]


class Outcome(msgspec.Struct):
    rows: Cells = []
    error: str = ""


def answer(sql: str, tables: Sequence[Table]) -> tuple[Table, dict[str, str]]:
    """The query's rows, and what their columns mean. The first table is also called `sheet`."""
    named = {table.grid.name or "sheet": _cells(table) for table in tables}
    job = msgspec.json.encode(Job(sql.encode(errors="replace").decode(), named))
    command = [sys.executable, "-P", "-m", "istanbul.exchange.sheets.query_process"]
    try:
        ran = subprocess.run(
            command, input=job, capture_output=True, timeout=limits.SHEET_QUERY_SECONDS
        )
        outcome = msgspec.json.decode(ran.stdout, type=Outcome)
    except subprocess.TimeoutExpired:
        why = f"the query takes more than {limits.SHEET_QUERY_SECONDS} seconds"
        raise IstanbulError(why) from None
    except msgspec.DecodeError:
        size = limits.QUERY_MEMORY_BYTES // limits.MEGABYTE
        why = f"the query was ended; it may need more than {size} MB of memory"
        raise IstanbulError(why) from None
    if outcome.error:
        shapes = (f"{name} ({', '.join(map(str, rows[0][:40]))})" for name, rows in named.items())
        raise IstanbulError(f"the query failed: {outcome.error}\nIt can see {'; '.join(shapes)}.")
    header, *rows = (
        Row(number, [cells.tidied(text or "") for text in row])
        for number, row in enumerate(outcome.rows)
    )
    try:
        columns = {name: str(Meaning.parse(name)) for name in header.cells}
    except IstanbulError as error:
        why = f"in the query's answer {error}. The usual columns are {_USUAL}"
        raise IstanbulError(why) from None
    if len(set(columns.values())) < len(header.cells):
        raise IstanbulError(f"the query gives a column twice: {', '.join(header.cells)}")
    if not rows:
        raise IstanbulError("the query gives no rows")
    return Table(Grid("", rows, tables[0].grid.mark), header, rows), columns


def _cells(table: Table) -> Cells:
    if table.width * len(table.rows) > limits.SHEET_CELLS:
        raise IstanbulError(f"it is past the limit of {limits.SHEET_CELLS:,} cells; split it")
    names: list[str | None] = []
    uses = Counter[str]()
    for column in range(table.width):
        name = table.header[column] or f"column{column}"
        names.append(f"{name}_{uses[name.lower()]}" if uses[name.lower()] else name)
        uses[name.lower()] += 1
    return [names, *([row[n] or None for n in range(table.width)] for row in table.rows)]
