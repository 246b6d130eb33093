"""The board game's rows in the SQL tables."""

from collections.abc import Iterator

from istanbul.rulesets import Event, Row
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.actions import paid_at_palace, sale_price
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.tables import CardRow, RollRow, RubyRow, SaleRow, TileRow, VisitRow

TABLES = (VisitRow, SaleRow, RubyRow, CardRow, RollRow, TileRow)


def _card(action: str, card: str | None, source: str | None = None) -> CardRow:
    return CardRow(action, c.CARD_NAMES[card] if card else None, source)


def _roll(purpose: str, event: e.Rolled | e.RedUsed) -> RollRow:
    return RollRow(purpose, list(map(str, event.dice)) if event.dice else None, event.total)


def rows(before: Position, event: Event, after: Position) -> Iterator[Row]:
    # Not `match`, whose class patterns take four times as long, for millions of events.
    if type(event) is e.Moved:
        steps = before.distance(before.player(event.seat).at, event.place)
        yield VisitRow(c.PLACES[event.place], event.place, steps)
    elif type(event) is e.Rolled and event.total is not None:
        yield _roll(event.purpose, event)
    elif type(event) is e.Drew and event.pile:
        yield _card("drawn", before.pile[-1] if before.pile else None, "pile")
    elif type(event) is e.Drew:
        yield _card("drawn", event.card, "deck")
    elif type(event) is e.Sent:
        yield VisitRow(c.PLACES[event.place], event.place, None, by_family=True)
    elif type(event) is e.CardPlayed:
        yield _card("played", event.card)
        if event.card == "stay":
            at = before.player(event.seat).at
            yield VisitRow(c.PLACES[at], at, 0)
    elif type(event) is e.Discarded or type(event) is e.Dealt:
        yield _card("dealt" if isinstance(event, e.Dealt) else "discarded", event.card)
    elif type(event) is e.Sold:
        goods = [c.GOOD_NAMES[good] for good in event.goods]
        yield SaleRow(c.PLACES[event.market], goods, len(goods), sale_price(event))
    elif type(event) is e.GemBought:
        yield RubyRow("dealer", before.dealer_price, lira=before.dealer_price)
    elif type(event) is e.PalacePaid:
        price = len(paid_at_palace(before, event))
        yield RubyRow("palace", price, goods=price)
    elif type(event) is e.RedUsed and not event.turned:
        yield _roll("red tile", event)
    elif type(event) is e.TileTaken or type(event) is e.Extended:
        if isinstance(event, e.TileTaken):
            yield TileRow(
                c.COLOURS[event.colour], event.colour * (before.tile_shows(event.colour) or 0)
            )
        if after.player(event.seat).rubies > before.player(event.seat).rubies:
            yield RubyRow("wainwright" if isinstance(event, e.Extended) else "mosque", None)
