"""Places, goods, cards and dice as words."""

import re
from functools import lru_cache
from typing import cast

from istanbul.engine.words import is_number
from istanbul.errors import IncompleteError
from istanbul.rulesets import NotationError, Vocabulary, Words
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.components import Card, Good
from istanbul.rulesets.istanbul.letters import expand
from istanbul.text import listing, suggestion

Roll = tuple[int, tuple[int, int] | None]
PLACE_WORDS = {place: name.lower().replace("'s", "").split() for place, name in c.PLACES.items()}
_PLACES = Vocabulary(
    {"-".join(words): place for place, words in PLACE_WORDS.items()}
    | {"palace": c.PALACE, "dealer": c.DEALER, "sultans": c.PALACE, "sultan's": c.PALACE}
    | {"teahouse": c.TEA_HOUSE, "caravanserai": c.CARAVANSARY}
)
_LAYOUTS = Vocabulary(c.LAYOUTS | {"in-order": c.LAYOUTS["order"]})
_GOODS: Vocabulary[str] = Vocabulary(
    {name: good for names in (c.GOOD_NAMES, c.COLOURS) for good, name in names.items()}
    | {"jewellery": "b"}
)
CARD_WORDS: Vocabulary[Card] = Vocabulary({card: card for card in c.CARDS})
_LONG_CARD_NAMES: dict[tuple[str, ...], Card] = {
    **{tuple(c.CARD_NAMES[card].split()): card for card in c.CARDS if card not in c.TWICE.values()},
    ("stay", "put"): "stay",
}
_FIRST_WORDS = {name[0] for name in _LONG_CARD_NAMES}
_PIPS = frozenset("123456")
_PAIR = re.compile(r"([0-9]{1,2})[+-]([0-9]{1,2})|([2-9])([0-9])|(1)([3-9])")
_PLACE_OFFERS = {str(place): name for place, name in c.PLACES.items()}
_GOOD_KEYS = dict(c.GOOD_NAMES)


def place_meanings(word: str) -> dict[int, str]:
    return _PLACES.meanings(word)


def read_place(words: Words, what: str = "a place") -> int:
    """A printed number, or a name of one or two words, each of which may be cut short."""
    if is_number(words.peek()):
        return words.number("a place's number", 1, len(c.PLACES))
    word = words.take(what, _PLACE_OFFERS)
    found, second = place_meanings(word), words.peek()
    narrowed = [p for p in found if len(second) > 1 and PLACE_WORDS[p][-1].startswith(second)]
    if len(narrowed) == 1 and len(PLACE_WORDS[narrowed[0]]) > 1:
        words.take()
        return narrowed[0]
    if len(found) == 1:
        return next(iter(found))
    if found:
        raise IncompleteError(f"'{word}' could be {listing([c.PLACES[p] for p in found], 'or')}")
    firsts = [name[0] for name in PLACE_WORDS.values()]
    raise NotationError(f"expected {what}, not '{word}'{suggestion(word, firsts)}")


def read_layout(words: Words) -> tuple[int, ...]:
    if words.accept("in"):
        words.accept("order")
        return c.LAYOUTS["order"]
    if not words.peek():
        words.sketch = c.GRID.sketch([])
        named = {name: f"layout: {name}" for name in c.LAYOUTS}
        words.take("the first of 16 places, or a layout", named | _PLACE_OFFERS)
    if len(words.peek()) > 1 and _LAYOUTS.meanings(words.peek()):
        places = words.choose(_LAYOUTS, "16 places, or a layout")
        words.accept("paths")
        return places
    listed: list[int] = []
    while len(listed) < len(c.PLACES):
        if not words.peek():
            words.sketch = c.GRID.sketch([c.SHORT_NAMES[place] for place in listed])
        listed.append(read_place(words, f"place {len(listed) + 1} of the layout's 16"))
        if listed[-1] in listed[:-1]:
            raise NotationError(f"the layout has the {c.PLACES[listed[-1]]} twice")
        words.accept("/")
    return tuple(listed)


def layout_text(places: tuple[int, ...]) -> str:
    named = (name for name, layout in c.LAYOUTS.items() if layout == places)
    return next(named, " ".join(map(str, places)))


@lru_cache(maxsize=1024)
def goods_in(word: str) -> str | None:
    """The goods that `rrg`, `2rg`, `red` or `fabric` names."""
    if letters := expand(word, "rgyb"):
        return c.in_order(letters)
    named = _GOODS.meanings(word) if len(word) > 2 else {}
    return next(iter(named)) if len(named) == 1 else None


def read_goods(words: Words, what: str, length: int = 0) -> str:
    """Goods as one word of letters, or as counts and names: `2 fabric and 1 spice`."""
    goods = ""
    while is_number(words.peek()) and (kind := goods_in(words.peek(1))):
        goods += kind * words.number("a count", 1, c.FULL_CAPACITY)
        words.take()
        words.accept("and")
    if goods:
        return c.in_order(goods)
    word = words.take(what, keys=_GOOD_KEYS, length=length)
    if letters := goods_in(word):
        return letters
    legend = listing([f"{good} {name}" for good, name in c.GOOD_NAMES.items()], "or")
    raise NotationError(f"expected {what} ({legend}), not '{word}'{suggestion(word, _GOODS.words)}")


def read_good(words: Words, what: str) -> Good:
    goods = read_goods(words, what, length=1)
    if len(goods) != 1:
        raise NotationError(f"expected {what}: one good, not {c.in_words(goods)}")
    return cast(Good, goods)


def shorten_card_name(words: Words) -> None:
    """If a card's full name comes next, such as `five lira`, leave its one word in its place."""
    first = words.peek().removeprefix("-")
    if first not in _FIRST_WORDS:
        return
    sign = "-" * words.peek().startswith("-")
    for name, card in _LONG_CARD_NAMES.items():
        if first == name[0] and all(words.peek(n) == name[n] for n in range(1, len(name))):
            words.rewrite(len(name), sign + card)


def read_card(words: Words, what: str) -> Card | None:
    if words.accept("?"):
        return None
    shorten_card_name(words)
    card = words.choose(CARD_WORDS, what)
    if card in c.TWICE.values():
        words.accept("twice")
    return card


def is_roll(word: str) -> bool:
    return bool(_PAIR.fullmatch(word) or re.fullmatch("[0-9]{1,2}", word))


def join_dice(words: Words) -> None:
    """Read `2 6` as `2+6`. Only for a roll that no other number can stand beside."""
    spaced_plus = words.peek(1) == "+"
    first, second = words.peek(), words.peek(1 + spaced_plus)
    if first in _PIPS and second in _PIPS:
        words.rewrite(2 + spaced_plus, f"{first}+{second}")


def read_roll(words: Words) -> Roll:
    """Both dice as `26` or `2+6`, or their total. `10`, `11` and `12` are totals."""
    word = words.take("the roll", {str(total): "" for total in range(2, 13)})
    if pair := _PAIR.fullmatch(word):
        low, high = sorted(int(die) for die in pair.groups() if die)
        return low + high, (low, high)
    if not is_roll(word):
        raise NotationError(f"expected both dice (26 or 2+6) or their total, not '{word}'")
    return roll_of(int(word))


def roll_of(total: int) -> Roll:
    """At either end of the range, the total tells the dice."""
    return total, (total // 2, total - total // 2) if total in (2, 3, 11, 12) else None


def roll_text(total: int | None, dice: tuple[int, int] | None) -> str:
    return f"{dice[0]}+{dice[1]}" if dice else "?" if total is None else str(total)
