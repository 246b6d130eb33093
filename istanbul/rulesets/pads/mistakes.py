"""A mistake in a pad: at which key it is, and how to mend it."""

import re

from istanbul.errors import IstanbulError
from istanbul.text import one_line


class PadError(IstanbulError):
    """`key` is dotted, as in 'fields.bid.max', and empty if the whole file is at fault."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(one_line(f"{key}: {reason}" if key else reason))
        self.key = key

    def located(self, source: str, text: str) -> IstanbulError:
        line = _line_of(self.key, text)
        return IstanbulError(f"{source}{f', line {line}' if line else ''}: {self}")


def _line_of(key: str, text: str) -> int:
    """The line of as much of the key as can be found, and 0 if that is nothing."""
    start, found = 0, 0
    for name, number in re.findall(r"([^.\[]+)(?:\[(\d+)\])?", key):
        start_of_key = r"^[ \t]*\[{0,2}(?:[\w-]+\.)*" + (r"|[{,] *" if found else "")
        pattern = re.compile(rf"(?m)(?:{start_of_key})[\"']?{re.escape(name)}[\"']? *[=\].]")
        for _ in range(int(number or 1)):
            if not (match := pattern.search(text, start)):
                return found
            start, found = match.end(), text.count("\n", 0, match.end()) + 1
    return found
