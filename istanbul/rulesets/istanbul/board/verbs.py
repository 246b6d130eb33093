"""The verbs of the board game's notation, each with a reader for the words after it."""

from collections.abc import Callable
from typing import Literal

from istanbul.engine.words import is_number
from istanbul.rulesets import Event, NotationError, Vocabulary, Words
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board import names
from istanbul.rulesets.istanbul.board.choices import (
    best_sale,
    implied,
    turned_die,
)
from istanbul.rulesets.istanbul.board.names import goods_in, read_good, read_goods, read_place
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.letters import without

Step = Callable[[Position, Words], list[Event]]
NEUTRAL_FIRST = "a neutral merchant's roll comes right after the move"
# Calls above 12 are read too, so that they break a rule and can be forced.
_HIGHEST_CALL = 20


def names_a_place(word: str) -> bool:
    return word.isdecimal() or bool(names.place_meanings(word) and not IN_TURN.meanings(word))


def _do(state: Position, words: Words) -> list[Event]:
    action = implied(state)
    if action is None or not state.turn.actions:
        raise NotationError("`do` stands for an action that needs nothing more said; this is none")
    return [action]


def call(state: Position, words: Words) -> list[Event]:
    word = words.peek()
    if word.isdecimal() and len(word) == 2 and int(word) > _HIGHEST_CALL:
        order = f", and {NEUTRAL_FIRST}" * bool(state.neutrals)
        raise NotationError(f"'{word}' is no call: the call comes before its roll{order}")
    return [e.Called(words.seat, words.number("the call", 0, _HIGHEST_CALL))]


def recall(state: Position, words: Words) -> list[Event]:
    places = []
    while names_a_place(words.peek()):
        places.append(read_place(words))
    words.accept("all")
    return [e.Recalled(words.seat, tuple(sorted(set(places))) or None)]


def send(state: Position, words: Words) -> list[Event]:
    return [e.Sent(words.seat, read_place(words, "the place that he goes to"))]


def trade(state: Position, words: Words) -> list[Event]:
    return [e.Traded(words.seat, read_good(words, "the good taken"))]


def tile(state: Position, words: Words) -> list[Event]:
    return [e.TileTaken(words.seat, read_good(words, "the tile's colour"))]


def _take(state: Position, words: Words) -> list[Event]:
    return (tile if state.turn.site in c.MOSQUES else trade)(state, words)


def _fill(state: Position, words: Words) -> list[Event]:
    good: c.Good | None = c.WAREHOUSES.get(state.turn.site)
    if good is None or (len(words.peek()) > 2 and goods_in(words.peek())):
        good = read_good(words, "the warehouse's good")
    if good == "b":
        raise NotationError("there is no warehouse for jewelry")
    return [e.Filled(words.seat, good)]


def _market(state: Position, words: Words) -> c.Market:
    site = state.turn.site
    if site in c.MARKETS and words.peek() not in _MARKETS.words:
        return site
    market = words.choose(_MARKETS, "the market")
    words.accept("market")
    return market


def sell(state: Position, words: Words) -> list[Event]:
    market = _market(state, words)
    if words.accept("nothing"):
        return [e.Sold(words.seat, market, "")]
    if not words.accept("all"):
        return [e.Sold(words.seat, market, _goods_sold(words))]
    goods = best_sale(state, words.seat, market)
    if goods is None:
        raise NotationError("the demand tile is not known, so name the goods sold, such as `rrg`")
    return [e.Sold(words.seat, market, goods)]


def _goods_sold(words: Words) -> str:
    """They may be several words, up to one that is a verb or can only be the next demand."""
    goods = read_goods(words, "the goods sold")
    words.accept("and")
    while (more := goods_in(words.peek())) and len(goods + more) <= c.MOST_SOLD:
        if words.peek() not in ("r", "b") and IN_TURN.meanings(words.peek()):
            break
        goods += read_goods(words, "the goods sold")
        words.accept("and")
    return c.in_order(goods)


def palace_event(state: Position, seat: int, goods: str) -> e.PalacePaid:
    """`goods` are the whole payment, or only those of any kind."""
    cost = state.palace_cost
    fixed = cost.replace(c.ANY, "")
    if len(goods) == len(cost) and not without(fixed, goods):
        return e.PalacePaid(seat, without(goods, fixed))
    return e.PalacePaid(seat, goods, whole=len(goods) > c.PALACE_TRACK.count(c.ANY))


def palace(state: Position, words: Words) -> list[Event]:
    if words.accept("cost"):
        return [e.PalacePaid(words.seat)]
    return [palace_event(state, words.seat, read_goods(words, "the goods of any kind"))]


def demand(state: Position, words: Words) -> list[Event]:
    market = _market(state, words)
    if words.peek() and not is_number(words.peek()):
        return [e.DemandSeen(0, market, read_goods(words, "the tile's goods"))]
    if not words.peek():
        words.take("the tile", {tile: c.in_words(tile) for tile in state.possible_demands(market)})
    return [e.DemandSeen(0, market, c.DEMANDS[market][words.number("the tile", 1, 5) - 1])]


def _card(card: c.Card) -> Step:
    def play(state: Position, words: Words) -> list[Event]:
        good = read_good(words, "the good taken") if card == "good" else None
        place = read_place(words, "the assistant's place") if card == "return" else None
        return [e.CardPlayed(words.seat, card, good, place)]

    return play


def play_card(state: Position, words: Words) -> list[Event]:
    if words.accept("twice"):
        return _twice(state, words)
    card = names.read_card(words, "a card")
    if card is None:
        raise NotationError("a card that is played is seen; name it")
    return _card(card)(state, words)


def _twice(state: Position, words: Words) -> list[Event]:
    if state.turn.site not in c.TWICE:
        raise NotationError("`twice` is a card for the Post Office, the palace or the dealer")
    return [e.CardPlayed(words.seat, c.TWICE[state.turn.site])]


def _turn_die(state: Position, words: Words) -> list[Event]:
    """The lower die, the die that is named, or else the roll as it then stands."""
    names.join_dice(words)
    gamble = state.turn.gamble
    if gamble and gamble.dice:
        low, high = gamble.dice
        if not names.is_roll(words.peek()) or (low <= 6 and words.accept(str(low))):
            return [turned_die(words.seat, kept=high)]
        if high <= 6 and words.accept(str(high)):
            return [turned_die(words.seat, kept=low)]
    return [e.RedUsed(words.seat, True, *names.read_roll(words))]


def _roll_again(state: Position, words: Words) -> list[Event]:
    names.join_dice(words)
    return [e.RedUsed(words.seat, False, *names.read_roll(words))]


def _place(figure: e.Figure) -> Step:
    return lambda state, words: [
        e.FigurePlaced(0, figure, read_place(words, f"the {figure}'s place"))
    ]


def _deal(state: Position, words: Words) -> list[Event]:
    seats = range(1, state.clock.seats + 1)
    return [e.Dealt(seat, _dealt(words, seat)) for seat in seats]


def _dealt(words: Words, seat: int) -> c.Card | None:
    what = f"the card of {words.name(seat)}"
    if not words.peek():
        words.take(what, {card: c.CARD_NAMES[card] for card in c.CARDS} | {"?": "not seen"})
    return names.read_card(words, f"{what}, or ?")


def _catch(take: Literal["lira", "card"] | None) -> Step:
    return lambda state, words: [
        e.Rewarded(words.seat, take or words.choose(REWARDS, "the reward"), caught=True)
    ]


def _plain(kind: Callable[[int], Event]) -> Step:
    return lambda state, words: [kind(words.seat)]


def _vocabulary(*tables: dict[str, Step]) -> Vocabulary[Step]:
    merged = {word: step for table in tables for key, step in table.items() for word in key.split()}
    return Vocabulary(merged)


REWARDS: Vocabulary[Literal["lira", "card"]] = Vocabulary(
    {"lira": "lira", "3": "lira", "card": "card"}
)
_MARKETS: Vocabulary[c.Market] = Vocabulary({"large": 10, "small": 11, "10": 10, "11": 11})
_ANY_TIME: dict[str, Step] = {
    **{card: _card(card) for card in ("five", "good", "far", "stay", "return", "family")},
    "play": play_card,
    "fetch yellow y": lambda s, w: [e.YellowUsed(w.seat, read_place(w, "the assistant's place"))],
    "demand": demand,
    "move": lambda state, words: [e.Moved(words.seat, read_place(words))],
    "!": lambda state, words: [e.Stopped(words.seat, "assistant")],
    "!$": lambda state, words: [e.Stopped(words.seat, "fees")],
    "fi": _card("five"),
}
_SETUP: dict[str, Step] = {
    "layout": lambda state, words: [e.Laid(0, names.read_layout(words))],
    "governor": _place("governor"),
    "smuggler": _place("smuggler"),
    "deal": _deal,
}
_ACTIONS: dict[str, Step] = {
    "do": _do,
    "skip - pass": _plain(e.Skipped),
    "extend": _plain(e.Extended),
    "collect": _plain(e.MailCollected),
    "caravan": _plain(e.CaravanMet),
    "buy": _plain(e.GemBought),
    "fill": _fill,
    "recall": recall,
    "take": _take,
    "trade": trade,
    "tile": tile,
    "call": call,
    "sell": sell,
    "send": send,
    "pay": palace,
    "any": _card("any"),
    "twice": _twice,
}
_LATER: dict[str, Step] = {
    "green": lambda s, w: [e.GreenUsed(w.seat, read_good(w, "the extra good"))],
    "turn t": _turn_die,
    "again a reroll": _roll_again,
    "catch": _catch(None),
    "l lira": _catch("lira"),
    "c card": _catch("card"),
    "governor g": _plain(e.GovernorMet),
    "smuggler s": lambda s, w: [e.SmugglerMet(w.seat, read_good(w, "the good taken"))],
}
RED_TILE = _vocabulary({"turn": _turn_die, "again reroll": _roll_again})
AFTER_ACTION = frozenset(_LATER.values())
BEFORE_MOVE = _vocabulary(_ANY_TIME, _SETUP)
IN_TURN = _vocabulary(_ANY_TIME, _ACTIONS, _LATER)
