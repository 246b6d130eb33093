"""How much a title's scores swing, learned from finished games and from a prior."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean, pstdev

from msgspec import Struct

from istanbul.analysis.review.running.tally import PHASES, Sums, Tally

# A game with another number of sides counts for so much.
_OTHER_TABLE = 0.25
# A phase leans towards the whole game, with the weight of so many rounds.
_PHASE_ROUNDS = 6
# Without evidence, a side that gains in one round is a little likelier to in the next.
_USUAL_FORM, _USUAL_FORM_PAIRS, _MOST_FORM = 0.03, 600, 0.5
# A prior counts as so many of the user's games. Form takes many more games to measure.
_PRIOR_GAMES, _PRIOR_GAMES_FOR_FORM = 3, 30


class Swing(Struct, frozen=True, omit_defaults=True):
    """`gains` and `spreads` are the mean and standard deviation of a side's round, by phase.

    `form` is the correlation between two of a side's rounds, and `finale` the standard deviation
    of what comes after the last. `rounds` is how many all this rests on. `lengths` counts games
    by their rounds, and `stops` those of them that the table ended before the rules did. `boxes`
    has each box's mean and standard deviation.
    """

    gains: list[float]
    spreads: list[float]
    form: float
    finale: float
    rounds: float
    lengths: dict[int, float] = {}
    stops: dict[int, float] = {}
    boxes: dict[str, tuple[float, float]] = {}


def is_usable(tally: Tally) -> bool:
    """One round is only a result. Boxes can be learned from a solo card, but a lead cannot."""
    return tally.rounds > 1 and (tally.sides > 1 or bool(tally.boxes))


def learned(tallies: Sequence[Tally], sides: int, prior: Swing | None = None) -> Swing:
    """From usable tallies, of which there must be some unless there is a prior."""
    if prior and not tallies:
        return prior
    weights = [1 if tally.sides == sides or tally.boxes else _OTHER_TABLE for tally in tallies]
    own = _estimate(list(zip(weights, tallies, strict=True)))
    return _blended(prior, own, sum(weights)) if prior else own


def as_prior(swing: Swing) -> Swing:
    """The swing with no more weight than a prior has, and with no more digits than it needs."""
    share = _PRIOR_GAMES / sum(swing.lengths.values())

    def scaled(counts: dict[int, float]) -> dict[int, float]:
        return {length: round(share * counts[length], 3) for length in sorted(counts)}

    return Swing(
        [round(gain, 2) for gain in swing.gains],
        [round(spread, 2) for spread in swing.spreads],
        round(swing.form, 4),
        round(swing.finale, 2),
        round(swing.rounds),
        scaled(swing.lengths),
        scaled(swing.stops),
        {label: (round(mean, 2), round(sd, 2)) for label, (mean, sd) in swing.boxes.items()},
    )


def _estimate(games: Sequence[tuple[float, Tally]]) -> Swing:
    phases, whole = [Sums() for _ in range(PHASES)], Sums()
    lengths, stops = defaultdict[int, float](float), defaultdict[int, float](float)
    pairs = together = 0.0
    for weight, tally in games:
        for sums, own in zip(phases, tally.phases, strict=True):
            for each in (sums, whole) if own.rounds else ():
                each.add(weight * own.rounds, own.gain / own.rounds, own.variance / own.rounds)
        count = weight * (tally.sides - 1) * tally.rounds * (tally.rounds - 1) / 2
        pairs, together = pairs + count, together + count * tally.together
        lengths[tally.rounds] += weight
        if tally.stopped:
            stops[tally.rounds] += weight
    gain, variance = (each / (whole.rounds or 1) for each in (whole.gain, whole.variance))
    for sums in phases:
        sums.add(_PHASE_ROUNDS, gain, variance)
    evidence = together / variance if variance else 0
    form = (evidence + _USUAL_FORM * _USUAL_FORM_PAIRS) / (pairs + _USUAL_FORM_PAIRS)
    return Swing(
        gains=[sums.gain / sums.rounds for sums in phases],
        spreads=[sqrt(sums.variance / sums.rounds) for sums in phases],
        form=min(max(form, 0), _MOST_FORM),
        finale=sqrt(fmean([tally.finale for _, tally in games], [weight for weight, _ in games])),
        rounds=whole.rounds,
        lengths=dict(lengths),
        stops=dict(stops),
        boxes=_boxes([tally for _, tally in games]),
    )


def _boxes(tallies: Sequence[Tally]) -> dict[str, tuple[float, float]]:
    values = defaultdict[str, list[float]](list)
    for tally in tallies:
        for label in tally.boxes:
            values[label] += [each for each in tally.parts.get(label, ()) if each is not None]
    return {label: (fmean(found), pstdev(found)) for label, found in values.items() if found}


def _blended(prior: Swing, own: Swing, games: float) -> Swing:
    share = games / (games + _PRIOR_GAMES)

    def mean(old: float, new: float, share: float = share) -> float:
        return old + share * (new - old)

    def spread(old: float, new: float) -> float:
        """By ratio, so that a table that scores on a much smaller scale is soon believed."""
        return exp(mean(log(old), log(new))) if old and new else mean(old, new)

    def box(label: str) -> tuple[float, float]:
        old, new = prior.boxes.get(label) or own.boxes[label], own.boxes.get(label)
        # A few cards say little about a box that is mostly all or nothing.
        little = games / (games + _PRIOR_GAMES_FOR_FORM)
        return (mean(old[0], new[0], little), mean(old[1], new[1], little)) if new else old

    return Swing(
        gains=list(map(mean, prior.gains, own.gains)),
        spreads=list(map(spread, prior.spreads, own.spreads)),
        form=mean(prior.form, own.form, games / (games + _PRIOR_GAMES_FOR_FORM)),
        finale=mean(prior.finale, own.finale),
        rounds=prior.rounds + own.rounds,
        lengths=dict(Counter(prior.lengths) + Counter(own.lengths)),
        stops=dict(Counter(prior.stops) + Counter(own.stops)),
        boxes={label: box(label) for label in prior.boxes | own.boxes},
    )
