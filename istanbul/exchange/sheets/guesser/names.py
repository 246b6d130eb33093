"""Whether a text looks like somebody's name, by the given names that the library mimesis lists."""

import re
from functools import cache
from importlib.resources import files

import msgspec

from istanbul.exchange.cells import word_set
from istanbul.exchange.sheets.guesser import headings

_KIN = word_set(
    "me you mum mom dad mama papa maman grandma grandpa gran granny grandad nan nana pops oma opa "
    "wife husband aunt auntie uncle"
)
# These are names too, but on a score sheet they are more often something else.
_TERMS = word_set("chance hand forest victory vp pts tr xp hp")


@cache
def _given_names() -> frozenset[str]:
    found: set[str] = set()
    for folder in (files("mimesis") / "datasets").iterdir():
        if (file := folder / "person.json").is_file():
            for names in msgspec.json.decode(file.read_bytes()).get("names", {}).values():
                found.update(name.casefold() for name in names)
    return frozenset(found) - _TERMS | _KIN


def is_given_name(text: str) -> bool:
    """Alone, or with up to two more words."""
    words = re.findall(r"[^\W\d_]+", text[:100])
    return 0 < len(words) <= 3 and words[0].casefold() in _given_names()


def is_name(text: str) -> bool:
    """Initials and 'Player 2' count too."""
    is_initials = text.isalpha() and len(text) < 3 + text.isupper() and text.lower() not in _TERMS
    is_phrase = re.fullmatch(r"[A-Z][a-z]+ [a-z]{4,}", text)  # such as 'Moon shots'
    is_numbered = (headings.numbered(text) or ())[1:] == ("player",)
    return is_initials or is_numbered or (is_given_name(text) and not is_phrase)
