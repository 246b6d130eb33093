"""The plays of a BG Stats backup that the archive has from a friend's, and who is who in them.

Each app makes up its own uuids for people. A play that was passed on keeps its uuid, and one that
both logged has only its day, title, names and scores in common.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from istanbul.exchange import likeness
from istanbul.exchange.identities import title_key
from istanbul.exchange.index import ImportIndex, IndexedGame
from istanbul.exchange.plays import Play
from istanbul.log.details import Details, Seat
from istanbul.text import name_key

_APP = "bgstats"
_Key = Callable[[Seat], Hashable]


def _name(seat: Seat) -> str:
    """Without the number that the archive gives a namesake."""
    return re.sub(r" \(\d+\)$", "", name_key(seat.name)) if seat.player else ""


def _score(seat: Seat) -> float | None:
    return None if seat.points is None else float(seat.points)


def _result(seat: Seat) -> Hashable:
    return _name(seat), _score(seat)


def _uuids(seats: Iterable[Seat]) -> set[str]:
    return {seat.ids[_APP] for seat in seats if _APP in seat.ids}


def _table(details: Details, key: _Key) -> Hashable:
    return details.played_on, *sorted(repr(key(seat)) for seat in details.seats)


def _has_scores(details: Details) -> bool:
    return any(seat.points for seat in details.seats)


class SharedPlays:
    """Both `same` and `likely` have games by the position of a play in the file.

    `matched` are the games that the file's plays are by their ids, and `titles` the ids of its
    titles. The index learns the friend's uuids for the people in every such play.
    """

    def __init__(
        self,
        index: ImportIndex,
        plays: Sequence[Play],
        matched: Mapping[int, IndexedGame],
        titles: Mapping[Hashable, str],
    ) -> None:
        self._index, self._plays, self._titles = index, plays, titles
        self._own = _uuids(seat for play in plays for seat in play.details.seats)
        self._linked: set[str] = set()
        self.same: dict[int, IndexedGame] = {}
        self.likely: dict[int, IndexedGame] = {}
        for position, game in matched.items():
            details = plays[position].details
            if self._is_a_friends(game) and self._link(details, game, is_passed_on=True):
                results = [[(_score(s), s.won) for s in d.seats] for d in (details, game.details)]
                if results[0] == results[1] and details.played_on == game.details.played_on:
                    self.same[position] = game
        self._left = [
            position
            for position, play in enumerate(plays)
            if position not in matched and play.details.seats[1:] and _uuids(play.details.seats)
        ]
        taken, games = set(matched.values()), index.by_game.values() if self._left else ()
        self._games = [game for game in games if game not in taken and self._is_a_friends(game)]
        self._pair(self.same, _result, lambda new, old: likeness.has_a_telling_score(new))
        self._pair(self.likely, _result, lambda new, old: True)
        self._pair(self.likely, _score, lambda new, old: likeness.has_a_telling_score(new))
        self._pair(self.likely, _name, lambda new, old: _has_scores(new) != _has_scores(old))

    def _is_a_friends(self, game: IndexedGame) -> bool:
        return not game.removed and not _uuids(game.details.seats) <= self._own

    def _pair(
        self, found: dict[int, IndexedGame], key: _Key, fits: Callable[[Details, Details], bool]
    ) -> None:
        """One game for one play, as equal plays in one backup are rematches."""
        if not self._games:
            return
        waiting: dict[Hashable, list[IndexedGame]] = defaultdict(list)
        for game in self._games:
            waiting[game.details.title.id, _table(game.details, key)].append(game)
        for position in self._left:
            details = self._plays[position].details
            games = waiting.get((self._titles[title_key(details.title)], _table(details, key)))
            if games and details.played_on and fits(details, games[-1].details):
                found[position] = games.pop()
                self._link(details, found[position], is_passed_on=False)
        taken = set(found.values())
        self._games = [game for game in self._games if game not in taken]
        self._left = [position for position in self._left if position not in found]

    def _link(self, details: Details, game: IndexedGame, is_passed_on: bool) -> bool:
        """Whether a name has another uuid in each. A play that is passed on keeps its seats."""
        old = [seat for seat in game.details.seats if seat.player and _uuids([seat]) - self._own]
        by_name = {_name(seat): seat for seat in old}
        pairs = [(s, by_name[_name(s)]) for s in details.seats if _name(s) in by_name]
        if pairs and is_passed_on and len(details.seats) == len(game.details.seats):
            in_order = zip(details.seats, game.details.seats, strict=True)
            pairs += [(a, b) for a, b in in_order if b in old and _score(a) == _score(b)]
        for new, seat in pairs:
            person, uuid = seat.player or "", new.ids.get(_APP)
            if (
                uuid
                and person not in self._linked
                and self._index.players.adopt(person, _APP, uuid)
            ):
                self._linked.add(person)
        return bool(pairs)
