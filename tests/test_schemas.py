import json

import jsonschema

from make_schemas import FOLDER, generate
from tabletop import ROOT


def test_the_schemas_are_those_of_the_structs():
    for name, text in generate().items():
        stored = (FOLDER / name).read_text(encoding="utf-8")
        assert stored == text, "run: python scripts/make_schemas.py"


def validator(name):
    return jsonschema.Draft202012Validator(json.loads(generate()[f"{name}.schema.json"]))


def test_every_shipped_log_follows_the_schemas():
    records, logs = validator("record"), list((ROOT / "logs").rglob("*.jsonl"))
    assert logs
    for log in logs:
        header, *rest = map(json.loads, log.read_bytes().splitlines())
        is_pad = "definition" in header["details"]
        if not is_pad:
            validator(f"{header['ruleset']}.options").validate(header["details"]["options"])
        events = validator(f"{'pad' if is_pad else header['ruleset']}.events")
        for record in (header, *rest[:25]):
            records.validate(record)
            events.validate(record["line"]["events"] if "line" in record else [])
