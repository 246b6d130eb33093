"""JSON from other programs, in which any key can be missing or hold the wrong kind of value."""

import json
import re
from typing import Any

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells

Record = dict[str, Any]
# Half an emoji, as left by an app that cut a comment short. It cannot be stored as UTF-8.
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..)|.)")
_TOO_DEEP = f"it is nested more than {limits.IMPORT_NESTING} levels deep, which no export is"


def parse(text: str) -> Any:
    if "\\ud" in text or "\\uD" in text:
        text = _ESCAPE.sub(lambda escape: "\ufffd" if escape[1] else escape[0], text)
    try:
        value = json.loads(text, strict=False, parse_constant=lambda name: None)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        advice = "the file seems cut off, so export it again" if cut_off else "mend it there"
        raise IstanbulError(
            f"it is not valid JSON at line {error.lineno}, column {error.colno} "
            f"({error.msg}); {advice}"
        ) from None
    except RecursionError:
        raise IstanbulError(_TOO_DEEP) from None
    except ValueError:
        raise IstanbulError("it holds a number with thousands of digits") from None
    level = [value]
    for _ in range(limits.IMPORT_NESTING):
        level = [
            item
            for each in level
            if isinstance(each, dict | list)
            for item in (each.values() if isinstance(each, dict) else each)
            if isinstance(item, dict | list)
        ]
    if level:
        raise IstanbulError(_TOO_DEEP)
    return value


def records(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def inner(value: Any) -> Record:
    """An object that may be written inside a string. A broken one counts as empty."""
    try:
        value = json.loads(value) if isinstance(value, str) and value else value
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def text(value: Any) -> str | None:
    """A name or a number as trimmed text, and None if it is empty or neither."""
    if type(value) not in (str, int, float):
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return cells.line(str(value))


def flag(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("true", "1", "yes")
    return bool(value)


def count(value: Any) -> int | None:
    """A positive whole number. Sources write 0 for unknown."""
    try:
        number = round(float(text(value) or 0))
    except (ValueError, OverflowError):
        return None
    return number if 0 < number < 2**31 else None
