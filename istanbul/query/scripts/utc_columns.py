"""Which timestamps of a result are in UTC.

The tables' columns are of the type TIMESTAMP, which has no zone, and their type is permanent. So
the columns are followed by name through the query's aliases.
"""

import json
import re
from typing import Any

from duckdb import DuckDBPyConnection

_IN_UTC = ("created_at", "recorded_at")
# Each of these gives one of the values of its first argument.
_PICKERS = (
    *("min", "max", "median", "first", "last", "any_value", "arg_min", "arg_max", "min_by"),
    *("max_by", "lag", "lead", "first_value", "last_value"),
)
_UNNAMED = re.compile(rf'(?:"?(?:{"|".join(_PICKERS)})"?\((?:\w+\.)?)?(\w+)(?:[,)].*)?')


def utc_columns(connection: DuckDBPyConnection, statement: str, columns: list[str]) -> set[str]:
    names = set(_IN_UTC)
    query = "SELECT json_serialize_sql(?::VARCHAR)"
    _follow_aliases(json.loads(connection.execute(query, [statement]).fetchall()[0][0]), names)
    return {name for name in columns if (m := _UNNAMED.fullmatch(name)) and m[1].lower() in names}


def _follow_aliases(node: Any, names: set[str]) -> None:
    if isinstance(node, list):
        for each in node:
            _follow_aliases(each, names)
    elif isinstance(node, dict):
        _follow_aliases(list(node.values()), names)
        selected = [each for each in node.get("select_list", ()) if each.get("alias")]
        for alias, in_utc in [(each["alias"].lower(), _is_utc(each, names)) for each in selected]:
            (names.add if in_utc else names.discard)(alias)


def _is_utc(node: dict[str, Any], names: set[str]) -> bool:
    if node.get("class") == "COLUMN_REF":
        return node["column_names"][-1].lower() in names
    arguments = node.get("arguments") or node.get("children")
    if arguments and node.get("function_name") in _PICKERS:
        return _is_utc(arguments[0].get("expression", arguments[0]), names)
    return False
