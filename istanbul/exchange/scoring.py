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


def lowest_wins_titles(plays: Sequence[Details]) -> set[str]:
    """The titles whose marked winners nearly always have the lowest score."""
    by_title: dict[str, Counter[str]] = defaultdict(Counter)
    for play in plays:
        leaders = [seat for seat in play.seats if seat.won] or firsts_of(play.seats)
        if extreme := extreme_of(play.seats, leaders):
            by_title[play.title.id][extreme] += 1
    return {
        title
        for title, counts in by_title.items()
        if counts["low"] >= max(FEWEST_PLAYS, 0.8 * counts.total())
    }
