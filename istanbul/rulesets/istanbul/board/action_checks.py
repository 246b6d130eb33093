"""What the action of each place requires. The rule ids are permanent."""

from collections.abc import Iterable

from istanbul.rulesets import ByEvent, Violation
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.actions import paid_at_palace
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.letters import without
from istanbul.text import plural

Violations = Iterable[Violation]
check_action: ByEvent[Position, Violations] = ByEvent(lambda state, event: ())
_OR_SKIP = " (`-` skips the action)"


def afford(
    state: Position, seat: int, price: int, rule: str, what: str, tip: str = ""
) -> Violations:
    lira = state.players[seat - 1].lira
    if lira >= price:
        return ()
    return [Violation(rule, f"{what} costs {price} lira; you have {lira}{tip}")]


def has_assistant(state: Position, seat: int, place: int) -> Violations:
    if place not in state.player(seat).out:
        yield Violation(
            "board.no-assistant-there", f"you have no assistant on the {c.PLACES[place]}"
        )


def cards_to_draw(state: Position, count: int) -> Violations:
    left = state.deck + len(state.pile)
    if left < count:
        yield Violation("board.no-cards", f"deck and discard pile hold {plural(left, 'card')}")


@check_action.on(e.Extended)
def _extend(state: Position, event: e.Extended) -> Violations:
    if state.player(event.seat).capacity >= c.FULL_CAPACITY:
        yield Violation("board.wainwright-limit", f"you have all three extensions{_OR_SKIP}")
    yield from afford(
        state, event.seat, c.EXTENSION_PRICE, "board.wainwright-cost", "an extension", _OR_SKIP
    )


@check_action.on(e.CaravanMet)
def _caravan(state: Position, event: e.CaravanMet) -> Violations:
    return cards_to_draw(state, 2)


@check_action.on(e.Recalled)
def _recall(state: Position, event: e.Recalled) -> Violations:
    for place in event.places or ():
        yield from has_assistant(state, event.seat, place)


@check_action.on(e.Traded)
def _black_market(state: Position, event: e.Traded) -> Violations:
    if event.good == "b":
        message = "the Black Market gives fabric, spice or fruit; jewelry is rolled for"
        yield Violation("board.black-market-good", message, certain=True)


@check_action.on(e.Called)
def _call(state: Position, event: e.Called) -> Violations:
    if not 3 <= event.number <= 12:
        yield Violation("board.call", f"a call is from 3 to 12, not {event.number}", certain=True)


@check_action.on(e.Sold)
def _sell(state: Position, event: e.Sold) -> Violations:
    goods, held = event.goods, state.player(event.seat).goods
    if not 1 <= len(goods) <= c.MOST_SOLD:
        yield Violation(
            "board.sale-size", f"a sale is 1 to 5 goods, not {len(goods)}", certain=True
        )
        return
    if without(goods, held):
        message = f"you sell {c.in_words(goods)}, but have {c.in_words(held)}"
        yield Violation("board.sale-goods", message)
    top, demands = state.demand(event.market).tiles[0], state.possible_demands(event.market)
    if state.turn.any_goods or not (top or state.options.printed_demands):
        return
    if all(without(goods, demand) for demand in demands):
        wanted = f"takes {c.in_words(top)}" if top else "has no tile left that takes them"
        message = f"you sell {c.in_words(goods)}, but the {c.PLACES[event.market]} {wanted}"
        yield Violation("board.sale-demand", message)


@check_action.on(e.Sent)
def _send(state: Position, event: e.Sent) -> Violations:
    family = state.player(event.seat).family
    if family != c.POLICE:
        message = f"your family member is on the {c.PLACES[family]}, not at the Police Station"
        yield Violation("board.family-away", message)
    if event.place == c.POLICE:
        yield Violation("board.family-place", "send him to another place", certain=True)


@check_action.on(e.PalacePaid)
def _palace(state: Position, event: e.PalacePaid) -> Violations:
    cost, held = state.palace_cost, state.player(event.seat).goods
    paid = paid_at_palace(state, event)
    asks = f"the Sultan asks {c.in_words(cost)}"
    if state.is_sold_out(c.PALACE):
        yield Violation("board.sold-out", f"the palace has no rubies left{_OR_SKIP}")
    elif event.whole and (len(paid) != len(cost) or without(cost.replace(c.ANY, ""), paid)):
        yield Violation("board.palace-cost", f"{asks}, not {c.in_words(paid)}")
    elif len(paid) < len(cost) or without(paid, held):
        yield Violation("board.palace-cost", f"{asks}; you have {c.in_words(held)}{_OR_SKIP}")
    elif not event.whole and len(event.goods) != cost.count(c.ANY):
        wanted = plural(cost.count(c.ANY), "good")
        message = f"{asks}, so name {wanted} of any kind, not {len(event.goods)}"
        yield Violation("board.palace-any", message)


@check_action.on(e.TileTaken)
def _mosque(state: Position, event: e.TileTaken) -> Violations:
    player, colour = state.player(event.seat), event.colour
    tile, shows = f"{c.COLOURS[colour]} tile", state.tile_shows(colour)
    if colour in player.tiles:
        yield Violation("board.tile-owned", f"you already have a {tile}")
    elif shows is None:
        yield Violation("board.tile-gone", f"no {tile} is left")
    elif (held := player.goods.count(colour)) < shows:
        message = f"the {tile} needs {shows} {c.GOOD_NAMES[colour]}; you have {held}"
        yield Violation("board.tile-cost", message)


@check_action.on(e.GemBought)
def _dealer(state: Position, event: e.GemBought) -> Violations:
    if state.is_sold_out(c.DEALER):
        yield Violation("board.sold-out", f"the dealer has no rubies left{_OR_SKIP}")
    else:
        yield from afford(
            state, event.seat, state.dealer_price, "board.dealer-cost", "a ruby", _OR_SKIP
        )
