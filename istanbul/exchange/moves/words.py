"""That notation's words for cards, goods, rolls and places."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar, cast

from istanbul.errors import NotationError
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.letters import expand
from istanbul.text import listing, suggestion

T = TypeVar("T")
CARD_NAMES: dict[c.Card, tuple[str, ...]] = {
    "good": ("OneGood", "1Good"),
    "five": ("FiveLira", "5Lira"),
    "far": ("ExtraMove", "Move34"),
    "stay": ("NoMove", "Move0", "StayPut"),
    "return": ("ReturnAssistant",),
    "family": ("ArrestFamily",),
    "any": ("SellAny", "SmallMarket"),
    "palace": ("DoubleSultan", "2xSultan"),
    "post": ("DoublePostOffice", "2xPostOffice"),
    "dealer": ("DoubleGemstoneDealer", "2xGemstoneDealer"),
}
# That project's own writer spells it so. It has no abbreviations, or 2xP would be ambiguous.
_WRITTEN_PALACE_CARD = "2xsultanspalace"
COLOURS = ("Red", "Green", "Blue", "Yellow", "White")


def _parts(name: str) -> list[str]:
    return [part.lower() for part in re.split(r"(?=[A-Z])|(?<![0-9])(?=[0-9])", name) if part]


def _abbreviates_exactly(word: str, name: str) -> bool:
    """The notation's own rule: the word's parts start parts of the name, in order."""
    rest = iter(_parts(name))
    return all(any(full.startswith(part) for full in rest) for part in _parts(word))


def abbreviates(word: str, name: str) -> bool:
    """The same in any letter case, where capitals no longer show how the word divides."""
    starts = ("|".join(part[:n] for n in range(len(part) + 1)) for part in _parts(name))
    return bool(word and re.fullmatch("".join(f"(?:{each})" for each in starts), word.lower()))


def _called(word: str, names: Mapping[T, Iterable[str]]) -> list[T]:
    """What the word may stand for. A looser reading counts only if no stricter one fits."""
    for fits in (lambda a, b: a.lower() == b.lower(), _abbreviates_exactly, abbreviates):
        if found := [key for key in names if word and any(fits(word, n) for n in names[key])]:
            return found
    return []


def cards_called(word: str) -> list[c.Card]:
    if word.lower() == _WRITTEN_PALACE_CARD:
        return ["palace"]
    return _called(word, CARD_NAMES)


def card(word: str, preferred: Collection[c.Card] = ()) -> c.Card:
    """The one card that the word names, or else the one among those preferred."""
    found = cards_called(word)
    found = [each for each in found if each in preferred] or found
    if len(found) == 1:
        return found[0]
    if found:
        raise NotationError(f"'{word}' could be {listing([CARD_NAMES[k][0] for k in found], 'or')}")
    known = [name for names in CARD_NAMES.values() for name in names]
    raise NotationError(f"'{word}' is not a card{suggestion(word, known)}")


def colour(word: str, among: Iterable[str] = COLOURS) -> str:
    names = list(among)
    for name in names:
        if word and name.lower().startswith(word.lower()):
            return name
    raise NotationError(f"expected {listing(names, 'or')}, not '{word}'")


def good(word: str) -> c.Good:
    return cast(c.Good, colour(word, COLOURS[:4])[0].lower())


def goods(word: str) -> str:
    letters = expand(word.lower(), "rgyb")
    if letters is None:
        raise NotationError(f"expected goods such as 2RGY, not '{word}'")
    return c.in_order(letters)


def roll(word: str) -> tuple[int, tuple[int, int]]:
    if not re.fullmatch(r"[0-9]{1,2}\+[0-9]{1,2}", word):
        raise NotationError(f"expected a roll such as 3+4, not '{word}'")
    low, high = sorted(map(int, word.split("+")))
    return low + high, (low, high)


def number(word: str, highest: int, what: str) -> int:
    # Spreadsheets may save 5 as 5.0.
    match = re.fullmatch(r"([0-9]{1,3})(\.0+)?", word)
    if not match or not 1 <= int(match[1]) <= highest:
        raise NotationError(f"expected {what} from 1 to {highest}, not '{word}'")
    return int(match[1])


def layout(names: list[str]) -> tuple[int, ...]:
    """An ambiguous name is settled by elimination."""
    if len(names) != len(c.PLACES):
        raise NotationError(f"expected 16 places, not {len(names)}")
    full = {place: [re.sub("[ ']", "", name)] for place, name in c.PLACES.items()}
    candidates = []
    for name in names:
        candidates.append(set(_called(re.sub("[ '’]", "", name), full)))
        if not candidates[-1]:
            raise NotationError(f"'{name}' is not a place{suggestion(name, c.PLACES.values())}")
    for _ in names:
        settled = {place for options in candidates if len(options) == 1 for place in options}
        candidates = [each if len(each) == 1 else each - settled for each in candidates]
    for name, options in zip(names, candidates, strict=True):
        if len(options) != 1 or candidates.count(options) > 1:
            raise NotationError(f"'{name}' is ambiguous, or names a place twice")
    return tuple(options.pop() for options in candidates)
