"""From words to the events of the dice game."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from istanbul.engine.words import is_number
from istanbul.rulesets import Event, NotationError, Vocabulary, Words
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice import texts
from istanbul.rulesets.istanbul.dice.components import (
    BROWN,
    CARD,
    EFFECTS,
    FACES,
    GOODS,
    MARKERS,
    NAMES,
    UNSEEN,
    Tile,
    effect_name,
    in_order,
)
from istanbul.rulesets.istanbul.dice.state import BASE_DICE, Position
from istanbul.rulesets.istanbul.dice.texts import read_letters
from istanbul.rulesets.istanbul.letters import expand, without

T = TypeVar("T")
EXAMPLES = {
    "roll rrrrl; ruby red; lira": "faces are r y g b, l lira and c card; short: rrrrl rr l",
    "reroll cy ll": "for a crystal, these dice now show those; short: x cy ll",
    "store b": "2 blue for a blue marker; short: sb",
    "crystal ry": "2 different goods for a crystal; short: kry",
    "joker ryg": "3 different goods for a brown marker; short: jryg",
    "double rr": "one of each good for these 2 markers; short: drr",
    "bazaar 1 gain 4 lira others 1 lira": "a card by what it says, or decline; seen before: b c3",
    "card pay 3 lira gain 2 red": "the card that a tile brings, before the roll",
    "mosque lira ggg": "a tile by its effect and cost; seen before: m2",
    "ruby mixed pay rygbj": "say what was paid, where j is a brown marker",
    "ruby red price 5": "state a price where ours is assumed",
    "shortage r": "everyone returns a red marker; also: shortage crystal",
    "tiles lira ggg, die rygb": "the open tiles, if you want purchases checked against them",
    "open card bbb": "the tile that fills a gap among them",
}
_GLUED = re.compile(r"(?:([skjd])([rygbj]+)|(r)([rygblm])|([mc])([0-9]{1,3}))")
# A roll that is a die short is still read, to be refused for what it is.
_FEWEST_FACES = BASE_DICE - 1
_PAY = re.compile(r"[rygbj]*\+?[rygbj]*")
_MODIFIERS = Vocabulary.of("pay", "price")
_CRYSTALS = Vocabulary.of("crystals", "kristalle")
_DECLINE = Vocabulary({"decline": True, "-": True})


def read(state: Position, words: Words) -> Sequence[Event] | None:
    word, turn = words.peek(), state.turn
    if _starts_card(state, word):
        return _card(state, words)
    if not turn.faces and _starts_roll(words):
        return _roll(state, words)
    if (glued := _GLUED.fullmatch(word)) and not _VERBS.meanings(word):
        words.rewrite(1, *filter(None, glued.groups()))
    verb = words.maybe(_VERBS)
    return None if verb is None else verb(state, words)


def _starts_roll(words: Words) -> bool:
    """Whether faces come next without the word `roll`: rrrgl, 3rgl, r r r g l, or ?."""
    word = words.peek()
    if len(word) == 1 and word != UNSEEN:
        word = "".join(words.peek(n) for n in range(BASE_DICE) if len(words.peek(n)) == 1)
        return len(expand(word, FACES) or "") == BASE_DICE
    return word == UNSEEN or len(expand(word, FACES + UNSEEN) or "") >= _FEWEST_FACES


def _starts_card(state: Position, word: str) -> bool:
    turn = state.turn
    if not turn.cards_up and (turn.faces or not turn.income_cards):
        return False
    return bool(texts.starts_card(word) or _DECLINE.meanings(word) or word == UNSEEN)


def _faces(words: Words, what: str, count: int) -> str:
    if words.accept(UNSEEN):
        return UNSEEN * count
    if not words.peek():
        words.take(what, keys={face: NAMES[face] for face in FACES}, length=count)
    whole = len(words.peek()) >= _FEWEST_FACES and not words.peek().strip(FACES + UNSEEN)
    faces = read_letters(words, FACES + UNSEEN, what)
    # After a whole roll that is a die short, `l` is the lira action and not one more face.
    return faces if whole else texts.filled_up(faces, words, FACES + UNSEEN, count)


def _roll(state: Position, words: Words) -> list[Event]:
    faces = _faces(words, "the faces", state.turn.dice)
    if words.position == len(words.all) and (player := state.player(words.seat)).crystals:
        fullest = max(GOODS, key=(faces + player.markers).count)
        if fullest in faces and (others := in_order(faces.replace(fullest, ""))):
            words.could_follow(f"x {others}", f"reroll all but {NAMES[fullest]}…")
    return [e.Rolled(words.seat, faces)]


def _usual_rerolls(free: str) -> dict[str, str]:
    """Most rerolls keep the dice of one kind."""
    rerolls = {free.replace(face, ""): f"keep {NAMES[face]}" for face in FACES if face in free}
    return {in_order(old): label for old, label in (rerolls | {free: "all of them"}).items() if old}


def _reroll(state: Position, words: Words) -> list[Event]:
    if not words.peek():
        shown = {face: NAMES[face] for face in FACES if face in state.turn.free}
        words.take("the dice to reroll", _usual_rerolls(state.turn.free), shown or None)
    old = read_letters(words, FACES + UNSEEN, "the dice to reroll")
    words.accept("to", "into", "->", ">")
    return [e.Rerolled(words.seat, in_order(old), _faces(words, "their new faces", len(old)))]


def _paid(words: Words, event: e.Paying) -> list[Event]:
    """The event with the `pay` and `price` that follow it."""
    changes: dict[str, Any] = {}
    while len(words.peek()) > 1 and len(modifier := _MODIFIERS.meanings(words.peek())) == 1:
        words.take()
        if "price" in modifier and isinstance(event, e.RubyBought):
            changes["price"] = words.number(
                "the price", len(GOODS) if event.area == "mixed" else 1, 99
            )
        elif "price" in modifier:
            raise NotationError("only a ruby has a price to state")
        elif not words.peek():
            keys = {kind: NAMES[kind] for kind in MARKERS} | {"+": "then markers"}
            words.take("what was paid", keys=keys)
        elif "+" in words.peek() and _PAY.fullmatch(words.peek()):
            changes["pay"] = words.take()
        else:
            changes["pay"] = texts.read_heap(words, MARKERS, "what was paid")
    if "price" not in changes and isinstance(event, e.RubyBought):
        words.could_follow("price", "it had another price…", rare=True)
    if "pay" not in changes:
        words.could_follow("pay", "say what was paid…", rare=True)
    return [replace(event, **changes)]


def _store(state: Position, words: Words) -> list[Event]:
    goods = read_letters(words, GOODS, "the good to store")
    if len(set(goods)) > 1 or len(goods) > 2:
        raise NotationError(f"store takes one kind of good, such as `store {goods[0]}`")
    return _paid(words, e.Stored(words.seat, goods[0]))  # type: ignore[arg-type]


def _different(words: Words, count: int) -> tuple[str, str | None]:
    """Different goods, and the payment if a brown marker is named as one of them."""
    pieces = read_letters(words, MARKERS, f"{count} different goods", at_least=count)
    if BROWN not in pieces:
        return in_order(pieces), None
    named = pieces.replace(BROWN, "")
    return in_order(named + without(GOODS, named)[: pieces.count(BROWN)]), in_order(pieces)


def _crystal(state: Position, words: Words) -> list[Event]:
    goods, pay = _different(words, 2)
    return _paid(words, e.CrystalTaken(words.seat, goods, pay=pay))


def _joker(state: Position, words: Words) -> list[Event]:
    goods, pay = _different(words, 3)
    return _paid(words, e.JokerTaken(words.seat, goods, pay=pay))


def _double(state: Position, words: Words) -> list[Event]:
    markers = read_letters(words, MARKERS, "the 2 markers taken", at_least=2)
    return _paid(words, e.Doubled(words.seat, in_order(markers)))


def _count(words: Words, what: str) -> int | None:
    return words.number(what, lowest=1, highest=99) if is_number(words.peek()) else None


def _lira(state: Position, words: Words) -> list[Event]:
    return [e.LiraTaken(words.seat, _count(words, "the number of coins"))]


def _bazaar(state: Position, words: Words) -> list[Event]:
    cards = _count(words, "the number of cards") or state.turn.free.count(CARD) or 1
    return [e.BazaarVisited(words.seat, cards)]


def _pick(words: Words, known: Sequence[T], what: str) -> T:
    if not known:
        raise NotationError(f"no {what} has been seen yet; type what it says")
    return known[words.number(f"the {what}'s number", lowest=1, highest=len(known)) - 1]


def _card(state: Position, words: Words) -> list[Event]:
    if words.accept(UNSEEN):
        return [e.CardTaken(words.seat, None)]
    if words.maybe(_DECLINE):
        return [e.CardDeclined(words.seat)]
    picked = is_number(words.peek())
    card = _pick(words, state.known_cards, "card") if picked else texts.read_card(words)
    return _paid(words, e.CardTaken(words.seat, card))


def _tile(state: Position, words: Words) -> Tile:
    if texts.starts_tile(words):
        return texts.read_tile(words)
    return _pick(words, state.known_tiles, "tile")


def _mosque(state: Position, words: Words) -> list[Event]:
    bought = _paid(words, e.TileBought(words.seat, _tile(state, words)))
    for effect in EFFECTS if state.row is not None else ():
        words.could_follow(f"open {effect}", f"now open: {effect_name(effect)}")
    return bought


def _ruby(state: Position, words: Words) -> list[Event]:
    return _paid(words, e.RubyBought(words.seat, words.choose(texts.AREA_WORDS, "a ruby area")))


def _shortage(state: Position, words: Words) -> list[Event]:
    if _CRYSTALS.meanings(words.peek()):
        words.take()
        return [e.Shortage(0, "crystal")]
    kinds = read_letters(words, MARKERS, "'crystal', or a marker")
    return [e.Shortage(0, kind) for kind in kinds]  # type: ignore[arg-type]


def _tiles(state: Position, words: Words) -> list[Event]:
    tiles = [_tile(state, words)]
    while words.peek():
        tiles.append(_tile(state, words))
    for effect in EFFECTS:
        words.could_follow(effect, f"next: {effect_name(effect)}")
    return [e.TilesLaid(0, tuple(tiles))]


Step = Callable[[Position, Words], list[Event]]
_STEPS: dict[str, Step] = {
    "roll": _roll,
    "reroll x": _reroll,
    "store einlagern s": _store,
    "crystal kristall k": _crystal,
    "joker": _joker,
    "double doppelt": _double,
    "lira": _lira,
    "bazaar basar": _bazaar,
    "card c": _card,
    "mosque moschee": _mosque,
    "ruby rubin r": _ruby,
    "pass": lambda state, words: [e.Passed(words.seat)],
    "shortage": _shortage,
    "tiles": _tiles,
    "open": lambda state, words: [e.TileRevealed(0, _tile(state, words))],
}
_VERBS = Vocabulary({word: step for names, step in _STEPS.items() for word in names.split()})
ALL_WORDS = [*_VERBS.words, *_MODIFIERS.words, *_CRYSTALS.words, *_DECLINE.words, "into"]
WORDS = [*(word for word in _VERBS.words if len(word) > 1), "gain", "others", "decline", "price"]
