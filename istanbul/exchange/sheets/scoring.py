"""What a sheet's plays show together: whether low scores win, and whether a rank is a place."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from istanbul.errors import IstanbulError
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.scoring import FEWEST_PLAYS, extreme_of, firsts_of, lowest_wins_titles
from istanbul.exchange.sheets.columns import Columns
from istanbul.log.details import Details
from istanbul.text import listing


def settled(
    plays: list[Details], columns: Columns, hints: Hints, reading: Reading
) -> list[Details]:
    if columns.is_ours:
        return plays
    places = columns.of("place")
    if places and "place" not in hints.columns and not _ranks_are_places(plays):
        reading.warnings.append(
            f"the column '{columns.header[places[0]]}' is not used: its 1 is seldom the winner, "
            "so it may be the turn order (--column place=COLUMN uses it)"
        )
        plays = [replace(p, seats=tuple(replace(s, rank=None) for s in p.seats)) for p in plays]
    wanted = hints.lowest_wins
    if wanted is None and columns.people and _scores_look_like_places(plays):
        raise IstanbulError(
            "its numbers could be places or scores; give --lowest-wins if 1 is the winner, "
            "and otherwise --highest-wins"
        )
    if "lowest_wins" in columns.fields or wanted is False:
        return plays
    lowest = lowest_wins_titles(plays)
    if lowest and not wanted:
        reading.understood.append(f"the lowest score wins in {listing(sorted(lowest))}")
    return [
        replace(play, options=play.options | {"lowest_wins": True})
        if wanted or play.title.id in lowest
        else play
        for play in plays
    ]


def _ranks_are_places(plays: Sequence[Details]) -> bool:
    """False if rank 1 seldom wins, as when the column is the turn order."""
    by_title: dict[str, Counter[str | None]] = defaultdict(Counter)
    for play in plays:
        if (firsts := firsts_of(play.seats)) and len(play.seats) > 1:
            if any(seat.won for seat in play.seats):
                verdict: str | None = "won" if any(seat.won for seat in firsts) else "neither"
            else:
                verdict = extreme_of(play.seats, firsts)
            by_title[play.title.id][verdict] += 1
    tested = sum(counts.total() - counts[None] for counts in by_title.values())
    right = sum(counts["won"] + max(counts["high"], counts["low"]) for counts in by_title.values())
    return right >= 0.7 * tested


def _scores_look_like_places(plays: Sequence[Details]) -> bool:
    """Whether every play's scores are 1, 2, 3…, with nothing else to show who won."""
    tables = [sorted(seat.points or 0 for seat in play.seats) for play in plays if play.seats]
    return (
        len(tables) >= FEWEST_PLAYS
        and all(seat.won is None and not seat.rank for play in plays for seat in play.seats)
        and all(scores[0] == 1 and set(scores) <= set(range(len(scores) + 1)) for scores in tables)
    )
