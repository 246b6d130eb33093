"""What one finished game teaches about its title, as sums that can be added to other games'."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

from istanbul.analysis.review.running.track import Point, track_of
from istanbul.game.replay import Replay

QUARTERS = 4
PHASES = QUARTERS + 1
"""The four quarters of all rounds but the last, and then the last."""


class Sums(Struct, array_like=True):
    """Of rounds: what a side gained on average, and the variance of the sides' gains."""

    rounds: float = 0
    gain: float = 0
    variance: float = 0

    def add(self, rounds: float, gain: float, variance: float) -> None:
        self.rounds += rounds
        self.gain += rounds * gain
        self.variance += rounds * variance


class Kind(Struct, frozen=True):
    """How a game is scored. `words` are its options that choose among named ways."""

    ruleset: str
    lowest_wins: bool
    words: dict[str, str]

    def is_like(self, other: "Kind") -> bool:
        same = all(other.words.get(name, word) == word for name, word in self.words.items())
        return same and self.lowest_wins == other.lowest_wins


class Tally(Struct, frozen=True):
    """`stopped` is true unless the rules ended it. `together` is the mean product of a side's
    gains on the others in two different rounds. `finale` is the variance of what came after the
    last round. `parts` has the points for each label by seat, and `boxes` are among its labels.
    """

    kind: Kind
    players: list[str | None]
    sides: int
    rounds: int
    stopped: bool
    phases: list[Sums]
    together: float
    finale: float
    parts: dict[str, list[float | None]]
    boxes: list[str]


def kind_of(replay: Replay) -> Kind:
    words = {name: word for name, word in replay.details.options.items() if isinstance(word, str)}
    return Kind(replay.rules.name, replay.rules.scoring(replay.start).lowest_wins, words)


def overlaps(start: float, end: float, length: float) -> list[float]:
    """How many of the rounds between two moments of a game fall in each phase."""
    last = max(0.0, length - 1)
    edges = [*(last * quarter / QUARTERS for quarter in range(PHASES)), length]
    return [max(0.0, min(end, high) - max(start, low)) for low, high in pairwise(edges)]


def deviations(gains: Sequence[float]) -> list[float]:
    mean = fmean(gains)
    return [gain - mean for gain in gains]


def variance(gains: Sequence[float]) -> float:
    return sum(each * each for each in deviations(gains)) / max(1, len(gains) - 1)


def round_gains(track: Sequence[Point]) -> Iterator[tuple[int, list[float]]]:
    """For each complete round, the index of the point that closes it, and each side's gain."""
    opening = track[0]
    for index, (before, point) in enumerate(pairwise(track), 1):
        if point.rounds > before.rounds:
            # On a sheet, the row that opens a round can be the one that closes the last.
            end = index if max(point.played) > point.rounds else _with_asides(track, index)
            closing = before if max(point.played) > point.rounds else track[end]
            # Recording may have been taken up in a later round.
            if point.rounds == before.rounds + 1:
                yield end, _gains(opening, closing)
            opening = closing


def _with_asides(track: Sequence[Point], index: int) -> int:
    """What follows a turn belongs to its round, as when a play is taken back."""
    turn = track[index].state.clock.turn
    while index + 1 < len(track):
        clock = track[index + 1].state.clock
        if clock.turn != turn or clock.over:
            break
        index += 1
    return index


def _gains(old: Point, new: Point) -> list[float]:
    return [
        new.totals[side] - new.boxed[side] - old.totals[side] + old.boxed[side]
        for side in new.playing
    ]


def parts_of(point: Point, seats: int) -> dict[str, list[float | None]]:
    found = defaultdict[str, list[float | None]](lambda: [None] * seats)
    for part in point.stage.parts:
        found[part.label][part.seat - 1] = (found[part.label][part.seat - 1] or 0) + part.points
    return dict(found)


def tally_of(replay: Replay) -> Tally | None:
    """None unless the game is finished, and everybody played to its end."""
    track = track_of(replay)
    if not track or replay.status != "finished" or replay.state.clock.gone:
        return None
    last, rounds = track[-1], [gains for _, gains in round_gains(track)]
    # A game that was cut short belongs in the early phases of the one that was meant.
    length = last.rounds + (max(last.stage.left) if last.stage.left else 0)
    phases = [Sums() for _ in range(PHASES)]
    for number, gains in enumerate(rounds, last.rounds - len(rounds)):
        for sums, share in zip(phases, overlaps(number, number + 1, length), strict=True):
            sums.add(share, fmean(gains), variance(gains))
    boxes = list(dict.fromkeys(label for labels in track[0].stage.free for label in labels))
    return Tally(
        kind=kind_of(replay),
        players=[seat.player for seat in replay.details.seats],
        sides=len(replay.sides),
        rounds=last.rounds,
        stopped=not last.state.clock.over,
        phases=phases,
        together=_together(rounds),
        finale=0 if last.stage.target is not None else _finale(track),
        parts=parts_of(last, len(replay.names)),
        boxes=boxes,
    )


def _together(rounds: Sequence[Sequence[float]]) -> float:
    if len(rounds) < 2 or len(rounds[0]) < 2:
        return 0
    by_side = zip(*map(deviations, rounds), strict=True)
    products = sum(sum(own) ** 2 - sum(each * each for each in own) for own in by_side)
    return products / (len(rounds) * (len(rounds) - 1) * (len(rounds[0]) - 1))


def _finale(track: Sequence[Point]) -> float:
    last = track[-1]
    played_out = next(point for point in track if point.played == last.played)
    sides = zip(last.totals, last.categories, played_out.totals, strict=True)
    return variance([total + categories - earlier for total, categories, earlier in sides])
