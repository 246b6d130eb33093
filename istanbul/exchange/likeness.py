"""How far two descriptions of a play agree."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Literal

from msgspec.structs import replace

from istanbul.log.details import Details, Seat
from istanbul.log.records import Standing
from istanbul.people import Names
from istanbul.text import name_key

Aspect = Literal["date", "time", "title", "players", "result"]
# Results such as 2-0 come again and again, so only larger scores are evidence.
_LEAST_TELLING_SCORE = 10
_LESSER_DETAILS = ("location", "minutes", "rounds", "quantity", "variant", "comments")


def scored(details: Details, standings: Sequence[Standing] | None) -> Details:
    """The details with the result in their seats, as an export has it."""
    if not standings or len(standings) != len(details.seats):
        return details
    pairs = zip(details.seats, standings, strict=True)
    seats = tuple(replace(seat, points=each.score, won=each.won) for seat, each in pairs)
    return replace(details, seats=seats)


def _score(seat: Seat) -> float | str | None:
    return seat.score if seat.points is None else float(seat.points)


def content(details: Details) -> Hashable:
    """The same for two plays of one day, title, players and result."""
    seats = sorted(repr((seat.player, _score(seat), bool(seat.won))) for seat in details.seats)
    return details.played_on, name_key(details.title.name), *seats


def differences(old: Details, new: Details, names: Names) -> set[Aspect]:
    old, new = names.resolved(old), names.resolved(new)
    times = {old.started_at, new.started_at} - {None}
    same: dict[Aspect, bool] = {
        "date": old.played_on == new.played_on,
        "time": old.played_on != new.played_on or len(times) < 2,
        "title": old.title.id == new.title.id
        or name_key(old.title.name) == name_key(new.title.name),
        "players": Counter(s.player for s in old.seats) == Counter(s.player for s in new.seats),
        "result": _is_same_result(old.seats, new.seats),
    }
    return {aspect for aspect, holds in same.items() if not holds}


def _is_same_result(old: Sequence[Seat], new: Sequence[Seat]) -> bool:
    """A player who is added, left out or spelled otherwise changes nobody's result."""
    both = {seat.player for seat in old} & {seat.player for seat in new}
    is_same_size = len(old) == len(new)

    def results(seats: Sequence[Seat]) -> Counter[Hashable]:
        return Counter(
            (
                seat.player in both and seat.player,
                _score(seat),
                bool(seat.won) and (is_same_size or _score(seat) is None),
            )
            for seat in seats
            if is_same_size or seat.player in both
        )

    return results(old) == results(new) and (is_same_size or bool(both))


def kept_scores(old: Details, new: Details) -> set[float]:
    """The scores that a player has in both."""
    before = {(seat.player, seat.points) for seat in old.seats}
    return {s.points for s in new.seats if s.points is not None and (s.player, s.points) in before}


def share_a_telling_score(old: Details, new: Details) -> bool:
    return any(abs(points) >= _LEAST_TELLING_SCORE for points in kept_scores(old, new))


def has_a_telling_score(details: Details) -> bool:
    return share_a_telling_score(details, details)


def clash_in_lesser_details(old: Details, new: Details) -> bool:
    """Whether both state a location, a length or the like, and not the same."""
    values = ({getattr(old, name), getattr(new, name)} - {None} for name in _LESSER_DETAILS)
    return any(len(stated) > 1 for stated in values)
