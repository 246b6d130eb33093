"""From words to the events of the board game.

A bare number, colour or card means whatever the turn is waiting for.
A verb means the same anywhere.
"""

from collections.abc import Callable
from typing import Literal

from istanbul.errors import IncompleteError
from istanbul.rulesets import Event, NotationError, Vocabulary, Words
from istanbul.rulesets.board import components as c
from istanbul.rulesets.board import events as e
from istanbul.rulesets.board import names
from istanbul.rulesets.board.choices import (
    best_sale,
    implied,
    names_a_draw,
    open_question,
    turned_die,
)
from istanbul.rulesets.board.names import goods_in, read_good, read_goods, read_place
from istanbul.rulesets.board.state import Due, Position
from istanbul.rulesets.letters import without
from istanbul.rulesets.words import is_number
from istanbul.text import listing

Step = Callable[[Position, Words], list[Event]]
EXAMPLES = {
    "2": "go to place 2 and do its action; so too 1, 3, 4, 5, 7 and 16; a name serves as well",
    "9 8 26": "Tea House: call 8, roll 2 and 6; the total alone is enough",
    "8 g 7": "Black Market: take spice, roll 7; goods are r fabric, g spice, y fruit, b jewelry",
    "10 rrg": "sell these; alone, 10 sells all that the demand allows; d3 notes the next tile",
    "6 -five": "Caravansary: draw two unseen, discard five lira; also: 6 pile good -far",
    "12 4": "Police Station: send the family member to 4, and go on with that action",
    "13 b": "Sultan's Palace: jewelry is the good of any kind",
    "14 r": "take the red mosque tile",
    "7 3 12": "Fountain: recall only from 3 and 12",
    "1 -": "skip the action; 5! leaves no assistant, and 5!$ pays no merchant",
    "2 l": "catch a family member for 3 lira; c is for a card",
    "2 g 8": "use the governor for 2 lira, and he rolls 8; g -five 8 pays with a card",
    "2 s b 8": "take jewelry from the smuggler for 2 lira; s b -y 8 pays with fruit",
    "five 16": "play a card: five, good r, far 13, stay, return 3, family l, any, twice",
    "9 8 26 turn": "red tile: a die becomes 4, or again 35; green tile: 2 +b; yellow tile: fetch 3",
    "14 8 r": "two players: the neutral merchant's roll, here 8, comes right after the move",
    "layout long; governor 8; smuggler 5": "setup, all optional; also: demand large rgybb, deal",
}
_NEUTRAL_FIRST = "a neutral merchant's roll comes right after the move"
# Calls above 12 are read too, so that they break a rule and can be forced.
_HIGHEST_CALL = 20


def read(state: Position, words: Words) -> list[Event] | None:
    names.shorten_card_name(words)
    word, turn = words.peek(), state.turn
    if due := open_question(state):
        if (answer := _answer(state, words, due)) is not None:
            return answer
        if due != "neutral merchant" and implied(state):
            return None
        if due == "neutral merchant" and goods_in(word) and word not in _IN_TURN.words:
            raise NotationError(f"{_NEUTRAL_FIRST}: `{turn.site} 8 {word}` if it is 8")
    elif names_a_draw(state) and names.CARD_WORDS.meanings(word):
        return None
    elif turn.actions and (action := _bare_action(state, words)) is not None:
        return action
    if word[:1] == "+" and goods_in(word[1:]):
        words.rewrite(1, "green", word[1:])
    elif word[:1] == "d" and is_number(word[1:]):
        words.rewrite(1, "demand", word[1:])
    elif word == "red" and turn.gamble:
        words.rewrite(1 + (words.peek(1) == "tile"))
        return words.choose(_RED_TILE, "what the red tile does")(state, words)
    elif word == c.TWICE.get(turn.site):
        return _play(state, words)
    elif turn.site in c.MARKETS and turn.acted and len(goods_in(word) or "") == c.MOST_SOLD:
        return _demand(state, words)
    return _by_verb(state, words)


def _by_verb(state: Position, words: Words) -> list[Event] | None:
    word, turn = words.peek(), state.turn
    verbs = (_IN_TURN if turn.site else _BEFORE_MOVE).meanings(word)
    if not turn.site and word not in _BEFORE_MOVE.words:
        places = names.place_meanings(word)
        if is_number(word) or (places and not verbs):
            return [e.Moved(words.seat, read_place(words))]
        if places:
            raise _ambiguous(word, [*verbs.values(), *places.values()])
    if len(verbs) > 1:
        raise _ambiguous(word, list(verbs.values()))
    step = next(iter(verbs), None)
    if step is None or (step in _AFTER_ACTION and turn.actions and implied(state)):
        return None
    words.take()
    return step(state, words)


def _ambiguous(word: str, meanings: list[str]) -> NotationError:
    return IncompleteError(f"'{word}' could be {listing(meanings, 'or')}")


def _answer(state: Position, words: Words, due: Due) -> list[Event] | None:
    seat, word = words.seat, words.peek()
    if due in ("draw", "draw or pile"):
        named = names.CARD_WORDS.meanings(word) or word in ("?", "pile")
        return _draw(state, words) if words.accept("draw") or named else None
    if due == "reward":
        return [e.Rewarded(seat, words.choose(_REWARDS, "the reward"), caught=False)]
    if due in ("discard", "pay governor", "pay smuggler"):
        return _price(words, due)
    if due == "neutral merchant" and words.accept("neutral"):
        words.accept("merchant")
        words.accept("roll")
    elif not (words.accept("roll") or names.is_roll(word) or word == "?"):
        return None
    if due in ("tea house", "black market"):
        names.join_dice(words)
    elif words.accept("?"):
        return [e.Rolled(seat, due, None)]
    return [e.Rolled(seat, due, *names.read_roll(words))]


def _draw(state: Position, words: Words) -> list[Event]:
    if words.accept("pile"):
        return [e.Drew(words.seat, pile=True)]
    return [e.Drew(words.seat, names.read_card(words, "the card drawn"))]


def _price(words: Words, due: Due) -> list[Event] | None:
    """What is handed over, after `pay`, `discard`, a minus sign or nothing."""
    word = words.peek()
    if word.startswith("-") and word != "-":
        words.rewrite(1, word[1:])
    elif not words.accept("pay", "discard", "-"):
        is_thing = goods_in(word) if due == "pay smuggler" else names.CARD_WORDS.meanings(word)
        if not is_thing and word != "lira" and (word != "?" or due != "discard"):
            return None
    if due != "discard" and words.accept("2", "lira"):
        words.accept("lira")
        return [e.Paid(words.seat)]
    if due == "pay smuggler":
        return [e.Paid(words.seat, read_good(words, "the good paid"))]
    return [e.Discarded(words.seat, names.read_card(words, "the card discarded"))]


def _bare_action(state: Position, words: Words) -> list[Event] | None:
    """The action of the place, from its arguments alone."""
    site, word = state.turn.site, words.peek()
    goods, number = goods_in(word), word.isdecimal()
    if site == c.TEA_HOUSE and number:
        return _call(state, words)
    if site == c.FOUNTAIN and (_names_a_place(word) or word == "all"):
        return _recall(state, words)
    if site == c.POLICE and _names_a_place(word):
        return _send(state, words)
    if site == c.BLACK_MARKET and (goods or names.is_roll(word) or word == "roll"):
        _put_the_good_first(words)
        return _trade(state, words)
    if site in c.MARKETS and (goods or word == "all" or (number and goods_in(words.peek(1)))):
        return _sell(state, words)
    if site in c.MOSQUES and goods:
        return _tile(state, words)
    if site == c.PALACE and goods and (c.ANY in state.palace_cost or len(goods) > 1):
        return _palace(state, words)
    return None


def _names_a_place(word: str) -> bool:
    return word.isdecimal() or bool(names.place_meanings(word) and not _IN_TURN.meanings(word))


def _put_the_good_first(words: Words) -> None:
    """At the Black Market the good may be chosen after the roll, which comes to the same."""
    roll: list[str] = []
    while not goods_in(word := words.peek(len(roll))):
        if not word:
            raise IncompleteError("expected the good taken (r fabric, g spice or y fruit)")
        roll.append(word)
    words.rewrite(len(roll) + 1, word, *roll)


def _do(state: Position, words: Words) -> list[Event]:
    action = implied(state)
    if action is None or not state.turn.actions:
        raise NotationError("`do` stands for an action that needs nothing more said; this is none")
    return [action]


def _call(state: Position, words: Words) -> list[Event]:
    word = words.peek()
    if word.isdecimal() and len(word) == 2 and int(word) > _HIGHEST_CALL:
        order = f", and {_NEUTRAL_FIRST}" * bool(state.neutrals)
        raise NotationError(f"'{word}' is no call: the call comes before its roll{order}")
    return [e.Called(words.seat, words.number("the call", 0, _HIGHEST_CALL))]


def _recall(state: Position, words: Words) -> list[Event]:
    places = []
    while _names_a_place(words.peek()):
        places.append(read_place(words))
    words.accept("all")
    return [e.Recalled(words.seat, tuple(sorted(set(places))) or None)]


def _send(state: Position, words: Words) -> list[Event]:
    return [e.Sent(words.seat, read_place(words, "the place that he goes to"))]


def _trade(state: Position, words: Words) -> list[Event]:
    return [e.Traded(words.seat, read_good(words, "the good taken"))]


def _tile(state: Position, words: Words) -> list[Event]:
    return [e.TileTaken(words.seat, read_good(words, "the tile's colour"))]


def _take(state: Position, words: Words) -> list[Event]:
    return (_tile if state.turn.site in c.MOSQUES else _trade)(state, words)


def _fill(state: Position, words: Words) -> list[Event]:
    good = c.WAREHOUSES.get(state.turn.site)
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


def _sell(state: Position, words: Words) -> list[Event]:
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
        if words.peek() not in ("r", "b") and _IN_TURN.meanings(words.peek()):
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


def _palace(state: Position, words: Words) -> list[Event]:
    if words.accept("cost"):
        return [e.PalacePaid(words.seat)]
    return [palace_event(state, words.seat, read_goods(words, "the goods of any kind"))]


def _demand(state: Position, words: Words) -> list[Event]:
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


def _play(state: Position, words: Words) -> list[Event]:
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
    return [
        e.Dealt(seat, names.read_card(words, f"the card of seat {seat}, or ?")) for seat in seats
    ]


def _catch(take: Literal["lira", "card"] | None) -> Step:
    return lambda state, words: [
        e.Rewarded(words.seat, take or words.choose(_REWARDS, "the reward"), caught=True)
    ]


def _plain(kind: Callable[[int], Event]) -> Step:
    return lambda state, words: [kind(words.seat)]


def _vocabulary(*tables: dict[str, Step]) -> Vocabulary[Step]:
    merged = {word: step for table in tables for key, step in table.items() for word in key.split()}
    return Vocabulary(merged)


_REWARDS: Vocabulary[Literal["lira", "card"]] = Vocabulary(
    {"lira": "lira", "3": "lira", "card": "card"}
)
_MARKETS: Vocabulary[c.Market] = Vocabulary({"large": 10, "small": 11, "10": 10, "11": 11})
_ANY_TIME: dict[str, Step] = {
    **{card: _card(card) for card in ("five", "good", "far", "stay", "return", "family")},
    "play": _play,
    "fetch yellow y": lambda s, w: [e.YellowUsed(w.seat, read_place(w, "the assistant's place"))],
    "demand": _demand,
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
    "recall": _recall,
    "take": _take,
    "trade": _trade,
    "tile": _tile,
    "call": _call,
    "sell": _sell,
    "send": _send,
    "pay": _palace,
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
_RED_TILE = _vocabulary({"turn": _turn_die, "again reroll": _roll_again})
_AFTER_ACTION = frozenset(_LATER.values())
_BEFORE_MOVE = _vocabulary(_ANY_TIME, _SETUP)
_IN_TURN = _vocabulary(_ANY_TIME, _ACTIONS, _LATER)
WORDS = [
    *(word for word in _BEFORE_MOVE.words | _IN_TURN.words if len(word) > 2),
    *(name[0] for name in names.PLACE_WORDS.values()),
    *("palace", "dealer", "roll", "draw", "discard", "pile"),
]
