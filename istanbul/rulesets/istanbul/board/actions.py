"""What the action of each place does."""

from msgspec.structs import replace

from istanbul.rulesets import ByEvent, updated
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.pieces import palace_payment, recall, trade
from istanbul.rulesets.istanbul.board.state import Demand, Gamble, Position

act: ByEvent[Position, Position] = ByEvent()


@act.on(e.Extended)
def _extend(state: Position, event: e.Extended) -> Position:
    player = state.player(event.seat)
    last = player.capacity == c.FULL_CAPACITY - 1
    player = replace(player, capacity=min(player.capacity + 1, c.FULL_CAPACITY))
    return state.with_player(event.seat, trade(player, lira=-c.EXTENSION_PRICE, rubies=last))


@act.on(e.Filled)
def _fill(state: Position, event: e.Filled) -> Position:
    player = state.player(event.seat)
    return state.with_player(event.seat, trade(player, gain=event.good * player.capacity))


@act.on(e.MailCollected)
def _collect(state: Position, event: e.MailCollected) -> Position:
    goods, lira = state.mail
    state = replace(state, post=(state.post + 1) % len(c.MAIL["printed"]))
    return state.with_player(event.seat, trade(state.player(event.seat), lira, gain=goods))


@act.on(e.CaravanMet)
def _caravan(state: Position, event: e.CaravanMet) -> Position:
    return replace(state, turn=replace(state.turn, due=("draw or pile", "draw or pile", "discard")))


@act.on(e.Recalled)
def _recall(state: Position, event: e.Recalled) -> Position:
    player = state.player(event.seat)
    places = player.out if event.places is None else event.places
    return state.with_player(event.seat, recall(player, *places))


@act.on(e.Traded)
def _black_market(state: Position, event: e.Traded) -> Position:
    player = trade(state.player(event.seat), gain=event.good)
    turn = replace(state.turn, due=("black market",), gamble=Gamble(None, player))
    return replace(state, turn=turn).with_player(event.seat, player)


@act.on(e.Called)
def _call(state: Position, event: e.Called) -> Position:
    gamble = Gamble(event.number, state.player(event.seat))
    return replace(state, turn=replace(state.turn, due=("tea house",), gamble=gamble))


def sale_price(event: e.Sold) -> int:
    return c.SALE_PRICES[event.market][min(len(event.goods), c.MOST_SOLD)]


def with_demand(state: Position, market: int, tiles: tuple[str | None, ...]) -> Position:
    if not state.options.printed_demands:
        tiles = (tiles[0], *Demand().tiles[1:])
    elif tiles.count(None) == 1:
        missing = [tile for tile in c.DEMANDS[market] if tile not in tiles]
        tiles = tuple(tile or missing[0] for tile in tiles) if len(missing) == 1 else tiles
    return replace(state, demands=updated(state.demands, market - c.LARGE_MARKET, Demand(tiles)))


@act.on(e.Sold)
def _sell(state: Position, event: e.Sold) -> Position:
    top, *rest = state.demand(event.market).tiles
    state = with_demand(state, event.market, (*rest, top))
    player = trade(state.player(event.seat), sale_price(event), lose=event.goods)
    return state.with_player(event.seat, player)


@act.on(e.Sent)
def _send(state: Position, event: e.Sent) -> Position:
    state = replace(state, turn=replace(state.turn, site=event.place, actions=1, acted=False))
    return state.with_player(event.seat, replace(state.player(event.seat), family=event.place))


def paid_at_palace(state: Position, event: e.PalacePaid) -> str:
    if event.whole:
        return event.goods
    return palace_payment(state.player(event.seat), state.palace_cost, event.goods)


@act.on(e.PalacePaid)
def _palace(state: Position, event: e.PalacePaid) -> Position:
    player = trade(state.player(event.seat), lose=paid_at_palace(state, event), rubies=1)
    return replace(state, palace=state.palace + 1).with_player(event.seat, player)


def tile_price(state: Position, colour: str) -> int:
    return (state.tile_shows(colour) or 1) if state.options.mosque_payment == "all" else 1


@act.on(e.TileTaken)
def _mosque(state: Position, event: e.TileTaken) -> Position:
    colour = event.colour
    player = trade(state.player(event.seat), lose=colour * tile_price(state, colour))
    if colour not in player.tiles:
        tiles = c.in_order(player.tiles + colour)
        pair = all(each in tiles for each in c.MOSQUES[c.MOSQUE_OF[colour]])
        stack = player.stack + (colour == "b")
        player = replace(player, tiles=tiles, rubies=player.rubies + pair, stack=stack)
    return state.with_player(event.seat, player)


@act.on(e.GemBought)
def _dealer(state: Position, event: e.GemBought) -> Position:
    player = trade(state.player(event.seat), -state.dealer_price, rubies=1)
    return replace(state, dealer=state.dealer + 1).with_player(event.seat, player)
