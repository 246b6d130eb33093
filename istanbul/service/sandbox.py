"""The process that answers one query: a job on stdin; a blank line, then the outcome, on stdout."""

import os
import signal
import sys
from dataclasses import replace

import duckdb
import msgspec
import psutil
from duckdb import DuckDBPyConnection
from msgspec import Raw, Struct

from istanbul import limits
from istanbul.archive import Archive
from istanbul.confinement import confine, only_reads, start_limits
from istanbul.errors import IstanbulError, explain
from istanbul.query import cache, results
from istanbul.query.scripts.running import fetch
from istanbul.service import messages as m
from istanbul.service.problems import RefusedError


class Job(Struct, frozen=True):
    folder: bytes
    seconds: float
    memory: int
    sql: str


class Outcome(Struct, frozen=True):
    """The answer, or else the code and detail of a problem."""

    answer: Raw = Raw(b"null")
    code: str = ""
    detail: str = ""


def out_of_memory(job: Job) -> RefusedError:
    size = job.memory // limits.MEGABYTE
    detail = f"the query needs more than {size} MB of memory; `istanbul sql` has no limit"
    return RefusedError(422, "query-limit", detail)


def select(connection: DuckDBPyConnection, query: str) -> m.Rows:
    warnings = cache.problems(connection)
    statements = connection.extract_statements(query)
    if len(statements) != 1 or not only_reads(connection, statements[0]):
        raise IstanbulError("the service runs exactly one SELECT")
    found = fetch(connection, statements[0], limit=limits.QUERY_ROWS + 1)
    kept = results.json_rows(replace(found, rows=found.rows[: limits.QUERY_ROWS]))
    return m.Rows(
        list(found.columns), list(found.types), kept, len(found.rows) > len(kept), warnings
    )


def _answer(job: Job) -> bytes:
    def work(connection: DuckDBPyConnection) -> bytes:
        confine(connection, job.memory)
        start_limits(job.seconds, job.memory)
        print(flush=True)
        try:
            return results.encode_json(select(connection, job.sql))
        except (MemoryError, duckdb.OutOfMemoryException):
            raise out_of_memory(job) from None

    answer = cache.run(Archive(os.fsdecode(job.folder)), work, sql=job.sql)
    if len(answer) > limits.QUERY_ANSWER_BYTES:
        size = limits.QUERY_ANSWER_BYTES // limits.MEGABYTE
        raise RefusedError(422, "query-limit", f"the answer is larger than {size} MB")
    # DuckDB's JSON type allows NaN, which JSON does not.
    msgspec.json.decode(answer, type=Raw)
    return answer


def _give_way() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    _give_way()
    try:
        outcome = Outcome(Raw(_answer(job)))
    except (IstanbulError, OSError) as error:
        code = error.code if isinstance(error, RefusedError) else "query"
        outcome = Outcome(code=code, detail=explain(error)[:2000])
    except (ValueError, OverflowError, ImportError, RecursionError, msgspec.MsgspecError) as error:
        outcome = Outcome(code="query", detail=f"a value cannot be sent as JSON: {error}")
    # The blank line is owed even if the work never started, and JSON allows a second one.
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(outcome))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
