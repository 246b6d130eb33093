"""Cells that hold several values: `Ann; Ben`, `I+M`, `I77+M77`, `Ann (50), Ben (41)`."""

import re
from collections.abc import Sequence

from istanbul.exchange import cells
from istanbul.text import name_key, one_line

_STRONG = re.compile(r"[;+|\n]")
_WEAK = re.compile(r"[,/&،]|\b(?<=\s)(?:and|und|vs\.?)(?=\s)")
_ANY = re.compile(f"{_STRONG.pattern}|{_WEAK.pattern}")
_WITH_SCORE = re.compile(r"(.*?[^\s:=(])(\s?[:=(]\s?|\s)(-?\d+(?:[.,]\d+)?)\)?")


def is_list(text: str) -> bool:
    return _STRONG.search(text) is not None


class Lists:
    """How one column separates its names. With `;` in use, `Smith, Jo` is one name."""

    def __init__(self, values: Sequence[str]) -> None:
        strong = sum(map(is_list, values))
        weak = sum(not is_list(value) and _WEAK.search(value) is not None for value in values)
        self.separator = _STRONG if strong > weak else _ANY

    def split(self, text: str) -> list[str]:
        parts = (one_line(part).strip("\"'") for part in self.separator.split(text.strip("[]")))
        return [part for part in parts if not cells.is_nothing(part)]


def with_scores(parts: Sequence[str]) -> list[tuple[str, str]]:
    """Each name, and the score after it if there is one. 'Player 1' and 'Player 2' are names."""
    matches = [_WITH_SCORE.fullmatch(part[:300]) for part in parts]
    names = {name_key(match[1]) for match in matches if match}
    all_scored = len(names) == len(parts) > 1 and not names & {"player", "guest", "stranger"}
    return [
        (match[1], match[3]) if match and (all_scored or match[2].strip()) else (part, "")
        for part, match in zip(parts, matches, strict=True)
    ]


def scores(text: str, names: Sequence[str]) -> list[str] | None:
    """A score for each name, or None if the cell says one thing about the whole table."""
    return _by_name(text, names) or _by_position(text, len(names))


def _by_name(text: str, names: Sequence[str]) -> list[str] | None:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    if not longest_first:
        return None
    any_name = "|".join(map(re.escape, longest_first))
    parts = re.split(rf"(?:^|(?<=[\s;+|,/&:]))({any_name})(?![^\W\d])", text, flags=re.IGNORECASE)
    if len(parts) < 3 or parts[0].strip():
        return None
    keys, found = [name_key(name) for name in names], [""] * len(names)
    for name, score in zip(parts[1::2], parts[2::2], strict=True):
        if name_key(name) in keys:
            seat = keys.index(name_key(name))
            score = re.sub(r"^[\s:=(]*(?:- )?", "", score).rstrip(" \n;+|,/&:)")
            found[seat], keys[seat] = score, ""
    return found


def _by_position(text: str, seats: int) -> list[str] | None:
    for separator in (_STRONG, r", ", r"[/:]", r"(?<=\d) ?[-–] ?", ",", r"\s+"):
        parts = [part.strip() for part in re.split(separator, text)]
        if len(parts) == seats and any(cells.loose_points(part) is not None for part in parts):
            is_scores = all(cells.is_nothing(p) or cells.loose_points(p) is not None for p in parts)
            if is_scores or separator is _STRONG:
                return parts
    return [text] if seats == 1 else None
