"""From a pad's text to its definition, with mistakes put in the words of its writer."""

import re
from functools import lru_cache
from typing import Any, get_args, get_origin

import msgspec

from istanbul import limits
from istanbul.errors import NotationError
from istanbul.rulesets.pads import definition as d
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.text import listing, suggestion
from istanbul.toml import read_toml

_KINDS = {
    "str": "a text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table in { }",
}
_ENTRIES: dict[str, tuple[Any, type[d.Part] | None]] = {
    "fields": (d.AnyField, d.FieldDefinition),
    "boxes": (d.AnyField, d.FieldDefinition),
    "categories": (d.AnyField, d.FieldDefinition),
    "options": (d.AnyOption, d.OptionDefinition),
    "running": (d.RunningDefinition, d.RunningDefinition),
    "tables": (d.Table, None),
    "values": (d.NumberOrFormula, None),
    "score": (d.NumberOrFormula, None),
    "bonuses": (d.NumberOrFormula, None),
}
_LISTED: dict[str, type[d.Part]] = {
    "checks": d.CheckDefinition,
    "remarks": d.RemarkDefinition,
    "examples": d.Example,
}
_EXAMPLES = {
    "players": "[2, 5]",
    "teams": "2",
    "ends": '"total >= 500"',
    "ties": '["coins"]',
}
BELONGS_AT_THE_TOP = "it belongs at the top of the file, above the first [section]"


def example_of(key: str) -> str:
    return f", as in {key} = {_EXAMPLES[key]}" if key in _EXAMPLES else ""


@lru_cache(maxsize=256)
def parse(text: str) -> d.Definition:
    if len(text) > limits.PAD_CHARACTERS:
        raise PadError("", f"a pad can have at most {limits.PAD_CHARACTERS:,} characters")
    try:
        document = read_toml(text)
    except NotationError as error:
        raise PadError("", str(error)) from None
    try:
        return msgspec.convert(document, d.Definition)
    except msgspec.ValidationError as error:
        raise _mistake_in(document) or _mistake("", error, d.Definition) from None


def _mistake_in(document: dict[str, Any]) -> PadError | None:
    """msgspec does not say at which key of a table it failed, so each is tried alone."""
    for section, entries in document.items():
        tried: list[tuple[str, Any, Any, type[d.Part] | None]] = []
        if section in _ENTRIES and isinstance(entries, dict):
            tried = [(f"{section}.{key}", v, *_ENTRIES[section]) for key, v in entries.items()]
        elif (part := _LISTED.get(section)) and isinstance(entries, list):
            tried = [(f"{section}[{n}]", v, part, part) for n, v in enumerate(entries, 1)]
        elif part:
            return PadError(section, f"write each one under [[{section}]], with double brackets")
        for key, value, kind, part in tried:
            try:
                msgspec.convert(value, kind)
            except msgspec.ValidationError as error:
                if key.rpartition(".")[2] in d.Definition.__struct_fields__:
                    return PadError(key, BELONGS_AT_THE_TOP)
                return _mistake(key, error, part)
    return None


def _mistake(key: str, error: msgspec.ValidationError, part: type[d.Part] | None) -> PadError:
    reason, _, path = str(error).partition(" - at `$")
    inner = re.sub(r"\[.*|`", "", path).lstrip(".")
    known = part.__struct_fields__ if part else ()
    if unknown := re.match("Object contains unknown field `(.*)`", reason, re.DOTALL):
        inner = unknown[1]
        hint = suggestion(inner, known) or f"; the keys here are {listing(known)}"
        is_misplaced = inner in d.Definition.__struct_fields__
        reason = BELONGS_AT_THE_TOP if is_misplaced else f"there is no such key{hint}"
    elif missing := re.match("Object missing required field `(.*)`", reason):
        reason = f"add the line {missing[1]} = …"
    elif "matching regex" in reason:
        reason = "write up to 60 letters, digits and hyphens, as in tricks-add-up"
    elif reason.startswith("Invalid enum") and part and (words := _words_of(part, inner)):
        reason = f"the words allowed here are {listing(words)}"
    else:
        reason = re.sub("`([a-z |]+)`", _kinds_in_words, reason).replace("Expected", "expected")
        reason = reason.replace(">=", "of at least").replace("<=", "of at most")
        reason = reason.replace("of length of", "with a length of")
        reason += example_of(inner) if part is d.Definition else ""
    return PadError(".".join(filter(None, (key, inner))), reason)


def _kinds_in_words(match: re.Match[str]) -> str:
    return listing([_KINDS[kind] for kind in match[1].split(" | ") if kind in _KINDS], "or")


def _words_of(part: type[d.Part], name: str) -> list[str]:
    kinds, words = [part.__annotations__.get(name)], []
    while kinds:
        kind = kinds.pop(0)
        kinds += get_args(kind) if get_origin(kind) else ()
        words += [f'"{kind}"'] * isinstance(kind, str)
    return words
