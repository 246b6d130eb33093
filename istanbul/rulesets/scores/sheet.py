"""The events, state and arithmetic of a score sheet."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from istanbul import limits
from istanbul.engine.protocol import Scoring
from istanbul.engine.score_rows import ScoreRow
from istanbul.points import tidy
from istanbul.rulesets import Clock, Counter, Event, Row, State, updated
from istanbul.text import name_key, one_line

if TYPE_CHECKING:
    from random import Random

Label = Annotated[str, Meta(min_length=1, max_length=limits.NAME_CHARACTERS)]


class Options(Struct, frozen=True):
    lowest_wins: Annotated[bool, Meta(description="The lowest total wins")] = False
    cooperative: Annotated[bool, Meta(description="The players win or lose together")] = False
    rounds: Annotated[
        int, Meta(ge=0, description="The game ends after so many rows; 0 leaves it to `finish`")
    ] = 0
    # Unset, it stays out of the log, where games from before this option do not have it.
    rows: (
        Annotated[
            tuple[Label, ...],
            Meta(
                max_length=limits.OFFERED_ROWS,
                description="The rows to offer, with commas; by default the title's last sheet's",
            ),
        ]
        | UnsetType
    ) = UNSET


class Labelled(Event, frozen=True, tag="labelled"):
    """The name of this row: a category such as 'birds'."""

    label: str


class Scored(Event, frozen=True, tag="scored"):
    """One cell. `text` is the sum as typed, if it is more than a number."""

    points: Annotated[float, Meta(ge=-1e15, le=1e15)]
    text: str = ""


class Sheet(State, frozen=True):
    """`offered` are the rows of the option `rows` that have not been written yet."""

    options: Options
    totals: tuple[float | None, ...]
    label: str = ""
    scorers: tuple[int, ...] = ()
    offered: tuple[str, ...] = ()


def start(clock: Clock, options: Options) -> Sheet:
    return Sheet(
        clock, options, (None,) * clock.seats, offered=tuple(map(one_line, options.rows or ()))
    )


def offered_as(sheet: Sheet, label: str) -> str:
    """The offered row that a label means, whatever its case, or ''."""
    return next((each for each in sheet.offered if name_key(each) == name_key(label)), "")


def begin_row(sheet: Sheet) -> Sheet:
    return replace(sheet, label="", scorers=())


def apply(sheet: Sheet, event: Event) -> Sheet:
    if isinstance(event, Labelled):
        offered = [*sheet.offered]
        if label := offered_as(sheet, event.label):
            offered.remove(label)
        return replace(sheet, label=event.label, offered=tuple(offered))
    if isinstance(event, Scored) and event.seat:
        total = tidy((sheet.totals[event.seat - 1] or 0) + event.points)
        totals = updated(sheet.totals, event.seat - 1, total)
        return replace(sheet, totals=totals, scorers=(*sheet.scorers, event.seat))
    return sheet


def ending(sheet: Sheet) -> Literal["now"] | None:
    return "now" if 0 < sheet.options.rounds <= sheet.clock.turn else None


def standing(sheet: Sheet, seat: int) -> tuple[float, ...]:
    total = sheet.totals[seat - 1]
    return () if total is None else (total,)


def scoring(sheet: Sheet) -> Scoring:
    return Scoring(sheet.options.lowest_wins, sheet.options.cooperative)


def counters(sheet: Sheet, seat: int) -> dict[str, Counter]:
    return {"score": Counter.of_score(sheet.totals[seat - 1] or 0)} if seat else {}


def adjust(sheet: Sheet, seat: int, name: str, value: float) -> Sheet:
    return replace(sheet, totals=updated(sheet.totals, seat - 1, tidy(value)))


def holdings(sheet: Sheet, seat: int) -> dict[str, Any]:
    return {"score": sheet.totals[seat - 1]}


def made_up_row(sheet: Sheet, random: "Random") -> list[Event]:
    """Any kind of row: with a label or none, with gaps, and with sums, halves and losses."""
    seats = range(1, sheet.clock.seats + 1)
    scorers = [seat for seat in seats if random.random() < 0.8] or [random.choice(seats)]
    row: list[Event] = [Labelled(0, random.choice(("cards", "end bonus")))] * random.randint(0, 1)
    for seat in scorers:
        first, second = random.randint(-5, 20), random.randint(1, 9)
        cells = ((first, ""), (first / 2, ""), (first + second, f"{first}+{second}"))
        points, text = random.choice(cells)
        row.append(Scored(seat, float(points), text))
    return row


def rows(before: Sheet, event: Event, after: Sheet) -> Iterator[Row]:
    if isinstance(event, Scored) and event.seat:
        yield ScoreRow(event.seat, after.label or None, event.points, after.totals[event.seat - 1])
