"""From words to the events of the board game.

A bare number, colour or card means whatever the turn is waiting for.
A verb means the same anywhere.
"""

from istanbul.engine.words import is_number
from istanbul.errors import IncompleteError
from istanbul.rulesets import Event, NotationError, Words
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board import names, verbs
from istanbul.rulesets.istanbul.board.choices import implied, names_a_draw, open_question
from istanbul.rulesets.istanbul.board.names import goods_in, read_good, read_place
from istanbul.rulesets.istanbul.board.state import Due, Position
from istanbul.text import listing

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
WORDS = [
    *(word for word in verbs.BEFORE_MOVE.words | verbs.IN_TURN.words if len(word) > 2),
    *(name[0] for name in names.PLACE_WORDS.values()),
    *("palace", "dealer", "roll", "draw", "discard", "pile"),
]


def read(state: Position, words: Words) -> list[Event] | None:
    names.shorten_card_name(words)
    word, turn = words.peek(), state.turn
    if due := open_question(state):
        if (answer := _answer(state, words, due)) is not None:
            return answer
        if due != "neutral merchant" and implied(state):
            return None
        if due == "neutral merchant" and goods_in(word) and word not in verbs.IN_TURN.words:
            raise NotationError(f"{verbs.NEUTRAL_FIRST}: `{turn.site} 8 {word}` if it is 8")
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
        return words.choose(verbs.RED_TILE, "what the red tile does")(state, words)
    elif word == c.TWICE.get(turn.site):
        return verbs.play_card(state, words)
    elif turn.site in c.MARKETS and turn.acted and len(goods_in(word) or "") == c.MOST_SOLD:
        return verbs.demand(state, words)
    return _by_verb(state, words)


def _by_verb(state: Position, words: Words) -> list[Event] | None:
    word, turn = words.peek(), state.turn
    found = (verbs.IN_TURN if turn.site else verbs.BEFORE_MOVE).meanings(word)
    if not turn.site and word not in verbs.BEFORE_MOVE.words:
        places = names.place_meanings(word)
        if is_number(word) or (places and not found):
            return [e.Moved(words.seat, read_place(words))]
        if places:
            raise _ambiguous(word, [*found.values(), *places.values()])
    if len(found) > 1:
        raise _ambiguous(word, list(found.values()))
    step = next(iter(found), None)
    if step is None or (step in verbs.AFTER_ACTION and turn.actions and implied(state)):
        return None
    words.take()
    return step(state, words)


def _ambiguous(word: str, meanings: list[str]) -> NotationError:
    return IncompleteError(f"'{word}' could be {listing(meanings, 'or')}")


def _answer(state: Position, words: Words, due: Due) -> list[Event] | None:
    seat, word = words.seat, words.peek()
    if due in ("draw", "draw or pile"):
        # After a reward's card, `g` and `s` are the governor and the smuggler, not cards.
        if word in ("g", "s") and len(state.turn.due) == 1:
            return None
        named = names.CARD_WORDS.meanings(word) or word in ("?", "pile")
        return _draw(state, words) if words.accept("draw") or named else None
    if due == "reward":
        return [e.Rewarded(seat, words.choose(verbs.REWARDS, "the reward"), caught=False)]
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
        return verbs.call(state, words)
    if site == c.FOUNTAIN and (verbs.names_a_place(word) or word == "all"):
        return verbs.recall(state, words)
    if site == c.POLICE and verbs.names_a_place(word):
        return verbs.send(state, words)
    if site == c.BLACK_MARKET and (goods or names.is_roll(word) or word == "roll"):
        _put_the_good_first(words)
        return verbs.trade(state, words)
    if site in c.MARKETS and (goods or word == "all" or (number and goods_in(words.peek(1)))):
        return verbs.sell(state, words)
    if site in c.MOSQUES and goods:
        return verbs.tile(state, words)
    if site == c.PALACE and goods and (c.ANY in state.palace_cost or len(goods) > 1):
        return verbs.palace(state, words)
    return None


def _put_the_good_first(words: Words) -> None:
    """At the Black Market the good may be chosen after the roll, which comes to the same."""
    roll: list[str] = []
    while not goods_in(word := words.peek(len(roll))):
        if not word:
            raise IncompleteError("expected the good taken (r fabric, g spice or y fruit)")
        roll.append(word)
    words.rewrite(len(roll) + 1, word, *roll)
