"""Reading the TOML that users write: pads, recipes and the dice game's box."""

import re
import tomllib
from typing import Any

from istanbul import limits
from istanbul.errors import NotationError


def read_toml(text: str) -> dict[str, Any]:
    """The caller adds the name of the file to a `NotationError`."""
    # The time that tomllib takes for one dotted key grows with the square of its length.
    if any(line.count(".") > limits.TOML_DOTS for line in text.split("\n")):
        raise NotationError(f"a line can have at most {limits.TOML_DOTS:,} dots")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise NotationError(f"this is not TOML: {error}; {_cure(text, str(error))}") from None
    except RecursionError:
        raise NotationError("its brackets are nested too deeply") from None
    except ValueError:
        raise NotationError("a number in it is far too long") from None


def _cure(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if re.search("[“”„‘’]", line):
        return "use straight quotation marks, not curly ones"
    if "\N{NBSP}" in line:
        return "use plain spaces, not non-breaking ones"
    if "overwrite" in error or "twice" in error:
        return "each name and each [section] can stand only once"
    if re.match(r"[\w ]+:", line):
        return "write = after a name, not a colon"
    if line.count("{") > line.count("}"):
        return "what stands in { } must be on one line"
    if re.search(r"= *\d+ *(-|–|to) *\d+ *$", line):
        return "a span of numbers is written [2, 4]"
    if "Expected '='" in error or "Invalid statement" in error:
        return 'a name with spaces or accents needs quotes, as in "bonus cards" = 1'
    return "words and formulas need quotes, lists need commas, and yes is written true"
