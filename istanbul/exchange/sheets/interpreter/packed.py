"""Cells that hold several values: `Ann; Ben`, `I+M`, `I77+M77`, `Ann (50), Ben (41)`."""

import re
from collections.abc import Sequence

from istanbul.exchange import cells
from istanbul.text import name_key, one_line

Texts = dict[str, str]
_STRONG = re.compile(r"[;+|\n>]")
_AND = r"(?<=\s)(?:and|und|vs\.?)(?=\s)|(?<=\w\s)(?:et|en|och|og|ve|[eiyиو])(?=\s\w)"
_WEAK = re.compile(rf"[,/&،、，]|{_AND}|(?<=\w)\s[-–]\s(?=[^\W\d])")
_ANY = re.compile(f"{_STRONG.pattern}|{_WEAK.pattern}")
_WITH_SCORE = re.compile(r"(.*?[^\s:=(])(\s?[:=(]\s?|\s)(-?\d+(?:[.,]\d+)?)\)?")
_WITH_ROLE = re.compile(r"(.*?\S)\s?\(([^()]+)\)")
_MARK = re.compile(r"\s?(?:\((?:w|win|won|winner)\)|[🏆👑*])$|^[🏆👑]\s?", re.IGNORECASE)
_SAMPLED = 200
_IN_BRACKETS = re.compile(r"(?<=.)\([^()]*\)")
# Notion writes the address of a person's page after the name.
_ADDRESS = re.compile(r" ?\(https?://[^()\s]*\)")


def is_list(text: str) -> bool:
    return _STRONG.search(text) is not None


class Lists:
    """How one column separates its names. With `;` in use, `Smith, Jo` is one name."""

    def __init__(self, values: Sequence[str], between: str | None = None) -> None:
        self._between = between
        values = [_ADDRESS.sub("", value) for value in values]
        strong = sum(map(is_list, values))
        weak = sum(not is_list(value) and _WEAK.search(value) is not None for value in values)
        self.separator = _STRONG if strong > weak else _ANY
        names = [name for value in values[:_SAMPLED] for name in self.split(value)]
        self.has_roles = len(set(names)) > 1 and all(name.endswith(")") for name in names)

    def split(self, text: str) -> list[str]:
        if self._between is not None:
            parts = text.split(self._between) if self._between else list(text)
            return [one_line(part) for part in parts if part.strip()]
        text = _ADDRESS.sub("", text).strip("[]")
        text = _IN_BRACKETS.sub(lambda found: found[0].replace(",", "\0"), text)
        parts = [part.replace("\0", ",") for part in self.separator.split(text)]
        names = (one_line(part).strip("\"'[]") for part in parts)
        return [part for part in names if not cells.is_nothing(part)]


_LOOSE = Lists([])


def split(text: str) -> list[str]:
    """At every separator that people use."""
    return _LOOSE.split(text)


def unmarked(text: str) -> tuple[str, bool]:
    """The text without a winner's mark, such as `(W)` or a star, and whether it had one."""
    bare = _MARK.sub("", text)
    return (bare, bare != text) if bare else (text, False)


def seats(parts: Sequence[str], has_roles: bool = False) -> list[Texts]:
    """Each name with what is written after it. 'Player 1' and 'Player 2' are names."""
    marks = [unmarked(part) for part in parts]
    scores = [_WITH_SCORE.fullmatch(name[:300]) for name, _ in marks]
    roles = [_WITH_ROLE.fullmatch(name[:300]) for name, _ in marks]
    scorers = {name_key(match[1]) for match in scores if match}
    all_scored = len(scorers) == len(parts) > 1 and not scorers & {"player", "guest", "stranger"}
    # One name with brackets is more likely 'Chris (work)'.
    all_cast = has_roles or (all(roles) and len(parts) > 1)
    found = []
    for (name, is_marked), score, role in zip(marks, scores, roles, strict=True):
        texts = {"player": name}
        if score and (all_scored or score[2].strip()):
            texts = {"player": score[1], "score": score[3]}
        elif role and all_cast:
            texts = {"player": role[1], "role": role[2]}
        found.append(texts | ({"mark": "won"} if is_marked else {}))
    return found


def spread(text: str, names: Sequence[str]) -> list[str] | None:
    """A score or place for each name, or None if the cell says one thing about the whole table."""
    if text[:1] in "[{(":  # as a program writes a list
        text = re.sub(r"""^.|[\]})]$|['"]""", "", text)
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


def _is_result(text: str) -> bool:
    return cells.loose_points(text) is not None or cells.rank(text) is not None


def _by_position(text: str, seats: int) -> list[str] | None:
    for separator in (_STRONG, r", ", r"[/:]", r"(?<=\d) ?[-–] ?", ",", r"\s+"):
        parts = [part.strip() for part in re.split(separator, text)]
        if len(parts) == seats and any(_is_result(part) for part in parts):
            is_scores = all(cells.is_nothing(part) or _is_result(part) for part in parts)
            if is_scores or separator is _STRONG:
                return parts
    return [text] if seats == 1 else None
