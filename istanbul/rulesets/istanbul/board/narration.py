"""The events of the board game in plain words."""

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.actions import paid_at_palace, sale_price
from istanbul.rulesets.istanbul.board.names import layout_text
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.letters import without
from istanbul.text import plural


def narrate(before: Position, event: Event, after: Position) -> str:
    story = (
        _action(before, event, after) if type(event) in e.ACTIONS else _other(before, event, after)
    )
    owed = before.turn.owed
    if owed and not after.turn.owed and not isinstance(event, e.Stopped | e.Moved):
        return f"{story} after paying a fee of {c.FEE * len(owed)} lira"
    return story


def _action(before: Position, event: Event, after: Position) -> str:
    old, new = before.player(event.seat), after.player(event.seat)
    ruby = ", which brings a ruby" if new.rubies > old.rubies else ""
    match event:
        case e.Extended():
            return f"extends the wheelbarrow to {new.capacity}{ruby}"
        case e.Filled():
            return f"fills up with {c.GOOD_NAMES[event.good]}"
        case e.MailCollected():
            return (
                f"collects {c.in_words(before.mail[0]).replace(' and', ',')}, {before.mail[1]} lira"
            )
        case e.CaravanMet():
            return "takes two cards"
        case e.Recalled():
            return f"recalls {plural(new.stack - old.stack, 'assistant')}"
        case e.Traded():
            return f"takes {c.GOOD_NAMES[event.good]}"
        case e.Called():
            return f"calls {event.number}"
        case e.Sold():
            return f"sells {c.in_words(event.goods)} for {sale_price(event)} lira"
        case e.Sent():
            return f"sends the family member to the {c.PLACES[event.place]}"
        case e.PalacePaid():
            return f"buys a ruby for {len(paid_at_palace(before, event))} goods"
        case e.TileTaken():
            return f"takes the {c.COLOURS[event.colour]} tile{ruby}"
    return f"buys a ruby for {before.dealer_price} lira"


def _winnings(after: Position, seat: int) -> str:
    gamble, player = after.turn.gamble, after.player(seat)
    if gamble is None:
        return ""
    if gamble.call is None:
        return f" for {len(without(player.goods, gamble.before.goods)) or 'no'} jewelry"
    return f" for {player.lira - gamble.before.lira} lira"


def _card(card: str | None) -> str:
    return f"'{c.CARD_NAMES[card]}'" if card else "a card"


def _other(before: Position, event: Event, after: Position) -> str:
    match event:
        case e.Moved():
            return f"moves to the {c.PLACES[event.place]}"
        case e.Stopped(before="assistant"):
            return "ends the turn without an assistant"
        case e.Stopped():
            return "ends the turn without paying"
        case e.Skipped():
            return "takes no action"
        case e.Rolled(purpose="tea house" | "black market"):
            return f"rolls {event.total}{_winnings(after, event.seat)}"
        case e.Rolled():
            place = c.PLACES.get(event.total or 0)
            return f"rolls the {event.purpose} {f'to the {place}' if place else 'away'}"
        case e.RedUsed():
            how = "turns a die" if event.turned else "rolls again"
            return f"{how} with the red tile to make {event.total}{_winnings(after, event.seat)}"
        case e.CardPlayed():
            good = f" for {c.GOOD_NAMES[event.good]}" if event.good else ""
            return f"plays {_card(event.card)}{good}"
        case e.YellowUsed():
            return f"recalls the assistant from the {c.PLACES[event.place]} with the yellow tile"
        case e.GreenUsed():
            return f"buys {c.GOOD_NAMES[event.good]} with the green tile"
        case e.Drew(pile=True):
            return f"takes {_card(before.pile[-1] if before.pile else None)} from the pile"
        case e.Drew():
            return f"draws {_card(event.card)}" if event.card else ""
        case e.Discarded():
            return f"discards {_card(event.card)}"
        case e.Rewarded():
            reward = "3 lira" if event.take == "lira" else "a card"
            return f"catches a family member for {reward}" if event.caught else f"takes {reward}"
        case e.GovernorMet():
            return "gets a card from the governor"
        case e.SmugglerMet():
            return f"gets {c.GOOD_NAMES[event.good]} from the smuggler"
        case e.Paid():
            return f"pays {c.GOOD_NAMES[event.good] if event.good else '2 lira'}"
        case e.Laid():
            return f"has the layout {layout_text(event.places)}"
        case e.FigurePlaced():
            return f"has the {event.figure} on the {c.PLACES[event.place]}"
        case e.Dealt():
            return f"is dealt {_card(event.card)}"
    assert isinstance(event, e.DemandSeen)
    return f"shows a demand for {c.in_words(event.goods)} at the {c.PLACES[event.market]}"
