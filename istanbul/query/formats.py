"""The formats that a query's result can be written in."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from istanbul.query.results import Result, cell, encode_json, json_rows, short_cell
from istanbul.text import aligned, one_line, printable, spreadsheet_safe

FormatName = Literal["table", "csv", "json", "markdown", "parquet"]
_ENDINGS: dict[str, FormatName] = {
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".parquet": "parquet",
}
# A table of aligned text in such a file would only puzzle the program that opens it.
_OTHER_FORMATS = (
    *(".xlsx", ".xls", ".ods", ".tsv", ".html", ".xml", ".pdf"),
    *(".db", ".duckdb", ".sqlite", ".gz", ".zip"),
)


def format_by_ending(output: Path | None) -> FormatName | None:
    """None if the ending promises a format that there is not."""
    ending = output.suffix.lower() if output else ""
    return None if ending in _OTHER_FORMATS else _ENDINGS.get(ending, "table")


def as_table(result: Result, laid_out: Callable[..., str] = aligned) -> str:
    if result.columns == ["explain_key", "explain_value"]:
        return "".join(f"{printable(cell(plan)).rstrip()}\n" for _, plan in result.rows)
    rows = [[short_cell(value) for value in row] for row in result.rows]
    return laid_out(result.columns, rows, right=result.numeric) + "\n" if result.columns else ""


def as_csv(result: Result, line_end: str = "\n") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator=line_end)
    writer.writerow(map(spreadsheet_safe, result.columns))
    for row in result.rows:
        writer.writerow(spreadsheet_safe(v) if isinstance(v, str) else cell(v) for v in row)
    return text.getvalue()


def as_csv_file(result: Result) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and RFC 4180 asks for CRLF."""
    return as_csv(result, "\r\n").encode("utf-8-sig")


def as_json(result: Result) -> str:
    names: dict[str, None] = {}
    for name in result.columns:
        while name in names:
            name += "_"
        names[name] = None
    objects = (
        encode_json(dict(zip(names, row, strict=True))).decode() for row in json_rows(result)
    )
    return "[" + ",\n ".join(objects) + "]\n"


def as_markdown(result: Result) -> str:
    def line(cells: Sequence[str]) -> str:
        escaped = (re.sub(r"([\\|<>\[\]*`&]|\b_|_\b)", r"\\\1", one_line(text)) for text in cells)
        return "| " + " | ".join(escaped) + " |\n"

    rule = ["--:" if numeric else "---" for numeric in result.numeric]
    rows = [[short_cell(value) for value in row] for row in result.rows]
    return "".join(map(line, [result.columns, rule, *rows]))


TEXT_FORMATS: dict[str, Callable[[Result], str]] = {
    "table": as_table,
    "csv": as_csv,
    "json": as_json,
    "markdown": as_markdown,
}
