"""Bringing plays and games into the archive. An import adds and updates, and never deletes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from istanbul.archive import Archive, Batch
from istanbul.errors import IstanbulError, explain
from istanbul.exchange import matching
from istanbul.exchange.game_ids import is_random
from istanbul.exchange.gametext.reading import digest
from istanbul.exchange.identities import numbered
from istanbul.exchange.index import REMOVAL, ArchiveIndex, IndexedGame
from istanbul.exchange.plays import Play, Reading, game_id
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.details import Details, Seat, Source, Title

Outcome = Literal["new", "updated", "unchanged"]


@dataclass
class Tally:
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{self.new} new, {self.updated} updated, {self.unchanged} unchanged, "
            f"{len(self.skipped)} skipped"
        )


class Importer:
    """One run of `import`. Unless it is a dry run, hold the archive's 'import' lock around it."""

    def __init__(self, archive: Archive, dry_run: bool = False) -> None:
        self.archive = archive
        self.dry_run = dry_run
        self.batch = r.new_id(6)
        self._index = ArchiveIndex(archive)

    def take(
        self, reading: Reading, file: str, progress: Callable[[int, int], None] | None = None
    ) -> Tally:
        """Import one file's records, telling `progress` how many of how many are done."""
        tally = Tally(skipped=list(reading.skipped))
        self._matcher = matching.Matcher(self._index, reading.plays)
        records: list[Play | Draft] = [*reading.plays, *reading.drafts]
        with self.archive.storing_many(self.dry_run) as batch:
            for done, record in enumerate(records, 1):
                try:
                    if isinstance(record, Draft):
                        outcome = self._take_draft(record, file, batch)
                    else:
                        outcome = self._take_play(record, reading.kind, file, batch)
                    setattr(tally, outcome, getattr(tally, outcome) + 1)
                except IstanbulError as error:
                    details = record.replay.details if isinstance(record, Draft) else record.details
                    day = f" on {details.played_on}" if details.played_on else ""
                    tally.skipped.append(f"{details.title.name}{day}: {explain(error)}")
                if progress:
                    progress(done, len(records))
        return tally

    def _take_play(self, play: Play, kind: str, file: str, batch: Batch) -> Outcome:
        source = Source(kind, play.ids, self.batch, file, play.modified, play.raw)
        known = self._matcher.find(play)
        if known is None:
            id = play.game or ""
            if not is_random(id) or id in self._index.by_game:
                id = game_id(*next(iter(play.ids.items())))
            details = self._identified(play.details)
            draft = Draft("scores", details, id=id, source=source, simulated=play.simulated)
            self._store(draft, batch)
            self._matcher.claim(self._index.by_game[id])
            return "new"
        batch.flush()  # This same file may have brought the game.
        if matching.is_our_export(source, known):
            if known.removed:
                return self._bring_back(known, source, known.details)
            if matching.contradicts(play, known):
                raise _differs(known)
            return "unchanged"
        if known.removed:
            return self._bring_back(known, source, self._identified(play.details))
        if not matching.may_revise(source, known):
            return "unchanged"
        details = self._identified(play.details)
        if not matching.is_newer(source, details, known, self._index.names):
            return "unchanged"
        self._revise(known, source, details)
        return "updated"

    def _take_draft(self, draft: Draft, file: str, batch: Batch) -> Outcome:
        header = draft.records[0]
        assert isinstance(header, r.Header) and header.source
        batch.flush()
        source = replace(header.source, batch=self.batch, file=file)
        details, id = header.details, header.game
        known = next(iter(self._index.having(*next(iter(source.ids.items())))), None)
        if known is not None:
            return self._bring_back(known, source, known.details) if known.removed else "unchanged"
        known = self._index.by_game.get(id.casefold())
        if known and not (
            known.header.ruleset == header.ruleset and known.is_sitting(details, self._index.names)
        ):
            sitting = repr((details.played_on, details.started_at, details.title.id))
            people = repr([seat.player for seat in details.seats])
            id = f"{id[:80]}-{game_id(header.ruleset, sitting + people)[:6]}"
            known = self._index.by_game.get(id.casefold())
        if known is not None:
            return self._catch_up(known, draft.replay, source)
        draft.records[0] = replace(header, game=id, source=source)
        return self._store(draft, batch)

    def _catch_up(self, known: IndexedGame, text: Replay, source: Source) -> Outcome:
        """Take the further turns of a game that was imported before it ended."""
        if known.source is not None and known.source.batch == self.batch and self.dry_run:
            return "updated"
        game = Game(known.path)
        if not known.removed and digest(game.replay) == digest(text):
            return "unchanged"
        ours = [line.move for line in game.replay.lines]
        continues = ours == [line.move for line in text.lines[: len(ours)]]
        if not continues or known.corrected or not known.source or known.source.kind != source.kind:
            raise _differs(known)
        if not self.dry_run:
            _extend(game, text)
        if known.removed:
            return self._bring_back(known, source, text.details)
        self._revise(known, source, text.details)
        return "updated"

    def _store(self, draft: Draft, batch: Batch) -> Outcome:
        header = draft.records[0]
        assert isinstance(header, r.Header)
        if self.archive.path_of(header.game).exists():
            raise IstanbulError(f"its log {header.game} cannot be read; run `istanbul verify`")
        self._index.add(IndexedGame.of(batch.write(header.game, draft.encode()), [header]))
        return "new"

    def _revise(self, known: IndexedGame, source: Source, details: Details) -> None:
        self._append(known.path, r.Revision(source=source, details=details))
        known.revise(source, details)
        self._index.add(known)

    def _bring_back(self, known: IndexedGame, source: Source, details: Details) -> Outcome:
        """Importing again undoes a removal, though never the user's own `void`."""
        self._revise(known, source, details)
        self._append(known.path, r.Restore(), f"{REMOVAL}{r.new_id()}")
        known.voided = known.removed = False
        return "new"

    def _append(self, path: Path, record: r.Record, key: str | None = None) -> None:
        if not self.dry_run:
            Game(path).correct(lambda game: record, key=key)

    def _identified(self, details: Details) -> Details:
        return replace(
            details,
            title=self._title(details.title),
            seats=tuple(map(self._seat, details.seats)),
            expansions=tuple(map(self._title, details.expansions)),
        )

    def _title(self, title: Title) -> Title:
        return replace(
            title, id=self._index.titles.resolve(numbered(title.name, title.id), title.ids)
        )

    def _seat(self, seat: Seat) -> Seat:
        if seat.player is None:
            return seat
        id = self._index.people.resolve(seat.name, seat.ids)
        return replace(seat, player=id, name=numbered(seat.name, id))


def _differs(known: IndexedGame) -> IstanbulError:
    return IstanbulError(f"the game {known.header.game} is already here and differs; yours is kept")


def _extend(game: Game, text: Replay) -> None:
    def append(record: r.Record) -> None:
        game.correct(lambda game: record)

    for line in text.lines[len(game.replay.lines) :]:
        append(r.Add(line=line.entry.line))
    for ours, theirs in [(None, None), *zip(game.replay.lines, text.lines, strict=True)]:
        for note in text.notes(theirs):
            if note not in game.replay.notes(ours):
                append(r.Note(target=ours.entry.id if ours else None, text=note))
