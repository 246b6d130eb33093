"""Each side's chance at each moment of a game, from that moment and the ones before it."""

from collections.abc import Iterator, Sequence
from math import inf, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from istanbul.analysis.review.running.odds import Total, chance_of_reaching, chances_of_highest
from istanbul.analysis.review.running.swing import Swing
from istanbul.analysis.review.running.tally import Sums, overlaps, round_gains, variance
from istanbul.analysis.review.running.track import Point
from istanbul.engine.model import Side

# Games of one title differ. The title's figures count as so many rounds of the game at hand.
_ROUNDS_FOR_GAIN, _ROUNDS_FOR_SPREAD = 8, 30
# The numbers of further rounds that a game of open length is judged at.
_HORIZONS = (1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30, 45, 70, 110, 200, 400, 1000)
# Beside the games that it has learned from, one more is taken to go on for longer than all.
_LONGER_GAMES = 1.0
_NEGLIGIBLE = 0.002
# What the model does not know, such as a mistake in the record.
_DOUBT = 0.002


class _Ending(NamedTuple):
    """A way for the game to end: after so many more rounds, by the target or not."""

    chance: float
    rounds: float
    by_target: bool = False


class _Stretch(NamedTuple):
    """Sums over some rounds, of a side's mean gain, its standard deviation and its variance."""

    gain: float
    spread: float
    variance: float


def forecast(
    track: Sequence[Point], swing: Swing, sides: Sequence[Side], lowest_wins: bool
) -> Iterator[list[float]]:
    """For each point, each side's chance if play goes on from there."""
    closed, so_far = dict(round_gains(track)), Sums()
    for index, point in enumerate(track):
        if gains := closed.get(index):
            so_far.add(1, fmean(gains), variance(gains))
        yield _Moment(track[0], point, swing, sides, so_far).chances(-1 if lowest_wins else 1)


class _Moment:
    def __init__(
        self, start: Point, point: Point, swing: Swing, sides: Sequence[Side], so_far: Sums
    ) -> None:
        self.start, self.point, self.swing, self.so_far = start, point, swing, so_far
        self.seats = [sides[index].seats for index in point.playing]
        self.played = [point.played[index] for index in point.playing]
        self.target, self.rounds = point.stage.target, point.rounds

    def chances(self, sign: int) -> list[float]:
        chances, playing = [0.0] * len(self.point.totals), self.point.playing
        endings = [each for each in self._endings() if each.chance > _NEGLIGIBLE] if playing else []
        whole = sum(ending.chance for ending in endings)
        for ending in endings:
            totals = self._totals(ending.rounds, sign, self.swing.finale)
            is_won_there = ending.by_target and sign == self._direction
            floor = sign * (self.target or 0) if is_won_there else -inf
            for side, chance in zip(playing, chances_of_highest(totals, floor), strict=True):
                doubted = chance + _DOUBT * (1 / len(playing) - chance)
                chances[side] += doubted * ending.chance / whole
        return chances

    @property
    def _direction(self) -> int:
        return 1 if (self.target or 0) > self.start.totals[0] else -1

    def _endings(self) -> Iterator[_Ending]:
        left = self.point.stage.left
        most = max(left) if left else inf
        if most < inf and (self.target is None or not most):
            yield _Ending(1, most)
            return
        going, reached, before = 1.0, 0.0, 0
        for horizon in _HORIZONS:
            if horizon > most or going < _NEGLIGIBLE:
                break
            rounds = (before + 1 + horizon) / 2
            if self.target is not None:
                totals = self._totals(horizon, self._direction, 0)
                now = max(reached, chance_of_reaching(totals, self._direction * self.target))
                ends = going * (now - reached) / (1 - reached) if reached < 1 else going
                yield _Ending(ends, rounds, by_target=True)
                going, reached = going - ends, now
            if left is None:
                stops = going * self._chance_of_stop(before, horizon)
                yield _Ending(stops, rounds)
                going -= stops
            before = horizon
        yield _Ending(going, min(most, before))

    def _chance_of_stop(self, before: int, horizon: int) -> float:
        """That the table ends the game after more than `before` further rounds, up to `horizon`."""
        swing, first, last = self.swing, self.rounds + before, self.rounds + horizon
        longer = sum(games for length, games in swing.lengths.items() if length > first)
        if self.target is None and not longer:
            # It has outlasted all that we know, and may go on for a quarter as long again.
            return 1 - (1 - min(0.5, 4 / (first + 1))) ** (last - first)
        ended = swing.lengths if self.target is None else swing.stops
        stopped = sum(games for length, games in ended.items() if first < length <= last)
        return stopped / (longer + _LONGER_GAMES)

    def _stretch(self, start: float, end: float, length: float) -> _Stretch:
        gains, spreads = self.swing.gains, self.swing.spreads
        shares = overlaps(start, end, length)
        return _Stretch(
            sum(map(mul, shares, gains)),
            sum(map(mul, shares, spreads)),
            sum(share * spread**2 for share, spread in zip(shares, spreads, strict=True)),
        )

    def _left(self, rounds: float) -> list[float]:
        """Each side's rounds to come, if the game has so many more."""
        if (left := self.point.stage.left) and rounds >= max(left):
            return [max(left[seat - 1] for seat in seats) for seats in self.seats]
        return [max(0, self.rounds + rounds - played) for played in self.played]

    def _totals(self, rounds: float, sign: int, finale: float) -> tuple[Total, ...]:
        """The final totals, if the game has so many more rounds."""
        point, form, left = self.point, self.swing.form, self._left(rounds)
        length = max(map(sum, zip(self.played, left, strict=True)))
        pace, scale = self._pace_and_scale(length)
        pasts = [self._stretch(0, played, length) for played in self.played]
        aheads = [
            point.totals[side] - point.boxed[side] - self.start.totals[side] - pace * past.gain
            for side, past in zip(point.playing, pasts, strict=True)
        ]
        totals, usual = [], fmean(aheads)
        for index, (side, past) in enumerate(zip(point.playing, pasts, strict=True)):
            future = self._stretch(length - left[index], length, length)
            shared = form * past.spread * future.spread
            carried = shared / _with_form(past, form) if shared else 0
            boxed, unsure = self._boxes(self.seats[index])
            mean = point.totals[side] + pace * future.gain + carried * (aheads[index] - usual)
            unsure += scale * (_with_form(future, form) - carried * shared) + finale**2
            totals.append(Total(sign * (mean + boxed), max(sqrt(max(0, unsure)), self._grain)))
        return tuple(totals)

    @property
    def _grain(self) -> float:
        return max(self.swing.spreads) / 20 or 0.1

    def _pace_and_scale(self, length: float) -> tuple[float, float]:
        """Factors for the title's gains and variances, by how this game has gone so far."""
        so_far, swing = self.so_far, self.swing
        usual = self._stretch(self.rounds - so_far.rounds, self.rounds, length)
        pace = level = 1.0
        # The ratio means something only where rounds score clearly more, or less, than nothing.
        if so_far.rounds and abs(usual.gain) > usual.spread / 2:
            share = so_far.rounds / (so_far.rounds + _ROUNDS_FOR_GAIN)
            pace = max(0.1, 1 + share * (so_far.gain / usual.gain - 1))
            level = pace**2 if abs(usual.gain) > usual.spread else 1
        seen = so_far.rounds * (len(self.played) - 1)
        ratio = so_far.variance / usual.variance if usual.variance else level
        scale = level + (ratio - level) * seen / (seen + _ROUNDS_FOR_SPREAD)
        # A spread that was measured on few rounds may well be too small.
        return pace, scale * (1 + 3 / (swing.rounds + seen + 1))

    def _boxes(self, seats: Sequence[int]) -> tuple[float, float]:
        """The mean and the variance of what the side's empty boxes will bring."""
        free, known = self.point.stage.free, self.swing.boxes
        labels = (label for seat in seats for label in free[seat - 1]) if free else ()
        boxes = [known[label] for label in labels if label in known]
        return sum(mean for mean, _ in boxes), sum(spread**2 for _, spread in boxes)


def _with_form(stretch: _Stretch, form: float) -> float:
    """The variance of a side's gain over a stretch, whose rounds go together."""
    return (1 - form) * stretch.variance + form * max(stretch.spread**2, stretch.variance)
