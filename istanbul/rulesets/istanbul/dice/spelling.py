"""From the events of the dice game to standard notation."""

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.texts import card_text, tile_text


def spell(state: Position, event: Event, following: Event | None) -> str:
    pay = f" pay {event.pay}" if isinstance(event, e.Paying) and event.pay is not None else ""
    if isinstance(event, e.CardTaken | e.CardDeclined):
        text = "decline"
        if isinstance(event, e.CardTaken):
            text = card_text(event.card) if event.card else "?"
        return f"{text}{pay}" if state.turn.cards_up else f"; card {text}{pay}"
    return f"; {_step(event)}{pay}"


def _step(event: Event) -> str:
    match event:
        case e.Rolled():
            return f"roll {event.faces}"
        case e.Rerolled():
            return f"reroll {event.old} {event.new}"
        case e.Stored():
            return f"store {event.good}"
        case e.CrystalTaken():
            return f"crystal {event.goods}"
        case e.JokerTaken():
            return f"joker {event.goods}"
        case e.Doubled():
            return f"double {event.markers}"
        case e.LiraTaken():
            return f"lira {event.coins}" if event.coins else "lira"
        case e.BazaarVisited():
            return f"bazaar {event.cards}"
        case e.TileBought():
            return f"mosque {tile_text(event.tile)}"
        case e.RubyBought():
            return f"ruby {event.area}" + (f" price {event.price}" if event.price else "")
        case e.Shortage():
            return f"shortage {event.kind}"
        case e.TilesLaid():
            return f"tiles {', '.join(map(tile_text, event.tiles))}"
        case e.TileRevealed():
            return f"open {tile_text(event.tile)}"
    return "pass"
