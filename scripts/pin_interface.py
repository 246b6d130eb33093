"""Add what is new in the public interface to its list: `python scripts/pin_interface.py`.

Programs may rely on every line of that list, so this never takes one out.
"""

import dataclasses
import inspect
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import istanbul
import istanbul.rulesets
from istanbul.conformance import CHECKS
from istanbul.engine.flat_fields import FLAT_FIELDS
from istanbul.query.reports.catalogue import REPORTS
from istanbul.rulesets.outlook import Outlook
from make_reference import commands, is_option
from make_schemas import generate as schemas

ROOT = Path(__file__).parent.parent
PINNED = ROOT / "tests" / "released_interface.txt"


def _parameters(name: str, function: Any) -> Iterator[str]:
    """A parameter that needs no value stays so, and one that can go by position keeps its own."""
    yield f"python {name}"
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self" and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            place = "" if each.kind == each.KEYWORD_ONLY else f" at {position}"
            yield f"python {name}({each.name}{place})"
            if each.default is not each.empty:
                yield f"python {name}({each.name}) is optional"


def _python() -> Iterator[str]:
    for name in istanbul.__all__:
        value = getattr(istanbul, name)
        yield from _parameters(name, value) if name in ("Archive", "connect", "position") else ()
        yield f"python {name}"
    page = (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")
    for owner, method in re.findall(r"^\| `(archive|game)\.(\w+)\(", page, re.MULTILINE):
        kind = getattr(istanbul, owner.title())
        yield from _parameters(f"{kind.__name__}.{method}", getattr(kind, method))
    plug_in = [(name, getattr(istanbul.rulesets, name)) for name in istanbul.rulesets.__all__]
    for name, value in (*plug_in, ("outlook.Outlook", Outlook)):
        yield f"python rulesets.{name}"
        if dataclasses.is_dataclass(value) or hasattr(value, "__struct_fields__"):
            yield from _parameters(f"rulesets.{name}", value)
        for member, found in inspect.getmembers_static(value) if inspect.isclass(value) else ():
            if member.startswith("_") or member in getattr(value, "__annotations__", ()):
                continue
            if inspect.isfunction(found):
                yield from _parameters(f"rulesets.{name}.{member}", found)
            elif isinstance(found, property | classmethod):
                yield f"python rulesets.{name}.{member}"
    for name in FLAT_FIELDS:
        yield from (
            f"python rulesets.Ruleset({name})",
            f"python rulesets.Ruleset({name}) is optional",
        )
    yield from (f"python conformance.CHECKS has {check.__name__}" for check in CHECKS)


def _commands() -> Iterator[str]:
    for name, command in commands().items():
        yield f"command {name}"
        arguments = [each for each in command.params if not is_option(each)]
        yield from (f"command {name} argument {n}: {a.name}" for n, a in enumerate(arguments, 1))
        for option in filter(is_option, command.params):
            yield from (f"command {name} {flag}" for flag in (*option.opts, *option.secondary_opts))
            choices = getattr(option.type, "choices", ())
            yield from (f"command {name} {option.opts[0]} {choice}" for choice in choices)
    yield from (f"command stats {report}" for report in REPORTS)


def _json() -> Iterator[str]:
    documents = {name: json.loads(text) for name, text in schemas().items()}
    api = documents.pop("openapi.json")
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            route = f"route {method.upper()} {path}"
            yield route
            yield from (f"{route} {each['name']}" for each in operation.get("parameters", ()))
    objects = {name.removesuffix(".schema.json"): each["$defs"] for name, each in documents.items()}
    for source, definitions in (objects | {"api": api["components"]["schemas"]}).items():
        for name, definition in definitions.items():
            yield from (f"json {source} {name}.{key}" for key in definition.get("properties", ()))


def _sql() -> Iterator[str]:
    query = """
        SELECT 'sql ' || table_name || '.' || column_name || ' ' || data_type FROM duckdb_columns()
        WHERE database_name = 'archive' AND schema_name = 'main'
    """
    with tempfile.TemporaryDirectory() as empty, istanbul.connect(empty) as database:
        yield from (line for (line,) in database.execute(query).fetchall())


def current() -> set[str]:
    return {*_python(), *_commands(), *_json(), *_sql()}


def pinned() -> set[str]:
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    lines = sorted(pinned() | current())
    PINNED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
