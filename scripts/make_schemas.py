"""Write the JSON Schemas in `schemas/` from the structs: `python scripts/make_schemas.py`."""

import json
from pathlib import Path
from typing import Any

import msgspec

from istanbul.analysis.review.findings import Review
from istanbul.engine import registry
from istanbul.game.at_turn import GameAtTurn
from istanbul.log.records import AnyRecord
from istanbul.people.events import NameEvent
from istanbul.rulesets.pads.definition import Definition
from istanbul.service import openapi
from istanbul.shelf.events import ShelfEvent

FOLDER = Path(__file__).parent.parent / "schemas"
_ENVELOPE = ["seq", "id", "at", "prev", "crc"]


def _document(title: str, kind: Any) -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, "title": title} | msgspec.json.schema(kind)


def _records() -> dict[str, Any]:
    """The structs leave the envelope to the write path, but on disk it is always there."""
    schema = _document("One line of a log, format 1", AnyRecord)
    for record in schema["$defs"].values():
        if "prev" in record["properties"]:
            record["properties"]["crc"] = {"type": "string", "pattern": "^[0-9a-f]{8}$"}
            record["required"] += _ENVELOPE
            for name in _ENVELOPE:
                record["properties"][name].pop("default", None)
    return schema


def generate() -> dict[str, str]:
    schemas = {"record": _records(), "show": _document("The output of show --json", GameAtTurn)}
    schemas["review"] = _document("The output of review --json", Review)
    schemas["names.events"] = _document("The events of a line of names.log", list[NameEvent])
    schemas["shelf.events"] = _document("The events of a line of shelf.log", list[ShelfEvent])
    schemas["pad"] = _document("A pad: how one title is scored", Definition)
    schemas["pad.events"] = _document(
        "The events of a line of a pad", registry.events_type(registry.find("wizard"))
    )
    for name in registry.built_in():
        rules = registry.load(name)
        events = registry.events_type(rules)
        schemas[f"{name}.events"] = _document(f"The events of a line of {name}", events)
        schemas[f"{name}.options"] = _document(f"The options of {name}", rules.options)
    # Python's end-of-text anchor is not in the dialect that JSON Schema uses.
    return {
        f"{name}.schema.json": json.dumps(schema, indent=2).replace("\\\\Z", "$") + "\n"
        for name, schema in schemas.items()
    } | {"openapi.json": openapi.document()}


if __name__ == "__main__":
    for file_name, text in generate().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8", newline="\n")
