"""The dice game's position as data, and its events in plain words."""

from collections.abc import Iterator
from typing import Any

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.components import (
    AREAS,
    GOOD_NAMES,
    MARKERS,
    NAMES,
    NOTHING,
    Area,
    Card,
    bundle_in_words,
    counted,
    effect_name,
    in_words,
)
from istanbul.rulesets.istanbul.dice.payment import cost_of, ruby_price
from istanbul.rulesets.istanbul.dice.reducer import coins
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.dice.texts import tile_text
from istanbul.text import listing, plural


def holdings(state: Position, seat: int) -> dict[str, Any]:
    player = state.player(seat)
    return {
        "rubies": player.rubies,
        "lira": player.lira,
        "crystals": player.crystals,
        "markers": {NAMES[kind]: player.markers.count(kind) for kind in MARKERS},
        "tiles": [effect_name(effect) for effect in player.tiles],
    }


def extras(state: Position, seat: int) -> dict[str, Any]:
    markers = state.player(seat).markers
    return {"goods": {GOOD_NAMES[kind]: markers.count(kind) for kind in MARKERS}}


def price_text(state: Position, area: Area) -> str:
    if state.is_empty(area):
        return "sold out"
    unit = "goods" if area == "mixed" else area
    return f"{state.price(area)} {unit}{' (assumed)' if state.is_assumed(area) else ''}"


def table(state: Position) -> dict[str, str]:
    facts = {f"{area} ruby": price_text(state, area) for area in AREAS}
    if state.row is not None:
        facts["open tiles"] = ", ".join([*map(tile_text, state.row), *"?" * state.hidden])
    if state.options.stand_ins:
        facts["tiles and cards"] = "stand-ins, not the printed ones"
    return facts


def short_kinds(state: Position, at_most: int) -> list[str]:
    return [kind for kind in (*MARKERS, "crystal") if state.in_supply(kind) <= at_most]


def advice(state: Position) -> Iterator[str]:
    for kind in short_kinds(state, at_most=0):
        what = "crystals" if kind == "crystal" else f"{NAMES[kind]} markers"
        yield (
            f"By the counts, the {what} have run out. When everyone returns one, "
            f"record `shortage {kind}` before the step that takes one."
        )


def _faces(faces: str) -> str:
    return " + ".join(counted(faces))


def _card_story(card: Card) -> str:
    price = f" for {bundle_in_words(card.price)}" if card.price != NOTHING else ""
    others = f" (the others get {bundle_in_words(card.others)})" if card.others != NOTHING else ""
    return f"gains {bundle_in_words(card.gain)} from a card{price}{others}"


def narrate(before: Position, event: Event, after: Position) -> str:
    match event:
        case e.Rolled():
            return f"rolls {_faces(event.faces)}"
        case e.Rerolled():
            return f"rerolls {_faces(event.old)} into {_faces(event.new)}"
        case e.Stored():
            return f"stores a {NAMES[event.good]} marker"
        case e.CrystalTaken():
            return "takes a crystal"
        case e.JokerTaken():
            return "takes a brown marker"
        case e.Doubled():
            return f"trades one of each good for {in_words(event.markers)}"
        case e.LiraTaken():
            return f"takes {2 * coins(before, event)} lira"
        case e.BazaarVisited():
            return f"turns up {plural(event.cards, 'bazaar card')}"
        case e.CardTaken():
            return _card_story(event.card) if event.card else "carries out a card that was not seen"
        case e.CardDeclined():
            return "declines the card for 1 lira"
        case e.TileBought():
            ruby = after.player(event.seat).rubies > before.player(event.seat).rubies
            tile = f"the {effect_name(event.tile.effect)} tile for {in_words(event.tile.cost)}"
            return f"buys {tile}{', which brings the mosque ruby' if ruby else ''}"
        case e.RubyBought(area="lira"):
            return f"buys a ruby for {ruby_price(before, event)} lira"
        case e.RubyBought(area="mixed"):
            return f"buys a ruby for {len(cost_of(before, event))} mixed goods"
        case e.RubyBought():
            return f"buys a ruby for {in_words(cost_of(before, event))}"
        case e.Shortage():
            what = "crystal" if event.kind == "crystal" else f"{NAMES[event.kind]} marker"
            return f"runs short, so everyone who has a {what} returns one"
        case e.TilesLaid():
            return f"has these tiles open: {listing([tile_text(tile) for tile in event.tiles])}"
        case e.TileRevealed():
            return f"shows a new tile: {tile_text(event.tile)}"
    return "passes"
