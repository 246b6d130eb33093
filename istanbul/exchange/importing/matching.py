"""Which game of the archive, if any, each play of a file is."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from istanbul.exchange import likeness
from istanbul.exchange.game_ids import (
    ids_made_from,
    is_content_key,
    is_exported,
    is_made_up_number,
    is_random,
    lasting_ids,
    row_number,
)
from istanbul.exchange.importing.sheet_evidence import SheetEvidence, is_same_place
from istanbul.exchange.index import SHEETS, ImportIndex, IndexedGame
from istanbul.exchange.plays import Play, game_id
from istanbul.log.details import Details, Source


@dataclass(frozen=True)
class Match:
    """The play is the game as its own source has it now, as it had it before, or a copy of it."""

    game: IndexedGame
    standing: Literal["own", "outdated", "copy"]


def _own_id(play: Play) -> tuple[str, str]:
    return next(iter(play.ids.items()))


def _app_uuids(ids: set[tuple[str, str]]) -> set[str]:
    """Without those that an archive made up for a play from BoardGameGeek."""
    posted = (game_id(*pair) for pair in ids if pair[0] == "bgg")
    made_up = {ids_made_from(id)["bgstats"] for id in posted}
    return {id for source, id in ids if source == "bgstats"} - made_up


def _are_told_apart(play: Play, game: IndexedGame) -> bool:
    ours, theirs = game.lasting_ids, lasting_ids(play.ids.items())
    made_up = game.made_up_ids.items()
    return bool(ours and theirs) and theirs.isdisjoint(ours) and theirs.isdisjoint(made_up)


class Matcher:
    """For the records of one file. No two of its plays are taken for the same game by a guess.

    `doubts` has, for a play that is taken as new, a game that it might be a correction of.
    """

    def __init__(self, index: ImportIndex, plays: Sequence[Play], file: Source) -> None:
        self._index, self._plays, self._file = index, plays, file
        self._matches: dict[int, Match] = {}
        self._claimed: set[IndexedGame] = set()
        self.doubts: dict[int, IndexedGame] = {}
        if index.by_game:
            self._match_all()

    @property
    def series(self) -> str:
        """That of the earlier file of which this one is a version, if there is one."""
        own = (each.game for each in self._matches.values() if each.standing != "copy")
        counts = Counter(game.series for game in own if not game.removed)
        return max(counts, key=lambda series: counts[series], default="")

    @property
    def matched(self) -> dict[int, IndexedGame]:
        return {position: match.game for position, match in self._matches.items()}

    def match(self, position: int) -> Match | None:
        # A file can hold a play twice, and then this same file has brought its game.
        return self._matches.get(position) or self._by_lasting_id(self._plays[position])

    def _left(self) -> list[int]:
        return [position for position in range(len(self._plays)) if position not in self._matches]

    def _take(self, position: int, match: Match) -> None:
        self._matches[position] = match
        self._claimed.add(match.game)

    def _match_all(self) -> None:
        unchanged = {}
        for position, play in enumerate(self._plays):
            if match := self._by_lasting_id(play):
                self._take(position, match)
            elif match := self._by_content(play):
                self._take(position, match)
                unchanged[position] = match.game
        evidence = SheetEvidence(self._index, self._plays, self._file, unchanged, self._claimed)
        for position, game in unchanged.items():
            if not evidence.is_same_play(self._plays[position], game):
                self._claimed.discard(self._matches.pop(position).game)
                self.doubts[position] = game
        copies = {position: list(self.copies(self._plays[position])) for position in self._left()}
        # Rows that were copied in a spreadsheet, and then changed, keep the id of another play.
        self._take_copies(copies, lambda play, game: not contradicts(play.details, game))
        self._take_copies(copies, lambda play, game: True)
        if self._file.kind in SHEETS:
            for find in (evidence.reread, evidence.renumbered, evidence.corrected):
                for position, game in find(self._left()).items():
                    self._take(position, Match(game, "own"))
            evidence.suspect(self._left())
        for position in self._left():
            if like := evidence.doubts.get(position) or self.namesake(self._plays[position]):
                self.doubts.setdefault(position, like)

    def _having(self, pair: tuple[str, str]) -> list[IndexedGame]:
        """A removed game comes last, and not at all if it would bring its turns back."""
        games = (
            each for each in self._index.having(*pair) if each.is_result_only or not each.removed
        )
        return sorted(games, key=lambda game: game.removed)

    def _is_row_number(self, play: Play) -> bool:
        return self._file.kind in SHEETS and row_number(play.ids) == _own_id(play)[1]

    def _by_lasting_id(self, play: Play) -> Match | None:
        if is_content_key(_own_id(play)[1]):
            return None
        for game in self._having(_own_id(play)):
            if not (self._is_row_number(play) and game.number):
                is_own = game.is_from_a_play and not game.is_from_our_sheet
                return Match(game, "own" if is_own else "copy")
        return None

    def _by_content(self, play: Play) -> Match | None:
        """A play without a lasting id, whose date, title, players and result are in the archive."""
        found = []
        for game in self._having(_own_id(play)):
            if game in self._claimed or _are_told_apart(play, game):
                continue
            if not game.is_from_a_play:
                return Match(game, "copy")
            if self._is_row_number(play):
                differences = likeness.differences
                names = self._index.names
                is_current = not differences(game.details, play.details, names)
                if all(differences(each, play.details, names) for each in game.versions):
                    continue
            else:
                is_current = game.source is not None and _own_id(play) in game.source.ids.items()
            if is_current or not self._was_overwritten(play, game):
                is_own = is_current or game.removed or is_same_place(game.source, self._file)
                clashes = likeness.clash_in_lesser_details(game.details, play.details)
                match = Match(game, "own" if is_own else "outdated")
                is_elsewhere = not is_same_place(game.source, self._file)
                found.append(((not is_current, clashes, game.removed, is_elsewhere), match))
        return min(found, key=lambda each: each[0])[1] if found else None

    def _was_overwritten(self, play: Play, game: IndexedGame) -> bool:
        """The first release took a play of another sheet for a correction, by its number alone."""
        is_early = game.source is not None and not game.source.digest
        differences = likeness.differences(game.details, play.details, self._index.names)
        return is_early and {"date", "result"} <= differences

    def _take_copies(
        self, copies: dict[int, list[IndexedGame]], fits: Callable[[Play, IndexedGame], bool]
    ) -> None:
        for position, games in copies.items():
            play = self._plays[position]
            for game in sorted(games, key=lambda game: game.removed):
                is_free = position not in self._matches and game not in self._claimed
                if is_free and (game.is_result_only or not game.removed) and fits(play, game):
                    self._take(position, Match(game, "own" if self._is_own(play, game) else "copy"))

    def _is_own(self, play: Play, game: IndexedGame) -> bool:
        """Whether it is a later export of the game, or the app's record of a posted play."""
        if self._file.kind in SHEETS or game.is_from_our_sheet:
            return game.is_from_our_sheet and game.number == play.ids.get("sheet_number")
        is_ours = (game.made_up_ids.items() - game.ids) & play.ids.items()
        return game.is_from_a_play and not is_ours and not game.ids.isdisjoint(play.ids.items())

    def copies(self, play: Play) -> Iterator[IndexedGame]:
        """The games that are this play, though they did not come under its own id."""
        yield from self._by_other_ids(play)
        for game in self._by_name(play):
            if self._is_same_sitting(play, game):
                yield game
        ids = lasting_ids(play.ids.items())
        is_named = bool(play.game) and not ids and not is_random(play.game or "")
        if is_named or (not play.game and is_exported(play.ids, play.modified)):
            yield from self._index.having("exported", not is_named, likeness.content(play.details))

    def _by_other_ids(self, play: Play) -> Iterator[IndexedGame]:
        ids = set() if self._is_row_number(play) else lasting_ids(play.ids.items())
        for pair in sorted(ids, reverse=True):
            yield from self._index.having("made up", *pair)
            for game in self._index.having(*pair):
                # BG Stats makes several plays, all with one id, of a quantity above 1.
                is_posted = pair[0] == "bgg" and not is_made_up_number(pair[1])
                if not (is_posted and _app_uuids(ids) and _app_uuids(game.ids)):
                    yield game
        # Any archive gives the play the same id, and so exports it under the same number.
        homes = {game_id(*pair) for pair in (_own_id(play), *ids) if pair[0] != "text"}
        for home in [*filter(is_random, [play.game or ""]), *sorted(homes)]:
            number = ids_made_from(home)["bgg"]
            for key in (("made up", "bgg", number), ("bgg", number)):
                for game in self._index.having(*key):
                    # One that came under the same id has been weighed, and is another play.
                    if home == play.game or game.ids.isdisjoint(play.ids.items()):
                        yield game

    def _by_name(self, play: Play) -> Iterator[IndexedGame]:
        """The games with its id, day, title and players. Two people may both choose 'friday'."""
        named = self._index.having("name", (play.game or "").casefold(), play.details.played_on)
        for game in named if play.game else ():
            if any(self._differences(each, play) <= {"result"} for each in game.versions):
                yield game

    def _differences(self, details: Details, play: Play) -> set[likeness.Aspect]:
        return likeness.differences(details, play.details, self._index.names)

    def _is_same_sitting(self, play: Play, game: IndexedGame) -> bool:
        details = likeness.scored(game.versions[-1], game.result)
        is_over = bool(game.result) and play.details.status == "finished"
        if is_over and "result" not in self._differences(details, play):
            clashes = likeness.clash_in_lesser_details(details, play.details)
            return not (clashes and _are_told_apart(play, game))
        if _are_told_apart(play, game):
            return False
        if not is_over or game.corrected:
            return True
        is_same_kind = game.source is not None and game.source.kind == self._file.kind == "text"
        return is_same_kind and is_same_place(game.source, self._file)

    def namesake(self, play: Play) -> IndexedGame | None:
        """A game that only its result tells from a play that is taken as new."""
        games = (game for game in self._by_name(play) if game not in self._claimed)
        return next((g for g in games if not g.removed and not _are_told_apart(play, g)), None)


def contradicts(copy: Details, game: IndexedGame) -> bool:
    """Whether a copy of a game has another date, other scores or other winners."""
    # BoardGameGeek's format cannot tell a table of zeros from one without scores.
    ours = [(each.score or None, bool(each.won)) for each in game.result or ()]
    theirs = [(seat.points or None, bool(seat.won)) for seat in copy.seats]
    has_other_date = all(copy.played_on != each.played_on for each in game.versions)
    return bool(ours and ours != theirs) or has_other_date
