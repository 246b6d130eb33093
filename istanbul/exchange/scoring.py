"""What marked winners show of the way in which a title is won."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from istanbul.log.details import Details, Seat

FEWEST_PLAYS = 3


def extreme_of(seats: Sequence[Seat], leaders: Sequence[Seat]) -> str | None:
    """Whether the leaders have the highest or the lowest score, or neither."""
    scores = [seat.points for seat in seats if seat.points is not None]
    theirs = [seat.points for seat in leaders if seat.points is not None]
    if not theirs or min(scores) == max(scores):
        return None
    return "high" if max(scores) in theirs else "low" if min(scores) in theirs else "neither"


def firsts_of(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.rank == 1]


def winners_extremes(plays: Sequence[Details]) -> list[str]:
    """`extreme_of` the marked winners, for each play that shows it."""
    leaders = ((p.seats, [s for s in p.seats if s.won] or firsts_of(p.seats)) for p in plays)
    return [extreme for each in leaders if (extreme := extreme_of(*each))]


def lowest_wins_titles(plays: Sequence[Details]) -> set[str]:
    """The titles whose marked winners nearly always have the lowest score."""
    by_title: dict[str, Counter[str]] = defaultdict(Counter)
    for play in plays:
        by_title[play.title.id].update(winners_extremes([play]))
    return {
        title
        for title, counts in by_title.items()
        if counts["low"] >= max(FEWEST_PLAYS, 0.8 * counts.total())
    }
