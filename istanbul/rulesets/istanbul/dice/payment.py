"""Paying goods with dice and markers."""

from msgspec import Struct

from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import ANY, BROWN, GOODS, UNSEEN
from istanbul.rulesets.istanbul.dice.state import Position


class Payment(Struct, frozen=True):
    """What is handed in, and the part of the cost that is not covered."""

    dice: str = ""
    markers: str = ""
    missing: str = ""


def ruby_price(state: Position, event: e.RubyBought) -> int:
    return event.price or state.price(event.area)


def cost_of(state: Position, event: e.Paying) -> str:
    """The goods that an event asks."""
    match event:
        case e.Stored():
            return event.good * 2
        case e.CrystalTaken() | e.JokerTaken():
            return event.goods
        case e.Doubled():
            return GOODS
        case e.TileBought():
            return event.tile.cost
        case e.CardTaken(card=card):
            return card.price.goods if card else ""
        case e.RubyBought(area="mixed"):
            return GOODS + ANY * (ruby_price(state, event) - len(GOODS))
        case e.RubyBought(area=area) if area != "lira":
            return area[0] * ruby_price(state, event)
    return ""


def cover(cost: str, dice: str, markers: str) -> Payment:
    """Pay with dice first, then coloured markers, then brown ones, as far as they go."""
    paid_dice = paid_markers = ""
    owed = cost.replace(ANY, "")
    for good in owed:
        if good in dice:
            paid_dice, dice = paid_dice + good, dice.replace(good, "", 1)
            owed = owed.replace(good, "", 1)
    missing = ""
    for good in owed + ANY * cost.count(ANY):
        # A die that nobody saw is taken to have shown what was needed.
        wanted = GOODS if good == ANY else good
        if die := next((face for face in wanted + UNSEEN if face in dice), ""):
            paid_dice, dice = paid_dice + die, dice.replace(die, "", 1)
        elif marker := next((kind for kind in wanted + BROWN if kind in markers), ""):
            paid_markers, markers = paid_markers + marker, markers.replace(marker, "", 1)
        else:
            missing += good
    return Payment(paid_dice, paid_markers, missing)


def offered(state: Position, event: e.Paying) -> Payment:
    """The pieces named after `pay`. Those that the player lacks are `missing`."""
    from_dice, plus, from_markers = (event.pay or "").partition("+")
    dice, markers = state.turn.free, state.player(event.seat).markers
    paid_dice = paid_markers = missing = ""
    for index, piece in enumerate(from_dice + from_markers):
        may_be_die = index < len(from_dice) and piece != BROWN
        if may_be_die and (die := next((face for face in piece + UNSEEN if face in dice), "")):
            paid_dice, dice = paid_dice + die, dice.replace(die, "", 1)
        elif piece in markers and not (plus and may_be_die):
            paid_markers, markers = paid_markers + piece, markers.replace(piece, "", 1)
        else:
            missing += piece
    return Payment(paid_dice, paid_markers, missing)


def payment(state: Position, event: e.Paying) -> Payment:
    if event.pay is not None:
        return offered(state, event)
    return cover(cost_of(state, event), state.turn.free, state.player(event.seat).markers)


def matches_cost(pay: str, cost: str) -> bool:
    pieces = pay.replace("+", "")
    return len(pieces) == len(cost) and not cover(cost, "", pieces).missing
