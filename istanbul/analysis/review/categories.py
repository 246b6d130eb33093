"""Which categories made the difference, and how each compares with a player's usual."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec.structs import replace

from istanbul.analysis.review.earlier import Past
from istanbul.analysis.review.findings import Category, Review
from istanbul.analysis.review.running.tally import parts_of
from istanbul.analysis.review.running.track import Point, scorer
from istanbul.analysis.review.story import behind, is_overruled, winning_sides
from istanbul.engine.model import Side
from istanbul.game.replay import Replay
from istanbul.points import tidy, written
from istanbul.text import listing, name_key, plural

_MOST_NAMED = 3
Earlier = dict[str, list[float]]
"""A player's points in earlier games, by the key of a label."""


def with_categories(found: Review, replay: Replay, last: Point, past: Past) -> Review:
    parts = parts_of(last, len(replay.names))
    if not parts or last.stage.target is not None:
        return found
    earlier = [_earlier(replay, seat, past) for seat in range(1, len(replay.names) + 1)]
    rivals = _rivals(replay)
    categories = [
        Category(
            label,
            [None if each is None else tidy(each) for each in points],
            [_usual(own.get(name_key(label))) for own in earlier],
            _margin(replay, rivals, points) if rivals else None,
        )
        for label, points in parts.items()
    ]
    categories = [each for each in categories if any(each.points) or any(each.usual)]
    difference = _difference(replay, found, rivals, categories) if rivals else ()
    return replace(
        found,
        categories=categories,
        story=[*found.story, *difference],
        against_usual=list(_against_usual(replay, categories, earlier)),
    )


def signed(number: float) -> str:
    return f"{'+' * (number > 0)}{written(tidy(number))}"


def _earlier(replay: Replay, seat: int, past: Past) -> Earlier:
    found, recorded = defaultdict[str, list[float]](list), replay.details.seats[seat - 1].player
    player = recorded and replay.people.players.id(recorded)
    for tally in (tally for tally in past if player and player in tally.players):
        index = tally.players.index(player)
        for label, points in tally.parts.items():
            if (own := points[index]) is not None:
                found[name_key(label)].append(own)
    return found


def _usual(values: Sequence[float] | None) -> float | None:
    return tidy(round(fmean(values), 1)) if values else None


def _rivals(replay: Replay) -> tuple[Side, Side] | None:
    """The winner, and the side that came nearest or shares the win."""
    gaps, winners = behind(replay, replay.state), winning_sides(replay)
    if len(gaps) < 2 or not winners or winners[0] not in gaps or is_overruled(replay):
        return None
    others = (side for side in gaps if side != winners[0])
    return winners[0], min(others, key=lambda side: (side not in winners, gaps[side]))


def _margin(replay: Replay, rivals: Sequence[Side], points: Sequence[float | None]) -> float:
    own, other = (points[scorer(replay, replay.state, side) - 1] or 0 for side in rivals)
    return tidy(other - own if replay.rules.scoring(replay.state).lowest_wins else own - other)


def _difference(
    replay: Replay, found: Review, rivals: Sequence[Side], categories: Sequence[Category]
) -> Iterator[str]:
    winner, second = (side.name for side in rivals)
    gaps = behind(replay, replay.state)
    gap = tidy(gaps[rivals[1]] - gaps[rivals[0]])
    if found.basis == "categories" and gap > 0:
        yield f"{winner} finished {written(gap)} ahead of {second}."
    elif not gap:
        is_shared = rivals[1] in winning_sides(replay)
        outcome = "share the win" if is_shared else f"the tie went to {winner}"
        yield f"{winner} and {second} finished level, and {outcome}."
    gained, lost = _largest(categories, 1), _largest(categories, -1)
    if gained and gap > 0 and found.basis == "categories":
        yield f"The difference was made in {gained}."
    elif gained:
        yield f"{winner} gained most on {second} in {gained}."
    if lost:
        yield f"{second} did better in {lost}."


def _largest(categories: Sequence[Category], sign: int) -> str:
    margins = [(sign * (each.margin or 0), each.label) for each in categories]
    largest = sorted(margins, key=lambda each: -each[0])[:_MOST_NAMED]
    return listing([f"{label} (by {written(size)})" for size, label in largest if size > 0])


def _against_usual(
    replay: Replay, categories: Sequence[Category], earlier: Sequence[Earlier]
) -> Iterator[str]:
    newcomers = []
    for index, (name, own) in enumerate(zip(replay.names, earlier, strict=True)):
        known = [
            (points - usual, f"{each.label} ({written(points)}, usually {written(usual)})")
            for each in categories
            if (points := each.points[index]) is not None
            and (usual := each.usual[index]) is not None
        ]
        if not known:
            newcomers.append(name)
            continue
        (least, below), (most, above) = min(known), max(known)
        parts = [f"up most in {above}"] * (most > 0)
        parts += [f"down most in {below}"] * (least < 0)
        games = plural(max(map(len, own.values())), "earlier game")
        yield f"Against {games}, {name} was {' and '.join(parts) or 'just as usual'}."
    if newcomers:
        verb = "has" if len(newcomers) == 1 else "have"
        yield f"{listing(newcomers)} {verb} no earlier game with these categories to compare with."
