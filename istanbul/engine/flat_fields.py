"""The first release's `Ruleset` had no parts. Its flat fields can still be given and read."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from msgspec.structs import replace

from istanbul.engine import parts
from istanbul.engine.flow import Flow

T = TypeVar("T", bound=type)

_PARTS: dict[str, tuple[Callable[..., Any], str]] = {
    "notation": (parts.Notation, "read spell prompt words examples implied is_aside alternatives"),
    "description": (parts.Description, "holdings narrate extras table advice"),
    "setup": (parts.Setup, "prepare remember layouts"),
    "turns": (parts.Turns, "begin_turn end_turn check_end"),
    "adjustments": (parts.Adjustments, "counters adjust"),
    "drawing": (parts.Drawing, "places"),
    "sql": (parts.Sql, "tables rows"),
    "bots": (parts.Bots, "stand_ins shuffle deal complete rate audit"),
}
_PART_OF = {name: part for part, (_, names) in _PARTS.items() for name in names.split()}
FLAT_FIELDS = (*_PART_OF, "seated")


def _in_parts(fields: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, dict[str, Any]] = {}
    for name in fields.keys() & _PART_OF.keys():
        given.setdefault(_PART_OF[name], {})[name.removesuffix("_turn")] = fields.pop(name)
    if "seated" in fields:
        seated = fields.pop("seated")
        fields["flow"] = Flow.rotation() if seated else Flow.table()
        given.setdefault("notation", {})["has_labels"] = not seated
    for part, values in given.items():
        whole = fields.get(part)
        fields[part] = replace(whole, **values) if whole else _PARTS[part][0](**values)
    return fields


def _flat_field(name: str) -> property:
    if name == "seated":
        return property(lambda rules: rules.flow.has_movers())
    part, field = _PART_OF[name], name.removesuffix("_turn")
    return property(lambda rules: getattr(getattr(rules, part), field))


def with_flat_fields(ruleset: T) -> T:
    construct = vars(ruleset)["__init__"]

    @wraps(construct)
    def construct_from_either(self: object, **fields: Any) -> None:
        construct(self, **_in_parts(fields))

    flat = {name: _flat_field(name) for name in FLAT_FIELDS}
    for name, value in {"__init__": construct_from_either, **flat}.items():
        setattr(ruleset, name, value)
    return ruleset
