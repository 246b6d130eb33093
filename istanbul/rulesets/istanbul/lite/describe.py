"""The simplified game's position as data, its events in words, and its SQL rows."""

from collections.abc import Iterator
from typing import Any

from istanbul.rulesets import Event, Look, Row, Site
from istanbul.rulesets.istanbul import looks
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.events import GOODS
from istanbul.rulesets.istanbul.lite.state import GRID, RUBY_PRICE, Position, deal_of, distance
from istanbul.rulesets.istanbul.tables import RubyRow, SaleRow, VisitRow

TABLES = (VisitRow, SaleRow, RubyRow)
LOOKS = looks.LOOKS | {
    "pepper": Look(tone="green"),
    "cloth": Look(tone="red"),
    "saffron": Look(tone="yellow"),
    "glass": Look(tone="blue"),
}
_OFFERS = {
    "mosque": "hire 5",
    "market": "buy, sell",
    "caravanserai": "swap",
    "bank": "4 lira",
    "workshop": "2 → 1",
    "jeweller": "set + 5",
}


def holdings(state: Position, seat: int) -> dict[str, Any]:
    player = state.player(seat)
    return {
        "rubies": player.rubies,
        "lira": player.lira,
        "goods": dict(zip(GOODS, player.goods, strict=True)),
        "assistants": player.hand,
    }


def extras(state: Position, seat: int) -> dict[str, Any]:
    player = state.player(seat)
    return {"at": player.at, "assistants_on": list(player.out)}


def places(state: Position) -> list[list[Site]]:
    origin, goal = (state.turn.origin, state.turn.cell) if state.turn.cell else state.last_move
    seats = state.clock.playing
    sites = [
        Site(
            number=cell,
            name=kind.capitalize(),
            short_name=kind.capitalize(),
            offer=_OFFERS.get(kind, ""),
            merchants=tuple(seat for seat in seats if state.player(seat).at == cell),
            assistants=tuple(seat for seat in seats if cell in state.player(seat).out),
            move="to" if cell == goal else "from" if cell == origin else "",
        )
        for cell, kind in enumerate(state.layout, 1)
    ]
    return GRID.in_rows(sites) if sites else []


def narrate(before: Position, event: Event, after: Position) -> str:
    match event:
        case e.Laid():
            return "is laid out"
        case e.Started():
            return f"starts with {event.good}"
        case e.Lifted():
            return f"lifts the assistant from cell {event.cell}"
        case e.Moved():
            return f"moves to the {before.kind(event.cell) or 'place'} on cell {event.cell}"
        case e.Passed():
            return "takes no action"
        case e.AssistantLeft():
            return "leaves an assistant"
    activated = len(after.player(event.seat).out) < len(before.player(event.seat).out)
    return _action(event) + (" with the assistant's help" if activated else "")


def _action(event: Event) -> str:
    deal = deal_of(event)
    match event:
        case e.Bought():
            return f"buys {event.good} for {-deal.lira} lira"
        case e.Sold():
            return f"sells {event.good} for {deal.lira} lira"
        case e.Swapped():
            return f"swaps {event.give} for {event.take}"
        case e.Upgraded():
            return f"turns 2 {event.good} into {''.join(deal.take) or 'nothing'}"
        case e.Hired():
            return "hires an assistant"
        case e.RubyBought():
            return "buys a ruby"
    return f"takes {deal.lira} lira"


def rows(before: Position, event: Event, after: Position) -> Iterator[Row]:
    if isinstance(event, e.Moved):
        origin = after.turn.origin
        steps = (distance(origin, event.cell) or 2) if origin else None
        yield VisitRow(before.kind(event.cell) or "other", event.cell, steps)
    elif isinstance(event, e.Sold):
        yield SaleRow("market", [event.good], 1, deal_of(event).lira)
    elif isinstance(event, e.RubyBought):
        yield RubyRow("jeweller", RUBY_PRICE + len(GOODS), RUBY_PRICE, len(GOODS))
