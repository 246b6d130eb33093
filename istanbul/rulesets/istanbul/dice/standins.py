"""Tiles and cards of our own invention, for simulated games only. They are not the printed ones."""

from random import Random

from istanbul.engine.parts import Settings
from istanbul.rulesets import Choice, Event, Words
from istanbul.rulesets.istanbul.dice import events as e
from istanbul.rulesets.istanbul.dice.choices import prompt
from istanbul.rulesets.istanbul.dice.components import FACES, GOODS, Tile, in_order
from istanbul.rulesets.istanbul.dice.state import OPEN_TILES, Position
from istanbul.rulesets.istanbul.dice.texts import read_card

TILES = (
    *(Tile(effect, good * 3) for effect in ("lira", "crystal", "card", "action") for good in GOODS),
    *[Tile("die", GOODS)] * 4,
    *(Tile(effect, effect[0] * 3) for effect in ("red", "yellow", "green", "blue")),
)
CARDS = tuple(
    read_card(Words(text))
    for text in (
        "gain 3 lira",
        "gain 4 lira others 1 lira",
        "gain 1 crystal 1 lira",
        "gain 1 brown",
        *(f"gain 2 {good} others 1 {good}" for good in GOODS),
        *(f"pay 1 {good} gain 7 lira" for good in GOODS),
        "pay 3 lira gain 2 brown",
        "pay 14 lira gain 1 ruby",
    )
)


def settings(seats: int) -> Settings:
    return {"tiles": TILES, "cards": CARDS, "stand_ins": True}


def shuffle(state: Position, random: Random) -> list[Event]:
    """Only the stand-ins can be dealt: at a real table the tiles are not known to us."""
    if not state.options.stand_ins:
        return []
    return [e.TilesLaid(0, tuple(random.sample(state.options.tiles, OPEN_TILES)))]


def _face_down(state: Position) -> list[Tile]:
    tiles = list(state.options.tiles)
    for tile in (*(state.row or ()), *state.sold_tiles):
        if tile in tiles:
            tiles.remove(tile)
    return tiles


def _faces(count: int, random: Random) -> str:
    return in_order("".join(random.choices(FACES, k=count)))


def deal(state: Position, random: Random) -> list[Choice]:
    turn, seat = state.turn, state.clock.mover
    if turn.cards_up or (turn.income_cards and not turn.faces):
        # Cards are drawn from a full deck each time: the log does not hold the ones put aside.
        up = random.sample(state.options.cards, min(turn.cards_up or 1, len(state.options.cards)))
        wanted = [e.CardDeclined(seat), *(e.CardTaken(seat, card) for card in up)]
        return [
            choice
            for choice in prompt(state).choices
            if choice.events and choice.events[0] in wanted
        ]
    if not turn.faces:
        faces = _faces(turn.dice, random)
        return [Choice(faces, "roll", (e.Rolled(seat, faces),))]
    if state.hidden and (tiles := _face_down(state)):
        return [Choice("open", "a new tile", (e.TileRevealed(0, random.choice(tiles)),))]
    return []


def complete(state: Position, choice: Choice, random: Random) -> list[Event]:
    """Roll again the dice that do least for the player's fullest colour."""
    if choice.key != "x":
        return []
    seat, free = state.clock.mover, state.turn.free
    best = max(GOODS, key=(free + state.player(seat).markers).count)
    old = free.replace(best, "") or free[:1]
    return [e.Rerolled(seat, in_order(old), _faces(len(old), random))]
