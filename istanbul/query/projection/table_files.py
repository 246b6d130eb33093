"""Rows in files for DuckDB to load. Workers write them, and are spared importing DuckDB."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import msgspec

from istanbul.archive import Archive
from istanbul.query.projection.extract import extract
from istanbul.query.projection.tables import Batch, RowsByTable

# DuckDB holds a line in memory several times over.
_MOST_ROWS_ON_A_LINE = 5_000


class TableFile(msgspec.Struct):
    """JSON Lines, with a batch of the table's rows on each."""

    table: str
    path: Path
    size: int = 0
    longest_line: int = 0


def write_logs(job: tuple[Path, Path, Sequence[tuple[str, str]]]) -> list[TableFile]:
    """The job is an archive's folder, a prefix for the files, and logs' ids and signatures."""
    folder, prefix, logs = job
    archive = Archive(folder)
    return write((extract(archive, id, signature) for id, signature in logs), prefix)


def write(all_rows: Iterable[RowsByTable], prefix: Path) -> list[TableFile]:
    encode = msgspec.json.Encoder().encode
    outputs: dict[str, tuple[TableFile, BinaryIO]] = {}
    with ExitStack() as stack:
        for rows in all_rows:
            for table, batches in rows.items():
                if table not in outputs:
                    path = prefix.with_name(f"{prefix.name}-{len(outputs)}.json")
                    outputs[table] = TableFile(table, path), stack.enter_context(path.open("wb"))
                file, output = outputs[table]
                for batch in _cut_short(batches):
                    size = output.write(encode(batch) + b"\n")
                    file.size, file.longest_line = file.size + size, max(file.longest_line, size)
    return [file for file, _ in outputs.values()]


def _cut_short(batches: list[Batch]) -> Iterator[Batch]:
    most = _MOST_ROWS_ON_A_LINE
    for batch in batches:
        count = len(next(iter(batch.values())))
        if count <= most:
            yield batch
            continue
        for start in range(0, count, most):
            yield {name: values[start : start + most] for name, values in batch.items()}
