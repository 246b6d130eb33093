"""Pig, the folk dice game: roll as long as you dare, but a 1 loses the turn's points."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul.rulesets import (
    Choice,
    Description,
    Event,
    Notation,
    Prompt,
    Row,
    Ruleset,
    Sql,
    State,
    Turns,
    Violation,
    Words,
    column,
    updated,
)


class Options(Struct, frozen=True):
    goal: Annotated[int, Meta(ge=1, description="The score that wins")] = 100


class Rolled(Event, frozen=True, tag="rolled"):
    pips: Annotated[int, Meta(ge=1, le=6)]


class Held(Event, frozen=True, tag="held"):
    pass


class Pig(State, frozen=True):
    goal: int
    scores: tuple[int, ...]
    at_stake: int = 0
    done: bool = False


class HoldRow(Row, frozen=True):
    """Each time that a player of Pig held."""

    table = "pig_holds"
    points: Annotated[int, column("The points that were banked")]


def apply(pig: Pig, event: Event) -> Pig:
    if isinstance(event, Rolled):
        bust = event.pips == 1
        return replace(pig, at_stake=0 if bust else pig.at_stake + event.pips, done=bust)
    scores = updated(pig.scores, event.seat - 1, pig.scores[event.seat - 1] + pig.at_stake)
    return replace(pig, scores=scores, at_stake=0, done=True)


def check(pig: Pig, event: Event) -> Iterator[Violation]:
    if pig.done:
        yield Violation("pig.turn-over", "the turn ended with the 1 or the hold")


def read(pig: Pig, words: Words) -> list[Event] | None:
    if words.accept("hold", "h"):
        return [Held(words.seat)]
    return [Rolled(words.seat, words.number("the die", 1, 6))] if words.peek().isdecimal() else None


def spell(pig: Pig, event: Event, following: Event | None) -> str:
    return str(event.pips) if isinstance(event, Rolled) else "hold"


def prompt(pig: Pig) -> Prompt:
    seat = pig.clock.mover
    if pig.done:
        return Prompt("The turn is over")
    rolls = [Choice(str(pips), "", (Rolled(seat, pips),), weight=1) for pips in range(1, 7)]
    return Prompt("The die, or hold?", (*rolls, Choice("h", "hold", (Held(seat),))))


def narrate(before: Pig, event: Event, after: Pig) -> str:
    return f"rolls {event.pips}" if isinstance(event, Rolled) else f"banks {before.at_stake}"


RULES = Ruleset(
    name="pig",
    title="Pig",
    seats=range(2, 7),
    events=(Rolled, Held),
    options=Options,
    start=lambda clock, options: Pig(clock, options.goal, (0,) * clock.seats),
    apply=apply,
    check=check,
    ending=lambda pig: "now" if max(pig.scores) >= pig.goal else None,
    standing=lambda pig, seat: (pig.scores[seat - 1],),
    notation=Notation(
        read=read,
        spell=spell,
        prompt=prompt,
        words=["hold"],
        implied=lambda pig: None if pig.done else Held(pig.clock.mover),
        examples={"4 6 2": "roll these, and hold", "5 1": "roll a 5, and lose it with a 1"},
    ),
    description=Description(
        holdings=lambda pig, seat: {"score": pig.scores[seat - 1]},
        table=lambda pig: {"goal": str(pig.goal), "at stake": str(pig.at_stake)},
        narrate=narrate,
    ),
    turns=Turns(begin=lambda pig: replace(pig, at_stake=0, done=False)),
    sql=Sql(
        tables=(HoldRow,),
        rows=lambda before, event, after: [HoldRow(before.at_stake)] * isinstance(event, Held),
    ),
)
