"""What the archive already holds, looked up by what a file can say of a play."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec import ValidationError

from istanbul.archive import Archive
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.exchange import likeness
from istanbul.exchange.game_ids import export_ids, is_exported, lasting_ids, row_number
from istanbul.exchange.identities import PlayerIds, TitleIds
from istanbul.exchange.provenance import Provenance
from istanbul.log import records as r
from istanbul.log.details import Details, Source
from istanbul.log.file import LogFile
from istanbul.log.history import UndoTree, edited, imported_entries, resolve
from istanbul.titles.cards import known_to_ruleset

SHEETS = ("csv", "xlsx")
# These hold whole games, which no play can replace.
WHOLE_GAMES = ("text", "moves")
# What a chosen id gets when another game has it.
_SUFFIX = re.compile(r"-[0-9bcdfghjkmnpqrstvwxz]{6}$")


@dataclass(eq=False)
class IndexedGame:
    """`details` and `source` are as the last import gave them.

    `versions` has every form that the details have had, and last the one with the user's edits.
    `ids` are those that its sources gave it. `reseatings` are the edits in force that changed
    its seats, and `has_own_lines` says that a line was typed or corrected here.
    """

    path: Path
    header: r.Header
    provenance: Provenance
    versions: list[Details]
    ids: set[tuple[str, str]]
    result: tuple[r.Standing, ...] | None
    has_lines: bool
    has_own_lines: bool
    reseatings: list[r.Edit]

    @classmethod
    def of(cls, path: Path, records: Sequence[r.Record]) -> "IndexedGame":
        header, provenance = records[0], Provenance.of(records)
        assert isinstance(header, r.Header)
        versions = [each.details for each in provenance.versions]
        if edits := [record for record in records if isinstance(record, r.Edit)]:
            for edit in edits:
                versions.append(edited(versions[-1], edit))
            versions.append(resolve(records).details)
        sources = (each.source for each in provenance.versions if each.source)
        ids = {pair for source in sources for pair in source.ids.items()}
        has_lines = any(isinstance(record, r.Add | r.Insert) for record in records)
        in_force = UndoTree(records).in_force.values()
        reseatings = [each for each in in_force if isinstance(each, r.Edit) and each.seating]
        has_own_lines = any(each.reseated for each in reseatings) or any(
            isinstance(each, r.Add | r.Insert | r.Fix | r.Strike) for each in in_force
        )
        lines = has_lines, has_own_lines, reseatings
        return cls(path, header, provenance, versions, ids, records[-1].result, *lines)

    @property
    def details(self) -> Details:
        return self.provenance.versions[-1].details

    @property
    def source(self) -> Source | None:
        return self.provenance.versions[-1].source

    @property
    def imported_lines(self) -> tuple[r.Line, ...]:
        return tuple(entry.line for entry in imported_entries(self.provenance.versions))

    @property
    def giver_of_lines(self) -> str | None:
        """The kind of source that `imported_lines` are from."""
        givers = (each.source for each in reversed(self.provenance.versions) if each.lines)
        return next((source.kind for source in givers if source), None)

    @property
    def voided(self) -> bool:
        return self.provenance.void is not None

    @property
    def removed(self) -> bool:
        return self.provenance.removed

    @property
    def corrected(self) -> bool:
        return self.provenance.corrected

    @property
    def is_result_only(self) -> bool:
        return self.header.ruleset == PLAIN_SHEET and not self.has_lines

    @property
    def is_from_a_play(self) -> bool:
        return self.source is not None and self.source.kind not in WHOLE_GAMES

    @property
    def is_from_our_sheet(self) -> bool:
        """Whether it came in the CSV that `export` writes."""
        rows = self.source.raw if self.source and self.source.kind in SHEETS else None
        return isinstance(rows, list) and bool(rows) and "title_id" in rows[0]

    @property
    def number(self) -> str | None:
        """What the id column of its sheet says."""
        return row_number(self.source.ids) if self.source and self.source.kind in SHEETS else None

    @property
    def series(self) -> str:
        """What the versions of one file have in common. Early imports kept only its name."""
        return (self.source.series or self.source.digest or self.source.file) if self.source else ""

    @cached_property
    def made_up_ids(self) -> dict[str, str]:
        return export_ids(self.header)

    @property
    def lasting_ids(self) -> set[tuple[str, str]]:
        """The ids that tell it from every other game. A text or a sheet need not have given any."""
        return lasting_ids(self.ids if self.header.source else self.made_up_ids.items())

    def reread(self, records: Sequence[r.Record]) -> None:
        vars(self).update(vars(self.of(self.path, records)))

    def foresee(self, records: Sequence[r.Record]) -> None:
        """Follow what a dry run would have appended."""
        for record in records:
            if isinstance(record, r.Revision):
                self.provenance.versions.append(record)
                self.versions.append(record.details)
                self.ids.update(record.source.ids.items())
            elif isinstance(record, r.Void | r.Restore):
                self.provenance.void = record if isinstance(record, r.Void) else None


class ArchiveIndex:
    """Logs that cannot be read are left out."""

    def __init__(self, archive: Archive) -> None:
        self.names = archive.names()
        self.by_game: dict[str, IndexedGame] = {}
        logs = archive.logs()
        for id, log in sorted(logs.items()):
            with suppress(IstanbulError, OSError, ValidationError):
                game = IndexedGame.of(Path(log.path), LogFile(Path(log.path)).records)
                # A sync tool's copy must not take the revisions that are meant for the game.
                if game.header.game == id or game.header.game not in logs:
                    self.by_game[game.header.game.casefold()] = game


class ImportIndex(ArchiveIndex):
    """With the look-ups that only an import needs."""

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.players, self.titles = PlayerIds(), TitleIds()
        self._games: dict[Hashable, dict[IndexedGame, None]] = defaultdict(dict)
        for game in sorted(self.by_game.values(), key=lambda game: game.header.at):
            self.add(game)

    def add(self, game: IndexedGame) -> None:
        """Take in a new game, or what is new about one."""
        self.by_game[game.header.game.casefold()] = game
        for key in _keys(game):
            self._games[key][game] = None
        for details in game.versions:
            for seat in details.seats:
                if seat.player:
                    self.players.learn(seat.player, seat.ids, game.removed)
            for title in () if game.removed else (details.title, *details.expansions):
                self.titles.learn(title.id, title.name, title.ids)
        if not game.removed:
            known = known_to_ruleset(game.header.ruleset, game.details)
            self.titles.learn_holder(game.details.title.id, *known)

    def having(self, *key: Hashable) -> Iterator[IndexedGame]:
        """The games under one of `_keys`, the newest first. A replaced game is never found."""
        found = reversed(self._games.get(key, {}))
        return (game for game in found if game.provenance.replaced_by is None)


def _keys(game: IndexedGame) -> Iterator[tuple[Hashable, ...]]:
    yield from game.ids
    made_up = {*game.made_up_ids.items(), *(lasting_ids(game.ids) - game.ids)}
    yield from (("made up", *pair) for pair in made_up)
    source, id = game.source, game.header.game.casefold()
    names = {id, _SUFFIX.sub("", id)}
    if source and game.is_from_our_sheet:
        names.add((game.number or "").casefold())
    for day in {version.played_on for version in game.versions}:
        yield from (("name", name, day) for name in names)
    if source is None:
        return
    if source.kind in SHEETS:
        yield "series", game.series
        yield "place", source.path or source.file
        yield "row", game.number, game.details.played_on
        yield "content", likeness.content(game.details)
    # Files of the first release name a game by its id or by its uuid, but not by both.
    is_named = not game.lasting_ids and (source.kind == "text" or game.is_from_our_sheet)
    if game.result and (is_named or is_exported(source.ids, source.modified)):
        yield "exported", is_named, likeness.content(likeness.scored(game.details, game.result))
