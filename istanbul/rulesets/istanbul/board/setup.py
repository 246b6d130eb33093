"""Laying the board game out."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from istanbul.engine.parts import Settings
from istanbul.rulesets import Choice, Clock, Event, NotationError, Words
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.german import GLOSSARY
from istanbul.rulesets.istanbul.board.names import layout_text, read_layout
from istanbul.rulesets.istanbul.board.state import Options, Player, Position

STEPS = {
    "layout: place by place": "layout",
    "the governor's place": "governor",
    "the smuggler's place": "smuggler",
    "a market's demand": "demand",
    "each player's first card": "deal",
}


def _layout(text: str) -> tuple[int, ...]:
    words = Words(text)
    GLOSSARY.translate(words)
    places = read_layout(words)
    if words.next_step():
        raise NotationError(f"'{words.peek()}' is left over after the layout")
    return places


def prepare(settings: Settings, seats: int, folder: Path) -> Settings:
    given = settings.get("layout", "short")
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    places = random_layout(Random()) if text.strip().lower() == "random" else _layout(text)
    return settings | {"layout": layout_text(places)}


def start(clock: Clock, options: Options) -> Position:
    neutrals = clock.seats == 2 and options.neutral_merchants
    return Position(
        clock,
        options,
        players=tuple(Player(lira=2 + index) for index in range(clock.seats)),
        layout=c.LAYOUTS.get(options.layout) or _layout(options.layout),
        palace=c.PALACE_START[clock.seats],
        dealer=options.dealer_start or c.DEALER_START[clock.seats],
        neutrals=(c.SMALL_MOSQUE, c.GREAT_MOSQUE, c.DEALER) if neutrals else (),
    )


def layouts(state: Position) -> dict[str, str]:
    """Setup lines to offer, starting with this game's own."""
    named = {"short": "short", "long": "long", "in order": "order"}
    lines = {"as last time": layout_text(state.layout)} | named
    return {label: f"layout {text}" for label, text in lines.items()}


def _layout_faults(places: tuple[int, ...]) -> Iterator[str]:
    if not c.GRID.is_inner(places.index(c.FOUNTAIN)):
        yield "the Fountain on one of the four middle cells"
    if c.GRID.distance(places.index(c.BLACK_MARKET), places.index(c.TEA_HOUSE)) < 3:
        yield "at least 3 steps between the Black Market and the Tea House"


def advice(state: Position) -> Iterator[str]:
    if state.clock.turn == 0 and state.layout not in c.LAYOUTS.values():
        for fault in _layout_faults(state.layout):
            yield f"This layout is accepted, though the rulebook recommends {fault}."
    if state.clock.over and _cards_could_decide(state):
        yield "Cards in hand could still break the tie: `NAME: five` or `NAME: good r` plays one."


def _cards_could_decide(state: Position) -> bool:
    most = max(player.rubies for player in state.players)
    level = [seat for seat in state.clock.playing if state.player(seat).rubies == most]
    cards: tuple[c.Card, ...] = ("five", "good")
    return len(level) > 1 and any(state.may_hold(seat, card) for seat in level for card in cards)


def random_layout(random: Random) -> tuple[int, ...]:
    while True:
        places = tuple(random.sample(list(c.PLACES), len(c.PLACES)))
        if not any(_layout_faults(places)):
            return places


def complete(state: Position, choice: Choice, random: Random) -> list[Event]:
    """The second roll that the red tile allows."""
    if choice.key != "a":
        return []
    low, high = sorted((random.randint(1, 6), random.randint(1, 6)))
    return [e.RedUsed(state.clock.mover, False, low + high, (low, high))]


def shuffle(state: Position, random: Random) -> list[Event]:
    deck = [card for card, count in c.CARDS.items() for _ in range(count)]
    figures: tuple[e.Figure, ...] = ("governor", "smuggler")
    # A layout other than the default was asked for, and stays.
    chosen = state.options.layout != Options().layout
    return [
        e.Laid(0, state.layout if chosen else random_layout(random)),
        *(e.FigurePlaced(0, each, random.randint(1, 6) + random.randint(1, 6)) for each in figures),
        *(e.DemandSeen(0, market, random.choice(c.DEMANDS[market])) for market in c.MARKETS),
        *(e.Dealt(n, card) for n, card in enumerate(random.sample(deck, state.clock.seats), 1)),
    ]
