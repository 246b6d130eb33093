"""Games from outside the package: the example plug-in, and toys for each kind of flow."""

import runpy
from functools import cache

from msgspec.structs import replace

from istanbul.rulesets import (
    Amount,
    Bots,
    Description,
    Event,
    Flow,
    Notation,
    Prompt,
    Ruleset,
    Scoring,
    State,
    Turns,
    updated,
)
from tabletop import ROOT


@cache
def loaded(path):
    return runpy.run_path(str(ROOT / path))


PIG = loaded("docs/example-plugin/istanbul_pig.py")["RULES"]
PORTERS = loaded("docs/example-plugin/istanbul_porters.py")["RULES"]


class Gave(Event, frozen=True, tag="gave"):
    coins: Amount


class Pot(State, frozen=True):
    given: tuple[int, ...]
    done: tuple[int, ...] = ()
    rounds: int = 0


def give(pot, event):
    total = pot.given[event.seat - 1] + event.coins
    return replace(pot, given=updated(pot.given, event.seat - 1, total))


def waiting(pot):
    return [seat for seat in range(1, pot.clock.seats + 1) if seat not in pot.done]


def end_turn(pot):
    pot = replace(pot, done=(*pot.done, pot.clock.mover))
    return pot if waiting(pot) else replace(pot, done=(), rounds=pot.rounds + 1)


def read(pot, words):
    seats = [words.seat] if words.seat else range(1, pot.clock.seats + 1)
    return [Gave(seat, words.number("the coins")) for seat in seats]


def toy(name, **fields):
    return Ruleset(
        name=name,
        title=name.title(),
        seats=range(2, 5),
        events=(Gave,),
        start=lambda clock, options: Pot(clock, (0,) * clock.seats),
        apply=give,
        check=lambda pot, event: (),
        standing=lambda pot, seat: (pot.given[seat - 1],),
        notation=Notation(
            read=read,
            prompt=lambda pot: Prompt("How many coins?"),
            spell=lambda pot, event, _: str(event.coins),
        ),
        description=Description(
            holdings=lambda pot, seat: {"coins": pot.given[seat - 1]},
            narrate=lambda before, event, after: f"gives {event.coins}",
        ),
        **fields,
    )


ALMS = toy(
    "alms",
    flow=Flow.any_order(waiting, round=lambda pot: pot.rounds + 1),
    turns=Turns(end=end_turn),
    ending=lambda pot: "round" if max(pot.given) >= 10 else None,
    bots=Bots(make_up=lambda pot, random: [Gave(pot.clock.mover, random.randint(0, 4))]),
)
"""Each round everybody gives, in any order. The round in which somebody reaches 10 is the last."""


def well_winners(pot):
    if sum(pot.given) >= 20:
        return tuple(range(1, pot.clock.seats + 1))
    return () if pot.clock.turn >= 3 else None


WELL = toy(
    "well",
    flow=Flow.table(),
    scoring=lambda pot: Scoring(cooperative=True, winners=well_winners(pot)),
    ending=lambda pot: None if well_winners(pot) is None else "now",
    bots=Bots(
        make_up=lambda pot, random: [
            Gave(seat, random.randint(0, 4)) for seat in range(1, pot.clock.seats + 1)
        ]
    ),
)
"""The table wins if it gives 20 coins within three lines."""
