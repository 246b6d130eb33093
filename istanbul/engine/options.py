"""A ruleset's options: from what a user types to what the header stores."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from istanbul.engine.parts import Settings
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.text import listing, suggestion

_BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}


def parse_settings(pairs: Iterable[str]) -> Settings:
    settings: Settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise IstanbulError(f"an option is written KEY=VALUE, not '{pair}'")
        key, value = key.strip().lower().replace("-", "_"), value.strip()
        if _meaning(settings.setdefault(key, value)) != _meaning(value):
            raise IstanbulError(
                f"the option {key} is given as both '{settings[key]}' and '{value}'; leave one out"
            )
    return settings


def _meaning(value: str) -> object:
    return (_BOOLEANS | {"true": True, "false": False}).get(value.lower(), value)


def resolve_options(rules: AnyRuleset, settings: Settings, seats: int, folder: Path) -> Settings:
    """Every option, defaults included, checked and as JSON values."""
    fields = {field.name: field for field in msgspec.structs.fields(rules.options)}
    values = {}
    for key, value in rules.setup.prepare(dict(settings), seats, folder).items():
        if key not in fields:
            known = f"; it has {listing(list(fields)) or 'none'}"
            raise IstanbulError(
                f"{rules.name} has no option '{key}'{suggestion(key, fields) or known}"
            )
        values[key] = _convert(key, value, fields[key].type)
    options: Settings = msgspec.json.decode(msgspec.json.encode(rules.options(**values)))
    return options


def _convert(key: str, value: Any, kind: Any) -> Any:
    info = inspect.type_info(kind)
    info = info.type if isinstance(info, inspect.Metadata) else info
    if isinstance(value, str):
        if isinstance(info, inspect.BoolType):
            value = _BOOLEANS.get(value.lower(), value)
        elif isinstance(info, inspect.CollectionType):
            value = [item.strip() for item in value.split(",") if item.strip()]
        elif isinstance(info, inspect.LiteralType):
            value = value.lower()
    try:
        return msgspec.convert(msgspec.to_builtins(value), kind, strict=False)
    except msgspec.ValidationError as error:
        reason = str(error)
        if isinstance(info, inspect.LiteralType):
            reason = f"it is {listing([str(option) for option in info.values], 'or')}"
        elif isinstance(info, inspect.BoolType):
            reason = "it is yes or no"
        raise IstanbulError(f"the option {key} cannot be '{value}': {reason}") from None


def option_choices(rules: AnyRuleset) -> dict[str, list[str]]:
    """The values of each option as they are typed, or none if it takes any."""
    info = inspect.type_info(rules.options)
    assert isinstance(info, inspect.StructType)
    choices = {}
    for field in info.fields:
        kind = field.type.type if isinstance(field.type, inspect.Metadata) else field.type
        values = kind.values if isinstance(kind, inspect.LiteralType) else ()
        choices[field.name] = (
            ["yes", "no"] if isinstance(kind, inspect.BoolType) else [*map(str, values)]
        )
    return choices


def documented_options(rules: AnyRuleset) -> list[tuple[str, str, str]]:
    """The name, default and meaning of each option that has a description."""
    info = inspect.type_info(rules.options)
    assert isinstance(info, inspect.StructType)
    rows = []
    for field in info.fields:
        if meaning := (getattr(field.type, "extra_json_schema", None) or {}).get("description"):
            default = field.default
            if isinstance(default, bool):
                default = "yes" if default else "no"
            elif default is msgspec.UNSET or default is msgspec.NODEFAULT:
                default = ""
            rows.append((field.name, str(default), meaning))
    return rows
