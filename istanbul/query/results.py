"""The result of a query, and its values as text and as JSON."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:  # The command line needs the formats before it needs DuckDB.
    from duckdb import DuckDBPyConnection


_encode = msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode
# DuckDB's JSON type allows NaN, infinities and a last comma, which JSON does not.
_LAX_JSON = re.compile(r'(?P<text>"(?:\\.|[^"\\])*")|(?P<odd>-?(?i:nan|inf(inity)?))|,(?=\s*[]}])')
_NUMERIC = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\)")


@dataclass(frozen=True)
class Result:
    columns: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]

    @classmethod
    def fetch(cls, connection: "DuckDBPyConnection", limit: int | None = None) -> "Result":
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
    """For people: fractions are rounded, and a time that has a zone is in theirs."""
    if isinstance(value, datetime) and value.tzinfo:
        with suppress(OverflowError, OSError, ValueError):
            value = value.astimezone()
    return cell(round(value, 4) if isinstance(value, float) and abs(value) >= 0.01 else value)


def json_rows(result: Result) -> list[list[Any]]:
    """The rows as values that `encode_json` takes, with JSON columns nested."""
    by_type = {"JSON": _nested_json, "INTERVAL": _iso_duration}
    converters = [by_type.get(kind, _with_text_keys) for kind in result.types]
    return [
        [
            None if value is None else convert(value)
            for convert, value in zip(converters, row, strict=True)
        ]
        for row in result.rows
    ]


def _nested_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        strict = _LAX_JSON.sub(lambda match: match["text"] or "null" * bool(match["odd"]), text)
        return msgspec.Raw(strict)


def _iso_duration(value: Any) -> Any:
    """'P1Y2M3DT90S' for DuckDB's '1 year 2 months 3 days 00:01:30'."""
    if not isinstance(value, str):
        return value
    parts = [(int(count), unit.upper()) for count, unit in re.findall(r"(-?\d+) ([ymd])", value)]
    seconds = Decimal(0)
    if clock := re.search(r"(-?)(\d+):(\d+):([\d.]+)", value):
        seconds = int(clock[2]) * 3600 + int(clock[3]) * 60 + Decimal(clock[4])
        seconds *= -1 if clock[1] else 1
    if all(unit == "D" for _, unit in parts):
        with suppress(OverflowError):
            return timedelta(sum(count for count, _ in parts), microseconds=int(seconds * 10**6))
    return "P" + "".join(f"{count}{unit}" for count, unit in parts) + f"T{seconds}S" * bool(seconds)


def encode_json(value: Any) -> bytes:
    return _encode(value)
