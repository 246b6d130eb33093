"""The rules that an event can break. The ids are permanent."""

from collections.abc import Iterator

from istanbul.rulesets import ByEvent, Event, Violation
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import (
    ANY,
    BROWN,
    CARD,
    COIN,
    GOODS,
    NAMES,
    UNSEEN,
    effect_name,
    in_words,
)
from istanbul.rulesets.istanbul.dice.payment import cost_of, matches_cost, payment, ruby_price
from istanbul.rulesets.istanbul.dice.reducer import faces_for
from istanbul.rulesets.istanbul.dice.state import OPEN_TILES, Position
from istanbul.rulesets.istanbul.letters import without
from istanbul.text import listing, plural

Violations = Iterator[Violation]
_specific: ByEvent[Position, Violations] = ByEvent(lambda state, event: iter(()))


def check(state: Position, event: Event) -> Violations:
    turn = state.turn
    if turn.cards_up and not isinstance(event, (e.CardTaken, e.CardDeclined, *e.ASIDES)):
        yield _card_owed()
    if isinstance(event, e.ACTIONS):
        if not turn.faces:
            yield Violation("dice.roll-first", "roll before you act: `roll rrgbl`", certain=True)
            return
        if turn.passed:
            yield Violation("dice.passed", "you have passed", certain=True)
        elif len(turn.used) >= turn.actions:
            message = f"you have {turn.actions} actions, and this is number {len(turn.used) + 1}"
            yield Violation("dice.action-count", message)
    yield from _specific(state, event)


def check_end(state: Position) -> Violations:
    turn = state.turn
    if turn.cards_up:
        yield _card_owed()
    if not turn.faces and turn.income_cards:
        yield _income_owed(turn.income_cards)
    must_go_on = not state.options.fewer_actions and len(turn.used) < turn.actions
    if must_go_on and (not turn.faces or _can_act(state)):
        message = f"you took {len(turn.used)} of {turn.actions} actions, and can take another"
        yield Violation("dice.all-actions", message)


def _can_act(state: Position) -> bool:
    """Whether one of the cheapest actions is possible: any two goods buy something."""
    free = state.turn.free.replace(UNSEEN, "")
    markers = state.player(state.clock.mover).markers if state.options.markers_everywhere else ""
    return COIN in free or CARD in free or len(free + markers) >= 2


def _card_owed() -> Violation:
    message = "say what the bazaar card did: `gain 4 lira`, `decline`, or `?` if you did not see"
    return Violation("dice.card-owed", message, certain=True)


def _income_owed(cards: int) -> Violation:
    message = f"your tiles bring {plural(cards, 'card')} before the roll: `card gain 2 lira`"
    return Violation("dice.income-card", message)


def _have(state: Position, seat: int, cost: str) -> str:
    """What the player could put towards a cost, for a message."""
    kinds = GOODS if ANY in cost else cost
    dice = "".join(face for face in state.turn.free if face in kinds)
    markers = "".join(kind for kind in state.player(seat).markers if kind in kinds + BROWN)
    if len(set(cost)) == 1 and ANY not in cost:
        return f"{len(dice)} on dice and {plural(len(markers), 'marker')}"
    return f"{in_words(dice)} on dice and {in_words(markers)} in markers"


def _check_payment(state: Position, event: e.Paying, rule: str, what: str) -> Violations:
    cost, paid = cost_of(state, event), payment(state, event)
    if event.pay is not None and not matches_cost(event.pay, cost):
        offer = in_words(event.pay.replace("+", ""))
        yield Violation("dice.payment", f"{what} costs {in_words(cost)}, not {offer}")
    elif event.pay is not None and paid.missing:
        yield Violation(rule, f"you lack {in_words(paid.missing)} of what you say you pay")
    elif paid.missing:
        have = _have(state, event.seat, cost)
        yield Violation(rule, f"{what} costs {in_words(cost)}; you have {have}")
    purchase = isinstance(event, e.RubyBought | e.TileBought | e.CardTaken)
    if paid.markers and not purchase and not state.options.markers_everywhere:
        yield Violation("dice.markers", "in this game markers only pay for rubies, tiles and cards")


@_specific.on(e.Rolled)
def _roll(state: Position, event: e.Rolled) -> Violations:
    turn = state.turn
    if turn.faces:
        yield Violation("dice.one-roll", "you have rolled; `reroll` costs a crystal", certain=True)
    elif turn.income_cards:
        yield _income_owed(turn.income_cards)
    if len(event.faces) != turn.dice:
        yield Violation("dice.dice-count", f"you roll {turn.dice} dice, not {len(event.faces)}")


@_specific.on(e.Rerolled)
def _reroll(state: Position, event: e.Rerolled) -> Violations:
    turn = state.turn
    if not turn.faces or turn.used or turn.passed:
        message = "a reroll comes after the roll and before the first action"
        yield Violation("dice.reroll-timing", message, certain=True)
    elif len(without(event.old, turn.free).replace(UNSEEN, "")) > turn.free.count(UNSEEN):
        message = f"you reroll {in_words(event.old)}, but the dice show {in_words(turn.free)}"
        yield Violation("dice.reroll-faces", message, certain=True)
    if len(event.old) != len(event.new):
        message = f"you pick up {plural(len(event.old), 'die', 'dice')} and roll {len(event.new)}"
        yield Violation("dice.reroll-count", message, certain=True)
    if not state.player(event.seat).crystals:
        yield Violation("dice.reroll-crystal", "a reroll costs 1 crystal; you have 0")


@_specific.on(e.Stored)
def _store(state: Position, event: e.Stored) -> Violations:
    return _check_payment(state, event, "dice.store-cost", f"a {NAMES[event.good]} marker")


def _different(goods: str, count: int, rule: str, what: str) -> Violations:
    if not len(goods) == len(set(goods)) == count:
        message = f"{what} costs {count} different goods, not {in_words(goods)}"
        yield Violation(rule, message, certain=True)


@_specific.on(e.CrystalTaken)
def _crystal(state: Position, event: e.CrystalTaken) -> Violations:
    yield from _different(event.goods, 2, "dice.crystal-goods", "a crystal")
    yield from _check_payment(state, event, "dice.crystal-cost", "this crystal")


@_specific.on(e.JokerTaken)
def _joker(state: Position, event: e.JokerTaken) -> Violations:
    yield from _different(event.goods, 3, "dice.joker-goods", "a brown marker")
    yield from _check_payment(state, event, "dice.joker-cost", "this brown marker")


@_specific.on(e.Doubled)
def _double(state: Position, event: e.Doubled) -> Violations:
    if len(event.markers) != 2 or BROWN in event.markers:
        message = f"double gives 2 markers that are not brown, not {in_words(event.markers)}"
        yield Violation("dice.double-markers", message, certain=True)
    yield from _check_payment(state, event, "dice.double-cost", "double")


@_specific.on(e.LiraTaken)
def _lira(state: Position, event: e.LiraTaken) -> Violations:
    shown, unseen = state.turn.free.count(COIN), state.turn.free.count(UNSEEN)
    if event.coins is None and not shown:
        advice = "; say how many you rolled: `lira 2`" if unseen else ""
        message = f"the lira action takes the coins that you rolled; none is left{advice}"
        yield Violation("dice.lira-coins", message, certain=True)
    elif event.coins is not None and not shown <= event.coins <= shown + unseen:
        message = f"the lira action takes all your coins, which are {shown}, not {event.coins}"
        yield Violation("dice.lira-coins", message, certain=True)


@_specific.on(e.BazaarVisited)
def _bazaar(state: Position, event: e.BazaarVisited) -> Violations:
    have = len(faces_for(state, CARD, event.cards))
    if have < event.cards:
        wanted = f"{plural(event.cards, 'card')} takes {plural(event.cards, 'card face')}"
        yield Violation("dice.bazaar-faces", f"turning up {wanted}; you have {have}", certain=True)


def _card_due(state: Position) -> Violations:
    turn = state.turn
    if not turn.cards_up and (turn.faces or not turn.income_cards):
        message = "a card comes from the bazaar action, or from a card tile before the roll"
        yield Violation("dice.no-card", message)


@_specific.on(e.CardDeclined)
def _decline(state: Position, event: e.CardDeclined) -> Violations:
    return _card_due(state)


@_specific.on(e.CardTaken)
def _card(state: Position, event: e.CardTaken) -> Violations:
    yield from _card_due(state)
    if event.card is None:
        return
    price, player = event.card.price, state.player(event.seat)
    for name, asked, held in (
        ("lira", price.lira, player.lira),
        ("crystals", price.crystals, player.crystals),
        ("rubies", price.rubies, player.rubies),
    ):
        if held < asked:
            message = f"the card asks {asked} {name}; you have {held}, and `decline` takes 1 lira"
            yield Violation("dice.card-price", message)
    yield from _check_payment(state, event, "dice.card-price", "the card")
    if event.card.area and state.is_empty(event.card.area):
        yield Violation("dice.area-empty", f"the {event.card.area} area has no rubies left")


@_specific.on(e.TileBought)
def _mosque(state: Position, event: e.TileBought) -> Violations:
    if state.row is not None and event.tile not in state.row and not state.hidden:
        row = listing([f"{tile.effect} {tile.cost}" for tile in state.row])
        yield Violation("dice.tile-not-open", f"that tile is not open; the row has {row}")
    what = f"the {effect_name(event.tile.effect)} tile"
    yield from _check_payment(state, event, "dice.tile-cost", what)


@_specific.on(e.RubyBought)
def _ruby(state: Position, event: e.RubyBought) -> Violations:
    area, price = event.area, ruby_price(state, event)
    if state.is_empty(area):
        yield Violation("dice.area-empty", f"the {area} area has no rubies left")
    elif state.is_assumed(area):
        if event.price and price < (least := state.least_price(area)):
            message = (
                f"each {area} ruby costs more than the one before, so this one costs at least "
                f"{least}, not {price}; if an earlier price was wrong, fix that turn"
            )
            # What nobody saw can only have raised the price.
            yield Violation("dice.ruby-price", message, certain=True)
    elif price != state.price(area) and not state.gone_unseen(area, price):
        message = f"the next {area} ruby has the price {state.price(area)}, not {price}"
        yield Violation("dice.ruby-price", message, certain=price < state.price(area))
    lira = state.player(event.seat).lira
    problems = list(_check_payment(state, event, "dice.ruby-cost", f"a {area} ruby"))
    if area == "lira" and lira < price:
        problems.append(
            Violation("dice.ruby-cost", f"a lira ruby costs {price} lira; you have {lira}")
        )
    for problem in problems:
        assumed = state.is_assumed(area) and event.price is None
        advice = (
            f" (that price is assumed: `ruby {area} price N` states another)" if assumed else ""
        )
        yield Violation(problem.rule, problem.message + advice)


@_specific.on(e.TilesLaid)
def _lay(state: Position, event: e.TilesLaid) -> Violations:
    if len(event.tiles) > OPEN_TILES:
        yield Violation("dice.row-size", f"{OPEN_TILES} tiles lie open, not {len(event.tiles)}")


@_specific.on(e.TileRevealed)
def _reveal(state: Position, event: e.TileRevealed) -> Violations:
    if state.row is not None and not state.hidden:
        yield Violation("dice.row-size", "the open row has no gap to fill")


def audit(state: Position) -> Iterator[str]:
    held = sum(player.rubies for player in state.players)
    given = sum(track.taken for track in state.tracks) + state.card_rubies
    given += sum(player.mosque_ruby for player in state.players)
    if held != given:
        yield f"the players hold {held} rubies, but {given} were given out"
    tiles = sum(len(player.tiles) for player in state.players)
    if tiles != len(state.sold_tiles):
        yield f"the players hold {tiles} tiles, but {len(state.sold_tiles)} were sold"
