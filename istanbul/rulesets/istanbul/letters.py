"""Heaps of goods or dice as strings, with a letter for each piece."""

import re

MOST_PIECES = 30
# No box has so many of anything. Without a bound, forced lines could pile pieces up, and every
# later state would copy the pile.
LARGEST_HEAP = 500


def without(letters: str, removed: str) -> str:
    """The letters with one taken out for each in `removed`, as far as they are there."""
    for letter in removed:
        letters = letters.replace(letter, "", 1)
    return letters


def expand(word: str, allowed: str) -> str | None:
    """The pieces in a word such as `rrg` or `2rg`, if it is made of allowed letters."""
    if not re.fullmatch(rf"([0-9]{{0,2}}[{re.escape(allowed)}])+", word):
        return None
    letters = "".join(kind * int(count or 1) for count, kind in re.findall(r"([0-9]*)(\D)", word))
    return letters if 0 < len(letters) <= MOST_PIECES else None
