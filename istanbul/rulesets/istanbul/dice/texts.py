"""Tiles and cards as notation: `lira ggg`, `pay 3 lira gain 2 red others 1 lira`."""

from istanbul.engine.words import is_number
from istanbul.rulesets import NotationError, Vocabulary, Words
from istanbul.rulesets.istanbul.dice.components import (
    ANY,
    AREAS,
    BROWN,
    CARD,
    COIN,
    EFFECTS,
    GOOD_NAMES,
    GOODS,
    NAMES,
    NOTHING,
    UNSEEN,
    Area,
    Bundle,
    Card,
    Effect,
    Tile,
    in_order,
)
from istanbul.rulesets.istanbul.letters import MOST_PIECES, expand
from istanbul.text import listing, suggestion

_MOST_OFFERED = 12
_USUAL_COSTS = {good * 3: f"3 {NAMES[good]}" for good in GOODS} | {GOODS: "one of each"}
GOOD_WORDS = (
    {NAMES[good]: good for good in GOODS}
    | {GOOD_NAMES[good]: good for good in GOODS}
    | {"jewelry": "b", "rot": "r", "gelb": "y", "grün": "g", "gruen": "g", "blau": "b"}
)
MARKER_WORDS = GOOD_WORDS | {"brown": BROWN, "joker": BROWN, "braun": BROWN}
_PIECE_WORDS = Vocabulary(MARKER_WORDS | {"lira": COIN, "card": CARD, "cards": CARD})
_BY_COLOUR = {word: NAMES[good] for word, good in GOOD_WORDS.items()} | {g: NAMES[g] for g in GOODS}
_EFFECT_WORDS = _BY_COLOUR | {"dice": "die", "würfel": "die", "kristall": "crystal"}
AREA_WORDS: Vocabulary[Area] = Vocabulary(
    {area: area for area in AREAS} | _BY_COLOUR | {"gemischt": "mixed"}  # type: ignore[arg-type]
)
EFFECT_WORDS: Vocabulary[Effect] = Vocabulary(
    {effect: effect for effect in EFFECTS} | _EFFECT_WORDS  # type: ignore[arg-type]
)
_THINGS = Vocabulary(
    {"lira": "lira", "crystals": "crystals", "rubies": "rubies", "ruby": "rubies", "any": ANY}
    | MARKER_WORDS
    | {letter: letter for letter in GOODS + BROWN}
)
_CLAUSES = Vocabulary(
    {"gain": "gain", "pay": "pay", "give": "pay", "g": "gain", "others": "others"}
)
ALL_WORDS = [
    *(word for each in (_PIECE_WORDS, AREA_WORDS, EFFECT_WORDS, _THINGS) for word in each.words),
    *(*_CLAUSES.words, "extra", "from", "for", "nothing", "markers", "and"),
]


def letters_in(word: str, allowed: str) -> str | None:
    """The pieces that a word such as `rrg`, `2rg` or `red` names, if it names allowed ones."""
    if letters := expand(word, allowed):
        return letters
    named = _PIECE_WORDS.meanings(word)
    return next((kind for kind in named if kind in allowed), None) if len(named) == 1 else None


def read_letters(words: Words, allowed: str, what: str, at_least: int = 1) -> str:
    """Pieces as one word or, until there are `at_least`, as several."""
    _join_count(words, allowed)
    keys = {kind: NAMES[kind] for kind in allowed if kind != UNSEEN}
    word = words.take(what, keys=keys, length=at_least if at_least > 1 else 0)
    letters = letters_in(word, allowed)
    if letters is None:
        legend = listing([f"{k} {NAMES[k]}" for k in allowed if k.isalpha()], "or")
        hint = suggestion(word, [name for name, kind in MARKER_WORDS.items() if kind in allowed])
        raise NotationError(f"expected {what} as letters ({legend}), not '{word}'{hint}")
    return filled_up(letters, words, allowed, at_least)


def filled_up(letters: str, words: Words, allowed: str, count: int) -> str:
    """The letters and those of the coming words, until there are `count`."""
    while len(letters) < count:
        _join_count(words, allowed)
        if not (more := letters_in(words.peek(), allowed)):
            break
        words.take()
        letters += more
    return letters


def _join_count(words: Words, allowed: str) -> None:
    """Read `3 green` as `3g`."""
    kind = letters_in(words.peek(1), allowed) if words.peek().isdecimal() else None
    if kind and len(kind) == 1:
        words.rewrite(2, words.peek() + kind)


def read_heap(words: Words, allowed: str, what: str) -> str:
    """Any number of pieces: `rrg`, `r r g`, or `2 red 1 green`.

    Words of another style than the first are left, because they may start the next step.
    """

    def style() -> str:
        _join_count(words, allowed)
        word = words.peek()
        if not expand(word, allowed):
            return ""
        return "counted" if word[0].isdecimal() else "single" if len(word) == 1 else ""

    first, letters = style(), read_letters(words, allowed, what)
    while first and style() == first:
        letters += read_letters(words, allowed, what)
    if len(letters) > MOST_PIECES:
        raise NotationError(f"{what} can be at most {MOST_PIECES} pieces")
    return letters


def starts_tile(words: Words) -> bool:
    """Whether the words describe a tile, rather than pick one by its number."""
    if (words.peek(), words.peek(1)) != ("3", "lira"):
        return not is_number(words.peek())
    if words.peek(2).isdecimal():
        return bool(letters_in(words.peek(3), GOODS))
    return len(expand(words.peek(2), GOODS + ANY) or "") > 2


def read_tile(words: Words) -> Tile:
    if words.peek() == "extra" or (words.peek(), words.peek(1)) == ("3", "lira"):
        words.take()
    effect = words.choose(EFFECT_WORDS, "the tile's effect")
    if not words.peek():
        words.take("the tile's cost", _USUAL_COSTS, {kind: NAMES[kind] for kind in GOODS + ANY})
    return Tile(effect, in_order(read_heap(words, GOODS + ANY, "the tile's cost")))


def starts_card(word: str) -> bool:
    return list(_CLAUSES.meanings(word)) in (["gain"], ["pay"])


def read_card(words: Words) -> Card:
    price = others = NOTHING
    clause = words.choose(_CLAUSES, "what the card says")
    if clause == "pay":
        price = _read_bundle(words, "the card's price")
        clause = words.choose(Vocabulary.of("gain"), "what the card gives")
    if clause != "gain":
        raise NotationError("a card starts with `gain`, or with `pay` and its price")
    gain = _read_bundle(words, "what the card gives")
    if gain.rubies:
        words.could_follow("from", "the ruby is from…")
    area = words.choose(AREA_WORDS, "a ruby area") if words.accept("from") else None
    if words.accept("for"):
        price = _read_bundle(words, "the card's price")
    if len(kinds := _bundle_text(gain).split()) == 2 and not gain.rubies:
        words.could_follow(f"others 1 {kinds[1]}", f"the others get 1 {kinds[1]}")
    words.could_follow("others", "the others get…")
    if list(_CLAUSES.meanings(words.peek())) == ["others"]:
        words.take()
        others = _read_bundle(words, "what the others get")
    if ANY in gain.goods + others.goods:
        raise NotationError("name the goods that were taken: `gain 1 red 1 blue`")
    return Card(gain, price, others, area)


def _usual_bundles(is_price: bool) -> dict[str, str]:
    """Short cuts for a menu, and then any number, after which the thing is asked for."""
    goods = [f"{count} {NAMES[good]}" for count in (1, 2)[: 2 - is_price] for good in GOODS]
    others = ["3 lira"] if is_price else ["2 brown", "3 lira", "4 lira", "7 lira"]
    return dict.fromkeys([*goods, *others, *map(str, range(1, _MOST_OFFERED + 1))], "")


def _read_bundle(words: Words, what: str) -> Bundle:
    if words.accept("nothing"):
        return NOTHING
    if not words.peek():
        words.take(what, _usual_bundles(is_price="price" in what))
    if not is_number(words.peek()):
        if words.accept("ruby"):
            return Bundle(rubies=1)
        if words.accept("crystal"):
            return Bundle(crystals=1)
        return Bundle(goods=in_order(read_letters(words, GOODS + BROWN + ANY, what)))
    amounts = {"lira": 0, "crystals": 0, "rubies": 0}
    goods = ""
    while is_number(words.peek()):
        count = words.number(what, lowest=1, highest=99)
        thing = words.choose(_THINGS, "what is counted")
        words.accept("marker", "markers")
        words.could_follow("and", "and also…")
        if words.accept("and") and words.position == len(words.all):
            words.number("how many more", lowest=1, highest=_MOST_OFFERED)
        if thing in amounts:
            amounts[thing] += count
        else:
            goods += thing * count
    if len(goods) > MOST_PIECES:
        raise NotationError(f"a card can name at most {MOST_PIECES} goods")
    if max(amounts.values()) > 99:
        raise NotationError("a card can name at most 99 of one thing")
    return Bundle(goods=in_order(goods), **amounts)


def tile_text(tile: Tile) -> str:
    return f"{tile.effect} {tile.cost}"


def card_text(card: Card) -> str:
    parts = [
        f"pay {_bundle_text(card.price)}" if card.price != NOTHING else "",
        f"gain {_bundle_text(card.gain)}",
        f"from {card.area}" if card.area else "",
        f"others {_bundle_text(card.others)}" if card.others != NOTHING else "",
    ]
    return " ".join(filter(None, parts))


def _bundle_text(bundle: Bundle) -> str:
    counts = {
        "lira": bundle.lira,
        "crystal": bundle.crystals,
        "ruby": bundle.rubies,
    } | {"any" if kind == ANY else NAMES[kind]: bundle.goods.count(kind) for kind in bundle.goods}
    return " ".join(f"{count} {name}" for name, count in counts.items() if count) or "nothing"
