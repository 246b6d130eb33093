"""The dice game's rows in the SQL tables."""

from collections.abc import Iterator
from typing import Annotated

from istanbul.rulesets import Event, Row, column
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import NAMES, UNSEEN
from istanbul.rulesets.istanbul.dice.payment import payment, ruby_price
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.texts import card_text
from istanbul.rulesets.istanbul.tables import CardRow, RollRow, RubyRow, TileRow


class ActionRow(Row, frozen=True):
    """Each action taken in the dice game."""

    table = "dice_actions"
    number: Annotated[int, column("1 for the first action of the turn")]
    action: Annotated[str, column("store, crystal, joker, double, lira, bazaar, mosque or ruby")]
    dice: Annotated[list[str], column("The faces of the dice that it used")]
    markers: Annotated[list[str], column("The colours of the markers that were handed in")]


TABLES = (ActionRow, RollRow, RubyRow, CardRow, TileRow)


def _names(letters: str) -> list[str]:
    return [NAMES[letter] for letter in letters]


def rows(before: Position, event: Event, after: Position) -> Iterator[Row]:
    if isinstance(event, e.ACTIONS):
        verb, dice = after.turn.used[-1]
        markers = payment(before, event).markers if isinstance(event, e.Paying) else ""
        yield ActionRow(len(after.turn.used), verb, _names(dice), _names(markers))
    card_source = "bazaar" if before.turn.cards_up else "tile"
    match event:
        case e.Rolled(faces=faces) | e.Rerolled(new=faces) if faces.strip(UNSEEN):
            purpose = "roll" if isinstance(event, e.Rolled) else "reroll"
            yield RollRow(purpose, _names(faces.replace(UNSEEN, "")))
        case e.RubyBought(area=area):
            price = ruby_price(before, event)
            lira = price if area == "lira" else 0
            assumed = before.is_assumed(area) and event.price is None
            yield RubyRow(area, price, lira, price - lira, assumed)
        case e.TileBought():
            yield TileRow(event.tile.effect, event.tile.cost)
            if after.player(event.seat).rubies > before.player(event.seat).rubies:
                yield RubyRow("mosque", None)
        case e.CardDeclined():
            yield CardRow("declined", None, card_source)
        case e.CardTaken(card=card):
            yield CardRow("played", card_text(card) if card else None, card_source)
            if card and card.gain.rubies:
                lira, goods = card.price.lira, len(card.price.goods)
                yield RubyRow("card", lira + goods or None, lira, goods)
                yield from [RubyRow("card", None)] * (card.gain.rubies - 1)
