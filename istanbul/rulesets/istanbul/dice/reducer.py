"""What each event does. Nothing is refused here, and no holding goes below zero."""

from msgspec.structs import replace

from istanbul.rulesets import ByEvent, updated
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import (
    ANY,
    AREAS,
    BROWN,
    CARD,
    COIN,
    TILE_LIRA,
    UNSEEN,
    Area,
    Bundle,
    Tile,
    in_order,
)
from istanbul.rulesets.istanbul.dice.payment import payment, ruby_price
from istanbul.rulesets.istanbul.dice.state import (
    BASE_ACTIONS,
    BASE_DICE,
    OPEN_TILES,
    Position,
    Track,
    Turn,
)
from istanbul.rulesets.istanbul.letters import LARGEST_HEAP, without

apply: ByEvent[Position, Position] = ByEvent()


def gain(state: Position, seat: int, bundle: Bundle) -> Position:
    player, lira = state.player(seat), bundle.lira
    if state.options.lira_supply:
        in_bank = state.options.lira_supply - sum(each.lira for each in state.players)
        lira = max(0, min(lira, in_bank))
    player = replace(
        player,
        lira=player.lira + lira,
        crystals=player.crystals + bundle.crystals,
        rubies=player.rubies + bundle.rubies,
        markers=in_order((player.markers + bundle.goods.replace(ANY, BROWN))[:LARGEST_HEAP]),
    )
    return state.with_player(seat, player)


def lose(state: Position, seat: int, bundle: Bundle) -> Position:
    player = state.player(seat)
    player = replace(
        player,
        lira=max(0, player.lira - bundle.lira),
        crystals=max(0, player.crystals - bundle.crystals),
        rubies=max(0, player.rubies - bundle.rubies),
        markers=without(player.markers, bundle.goods),
    )
    return state.with_player(seat, player)


def begin_turn(state: Position) -> Position:
    """Tiles are read only here, which is why one bought during a turn works from the next."""
    seat = state.clock.mover
    tiles = state.player(seat).tiles
    if not state.options.tiles_stack:
        tiles = tuple(dict.fromkeys(tiles))
    turn = Turn(
        dice=min(BASE_DICE + tiles.count("die"), state.options.supply.dice),
        actions=BASE_ACTIONS + tiles.count("action"),
        income_cards=tiles.count("card"),
        lira_goods="".join(effect[0] for effect in tiles if effect in AREAS[:4]),
    )
    income = Bundle(lira=TILE_LIRA * tiles.count("lira"), crystals=tiles.count("crystal"))
    return gain(replace(state, turn=turn), seat, income)


def end_turn(state: Position) -> Position:
    return state if state.row is None else replace(state, hidden=OPEN_TILES - len(state.row))


def _act(state: Position, verb: str, dice: str) -> Position:
    turn = state.turn
    turn = replace(turn, free=without(turn.free, dice), used=(*turn.used, (verb, dice)), cards_up=0)
    return replace(state, turn=turn)


def _pay_for(state: Position, verb: str, event: e.Paying) -> Position:
    paid = payment(state, event)
    return _act(lose(state, event.seat, Bundle(goods=paid.markers)), verb, paid.dice)


def faces_for(state: Position, face: str, count: int) -> str:
    """Up to `count` free dice that show the face, or may have."""
    free = state.turn.free
    return (face * free.count(face) + UNSEEN * free.count(UNSEEN))[:count]


def coins(state: Position, event: e.LiraTaken) -> int:
    return event.coins or state.turn.free.count(COIN)


@apply.on(e.Rolled)
def _roll(state: Position, event: e.Rolled) -> Position:
    return replace(state, turn=replace(state.turn, faces=event.faces, free=event.faces))


@apply.on(e.Rerolled)
def _reroll(state: Position, event: e.Rerolled) -> Position:
    turn = state.turn
    old = "".join(
        faces_for(state, face, event.old.count(face)) for face in dict.fromkeys(event.old)
    )
    turn = replace(
        turn, faces=without(turn.faces, old) + event.new, free=without(turn.free, old) + event.new
    )
    return lose(replace(state, turn=turn), event.seat, Bundle(crystals=1))


@apply.on(e.Stored)
def _store(state: Position, event: e.Stored) -> Position:
    return gain(_pay_for(state, "store", event), event.seat, Bundle(goods=event.good))


@apply.on(e.CrystalTaken)
def _crystal(state: Position, event: e.CrystalTaken) -> Position:
    return gain(_pay_for(state, "crystal", event), event.seat, Bundle(crystals=1))


@apply.on(e.JokerTaken)
def _joker(state: Position, event: e.JokerTaken) -> Position:
    return gain(_pay_for(state, "joker", event), event.seat, Bundle(goods=BROWN))


@apply.on(e.Doubled)
def _double(state: Position, event: e.Doubled) -> Position:
    return gain(_pay_for(state, "double", event), event.seat, Bundle(goods=event.markers))


@apply.on(e.LiraTaken)
def _lira(state: Position, event: e.LiraTaken) -> Position:
    count = coins(state, event)
    dice = faces_for(state, COIN, max(count, state.turn.free.count(COIN)))
    earned = Bundle(lira=2 * count, goods=state.turn.lira_goods)
    return gain(_act(state, "lira", dice), event.seat, earned)


@apply.on(e.BazaarVisited)
def _bazaar(state: Position, event: e.BazaarVisited) -> Position:
    state = _act(state, "bazaar", faces_for(state, CARD, event.cards))
    return replace(state, turn=replace(state.turn, cards_up=event.cards))


def _card_settled(state: Position, dice: str = "") -> Position:
    turn = state.turn
    owed = turn.income_cards if turn.cards_up else max(0, turn.income_cards - 1)
    used = turn.used
    if used and dice:
        used = (*used[:-1], (used[-1][0], used[-1][1] + dice))
    turn = replace(turn, cards_up=0, income_cards=owed, free=without(turn.free, dice), used=used)
    return replace(state, turn=turn)


@apply.on(e.CardTaken)
def _card(state: Position, event: e.CardTaken) -> Position:
    card, seat = event.card, event.seat
    if card is None:
        return _card_settled(replace(state, clock=state.clock.doubting(seat)))
    paid = payment(state, event)
    state = lose(_card_settled(state, paid.dice), seat, replace(card.price, goods=paid.markers))
    state = gain(state, seat, card.gain)
    others = [other for other in state.clock.playing if other != seat]
    for other in others:
        state = gain(state, other, card.others)
    rubies = card.others.rubies * len(others) - card.price.rubies
    if card.area:
        state = _advance(state, card.area, card.gain.rubies)
    else:
        rubies += card.gain.rubies
    known = state.known_cards if card in state.known_cards else (*state.known_cards, card)
    return replace(state, known_cards=known[:LARGEST_HEAP], card_rubies=state.card_rubies + rubies)


@apply.on(e.CardDeclined)
def _decline(state: Position, event: e.CardDeclined) -> Position:
    return gain(_card_settled(state), event.seat, Bundle(lira=1))


def _seen(state: Position, *tiles: Tile) -> Position:
    known = tuple(dict.fromkeys((*state.known_tiles, *tiles)))
    return replace(state, known_tiles=known[:LARGEST_HEAP])


@apply.on(e.TileBought)
def _mosque(state: Position, event: e.TileBought) -> Position:
    state = _seen(_pay_for(state, "mosque", event), event.tile)
    state = replace(state, sold_tiles=(*state.sold_tiles, event.tile)[:LARGEST_HEAP])
    if state.row is not None:
        row, hidden = list(state.row), state.hidden
        if event.tile in row:
            row.remove(event.tile)
        else:
            hidden = max(0, hidden - 1)
        hidden = OPEN_TILES - len(row) if state.options.refill_at_once else hidden
        state = replace(state, row=tuple(row), hidden=hidden)
    player = state.player(event.seat)
    player = replace(player, tiles=(*player.tiles, event.tile.effect)[:LARGEST_HEAP])
    if len(player.tiles) >= state.tiles_for_ruby and not player.mosque_ruby:
        player = replace(player, rubies=player.rubies + 1, mosque_ruby=True)
    return state.with_player(event.seat, player)


def _advance(state: Position, area: Area, rubies: int) -> Position:
    track = state.track(area)
    return _with_track(state, area, replace(track, taken=track.taken + rubies))


def _with_track(state: Position, area: Area, track: Track) -> Position:
    return replace(state, tracks=updated(state.tracks, AREAS.index(area), track))


@apply.on(e.RubyBought)
def _ruby(state: Position, event: e.RubyBought) -> Position:
    price = ruby_price(state, event)
    if unseen := state.gone_unseen(event.area, price):
        state = _advance(state, event.area, unseen)
    offset = price - state.price(event.area) if state.is_assumed(event.area) else 0
    old = state.track(event.area)
    track = Track(old.taken + 1, old.offset + offset, paid=price, paid_for=old.taken + 1)
    state = _pay_for(state, "ruby", event)
    if event.area == "lira":
        state = lose(state, event.seat, Bundle(lira=price))
    return gain(_with_track(state, event.area, track), event.seat, Bundle(rubies=1))


@apply.on(e.Passed)
def _pass(state: Position, event: e.Passed) -> Position:
    return replace(state, turn=replace(state.turn, passed=True))


@apply.on(e.Shortage)
def _shortage(state: Position, event: e.Shortage) -> Position:
    returned = Bundle(crystals=1) if event.kind == "crystal" else Bundle(goods=event.kind)
    for seat in range(1, state.clock.seats + 1):
        state = lose(state, seat, returned)
    return state


@apply.on(e.TilesLaid)
def _lay(state: Position, event: e.TilesLaid) -> Position:
    hidden = max(0, OPEN_TILES - len(event.tiles))
    return replace(_seen(state, *event.tiles), row=event.tiles, hidden=hidden)


@apply.on(e.TileRevealed)
def _reveal(state: Position, event: e.TileRevealed) -> Position:
    row = (*(state.row or ()), event.tile)[-LARGEST_HEAP:]
    hidden = OPEN_TILES - 1 if state.row is None else max(0, state.hidden - 1)
    return replace(_seen(state, event.tile), row=row, hidden=hidden)
