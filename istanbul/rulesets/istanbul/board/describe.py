"""The board game's position as data."""

from functools import lru_cache
from typing import Any

from istanbul.rulesets import Site
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.state import Position

_CUT_NAMES = {8: "Black Mkt", 10: "Large Mkt", 11: "Small Mkt", 14: "Sm. Mosque", 15: "Gr. Mosque"}


@lru_cache(maxsize=2048)
def _counted(goods: str) -> dict[str, int]:
    return {name: goods.count(good) for good, name in c.GOOD_NAMES.items()}


def holdings(state: Position, seat: int) -> dict[str, Any]:
    player = state.player(seat)
    return {
        "rubies": player.rubies,
        "lira": player.lira,
        "goods": _counted(player.goods).copy(),
        "capacity": player.capacity,
        "cards": player.cards,
        "assistants": player.stack,
        "tiles": list(map(c.COLOURS.get, player.tiles)),
    }


def extras(state: Position, seat: int) -> dict[str, Any]:
    player = state.player(seat)
    return {
        "at": player.at,
        "assistants_on": list(player.out),
        "family": player.family,
        "hand": [*player.hand, *[None] * player.hidden],
    }


def _offer(state: Position, place: int) -> str:
    """What a place asks or gives just now, in a few letters."""
    if place in (c.PALACE, c.DEALER) and state.is_sold_out(place):
        return "sold out"
    if place in c.MARKETS:
        return state.demand(place).tiles[0] or "?"
    if place in c.MOSQUES:
        return " ".join(f"{state.tile_shows(colour) or '-'}{colour}" for colour in c.MOSQUES[place])
    goods, lira = state.mail
    return {
        c.WAINWRIGHT: f"{c.EXTENSION_PRICE} lira",
        c.POST_OFFICE: f"{goods} {lira} lira",
        c.CARAVANSARY: (state.pile[-1] or "?") if state.pile else "",
        c.PALACE: c.in_order(state.palace_cost),
        c.DEALER: f"{state.dealer_price} lira",
    }.get(place, "")


def table(state: Position) -> dict[str, str]:
    offered = (c.DEALER, c.PALACE, c.POST_OFFICE, *c.MARKETS, *c.MOSQUES)
    facts = {c.PLACES[place]: _offer(state, place) for place in offered}
    facts["governor"] = c.PLACES.get(state.governor, "?")
    facts["smuggler"] = c.PLACES.get(state.smuggler, "?")
    if state.neutrals:
        facts["neutral merchants"] = ", ".join(c.PLACES.get(at, "?") for at in state.neutrals)
    return facts


def places(state: Position) -> list[list[Site]]:
    turn = state.turn
    moved = (turn.origin, state.player(state.clock.mover).at) if turn.origin else state.last_move
    playing = [(seat, state.player(seat)) for seat in state.clock.playing]
    figures = [("governor", state.governor), ("smuggler", state.smuggler)]
    figures += [("neutral", place) for place in state.neutrals]
    sites = [
        Site(
            number=place,
            name=c.PLACES[place],
            short_name=_CUT_NAMES.get(place, c.SHORT_NAMES[place]),
            offer=_offer(state, place),
            merchants=tuple(seat for seat, player in playing if player.at == place),
            assistants=tuple(seat for seat, player in playing if place in player.out),
            family=tuple(seat for seat, player in playing if player.family == place),
            figures=tuple(figure for figure, at in figures if at == place),
            move="to" if place == moved[1] else "from" if place == moved[0] else "",
        )
        for place in state.layout
    ]
    return c.GRID.in_rows(sites)
