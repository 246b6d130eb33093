"""The result of a query, and the text formats that it can be written in."""

import csv
import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from istanbul.text import aligned, one_line, printable, spreadsheet_safe

_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
_NUMERIC = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\)")


@dataclass(frozen=True)
class Result:
    columns: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]

    @classmethod
    def fetch(cls, connection: DuckDBPyConnection, limit: int | None = None) -> "Result":
        """The result of the statement that the connection executed last, or its first rows."""
        description = connection.description or []
        names, types = [each[0] for each in description], [str(each[1]) for each in description]
        if not description:
            return cls(names, types, [])
        return cls(names, types, connection.fetchmany(limit) if limit else connection.fetchall())

    @property
    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        return [bool(_NUMERIC.fullmatch(kind)) for kind in self.types]


def _whole_if_it_is(value: Any) -> Any:
    if isinstance(value, float) and math.isfinite(value) and abs(value) < 1e15:
        return int(value) if value.is_integer() else value
    return value


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | dict):
        return _encode(_with_text_keys(value)).decode()
    return str(_whole_if_it_is(value))


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {cell(key): _with_text_keys(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_text_keys(item) for item in value]
    return _whole_if_it_is(value)


def short_cell(value: Any) -> str:
    return cell(round(value, 4) if isinstance(value, float) and abs(value) >= 0.01 else value)


def as_table(result: Result) -> str:
    if result.columns == ["explain_key", "explain_value"]:
        return "".join(f"{printable(cell(plan)).rstrip()}\n" for _, plan in result.rows)
    rows = [[short_cell(value) for value in row] for row in result.rows]
    return aligned(result.columns, rows, right=result.numeric) + "\n" if result.columns else ""


def as_csv(result: Result) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(spreadsheet_safe, result.columns))
    for row in result.rows:
        writer.writerow(spreadsheet_safe(v) if isinstance(v, str) else cell(v) for v in row)
    return text.getvalue()


def json_rows(result: Result) -> list[list[Any]]:
    """The rows as values that `encode_json` takes, with JSON columns nested."""
    return [
        [
            msgspec.Raw(value) if kind == "JSON" and value is not None else _with_text_keys(value)
            for kind, value in zip(result.types, row, strict=True)
        ]
        for row in result.rows
    ]


def encode_json(value: Any) -> bytes:
    return _encode(value)


def as_json(result: Result) -> str:
    names: list[str] = []
    for name in result.columns:
        while name in names:
            name += "_"
        names.append(name)
    objects = (_encode(dict(zip(names, row, strict=True))).decode() for row in json_rows(result))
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
