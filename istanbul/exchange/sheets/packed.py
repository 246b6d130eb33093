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
# Notion writes the address of a person's page after the name.
_ADDRESS = re.compile(r" ?\(https?://[^()\s]*\)")


def is_list(text: str) -> bool:
    return _STRONG.search(text) is not None


class Lists:
    """How one column separates its names. With `;` in use, `Smith, Jo` is one name."""

    def __init__(self, values: Sequence[str]) -> None:
        values = [_ADDRESS.sub("", value) for value in values]
        strong = sum(map(is_list, values))
        weak = sum(not is_list(value) and _WEAK.search(value) is not None for value in values)
        self.separator = _STRONG if strong > weak else _ANY

    def split(self, text: str) -> list[str]:
        text = _ADDRESS.sub("", text).strip("[]")
        parts = (one_line(part).strip("\"'") for part in self.separator.split(text))
        return [part for part in parts if not cells.is_nothing(part)]


def unglued(text: str, glue: str) -> list[str]:
    return [part for part in (text.split(glue) if glue else text) if part.strip()]


def glue_shown(pairs: Sequence[tuple[str, str]]) -> str | None:
    """What parts the names in `Ann Ben`, `A-B` or `AB`, as each row's winner shows."""
    decided = [(names, winner) for names, winner in pairs if names and winner]
    for glue in (" ", "-", ""):
        tables = [(unglued(names, glue), winner) for names, winner in decided]
        fitting = sum(len({*parts}) == len(parts) > 1 and won in parts for parts, won in tables)
        is_initials = all(len(names) < 10 and names.isalpha() for names, _ in decided)
        if 2 * fitting > len(decided) and (glue or is_initials):
            return glue
    return None


def unmarked(text: str) -> tuple[str, bool]:
    """The text without a winner's mark, such as `(W)` or a star, and whether it had one."""
    bare = _MARK.sub("", text)
    return (bare, bare != text) if bare else (text, False)


def seats(parts: Sequence[str]) -> list[Texts]:
    """Each name with what is written after it. 'Player 1' and 'Player 2' are names."""
    marks = [unmarked(part) for part in parts]
    scores = [_WITH_SCORE.fullmatch(name[:300]) for name, _ in marks]
    roles = [_WITH_ROLE.fullmatch(name[:300]) for name, _ in marks]
    scorers = {name_key(match[1]) for match in scores if match}
    all_scored = len(scorers) == len(parts) > 1 and not scorers & {"player", "guest", "stranger"}
    # One name with brackets is more likely 'Chris (work)'.
    all_cast = all(roles) and len(parts) > 1
    found = []
    for (name, is_marked), score, role in zip(marks, scores, roles, strict=True):
        texts = {"player": name}
        if score and (all_scored or score[2].strip()):
            texts = {"player": score[1], "score": score[3]}
        elif role and all_cast:
            texts = {"player": role[1], "role": role[2]}
        found.append(texts | ({"mark": "won"} if is_marked else {}))
    return found


def scores(text: str, names: Sequence[str]) -> list[str] | None:
    """A score for each name, or None if the cell says one thing about the whole table."""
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


def _by_position(text: str, seats: int) -> list[str] | None:
    for separator in (_STRONG, r", ", r"[/:]", r"(?<=\d) ?[-–] ?", ",", r"\s+"):
        parts = [part.strip() for part in re.split(separator, text)]
        if len(parts) == seats and any(cells.loose_points(part) is not None for part in parts):
            is_scores = all(cells.is_nothing(p) or cells.loose_points(p) is not None for p in parts)
            if is_scores or separator is _STRONG:
                return parts
    return [text] if seats == 1 else None
