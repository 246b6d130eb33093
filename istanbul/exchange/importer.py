"""Bringing plays into the archive. An import adds and updates, and never deletes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from msgspec.structs import replace

from istanbul.archive import Archive, Batch
from istanbul.errors import IstanbulError, explain
from istanbul.exchange.identities import Identities, numbered
from istanbul.exchange.plays import Play, Reading
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.log.details import Details, Seat, Source, Title
from istanbul.log.file import LogFile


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


@dataclass
class _Known:
    """An imported game as its source last described it, without the user's edits."""

    path: Path
    source: Source
    details: Details


def game_id(source: str, source_id: str) -> str:
    """The same play gets the same id on every machine, and after an interrupted import."""
    return r.id_from(blake2b(f"{source}:{source_id}".encode(), digest_size=10).digest())


class Importer:
    """One run of `import`. Unless it is a dry run, hold the archive's 'import' lock around it."""

    def __init__(self, archive: Archive, dry_run: bool = False) -> None:
        self.archive = archive
        self.dry_run = dry_run
        self.batch = r.new_id(6)
        self._people, self._titles = Identities(), Identities()
        self._known: dict[tuple[str, str], _Known] = {}
        for _, log in sorted(archive.logs().items()):
            self._learn(Path(log.path))

    def _learn(self, path: Path) -> None:
        try:
            records = LogFile(path).records
        except (IstanbulError, OSError):
            return
        for record in records:
            if isinstance(record, r.Header | r.Revision) and record.source:
                self._remember(_Known(path, record.source, record.details))
                for seat in record.details.seats:
                    if seat.player:
                        self._people.learn(seat.player, seat.ids)
                for title in (record.details.title, *record.details.expansions):
                    self._titles.learn(title.id, title.ids)

    def _remember(self, known: _Known) -> None:
        for pair in known.source.ids.items():
            self._known[pair] = known

    def take(
        self, reading: Reading, file: str, progress: Callable[[int, int], None] | None = None
    ) -> Tally:
        """Import one file's plays, telling `progress` how many of how many are done."""
        tally = Tally(skipped=list(reading.skipped))
        with self.archive.storing_many(self.dry_run) as batch:
            for done, play in enumerate(reading.plays, 1):
                source = Source(reading.kind, play.ids, self.batch, file, play.modified, play.raw)
                try:
                    self._take_play(play, source, batch, tally)
                except IstanbulError as error:
                    name = f"{play.details.title.name} on {play.details.played_on}"
                    tally.skipped.append(f"{name}: {explain(error)}")
                if progress:
                    progress(done, len(reading.plays))
        return tally

    def _take_play(self, play: Play, source: Source, batch: Batch, tally: Tally) -> None:
        details = self._identified(play.details)
        own_id = next(iter(play.ids.items()))
        known = self._known.get(own_id)
        if known is None:
            id = game_id(*own_id)
            if self.archive.path_of(id).exists():
                raise IstanbulError(f"its log {id} cannot be read; run `istanbul verify`")
            path = batch.write(id, Draft("scores", details, id=id, source=source).encode())
            tally.new += 1
        elif _is_newer(source, details, known):
            path = known.path
            if not self.dry_run:
                Game(path).correct(lambda game: r.Revision(source=source, details=details))
            tally.updated += 1
        else:
            tally.unchanged += 1
            return
        self._remember(_Known(path, source, details))

    def _identified(self, details: Details) -> Details:
        return replace(
            details,
            title=self._title(details.title),
            seats=tuple(map(self._seat, details.seats)),
            expansions=tuple(map(self._title, details.expansions)),
        )

    def _title(self, title: Title) -> Title:
        return replace(title, id=self._titles.resolve(title.name, title.ids))

    def _seat(self, seat: Seat) -> Seat:
        if seat.player is None:
            return seat
        id = self._people.resolve(seat.name, seat.ids)
        return replace(seat, player=id, name=numbered(seat.name, id))


def _is_newer(source: Source, details: Details, known: _Known) -> bool:
    """The source's own edit time decides. Where it has none, or it is the same, the content."""
    new, old = source.modified, known.source.modified
    if new and old and new < old:
        return False
    edited = new and old and new.partition("/")[0] != old.partition("/")[0]
    return bool(edited) or details != known.details
