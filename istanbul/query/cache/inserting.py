"""Loading files of rows into their tables."""

from collections import defaultdict
from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from istanbul import parallel
from istanbul.query.projection import schema
from istanbul.query.projection.table_files import TableFile
from istanbul.query.quoting import identifier, literal

# A statement takes some milliseconds however little it loads, so small files wait for more.
_BYTES_WORTH_A_STATEMENT = 4_000_000
# Loading is a fifth of the work, and threads beyond that share only add to it.
_CORES_FOR_A_THREAD = 4


def load(connection: DuckDBPyConnection, files: Iterable[TableFile]) -> None:
    """Add the files' rows to their tables, and delete the files."""
    connection.execute(f"SET threads = {parallel.cores() // _CORES_FOR_A_THREAD or 1}")
    waiting: dict[str, list[TableFile]] = defaultdict(list)
    for file in files:
        waiting[file.table].append(file)
        if sum(each.size for each in waiting[file.table]) >= _BYTES_WORTH_A_STATEMENT:
            _insert(connection, file.table, waiting.pop(file.table))
    for table, rest in waiting.items():
        _insert(connection, table, rest)
    connection.execute("RESET threads")


def _insert(connection: DuckDBPyConnection, table: str, files: list[TableFile]) -> None:
    paths = ", ".join(literal(file.path) for file in files)
    types = schema.column_types(connection, table)
    lists = ", ".join(f"{literal(name)}: '{type}[]'" for name, type in types.items())
    # The reader's buffer has this size, so it is kept no larger than the files need.
    buffer = max(file.longest_line for file in files) + 65536
    connection.execute(
        f"INSERT INTO {identifier(table)} SELECT unnest(COLUMNS(*)) FROM read_json([{paths}], "
        f"format = 'newline_delimited', columns = {{{lists}}}, maximum_object_size = {buffer}, "
        "hive_partitioning = false)"
    )
    for file in files:
        file.path.unlink()
