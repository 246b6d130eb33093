"""The app's JSON, in which any key can be missing or hold the wrong kind of value.

Values are converted one by one, since a typed decoding would refuse a backup for one odd field.
"""

import re
from typing import Any

import msgspec

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.points import written

Record = dict[str, Any]
# Half an emoji, as left by an app that cut a comment short. msgspec refuses the file for it.
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]..)|.)")
_TOO_DEEP = f"it is nested more than {limits.IMPORT_NESTING} levels deep, which no export is"


def parse(text: str) -> Any:
    if "\\ud" in text or "\\uD" in text:
        text = _ESCAPE.sub(lambda escape: "\ufffd" if escape[1] else escape[0], text)
    data = text.encode(errors="replace")
    try:
        value = msgspec.json.decode(data)
    except RecursionError:
        raise IstanbulError(_TOO_DEEP) from None
    except msgspec.DecodeError as error:
        raise IstanbulError(f"it is not valid JSON{_fault(str(error), data)}") from None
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


def _fault(message: str, data: bytes) -> str:
    if "truncated" in message:
        return "; the file seems cut off, so export it again"
    if place := re.search(r": (.*) \(byte (\d+)\)", message):
        lines = data[: int(place[2])].decode(errors="ignore").split("\n")
        return f" at line {len(lines)}, column {len(lines[-1]) + 1} ({place[1]}); mend it there"
    return f" ({message}); mend it there"


def records(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def inner(value: Any) -> Record:
    """An object that may be written inside a string. A broken one counts as empty."""
    try:
        value = msgspec.json.decode(value) if isinstance(value, str) and value else value
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def text(value: Any) -> str | None:
    """A name or a number as trimmed text, and None if it is empty or neither."""
    if type(value) not in (str, int, float):
        return None
    return cells.line(written(value) if isinstance(value, float) else str(value))


def flag(value: Any) -> bool:
    try:
        return bool(value) and msgspec.convert(value, bool, strict=False)
    except msgspec.ValidationError:
        return not isinstance(value, str) or bool(cells.flag(value))


def count(value: Any) -> int | None:
    """A positive whole number. Sources write 0 for unknown."""
    try:
        number = round(msgspec.convert(text(value) or 0, float, strict=False))
    except (ValueError, OverflowError):
        return None
    return number if 0 < number < 2**31 else None


def uuid_of(record: Record) -> str | None:
    uuid = text(record.get("uuid"))
    return uuid and uuid.lower()


def stamp_of(record: Record) -> str:
    return text(record.get("modificationDate")) or ""
