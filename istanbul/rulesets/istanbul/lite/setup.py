"""Laying the simplified game out."""

from collections.abc import Iterator
from random import Random

from istanbul.rulesets import Clock, Event
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.state import Options, Player, Position

STEPS = {"layout: place by place": "layout", "each player's start good": "start"}
# The rules give no counts. These are our own, and matter only when the program deals.
_DEALT: dict[e.Kind, int] = {
    "mosque": 1,
    "market": 4,
    "caravanserai": 3,
    "bank": 3,
    "workshop": 3,
    "jeweller": 2,
}


def start(clock: Clock, options: Options) -> Position:
    return Position(clock, options, (Player(),) * clock.seats)


def layouts(state: Position) -> dict[str, str]:
    return {"as last time": f"layout {' '.join(state.layout)}"} if state.layout else {}


def advice(state: Position) -> Iterator[str]:
    if not state.layout:
        yield "First record the 16 places, row by row: `layout mosque market bank …`."
    elif not state.clock.turn and not all(player.start_good for player in state.players):
        yield "Record each player's start good, in seat order: `start pepper glass`."


def shuffle(state: Position, random: Random) -> list[Event]:
    places = random.sample(list(_DEALT), sum(_DEALT.values()), counts=list(_DEALT.values()))
    seats = range(1, state.clock.seats + 1)
    return [e.Laid(0, tuple(places)), *(e.Started(seat, random.choice(e.GOODS)) for seat in seats)]
