"""Values for the placeholders of a query, from what a user types."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from duckdb import Statement

from istanbul.errors import IstanbulError
from istanbul.text import listing

Values = dict[str, Any] | None
# No leading zeros, so that a name such as 007 stays text.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?")


def typed_values(pairs: Sequence[str]) -> dict[str, Any]:
    """NAME=VALUE for $NAME. A plain number is a number, and anything else or 'quoted' is text."""
    values: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        name = name.strip().lstrip("$:").lower()
        if not equals or not name:
            raise IstanbulError(f"a parameter is written NAME=VALUE, not '{pair}'")
        if name in values:
            raise IstanbulError(f"the parameter '{name}' is given twice")
        if number := _NUMBER.fullmatch(text):
            values[name] = float(text) if number[2] else int(text)
        else:
            values[name] = text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text
    return values


def with_values(
    statements: Sequence[Statement], values: Mapping[str, Any]
) -> list[tuple[Statement, Values]]:
    """Each statement with the values that it takes."""
    if not statements:
        raise IstanbulError('the query is empty; try "SHOW TABLES"')
    wanted = {name.lower() for each in statements for name in each.named_parameters}
    if missing := sorted(wanted - values.keys()):
        raise IstanbulError(
            f"the query needs a value for {listing([f'${name}' for name in missing])}; "
            f"give it as --param {missing[0]}=VALUE"
        )
    if unused := sorted(values.keys() - wanted):
        raise IstanbulError(f"the query has no {listing([f'${name}' for name in unused], 'or')}")
    return [
        (each, {name: values[name.lower()] for name in each.named_parameters} or None)
        for each in statements
    ]
