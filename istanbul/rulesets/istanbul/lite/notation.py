"""The simplified game's notation, in English and Persian."""

import re
from collections.abc import Callable

from istanbul.engine.words import is_number
from istanbul.rulesets import Event, Vocabulary, Words
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.choices import implied
from istanbul.rulesets.istanbul.lite.state import GRID, Position

Step = Callable[[Position, Words], list[Event]]
EXAMPLES = {
    "layout mosque market bank …": "all 16; also caravanserai, workshop, jeweller, other",
    "start pepper glass": "each player's start good, in seat order; also cloth and saffron",
    "3 bank; leave": "go to cell 3, act, and leave an assistant; short: 3 l",
    "3 bank; bank": "the stronger action, where your assistant stands; short: 3 b b",
    "2 buy pepper": "at a market; also sell GOOD; short: 2 p, 2 -p",
    "8 swap pepper glass": "at a caravanserai; short: 8 pg",
    "4 upgrade pepper": "at a workshop; short: 4 p",
    "7 ruby": "at a jeweller, or hire at a mosque; short: 7",
    "5 pass": "move and take no action; short: 5 -",
    "lift 2; 5 buy glass": "lift an assistant when your own block every move",
}
_GOODS: Vocabulary[e.Good] = Vocabulary(
    {good: good for good in e.GOODS}
    | {"فلفل": "pepper", "پارچه": "cloth", "زعفران": "saffron", "شیشه": "glass"}
)
_KIND_WORDS: dict[e.Kind, str] = {
    "mosque": "mosque مسجد",
    "market": "market بازار",
    "caravanserai": "caravanserai caravansary کاروانسرا",
    "bank": "bank بانک",
    "workshop": "workshop کارخانه",
    "jeweller": "jeweller jeweler جواهرفروشی",
    "other": "other دیگر",
}
_KINDS = Vocabulary({word: kind for kind, names in _KIND_WORDS.items() for word in names.split()})
# Two of the Persian names are also written as two words.
_SECOND_HALVES = ("سرا", "فروشی", "خانه")
_VERBS_LAST = ("خرید", "فروش", "تبدیل", "معاوضه")
_LETTER_PAIR = re.compile("[pcsg]{2}")


def _kind(words: Words, what: str) -> e.Kind:
    if words.peek(1) in _SECOND_HALVES:
        words.rewrite(2, words.peek() + words.peek(1))
    return words.choose(_KINDS, what)


def _good(words: Words) -> e.Good:
    return words.choose(_GOODS, "a good")


def _cell(words: Words) -> int:
    return words.number("a cell", 1, GRID.size)


def read(state: Position, words: Words) -> list[Event] | None:
    turn = state.turn
    if is_number(words.peek()):
        return _move(state, words)
    _put_the_verb_first(words)
    word, kind = words.peek(), state.kind(turn.cell)
    if (action := _bare_action(kind, words)) is not None:
        return action
    step = _VERBS.get(word)
    if step is None and turn.cell and (named := _KINDS.get(word)):
        _kind(words, "a place")
        return _by_place(named, state, words)
    if step is None or (step is _leave and implied(state)):
        return None
    words.take()
    return step(state, words)


def _put_the_verb_first(words: Words) -> None:
    """Persian puts it last."""
    before: list[str] = []
    while (word := words.peek(len(before))) in (*_GOODS.words, "and", "for"):
        before.append(word)
    following = words.peek(len(before) + 1)
    # Two goods and a trade may be a purchase by its short form, and then a trade of its own.
    is_one_step = len(before) == 1 or "and" in before or word == "معاوضه"
    if before and is_one_step and word in _VERBS_LAST and not _GOODS.meanings(following):
        words.rewrite(len(before) + 1, word, *before)


def _move(state: Position, words: Words) -> list[Event]:
    return [e.Moved(words.seat, _cell(words))]


def _bare_action(kind: e.Kind | None, words: Words) -> list[Event] | None:
    """The action of the place, from its goods alone."""
    word = words.peek()
    if kind == "market" and word[:1] == "-" and _GOODS.meanings(word[1:]):
        words.rewrite(1, word[1:])
        return [e.Sold(words.seat, _good(words))]
    if kind == "market" and word == "b" and _GOODS.meanings(words.peek(1)):
        words.take()
    if kind in ("market", "caravanserai", "workshop") and _LETTER_PAIR.fullmatch(word):
        words.rewrite(1, *word)
    if _GOODS.meanings(words.peek()) and kind in _BY_GOODS:
        return [_BY_GOODS[kind](words)]
    return None


def _by_place(kind: e.Kind, state: Position, words: Words) -> list[Event]:
    """A place's name stands for its action, or is only a label if a verb follows."""
    _put_the_verb_first(words)
    if (action := _bare_action(kind, words)) is not None:
        return action
    step = _VERBS.get(words.peek())
    if step is not None and step is not _leave:
        words.take()
        return step(state, words)
    if kind in _BY_GOODS:
        return [_BY_GOODS[kind](words)]
    plain = {"bank": e.Banked, "mosque": e.Hired, "jeweller": e.RubyBought, "other": e.Passed}
    return [plain[kind](words.seat)]


def _traded(words: Words) -> list[e.Good]:
    """One good, or for the stronger action `2 pepper` or `pepper cloth`."""
    if is_number(words.peek()):
        return words.number("how many", 1, 2) * [_good(words)]
    goods = [_good(words)]
    words.accept("and")
    # A single letter is the short form of a purchase, even after a sale.
    if len(words.peek()) > 1 and _GOODS.meanings(words.peek()):
        goods.append(_good(words))
    return goods


def _swap(words: Words) -> Event:
    give = _good(words)
    words.accept("for", "to")
    return e.Swapped(words.seat, give, _good(words))


_BY_GOODS: dict[e.Kind | None, Callable[[Words], Event]] = {
    "market": lambda words: e.Bought(words.seat, _good(words)),
    "caravanserai": _swap,
    "workshop": lambda words: e.Upgraded(words.seat, _good(words)),
}


def _leave(state: Position, words: Words) -> list[Event]:
    return [e.AssistantLeft(words.seat)]


def _layout(state: Position, words: Words) -> list[Event]:
    places: list[e.Kind] = []
    for cell in range(1, GRID.size + 1):
        if not words.peek():
            words.sketch = GRID.sketch([kind.capitalize() for kind in places])
        places.append(_kind(words, f"cell {cell} of {GRID.size}"))
        words.accept("/")
    return [e.Laid(0, tuple(places))]


def _start(state: Position, words: Words) -> list[Event]:
    seats = range(1, state.clock.seats + 1)
    return [
        e.Started(seat, words.choose(_GOODS, f"the start good of {words.name(seat)}"))
        for seat in seats
    ]


_STEPS: dict[str, Step] = {
    "layout چیدمان": _layout,
    "start شروع": _start,
    "move": _move,
    "buy خرید": lambda state, words: [e.Bought(words.seat, good) for good in _traded(words)],
    "sell فروش": lambda state, words: [e.Sold(words.seat, good) for good in _traded(words)],
    "swap معاوضه": lambda state, words: [_swap(words)],
    "upgrade تبدیل": lambda state, words: [_BY_GOODS["workshop"](words)],
    "hire استخدام": lambda state, words: [e.Hired(words.seat)],
    "bank b": lambda state, words: [e.Banked(words.seat)],
    "ruby یاقوت": lambda state, words: [e.RubyBought(words.seat)],
    "pass -": lambda state, words: [e.Passed(words.seat)],
    "leave l دستیار": _leave,
    "lift": lambda state, words: [e.Lifted(words.seat, _cell(words))],
}
_VERBS = Vocabulary({word: step for names, step in _STEPS.items() for word in names.split()})
WORDS = [word for word in (*_VERBS.words, *_GOODS.words, *_KINDS.words) if len(word) > 1]
_VERB_OF: dict[type[Event], str] = {
    e.Bought: "buy",
    e.Sold: "sell",
    e.Swapped: "swap",
    e.Upgraded: "upgrade",
    e.Hired: "hire",
    e.Banked: "bank",
    e.RubyBought: "ruby",
    e.Passed: "pass",
    e.AssistantLeft: "leave",
}


def spell(state: Position, event: Event, following: Event | None) -> str:
    match event:
        case e.Laid():
            return f"; layout {' '.join(event.places)}"
        case e.Started():
            return f"{'; start ' if event.seat == 1 else ''}{event.good}"
        case e.Lifted():
            return f"; lift {event.cell}"
        case e.Moved():
            return f"; {event.cell}"
    goods = [getattr(event, field) for field in event.__struct_fields__[1:]]
    separator = "; " if state.turn.actions or state.turn.done else ""
    return separator + " ".join([_VERB_OF[type(event)], *goods])
