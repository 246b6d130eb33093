"""What can happen next in the board game, each with its shortest notation."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement

from istanbul.rulesets import Choice, Event, Prompt
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.checks import check
from istanbul.rulesets.istanbul.board.names import roll_of
from istanbul.rulesets.istanbul.board.reducer import apply
from istanbul.rulesets.istanbul.board.state import Due, Position
from istanbul.rulesets.istanbul.letters import without
from istanbul.rulesets.istanbul.looks import TONES

_NO_FEE = "cannot pay the fee"
_CARD_KEYS = {card: card[: 3 if card.startswith("fa") else 2] for card in c.CARDS}


def open_question(state: Position) -> Due | None:
    turn = state.turn
    return turn.due[0] if turn.due else "neutral merchant" if 0 in turn.owed else None


def names_a_draw(state: Position) -> bool:
    """At the Caravansary a card's name is the first draw, so playing it takes `play`."""
    return state.turn.site == c.CARAVANSARY and state.turn.actions > 0


def best_sale(state: Position, seat: int, market: int) -> str | None:
    """As much as wheelbarrow and demand allow, or None while the demand is not known."""
    held, top = state.player(seat).goods, state.demand(market).tiles[0]
    if state.turn.any_goods:
        return held
    return top and without(top, without(top, held))


def turned_die(seat: int, kept: int) -> e.RedUsed:
    return e.RedUsed(seat, True, kept + 4, (min(kept, 4), max(kept, 4)))


def implied(state: Position) -> Event | None:
    """An unseen draw, a payment in lira, or an action that leaves nothing to choose."""
    turn, seat = state.turn, state.clock.mover
    if due := open_question(state):
        if due in ("draw", "draw or pile"):
            return e.Drew(seat)
        return e.Paid(seat) if due in ("pay governor", "pay smuggler") else None
    if not turn.actions:
        return None
    site = turn.site
    if site in c.WAREHOUSES:
        return e.Filled(seat, c.WAREHOUSES[site])
    if site in c.MARKETS:
        goods = best_sale(state, seat, site)
        return e.Sold(seat, site, goods) if goods else None
    if site in c.MOSQUES or site == c.PALACE:
        only = [choice.events[0] for choice in actions(state)]
        fallback = e.PalacePaid(seat) if site == c.PALACE else None
        return only[0] if len(only) == 1 else fallback
    if site == c.POLICE:
        return e.Skipped(seat) if state.player(seat).family != c.POLICE else None
    kind = _NO_ARGUMENTS.get(site)
    return kind(seat) if kind else None


_NO_ARGUMENTS: dict[int, type[Event]] = {
    c.WAINWRIGHT: e.Extended,
    c.POST_OFFICE: e.MailCollected,
    c.CARAVANSARY: e.CaravanMet,
    c.FOUNTAIN: e.Recalled,
    c.DEALER: e.GemBought,
}
_ACTION_LABELS = {
    c.WAINWRIGHT: "extend the wheelbarrow",
    c.POST_OFFICE: "collect the mail",
    c.CARAVANSARY: "take two cards",
    c.FOUNTAIN: "recall everyone",
    c.DEALER: "buy a ruby",
}
_QUESTIONS = {
    c.BLACK_MARKET: "Black Market: which good?",
    c.TEA_HOUSE: "Tea House: which number is called?",
    c.LARGE_MARKET: "Large Market: what is sold?",
    c.SMALL_MARKET: "Small Market: what is sold?",
    c.POLICE: "Police Station: where does the family member go?",
}


def _choice(key: str, label: str, event: Event, weight: float = 0, rare: bool = False) -> Choice:
    return Choice(key, label, (event,), weight, rare)


def _one_of(group: str, title: str, choice: Choice, good: str = "") -> Choice:
    """A choice that `title` tells from the others of its group, in the colour of a good."""
    key, label, events = choice.key, choice.label, choice.events
    return Choice(key, label, events, choice.weight, choice.rare, title, group, TONES.get(good, ""))


def _of_good(group: str, good: str, choice: Choice) -> Choice:
    return _one_of(group, c.GOOD_NAMES[good], choice, good)


@cache
def _in_words(goods: str) -> str:
    return ", ".join(f"{goods.count(good)} {c.GOOD_NAMES[good]}" for good in dict.fromkeys(goods))


def _legal(state: Position, choices: Iterable[Choice]) -> list[Choice]:
    return [each for each in choices if not each.events or not any(check(state, each.events[0]))]


def prompt(state: Position) -> Prompt:
    turn, seat = state.turn, state.clock.mover
    if state.clock.over and not turn.site:
        cards = (each for each in _cards(state, seat) if each.key[:2] in ("fi", "go"))
        return Prompt(
            "Cards played after the last turn, as NAME: five", tuple(_legal(state, cards))
        )
    if turn.due:
        question, answers = _answers(state, seat, turn.due[0])
        return Prompt(question, tuple(_legal(state, answers)))
    if not turn.site:
        question, choices = "Where to?", moves(state)
    elif 0 in turn.owed:
        question, rolls = _answers(state, seat, "neutral merchant")
        choices = _legal(state, rolls)
    elif turn.actions:
        question = _QUESTIONS.get(turn.site, c.PLACES[turn.site])
        choices = [
            *actions(state),
            *_legal(state, [_choice("-", "skip the action", e.Skipped(seat))]),
        ]
    else:
        must_catch = state.catchable(seat) and not turn.stopped
        question = "A family member is caught: which reward?" if must_catch else "Anything else?"
        choices = []
    others = (*_stops(state, seat), *_after_action(state, seat), *_cards(state, seat))
    return Prompt(question, (*choices, *_legal(state, others), *_demands(state)))


def moves(state: Position) -> list[Choice]:
    seat = state.clock.mover
    places = state.within(state.player(seat).at, *((3, 4) if state.turn.far else (1, 2)))
    if seat in state.clock.unsure:
        places = list(c.PLACES)
    dear = _places_too_dear(state, seat)
    return [
        Choice(str(at), c.SHORT_NAMES[at], (e.Moved(seat, at),), warning=_NO_FEE * (at in dear))
        for at in places
    ]


def _places_too_dear(state: Position, seat: int) -> set[int]:
    """Where the merchants would ask for more lira than the mover has."""
    lira = state.player(seat).lira
    met = [each.at for n, each in enumerate(state.players, 1) if n != seat] + [*state.neutrals]
    crowded = {at for at in met if lira < c.FEE * met.count(at) and at in c.PLACES}
    return {at for at in crowded if lira < c.FEE * len(apply(state, e.Moved(seat, at)).turn.owed)}


def actions(state: Position) -> list[Choice]:
    """The legal ways to carry out the action that is due."""
    return _legal(state, _actions(state, state.clock.mover, state.turn.site))


def _actions(state: Position, seat: int, site: int) -> Iterator[Choice]:
    player = state.player(seat)
    if site in _NO_ARGUMENTS:
        yield _choice("do", _ACTION_LABELS[site], _NO_ARGUMENTS[site](seat))
    if site in c.WAREHOUSES:
        filled = e.Filled(seat, c.WAREHOUSES[site])
        yield _choice("do", f"fill up with {c.GOOD_NAMES[filled.good]}", filled)
    elif site == c.FOUNTAIN:
        for size in range(1, len(player.out)):
            for places in combinations(player.out, size):
                key = " ".join(map(str, places))
                some = _choice(key, "recall only these", e.Recalled(seat, places), rare=True)
                yield _one_of(some.label, ", ".join(c.SHORT_NAMES[at] for at in places), some)
    elif site == c.BLACK_MARKET:
        for good in c.GOODS[:3]:
            yield _of_good("", good, _choice(good, c.GOOD_NAMES[good], e.Traded(seat, good)))
    elif site == c.TEA_HOUSE:
        for number in range(3, 13):
            chance = sum(ways for total, ways in c.TOTALS.items() if total >= number) / 36
            yield _choice(str(number), f"{chance:.0%} chance", e.Called(seat, number))
    elif site in c.MARKETS:
        for goods in _sales(state, seat, site):
            sale = _choice(goods, "sell", e.Sold(seat, site, goods))
            yield _one_of(f"sell {len(goods)}", _in_words(goods), sale)
    elif site == c.POLICE:
        for place, name in c.SHORT_NAMES.items():
            yield _choice(str(place), name, e.Sent(seat, place))
    elif site == c.PALACE:
        for goods in map(
            "".join, combinations_with_replacement(c.GOODS, state.palace_cost.count(c.ANY))
        ):
            paid = _choice(goods or "do", "buy a ruby", e.PalacePaid(seat, goods))
            yield _one_of(paid.label, f"with {_in_words(goods)}", paid) if goods else paid
    elif site in c.MOSQUES:
        for colour in c.MOSQUES[site]:
            tile = _choice(colour, f"{c.COLOURS[colour]} tile", e.TileTaken(seat, colour))
            yield _one_of("", "", tile, colour)


def _sales(state: Position, seat: int, market: int) -> list[str]:
    held = state.player(seat).goods
    if not state.turn.any_goods and (best := best_sale(state, seat, market)) is not None:
        held = best
    sizes = range(min(len(held), c.MOST_SOLD), 0, -1)
    return list(dict.fromkeys("".join(sale) for size in sizes for sale in combinations(held, size)))


def _stops(state: Position, seat: int) -> Iterator[Choice]:
    turn = state.turn
    if turn.arriving:
        stuck = turn.assistant == "lacking"
        label = "no assistant: the turn ends" if stuck else "end the turn, assistant untouched"
        yield _choice("!", label, e.Stopped(seat, "assistant"), rare=not stuck)
        if turn.owed and not stuck:
            yield _choice("!$", "end the turn without paying", e.Stopped(seat, "fees"))


def _after_action(state: Position, seat: int) -> Iterator[Choice]:
    turn, player = state.turn, state.player(seat)
    if not turn.site or turn.actions or turn.stopped:
        return
    if "r" in player.tiles and turn.gamble:
        dice = turn.gamble.dice
        if dice:
            turned = turned_die(seat, kept=max(dice))
            yield _choice("t", f"red tile: turn the {min(dice)} to a 4", turned)
            if min(dice) < max(dice):
                label, other = f"red tile: turn the {max(dice)} to a 4", turned_die(seat, min(dice))
                yield _choice(f"t {max(dice)}", label, other, rare=True)
        elif "red" not in turn.used:
            yield Choice("turn", "red tile: turn a die to 4…", ())
        if "red" not in turn.used:
            yield Choice("a", "red tile: roll again…", ())
    for good in c.GOODS if "g" in player.tiles else ():
        yield _of_good(
            "green tile", good, _choice(f"+{good}", "green tile", e.GreenUsed(seat, good))
        )
    catch = "catch a family member"
    yield _one_of(catch, "3 lira", _choice("l", catch, e.Rewarded(seat, "lira", caught=True)))
    yield _one_of(catch, "a card", _choice("c", catch, e.Rewarded(seat, "card", caught=True)))
    # While nobody has said where a figure stands, it may be here.
    if state.governor in (0, player.at):
        yield _choice("g", "governor", e.GovernorMet(seat), rare=not state.governor)
    if state.smuggler == player.at:
        for good in c.GOODS:
            met = _choice(f"s {good}", f"smuggler: {c.GOOD_NAMES[good]}", e.SmugglerMet(seat, good))
            yield _of_good("smuggler", good, met)
    elif not state.smuggler and "smuggler" not in turn.used:
        yield Choice("s", "smuggler…", (), rare=True)


def _cards(state: Position, seat: int) -> Iterator[Choice]:
    """Cards and the yellow tile. A card that may only be among the hidden ones is rare."""
    player = state.player(seat)
    for place in player.out if "y" in player.tiles else ():
        key = f"fetch {place}" if state.turn.actions else f"y {place}"
        fetch = _choice(key, "yellow tile", e.YellowUsed(seat, place))
        yield _one_of(fetch.label, f"from {c.SHORT_NAMES[place]}", fetch, "y")
    for card in c.CARDS if player.hidden else dict.fromkeys(player.hand):
        label, rare = f"card: {c.CARD_NAMES[card]}", card not in player.hand
        key = {"five": "fi", "family": "fam", "stay": "st", "return": "ret"}.get(card, card)
        if names_a_draw(state):
            key = f"play {card}"
        if card == "good" and rare and state.may_hold(seat, card):
            yield Choice(key, f"{label}…", (), rare=True)
        elif card == "good":
            for good in c.GOODS:
                played = _choice(f"{key} {good}", label, e.CardPlayed(seat, card, good))
                yield _of_good(label, good, played)
        elif card == "return":
            for place in player.out:
                event = e.CardPlayed(seat, card, place=place)
                played = _choice(f"{key} {place}", label, event, rare=rare)
                yield _one_of(label, f"from {c.SHORT_NAMES[place]}", played)
        else:
            key = "tw" if card in c.TWICE.values() else key
            yield _choice(key, label, e.CardPlayed(seat, card), rare=rare)


def _demands(state: Position) -> Iterator[Choice]:
    market = state.turn.site
    if market in c.MARKETS and not state.turn.due and state.demand(market).tiles[0] is None:
        which = "next tile" if state.turn.acted else "tile on top"
        for tile in state.possible_demands(market):
            key, seen = (
                f"d{c.DEMANDS[market].index(tile) + 1}",
                e.DemandSeen(0, market, tile),
            )
            yield _one_of(which, _in_words(tile), _choice(key, f"{which}: {tile}", seen, weight=1))


def _answers(state: Position, seat: int, due: Due) -> tuple[str, Iterable[Choice]]:
    if due in ("draw", "draw or pile"):
        return "Which card is drawn? Leave it out if you did not see.", _draws(state, seat)
    if due == "reward":
        return "Which reward?", (
            _choice("l", "3 lira", e.Rewarded(seat, "lira", caught=False)),
            _choice("c", "a card", e.Rewarded(seat, "card", caught=False)),
        )
    if due in ("discard", "pay governor", "pay smuggler"):
        question = "Which card is discarded?" if due == "discard" else "What is paid?"
        return question, _prices(state, seat, due)
    return f"The roll for the {due}: the total, or both dice", _rolls(state, seat, due)


def _draws(state: Position, seat: int) -> Iterator[Choice]:
    yield _choice("?", "not seen", e.Drew(seat), rare=True)
    if state.pile:
        top = c.CARD_NAMES.get(state.pile[-1] or "", "its top card")
        yield _choice("pile", f"from the pile: {top}", e.Drew(seat, pile=True))
    for card, key in _CARD_KEYS.items():
        weight = state.unseen(card, reshuffled=state.deck <= 0)
        yield _choice(key, c.CARD_NAMES[card], e.Drew(seat, card), weight, rare=True)


def _prices(state: Position, seat: int, due: Due) -> Iterator[Choice]:
    if due != "discard":
        yield _choice("-2", "2 lira", e.Paid(seat))
    if due == "pay smuggler":
        yield from (_choice(f"-{g}", c.GOOD_NAMES[g], e.Paid(seat, g)) for g in c.GOODS)
        return
    for card, key in _CARD_KEYS.items():
        yield _choice(f"-{key}", f"discard {c.CARD_NAMES[card]}", e.Discarded(seat, card))
    yield _choice("-?", "discard not seen", e.Discarded(seat, None), rare=True)


def _rolls(state: Position, seat: int, purpose: e.Purpose) -> Iterator[Choice]:
    gambling = purpose in ("tea house", "black market")
    if gambling and "r" in state.player(seat).tiles:
        # The red tile needs to know each die.
        for low, high in combinations_with_replacement(range(1, 7), 2):
            key = "2" if high == 1 else f"{high}{low}"
            roll = e.Rolled(seat, purpose, low + high, (low, high))
            dice = _choice(key, f"{high} and {low}", roll, 1 if low == high else 2)
            yield _one_of(f"higher die {high}", dice.label, dice)
        return
    for total, ways in c.TOTALS.items():
        label = "" if gambling else c.SHORT_NAMES[total]
        yield _choice(str(total), label, e.Rolled(seat, purpose, *roll_of(total)), ways)
