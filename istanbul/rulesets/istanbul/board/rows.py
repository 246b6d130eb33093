"""The board game's rows in the SQL tables."""

from collections.abc import Callable, Sequence
from typing import Any

from istanbul.rulesets import Event, Row
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.actions import paid_at_palace, sale_price
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.tables import CardRow, RollRow, RubyRow, SaleRow, TileRow, VisitRow

TABLES = (VisitRow, SaleRow, RubyRow, CardRow, RollRow, TileRow)


def rows(before: Position, event: Event, after: Position) -> Sequence[Row]:
    rows_of = _ROWS.get(type(event))
    return rows_of(before, event, after) if rows_of else ()


def _card(action: str, card: str | None, source: str | None = None) -> list[Row]:
    return [CardRow(action, c.CARD_NAMES[card] if card else None, source)]


def _roll(purpose: str, event: e.Rolled | e.RedUsed) -> list[Row]:
    return [RollRow(purpose, list(map(str, event.dice)) if event.dice else None, event.total)]


def _moved(before: Position, event: e.Moved, after: Position) -> list[Row]:
    steps = before.distance(before.players[event.seat - 1].at, event.place)
    return [VisitRow(c.PLACES[event.place], event.place, steps)]


def _drew(before: Position, event: e.Drew, after: Position) -> list[Row]:
    if event.pile:
        return _card("drawn", before.pile[-1] if before.pile else None, "pile")
    return _card("drawn", event.card, "deck")


def _played(before: Position, event: e.CardPlayed, after: Position) -> list[Row]:
    at = before.player(event.seat).at
    visit = [VisitRow(c.PLACES[at], at, 0)] if event.card == "stay" else []
    return [*_card("played", event.card), *visit]


def _sold(before: Position, event: e.Sold, after: Position) -> list[Row]:
    goods = [c.GOOD_NAMES[good] for good in event.goods]
    return [SaleRow(c.PLACES[event.market], goods, len(goods), sale_price(event))]


def _bought(before: Position, event: e.GemBought, after: Position) -> list[Row]:
    return [RubyRow("dealer", before.dealer_price, lira=before.dealer_price)]


def _paid_at_palace(before: Position, event: e.PalacePaid, after: Position) -> list[Row]:
    price = len(paid_at_palace(before, event))
    return [RubyRow("palace", price, goods=price)]


def _reward(source: str, before: Position, seat: int, after: Position) -> list[Row]:
    return [RubyRow(source, None)] if after.player(seat).rubies > before.player(seat).rubies else []


def _took_tile(before: Position, event: e.TileTaken, after: Position) -> list[Row]:
    tile = TileRow(c.COLOURS[event.colour], event.colour * (before.tile_shows(event.colour) or 0))
    return [tile, *_reward("mosque", before, event.seat, after)]


_ROWS: dict[type[Event], Callable[[Position, Any, Position], list[Row]]] = {
    e.Moved: _moved,
    e.Sent: lambda _, event, after: [VisitRow(c.PLACES[event.place], event.place, None, True)],
    e.Rolled: lambda _, event, after: [] if event.total is None else _roll(event.purpose, event),
    e.RedUsed: lambda _, event, after: [] if event.turned else _roll("red tile", event),
    e.Dealt: lambda _, event, after: _card("dealt", event.card),
    e.Discarded: lambda _, event, after: _card("discarded", event.card),
    e.Drew: _drew,
    e.CardPlayed: _played,
    e.Sold: _sold,
    e.GemBought: _bought,
    e.PalacePaid: _paid_at_palace,
    e.Extended: lambda before, event, after: _reward("wainwright", before, event.seat, after),
    e.TileTaken: _took_tile,
}
