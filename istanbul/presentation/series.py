"""What can be charted for a game."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct

from istanbul.engine.model import Side
from istanbul.game import sides, timing
from istanbul.game.narration import show_value
from istanbul.game.replay import Replay


class Curve(Struct, frozen=True):
    """A side's values, with null where it has none yet. It takes the colour of its first seat."""

    name: str
    seats: tuple[int, ...]
    values: tuple[float | None, ...]


class Series(Struct, frozen=True):
    """A value for each curve at each moment; or with `totals`, just one. The scale includes 0."""

    title: str
    curves: tuple[Curve, ...]
    unit: Literal["number", "chance", "seconds"]
    lowest: float
    highest: float
    totals: bool = False
    remark: str = ""

    def label(self, value: float | None) -> str:
        if value is None or self.unit == "number":
            return show_value(value)
        if self.unit == "chance":
            return percent(value)
        return f"{int(value // 60)}:{int(value % 60):02}"

    def share(self, value: float | None) -> float:
        """How far up the scale a value is, from 0 to 1."""
        return ((value or 0) - self.lowest) / (self.highest - self.lowest or 1)


def percent(chance: float) -> str:
    """Only what is certain shows as 0% or 100%."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def series_of(
    title: str,
    curves: Sequence[Curve],
    unit: Literal["number", "chance", "seconds"] = "number",
    totals: bool = False,
    remark: str = "",
) -> Series:
    known = [0, 1, *(value for curve in curves for value in curve.values if value is not None)]
    return Series(title, tuple(curves), unit, min(known), max(known), totals, remark)


def states_by_line(replay: Replay) -> list[Any]:
    """The moments of a replay: the start, and after each line."""
    return [replay.start, *(line.after for line in replay.lines)]


def states_by_turn(replay: Replay) -> list[Any]:
    """The moments of a review: after the setup, and after each turn with its asides."""
    return list(({0: replay.start} | {line.turn: line.after for line in replay.lines}).values())


def scores(replay: Replay, states: Sequence[Any]) -> Series:
    """A curve for each side. Where all play as one, each player has their own."""
    rules = replay.rules
    charted = replay.sides if len(replay.sides) > 1 else _players(replay)
    curves = [
        Curve(
            side.name,
            side.seats,
            tuple(next(iter(sides.standing_of(rules, state, side)), None) for state in states),
        )
        for side in charted
    ]
    return series_of(rules.drawing.score.capitalize() or "Score", curves)


def counted(replay: Replay, states: Sequence[Any]) -> Iterator[Series]:
    """The score, the holdings that the ruleset wants charted, and the time that turns took."""
    rules, players = replay.rules, list(enumerate(replay.names, 1))
    yield scores(replay, states)
    held = rules.description.holdings
    for label in (label for label, look in rules.drawing.looks.items() if look.charted):
        curves = [
            Curve(name, (seat,), tuple(held(state, seat).get(label) for state in states))
            for seat, name in players
        ]
        yield series_of(label.capitalize(), curves)
    seconds = timing.turn_seconds(replay)
    if seconds and rules.flow.has_order():
        turns = [line for line in replay.lines if not line.aside]
        spent = [
            Curve(name, (n,), (sum(seconds.get(t.turn, 0) for t in turns if t.move.seat == n),))
            for n, name in players
        ]
        yield series_of("Thinking time", spent, "seconds", totals=True, remark="minutes:seconds")


def _players(replay: Replay) -> list[Side]:
    return [Side(name, (seat,)) for seat, name in enumerate(replay.names, 1)]
