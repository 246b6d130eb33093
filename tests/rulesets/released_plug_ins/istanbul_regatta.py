"""Regatta, a made-up race in the flat form of the first release. Never change this file.

A line is one leg: how far each boat sailed. The first boat to pass the last buoy wins.
"""

from collections import namedtuple
from pathlib import Path

from msgspec.structs import replace

from istanbul.rulesets import Amount, Event, Prompt, Ruleset, Site, State, updated

BUOYS = 12
Features = namedtuple("Features", "distance")


class Sailed(Event, frozen=True, tag="sailed"):
    buoys: Amount


class Race(State, frozen=True):
    boats: tuple[int, ...]


def apply(race, event):
    reached = race.boats[event.seat - 1] + event.buoys
    return replace(race, boats=updated(race.boats, event.seat - 1, reached))


def read(race, words):
    seats = range(1, race.clock.seats + 1)
    return [Sailed(seat, words.number("the buoys passed", 0, 6)) for seat in seats]


def places(race):
    def site(number):
        here = (seat for seat, at in enumerate(race.boats, 1) if min(at, BUOYS) == number)
        name = f"Buoy {number}"
        return Site(number=number, name=name, short_name=name, merchants=tuple(here))

    return [[site(number) for number in range(first, first + 4)] for first in (1, 5, 9)]


def outlook():
    from istanbul.rulesets.outlook import Outlook

    return Outlook(
        weights=Path(__file__).with_name("regatta_weights.json"),
        features=lambda race: ((1,), [Features(at) for at in race.boats]),
    )


RULES = Ruleset(
    name="regatta",
    title="Regatta",
    seats=range(2, 5),
    seated=False,
    events=(Sailed,),
    start=lambda clock, options: Race(clock, (0,) * clock.seats),
    apply=apply,
    check=lambda race, event: (),
    ending=lambda race: "now" if max(race.boats) >= BUOYS else None,
    standing=lambda race, seat: (race.boats[seat - 1],),
    read=read,
    spell=lambda race, event, following: str(event.buoys),
    prompt=lambda race: Prompt("How far did each boat sail?"),
    examples={"3 1 2": "a leg for three boats", "0 6 2": "the first boat is becalmed"},
    holdings=lambda race, seat: {"buoys": race.boats[seat - 1]},
    narrate=lambda before, event, after: f"sails {event.buoys}",
    places=places,
    outlook=outlook,
)
