"""The values in a game's text. They are read alike whatever happened to spaces and case."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from istanbul.engine import registry
from istanbul.engine.options import resolve_options
from istanbul.engine.parts import Settings
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.text import suggestion

_STRAIGHT = str.maketrans("“”„", '"""')
_WORD = re.compile(r"[\w.+-]+")
# Defaults must not depend on what the reader's own archive holds.
_NO_FOLDER = Path(os.devnull)


def quoted(text: str) -> str:
    """The text as an item of a list."""
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"“”„]', text) else text


def items(text: str, separator: str) -> list[str]:
    """The items of a list, without their quotation marks."""
    if '"' not in text:
        text = text.translate(_STRAIGHT)
    if text.count('"') % 2:
        raise IstanbulError("a quotation mark is not closed")
    found = re.findall(f'(?:"[^"]*"|[^"{separator}])+', text)
    unquoted = (re.sub('"((?:[^"]|"")*)"', lambda m: m[1].replace('""', '"'), x) for x in found)
    return [item.strip() for item in unquoted if item.strip()]


def pad_text(text: str, recased: bool) -> str:
    text = text if '"' in text else text.translate(_STRAIGHT).replace("‘", "'").replace("’", "'")
    return (text.lower() if recased else text).strip("\n")


def json_text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def json_value(rules: AnyRuleset, text: str, recased: bool) -> Any:
    """JSON whose keys and fixed words get back the case that the ruleset gives them."""
    text = text if '"' in text else text.translate(_STRAIGHT)
    text = re.sub(r'"(?:\\.|[^"\\])*"|[A-Z]', _lower_outside_strings, text)
    try:
        return _recased(msgspec.json.decode(text.lower() if recased else text), _spellings(rules))
    except (ValueError, RecursionError) as error:
        raise IstanbulError(f"it is not valid JSON ({error})") from None


def _lower_outside_strings(match: re.Match[str]) -> str:
    return match[0].lower() if len(match[0]) == 1 else match[0]


def _recased(value: Any, spellings: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {_recased(key, spellings): _recased(each, spellings) for key, each in value.items()}
    if isinstance(value, list):
        return [_recased(each, spellings) for each in value]
    return spellings.get(value.lower(), value) if isinstance(value, str) else value


@cache
def _spellings(rules: AnyRuleset) -> dict[str, str]:
    words: list[object] = []
    pending: list[Any] = list(
        map(msgspec.json.schema, (rules.options, registry.events_type(rules)))
    )
    while pending:
        node = pending.pop()
        if isinstance(node, dict):
            for key in ("enum", "properties"):
                words += node.get(key, ())
            pending += node.values()
        elif isinstance(node, list):
            pending += node
    return {word.lower(): word for word in words if isinstance(word, str)}


def option_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and value and all(_is_word(each) for each in value):
        return ",".join(map(str, value))
    return str(value) if _is_word(value) else json_text(value)


def _is_word(value: Any) -> bool:
    plain = isinstance(value, str | int | float) and not isinstance(value, bool)
    return plain and value != "null" and _WORD.fullmatch(str(value)) is not None


def options_from(rules: AnyRuleset, texts: Mapping[str, str], seats: int) -> Settings:
    """Every option, from the texts of those that differ from the defaults."""
    known = rules.options.__struct_fields__
    settings: Settings = {}
    for written, text in texts.items():
        name = written.lower().replace("-", "_")
        # A setting that is no option, such as a box file, could read the user's files.
        if name not in known:
            raise IstanbulError(f"{rules.name} has no option '{name}'{suggestion(name, known)}")
        recased = written != written.lower()
        if text.startswith(tuple('[{"“„')) or text.lower() == "null":
            settings[name] = json_value(rules, text, recased)
        else:
            words = [word.strip() for word in (text.lower() if recased else text).split(",")]
            settings[name] = ",".join(_recased(words, _spellings(rules)))
    try:
        return resolve_options(rules, settings, seats, _NO_FOLDER)
    except (TypeError, ValueError, LookupError, AttributeError):
        raise IstanbulError("an option's value is of the wrong kind") from None


def option_texts(rules: AnyRuleset, options: Settings, seats: int) -> dict[str, str]:
    """The fewest options that give these back. A default may depend on another option."""
    stored = json.loads(msgspec.json.encode(msgspec.convert(options, rules.options)))
    texts: dict[str, str] = {}
    while True:
        try:
            given = options_from(rules, texts, seats)
        except IstanbulError:
            return {name: json_text(value) for name, value in stored.items()}
        wrong = [name for name in stored if given.get(name) != stored[name] and name not in texts]
        if not wrong:
            return texts
        texts |= {name: option_text(stored[name]) for name in wrong}
