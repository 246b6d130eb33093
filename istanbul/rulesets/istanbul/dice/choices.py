"""What can happen next in the dice game, each with its shortest notation."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement

from istanbul.rulesets import Choice, Event, Keypad, Prompt
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.checks import check
from istanbul.rulesets.istanbul.dice.components import (
    AREAS,
    BROWN,
    CARD,
    COIN,
    FACES,
    GOODS,
    NAMES,
    UNSEEN,
    Card,
    effect_name,
    in_words,
)
from istanbul.rulesets.istanbul.dice.describe import price_text, short_kinds
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.texts import card_text
from istanbul.rulesets.istanbul.looks import TONES
from istanbul.text import listing, plural

_FACE_KEYS = {face: NAMES[face] for face in FACES}
_FACE_TONES = {good: TONES[good] for good in GOODS}
_NEW_CARD = (
    Choice("gain", "new card…", ()),
    Choice("pay", "new card with a price…", ()),
)


def prompt(state: Position) -> Prompt:
    turn, seat = state.turn, state.clock.mover
    if turn.cards_up or (turn.income_cards and not turn.faces):
        return Prompt(
            "Which card?" if turn.cards_up else "Which card does the tile bring?",
            (*_legal(state, _cards(state, seat)), *_NEW_CARD),
            hint="a new card by what it says: gain 4 lira others 1 lira",
        )
    if not turn.faces:
        unseen = _choice(
            UNSEEN * turn.dice, "roll not seen", e.Rolled(seat, UNSEEN * turn.dice), True
        )
        return Prompt(
            f"Roll {turn.dice} dice",
            (*_shortages(state), unseen, *_gap(state)),
            keypad=Keypad(_FACE_KEYS, turn.dice, _FACE_TONES),
        )
    if turn.passed or len(turn.used) >= turn.actions:
        return Prompt("The turn is complete", _gap(state), ends_turn=True)
    choices = (*_openers(state, seat), *_legal(state, _actions(state, seat)), *_shortages(state))
    return Prompt(f"Action {len(turn.used) + 1} of {turn.actions}", choices + _gap(state))


def _gap(state: Position) -> tuple[Choice, ...]:
    return (Choice("open", "a new open tile…", (), rare=True),) * bool(state.hidden)


def _openers(state: Position, seat: int) -> Iterator[Choice]:
    if not state.turn.used and state.player(seat).crystals:
        yield Choice("x", "reroll for a crystal…", ())
    if state.row is None or state.hidden:
        yield Choice("mosque", "new tile…", ())


def _choice(key: str, label: str, event: Event, rare: bool = False) -> Choice:
    return Choice(key, label, (event,), rare=rare)


def _trade(group: str, key: str, label: str, event: Event) -> Choice:
    """The key is a letter for the trade, and then its goods."""
    goods = key[1:]
    return Choice(key, label, (event,), 0, False, _colours(goods), group, TONES.get(goods, ""))


def _legal(state: Position, choices: Iterable[Choice]) -> tuple[Choice, ...]:
    return tuple(each for each in choices if next(check(state, each.events[0]), None) is None)


def _cards(state: Position, seat: int) -> Iterator[Choice]:
    for number, card in enumerate(state.known_cards, 1):
        group = f"a card that gives {card_text(Card(card.gain)).split()[-1]}"
        yield Choice(f"c{number}", card_text(card), (e.CardTaken(seat, card),), group=group)
    yield _choice("-", "decline", e.CardDeclined(seat))
    # A line of only '?' is a turn that nobody saw.
    key = UNSEEN if state.turn.cards_up else f"card {UNSEEN}"
    yield _choice(key, "card not seen", e.CardTaken(seat, None), rare=True)


def _shortages(state: Position) -> Iterator[Choice]:
    for kind in short_kinds(state, at_most=0):
        label = f"everyone returns a {NAMES.get(kind, kind)}"
        yield _choice(f"shortage {kind}", label, e.Shortage(0, kind), rare=True)  # type: ignore[arg-type]


def _actions(state: Position, seat: int) -> Iterator[Choice]:
    free = state.turn.free
    markers = state.player(seat).markers
    pieces = len(markers) + len(free) - free.count(COIN) - free.count(CARD)
    for area in AREAS:
        if state.price(area) <= (state.player(seat).lira if area == "lira" else pieces):
            label = f"{area} ruby for {price_text(state, area)}"
            yield Choice(
                f"r{area[0]}", label, (e.RubyBought(seat, area),), tone=TONES.get(area[0], "")
            )
    for number, tile in enumerate(state.known_tiles, 1):
        if len(tile.cost) <= pieces and (state.row is None or state.hidden or tile in state.row):
            label = f"{effect_name(tile.effect)} tile for {in_words(tile.cost)}"
            yield _choice(f"m{number}", label, e.TileBought(seat, tile))
    if COIN in free:
        yield _choice("l", "lira", e.LiraTaken(seat))
    if cards := free.count(CARD):
        yield _choice("b", f"bazaar: turn up {plural(cards, 'card')}", e.BazaarVisited(seat, cards))
    for count in range(1, free.count(UNSEEN) + 1):
        lira, bazaar = e.LiraTaken(seat, count), e.BazaarVisited(seat, count)
        for key, group, event in (("l", "lira: coins", lira), ("b", "bazaar: cards", bazaar)):
            label = f"{group} {count}"
            yield Choice(f"{key} {count}", label, (event,), 0, True, str(count), group)
    if pieces >= 2:
        yield from _trades(seat, free + markers, pieces)


def _trades(seat: int, pool: str, pieces: int) -> Iterator[Choice]:
    """The trades that the pieces in `pool` might cover, to spare checking all of them."""
    wild = pool.count(BROWN) + pool.count(UNSEEN)

    def different(count: int) -> Iterator[str]:
        for goods in combinations(GOODS, count) if pieces >= count else ():
            if sum(good not in pool for good in goods) <= wild:
                yield "".join(goods)

    for good in GOODS:
        if pool.count(good) + wild >= 2:
            yield _trade("store", f"s{good}", f"store {NAMES[good]}", e.Stored(seat, good))  # type: ignore[arg-type]
    for goods in different(2):
        yield _trade(
            "crystal", f"k{goods}", f"crystal for {_colours(goods)}", e.CrystalTaken(seat, goods)
        )
    for goods in different(3):
        yield _trade(
            "joker", f"j{goods}", f"joker for {_colours(goods)}", e.JokerTaken(seat, goods)
        )
    for goods in map("".join, combinations_with_replacement(GOODS, 2) if any(different(4)) else ()):
        yield _trade("double", f"d{goods}", f"double: {_colours(goods)}", e.Doubled(seat, goods))


@cache
def _colours(goods: str) -> str:
    return listing([NAMES[good] for good in goods])
