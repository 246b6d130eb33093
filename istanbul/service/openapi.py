"""The OpenAPI document, generated from the routes and their structs."""

import inspect
import json
import re
from functools import cache
from typing import Any

import msgspec

from istanbul.service import problems, streaming
from istanbul.service.calls import KEY_PATTERN, Operation
from istanbul.service.routes import OPERATIONS

_CALLERS = {
    "owner": "Needs the owner's token.",
    "table": "Needs the owner's token or a table link to this game.",
    "spectator": "Needs the owner's token or a link.",
}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A request repeated with the same key is applied once, and answered alike",
    "schema": {"type": "string", "pattern": KEY_PATTERN},
}
_LAST_EVENT = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "The seq of the last record received. It outranks `after`",
    "schema": {"type": "string", "pattern": "^[0-9]{0,10}$"},
}


@cache
def document() -> str:
    bodies = [each.takes for each in OPERATIONS if each.method == "POST"]
    kinds = [problems.Problem, *bodies, *(each.gives for each in OPERATIONS if each.gives)]
    template = "#/components/schemas/{name}"
    references, components = msgspec.json.schema_components(kinds, ref_template=template)
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for operation in OPERATIONS:
        described = _describe(operation, schemas)
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    problem = {problems.MEDIA_TYPE: {"schema": schemas[problems.Problem]}}
    whole = {
        "openapi": "3.1.0",
        "info": {"title": "istanbul", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {"Problem": {"description": "Problem details", "content": problem}},
            "schemas": _with_clean_descriptions(components),
        },
    }
    return json.dumps(whole, indent=2) + "\n"


def _with_clean_descriptions(components: dict[str, Any]) -> dict[str, Any]:
    """Python versions differ in how they indent docstrings."""
    for schema in components.values():
        if "description" in schema:
            schema["description"] = inspect.cleandoc(schema["description"])
    return components


def _describe(operation: Operation, schemas: dict[Any, Any]) -> dict[str, Any]:
    summary, _, more = (inspect.getdoc(operation.handler) or "").partition("\n\n")
    is_stream = operation.handler is streaming.follow
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", operation.path)
    ]
    success: dict[str, Any] = {"description": problems.title_of(operation.status)}
    described: dict[str, Any] = {
        "operationId": operation.handler.__name__,
        "summary": summary,
        "description": f"{more} {_CALLERS[operation.role]}".strip(),
        "parameters": parameters,
    }
    if operation.method == "POST":
        content = {"application/json": {"schema": schemas[operation.takes]}}
        described["requestBody"] = {"required": True, "content": content}
    elif operation.takes:
        parameters += _query_parameters(operation.takes)
    parameters += [_KEY] * operation.keyed + [_LAST_EVENT] * is_stream
    if is_stream:
        success["content"] = {streaming.MEDIA_TYPE: {"schema": {"type": "string"}}}
    elif operation.gives:
        success["content"] = {"application/json": {"schema": schemas[operation.gives]}}
    failure = {"$ref": "#/components/responses/Problem"}
    described["responses"] = {str(operation.status): success, "4XX": failure, "503": failure}
    return described


def _query_parameters(kind: Any) -> list[dict[str, Any]]:
    parameters = []
    for name, schema in msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"].items():
        if "anyOf" in schema:
            # A query string has no null: the parameter is left out.
            schema = schema | schema["anyOf"][0]
            del schema["anyOf"], schema["default"]
        parameters.append({"name": name, "in": "query", "schema": schema})
    return parameters
