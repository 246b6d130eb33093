"""Whether a changed row is a correction of a play that an earlier import brought.

Every sheet has a row 1, and next year's may have this year's name. So a row revises a play only
if what has not changed, in the row and around it, shows that it is the same one.
"""

import os
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from istanbul.exchange import likeness
from istanbul.exchange.game_ids import lasting_ids, row_number
from istanbul.exchange.index import ImportIndex, IndexedGame
from istanbul.exchange.likeness import Aspect
from istanbul.exchange.plays import Play
from istanbul.log.details import Details, Source
from istanbul.text import name_key

# An id column that says the same in every row must not make each row meet each game.
_MOST_RIVALS = 20
_DAYS_OF_A_SLIP = 3
_UUID = re.compile(r"(?=.*[a-f])[0-9a-f-]{20,}", re.IGNORECASE)
_Rivals = dict[IndexedGame, set[Aspect]]
_Key = TypeVar("_Key")


def is_same_place(old: Source | None, new: Source) -> bool:
    """Early imports kept only the file's name."""
    return old is not None and (old.path == new.path if old.path else old.file == new.file)


def _is_slip_mended(game: IndexedGame, new: Details, aspect: Aspect, file: Source) -> bool:
    """Whether a play that has the game's id, and differs in one aspect, is evidence by itself."""
    old, source = game.details, game.source
    is_here = is_same_place(source, file)
    has_moved = source is not None and bool(source.path) and not os.access(source.path, os.F_OK)
    is_telling = likeness.has_a_telling_score(new)
    if game.is_from_our_sheet and not is_here:
        return False  # Its id was chosen in another archive, where 'friday' may be another game.
    if aspect == "result":
        if new.played_on is None:
            return (is_here or has_moved) and likeness.share_a_telling_score(old, new)
        keeps_a_score = has_moved and any(likeness.kept_scores(old, new))
        return is_here or keeps_a_score or likeness.share_a_telling_score(old, new)
    if aspect == "date":
        return (is_here or has_moved) and is_telling and _is_near(old.played_on, new.played_on)
    if aspect == "players" and {s.player for s in old.seats}.isdisjoint(
        s.player for s in new.seats
    ):
        return is_telling and (is_here or has_moved)
    return is_telling or (is_here and new.played_on is not None)


def _halves(details: Details) -> list[object]:
    """Its day, and all but its day. One slip leaves one of them as it was."""
    day = details.played_on
    return [*([day] if day else []), likeness.content(replace(details, played_on=None))]


def _cells(raw: object, details: Details) -> tuple[str, str]:
    return repr(raw), name_key(details.title.name)


def _are_other_people(old: Details, new: Details) -> bool:
    """As at two tables whose results stand side by side in one row."""
    before, now = ({s.player.split()[0] for s in play.seats if s.player} for play in (old, new))
    return bool(before) and before.isdisjoint(now)


def _is_near(old: date | None, new: date | None) -> bool:
    if old is None or new is None:
        return True
    is_swapped = (old.year, old.month, old.day) == (new.year, new.day, new.month)
    return is_swapped or abs((old - new).days) <= _DAYS_OF_A_SLIP


def _rank(number: str | None) -> tuple[int, str]:
    return len(number or ""), number or ""


class SheetEvidence:
    """For the plays of one file, by their positions in it.

    `unchanged` are those that the archive holds as they are. `claimed` are the games that any
    play of the file is known to be, and grows with each match.
    """

    def __init__(
        self,
        index: ImportIndex,
        plays: Sequence[Play],
        file: Source,
        unchanged: Mapping[int, IndexedGame],
        claimed: set[IndexedGame],
    ) -> None:
        self._index, self._plays, self._file, self._claimed = index, plays, file, claimed
        self._unchanged = {n: game for n, game in unchanged.items() if not game.removed}
        self._shared = Counter(game.series for game in self._unchanged.values())
        self._numbers = Counter(row_number(play.ids) for play in plays)
        self.doubts: dict[int, IndexedGame] = {}

    def is_same_play(self, play: Play, game: IndexedGame) -> bool:
        """For an unchanged play whose location, length or the like differs."""
        return (
            game.removed
            or self._shared[game.series] > 1
            or is_same_place(game.source, self._file)
            or likeness.has_a_telling_score(play.details)
            or not likeness.clash_in_lesser_details(game.details, play.details)
        )

    def _is_free(self, game: IndexedGame) -> bool:
        return game not in self._claimed and not game.removed

    def _of_shared_series(self) -> list[IndexedGame]:
        """The games of the sheets with which this one has rows in common."""
        return [game for series in self._shared for game in self._index.having("series", series)]

    def _of_this_name(self) -> list[IndexedGame]:
        places = (self._file.path, self._file.file)
        return [game for place in places for game in self._index.having("place", place)]

    def _earlier(self) -> list[IndexedGame]:
        """The games from this path that no row is known to be, the oldest first."""
        games = reversed(dict.fromkeys(self._of_this_name()))
        return [g for g in games if self._is_free(g) and is_same_place(g.source, self._file)]

    def reread(self, positions: Sequence[int]) -> dict[int, IndexedGame]:
        """Rows of this very file that are as they were, but are now read in another way."""
        by_cells: dict[object, deque[IndexedGame]] = defaultdict(deque)
        for game in self._earlier() if positions else ():
            by_cells[_cells(game.source and game.source.raw, game.details)].append(game)
        plays = {position: self._plays[position] for position in positions if by_cells}
        keys = {position: _cells(play.raw, play.details) for position, play in plays.items()}
        # Next year's sheet may repeat a row whose date stands elsewhere, but not all of them.
        may_move = len(self._plays) > 2 and all(key in by_cells for key in keys.values())
        found = {}
        for position, key in keys.items():
            new, games = plays[position].details, by_cells.get(key, deque())
            for game in islice(games, _MOST_RIVALS):
                is_on_its_day = may_move or game.details.played_on in (None, new.played_on)
                if is_on_its_day and not _are_other_people(game.details, new):
                    found[position] = game
                    games.remove(game)
                    break
        self._claimed.update(found.values())
        return found

    def renumbered(self, positions: Sequence[int]) -> dict[int, IndexedGame]:
        """Rows that only have another number, as when one was put in above them."""
        alike: dict[object, Iterator[IndexedGame]] = {}
        found: dict[int, IndexedGame] = {}
        for position in positions:
            play = self._plays[position]
            if play.game or not (
                play.details.played_on or likeness.has_a_telling_score(play.details)
            ):
                continue
            content = likeness.content(play.details)
            games = alike.setdefault(content, self._index.having("content", content))
            game = next((each for each in games if self._is_free(each)), None)
            if game and not game.is_from_our_sheet and self._has_given_way(play, game):
                found[position] = game
        days = defaultdict(set)
        for game in found.values():
            days[game.series].add(game.details.played_on)
        found = {
            position: game
            for position, game in found.items()
            if self._shared[game.series]
            or len(days[game.series]) > 1
            or likeness.has_a_telling_score(game.details)
        }
        self._claimed.update(found.values())
        self._shared.update(game.series for game in found.values())
        return found

    def _has_given_way(self, play: Play, game: IndexedGame) -> bool:
        """A sheet that goes on counting where another stopped may repeat one of its results."""
        number = row_number(play.ids)
        if number == game.number or lasting_ids(play.ids.items()):
            return False
        if number is None or game.number is None:
            return is_same_place(game.source, self._file)
        numbered = islice(self._index.having("sheet_number", number), _MOST_RIVALS)
        return game.number in self._numbers or any(each.series == game.series for each in numbered)

    def corrected(self, positions: Sequence[int]) -> dict[int, IndexedGame]:
        """Rows that were changed. One that only may have been is entered in `doubts`."""
        rivals = self._rivals([n for n in positions if row_number(self._plays[n].ids)])
        self._weigh(rivals)
        suitors: dict[IndexedGame, dict[int, int]] = defaultdict(dict)
        for position, games in rivals.items():
            likely = {
                game: len(aspects)
                for game, aspects in games.items()
                if self._is_correction(position, game, aspects)
            }
            if game := _clear_best(likely):
                suitors[game][position] = likely[game]
        best = ((_clear_best(rows), game) for game, rows in suitors.items())
        found = {position: game for position, game in best if position is not None}
        self._claimed.update(found.values())
        for position in sorted(rivals.keys() - found.keys()):
            for game, aspects in sorted(rivals[position].items(), key=lambda each: len(each[1])):
                is_related = self._shared[game.series] or is_same_place(game.source, self._file)
                if self._is_free(game) and (is_related or len(aspects) < 2):
                    self.doubts.setdefault(position, game)
        return found

    def suspect(self, positions: Sequence[int]) -> None:
        """Enter in `doubts` the rows without a number that are like a row which has gone."""
        if not positions:
            return
        gone: dict[object, list[IndexedGame]] = defaultdict(list)
        for game in dict.fromkeys([*self._of_shared_series(), *self._earlier()]):
            if self._is_free(game) and not game.voided and game.number is None:
                for key in _halves(game.details):
                    gone[key].append(game)
        taken = set()
        for position in positions if gone else ():
            new = self._plays[position].details
            for game in (game for key in _halves(new) for game in gone[key][:_MOST_RIVALS]):
                if game not in taken and self._may_be_mended(game, new):
                    self.doubts.setdefault(position, game)
                    taken.add(game)
                    break

    def _may_be_mended(self, game: IndexedGame, new: Details) -> bool:
        """The same people often meet again, and play several games on one day."""
        aspects = likeness.differences(game.details, new, self._index.names)
        is_telling = likeness.has_a_telling_score(new)
        if aspects == {"date"}:
            is_near = _is_near(game.details.played_on, new.played_on)
            return is_telling or (is_near and self._shared[game.series] > 0)
        if aspects == {"title"}:
            return is_telling or self._shared[game.series] > 0
        return len(aspects) == 1

    def _rivals(self, positions: Sequence[int]) -> dict[int, _Rivals]:
        """For each row, the games that had its number and that no row is known to be."""
        if not positions:
            return {}
        index, related = self._index, self._of_shared_series()
        self._numbers_before = Counter((game.series, game.number) for game in related)
        by_number = defaultdict(list)
        for game in [*related, *self._of_this_name()]:
            if self._is_free(game):
                by_number[game.number].append(game)
        found: dict[int, _Rivals] = {}
        for position in positions:
            play = self._plays[position]
            number, ids = row_number(play.ids) or "", lasting_ids(play.ids.items())
            key = ("row", number, play.details.played_on)
            others = index.having(*(("sheet_number", number) if _UUID.fullmatch(number) else key))
            found[position] = {
                game: likeness.differences(game.details, play.details, index.names)
                for game in [*by_number[number][:_MOST_RIVALS], *islice(others, _MOST_RIVALS)]
                if self._is_free(game) and game.number == number
                if not (ids and game.lasting_ids and ids.isdisjoint(game.lasting_ids))
            }
        return found

    def _weigh(self, rivals: Mapping[int, _Rivals]) -> None:
        """For each earlier sheet: how many of its rows have changed, and how many beyond a slip."""
        self._changed, self._unlike = Counter[str](), Counter[str]()
        for games in rivals.values():
            series = {game.series for game in games}
            self._changed.update(series)
            near = (game for game, each in games.items() if len(each) < 2 and "date" not in each)
            self._unlike.update(series - {game.series for game in near})
        self._ends: dict[str, tuple[int, int]] = {}
        for position in sorted(self._unchanged, key=lambda n: _rank(self._unchanged[n].number)):
            of = self._unchanged[position].series
            self._ends[of] = self._ends.get(of, (position,))[0], position

    def _is_correction(self, position: int, game: IndexedGame, aspects: set[Aspect]) -> bool:
        new, series = self._plays[position].details, game.series
        shared, changed, unlike = self._shared[series], self._changed[series], self._unlike[series]
        if _UUID.fullmatch(game.number or ""):
            return True
        if not aspects:
            return bool(shared or new.played_on or is_same_place(game.source, self._file))
        # Without dates, many rows of two sheets agree by chance.
        if not shared or (new.played_on is None and shared < 2 * changed):
            is_same_sheet = 2 * (unlike - ("date" in aspects)) <= changed
            is_slip = len(aspects) == 1 and is_same_sheet
            return is_slip and _is_slip_mended(game, new, min(aspects), self._file)
        if "date" in aspects and (shared < unlike or self._counts_anew(position, game)):
            return False
        if self._numbers[game.number] > 1 or self._numbers_before[series, game.number] > 1:
            return len(aspects) == 1 and (
                "date" not in aspects or likeness.has_a_telling_score(new)
            )
        if len(aspects) != 2 or shared <= unlike:
            return len(aspects) == 1
        # The last rows may have been written anew, as in two copies of a sheet that have parted.
        highest = self._unchanged[self._ends[series][1]].number if series in self._ends else None
        is_inside = _rank(game.number) < _rank(highest)
        return is_inside or likeness.share_a_telling_score(game.details, new)

    def _counts_anew(self, position: int, game: IndexedGame) -> bool:
        """Whether the row comes after the unchanged ones in place and time, but not in number."""
        if game.series not in self._ends:
            return False
        lowest, highest = self._ends[game.series]
        last, day = self._unchanged[highest], self._plays[position].details.played_on
        is_beyond = position > highest if lowest <= highest else position < highest
        is_later = (day or date.min) > (last.details.played_on or date.max)
        return is_beyond and is_later and _rank(game.number) < _rank(last.number)


def _clear_best(distances: Mapping[_Key, int]) -> _Key | None:
    """The nearest, unless another is as near."""
    nearest = sorted(distances, key=lambda key: distances[key])[:2]
    return nearest[0] if len({distances[key] for key in nearest}) == len(nearest) > 0 else None
