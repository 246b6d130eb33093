"""Running somebody else's SQL: one SELECT, which reaches no file and stops at its limits."""

import faulthandler
import sys

import duckdb
import psutil
from duckdb import DuckDBPyConnection

# A read-only database alone would still let a query read and write other files.
_CONFINEMENT = """
    SET threads = 1;
    SET memory_limit = '{memory}B';
    SET temp_directory = '';
    SET enable_progress_bar = false;
    SET python_enable_replacements = false;
    SET autoinstall_known_extensions = false;
    SET autoload_known_extensions = false;
    SET enable_external_access = false;
    SET lock_configuration = true;
"""


def confine(connection: DuckDBPyConnection, memory: int) -> None:
    # DuckDB aims at half of the hard limit, and so mostly stops by itself.
    connection.execute(_CONFINEMENT.format(memory=memory // 2))


def start_limits(seconds: float, memory: int) -> None:
    """For a process of its own. These hold even if the one that started it is gone."""
    faulthandler.dump_traceback_later(seconds + 2, exit=True)
    if sys.platform == "linux":
        import resource

        most = psutil.Process().memory_info().data + memory
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (most, resource.RLIM_INFINITY))


def only_reads(connection: DuckDBPyConnection, statement: duckdb.Statement) -> bool:
    if statement.type != duckdb.StatementType.MULTI:
        return statement.type == duckdb.StatementType.SELECT
    # Any statement with a PIVOT that finds its own columns has this type, but only a query
    # can stand in brackets.
    text = bytearray(statement.query.encode())
    for start, _ in duckdb.tokenize(statement.query):
        if text[start : start + 1] == b";":
            text[start] = ord(" ")
    try:
        connection.extract_statements(f"FROM ({text.decode()}\n)")
    except duckdb.ParserException:
        return False
    return True
