"""The process that runs a recipe's query: a job on stdin, and its outcome on stdout."""

import signal
import sys

import duckdb
import msgspec

from istanbul import confinement, limits
from istanbul.exchange.sheets.query import Cells, Job, Outcome


def _quoted(name: str | None) -> str:
    return '"' + (name or "").replace('"', '""') + '"'


def _rows(job: Job) -> Outcome:
    connection = duckdb.connect()
    confinement.confine(connection, limits.QUERY_MEMORY_BYTES)
    for name, (header, *rows) in job.tables.items():
        columns = ", ".join(f"cells[{n}] AS {_quoted(text)}" for n, text in enumerate(header, 1))
        connection.execute(
            f"CREATE TABLE {_quoted(name)} AS SELECT {columns} "
            """FROM (SELECT unnest(from_json(?, '[["VARCHAR"]]')) AS cells)""",
            [msgspec.json.encode(rows).decode()],
        )
    if "sheet" not in map(str.lower, job.tables):
        connection.execute(f"CREATE TABLE sheet AS FROM {_quoted(next(iter(job.tables)))}")
    confinement.start_limits(limits.SHEET_QUERY_SECONDS, limits.QUERY_MEMORY_BYTES)
    statements = connection.extract_statements(job.sql)
    if len(statements) != 1 or not confinement.only_reads(connection, statements[0]):
        return Outcome(error="it must be exactly one SELECT")
    result = connection.sql(job.sql)
    names: Cells = [[*result.columns]]
    found = result.project("COLUMNS(*)::VARCHAR").limit(limits.SHEET_ROWS + 1).fetchall()
    if len(found) > limits.SHEET_ROWS:
        return Outcome(error=f"it gives more than {limits.SHEET_ROWS:,} rows")
    return Outcome(names + [list(row) for row in found])


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        outcome = _rows(msgspec.json.decode(sys.stdin.buffer.read(), type=Job))
    except duckdb.Error as error:
        outcome = Outcome(error=str(error)[:2000])
    sys.stdout.buffer.write(msgspec.json.encode(outcome))


if __name__ == "__main__":
    main()
