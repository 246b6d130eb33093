"""Bringing plays and games into the archive. An import adds and updates, and never deletes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from typing import Literal

from msgspec.structs import replace

from istanbul import upkeep
from istanbul.archive import Archive, Batch
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError, explain
from istanbul.exchange import likeness, remainders, score_sheets
from istanbul.exchange.game_ids import is_random, lasting_ids, row_number
from istanbul.exchange.gametext.reading import digest
from istanbul.exchange.identities import numbered, title_key
from istanbul.exchange.importing import precedence, shelf_import, stamps
from istanbul.exchange.importing.friends import SharedPlays
from istanbul.exchange.importing.matching import Match, Matcher, contradicts
from istanbul.exchange.importing.sheet_evidence import is_same_place
from istanbul.exchange.index import SHEETS, ImportIndex, IndexedGame
from istanbul.exchange.plays import Oddities, Play, Reading, game_id
from istanbul.exchange.provenance import EXTENSION, REMOVAL, REPLACEMENT, marked
from istanbul.exchange.sheets import memory
from istanbul.exchange.source_records import continued
from istanbul.game.draft import Draft, as_log
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log import codec
from istanbul.log import records as r
from istanbul.log.details import Details, Seat, Source, Title
from istanbul.text import listing, name_key

Outcome = Literal["new", "updated", "unchanged"]
Progress = Callable[[int, int], None]
_DOUBT = (
    "added as new, as nothing shows that it corrects the game in brackets, which is much like it "
    "or had its id (if it does, `istanbul void` that game)"
)


@dataclass
class Tally:
    """What became of one file's records. `notes` say what was decided on the user's behalf."""

    new: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{self.new} new, {self.updated} updated, {self.unchanged} unchanged, "
            f"{len(self.skipped)} skipped"
        )


def import_readings(
    archive: Archive,
    readings: Sequence[tuple[str, Reading]],
    dry_run: bool = False,
    progress: Callable[[str], AbstractContextManager[Progress | None]] = lambda file: nullcontext(),
) -> Iterator[Tally]:
    """Import what `read_files` gave, and yield each file's tally once it is on disk.

    `progress` gives, for a file's name, a function to tell how many of how many are done.
    """
    with ExitStack() as stack:
        if not dry_run:
            stack.enter_context(archive.lock("import"))
            upkeep.clear_leftovers(archive)
        index = ImportIndex(archive)
        shelf_import.prepare(archive, index, [reading for _, reading in readings])
        batch = stack.enter_context(archive.storing_many(dry_run))
        for file, (_, reading) in zip(stamps.of(readings, index), readings, strict=True):
            with progress(file.file) as report:
                tally = _FileImport(archive, index, batch, reading, file, dry_run).run(report)
            yield tally


class _FileImport:
    def __init__(
        self,
        archive: Archive,
        index: ImportIndex,
        batch: Batch,
        reading: Reading,
        file: Source,
        dry_run: bool,
    ) -> None:
        self._archive, self._index, self._batch = archive, index, batch
        self._reading, self._dry_run = reading, dry_run
        self._matcher = Matcher(index, reading.plays, file)
        self._file = replace(file, series=self._matcher.series if file.kind in SHEETS else "")
        self._oddities = Oddities()
        self._title_ids: dict[Hashable, str] = {}
        self._uuids: set[str] = set()
        self._resolve_titles()
        plays = reading.plays if file.kind == "bgstats" else ()
        matched = self._matcher.matched if plays else {}
        self._shared = SharedPlays(index, plays, matched, self._title_ids)
        self._pairs: list[str] = []

    def run(self, progress: Progress | None) -> Tally:
        reading = self._reading
        tally = Tally(skipped=list(reading.skipped), notes=list(reading.warnings))
        records: list[Play | Draft] = [*reading.plays, *reading.drafts]
        for position, record in enumerate(records):
            try:
                if isinstance(record, Draft):
                    outcome = self._take_draft(record)
                else:
                    outcome = self._take_play(position, record)
                setattr(tally, outcome, getattr(tally, outcome) + 1)
            except IstanbulError as error:
                details = record.replay.details if isinstance(record, Draft) else record.details
                tally.skipped.append(f"{_named(details)}: {explain(error)}")
            if progress:
                progress(position + 1, len(records))
        self._batch.flush()
        self._batch.make_durable()
        if not self._dry_run:
            remainders.keep(self._archive, reading, self._file.batch, self._file.file)
        if reading.to_remember and not self._dry_run:
            path = memory.keep(
                self._archive, reading.to_remember, self._file.batch, self._file.file
            )
            tally.notes.append(f"your answers are remembered in {path}")
        tally.notes += self._oddities.messages() + self._pairs
        titles, notes = shelf_import.take(
            self._archive, self._index, reading, self._file, self._dry_run
        )
        if reading.is_collection:
            tally.new, tally.updated = titles["new"], titles["updated"]
            tally.unchanged = titles["unchanged"]
        tally.notes += notes
        return tally

    def _take_play(self, position: int, play: Play) -> Outcome:
        source = replace(self._file, ids=play.ids, modified=play.modified, raw=play.raw)
        if shared := self._shared.same.get(position):
            what = "already here from a friend's backup, as the game in brackets, and counted once"
            self._oddities.add(f"{_named(play.details)} ({shared.header.game})", what)
            return "unchanged"
        match = self._matcher.match(position)
        if match is not None:
            self._uuids.update(id for kind, id in match.game.ids if kind == "bgstats")
            return self._update(match, play, source)
        if source.kind in SHEETS and play.ids.get("bgstats") in self._uuids:
            # Rows that were copied from another play's must not leave under its ids.
            copied = lasting_ids(play.ids.items())
            source = replace(source, ids=dict(p for p in play.ids.items() if p not in copied))
        self._uuids.add(play.ids.get("bgstats", ""))
        is_kept = is_random(play.game or "") or bool(lasting_ids(source.ids.items()))
        id = self._free_id(play.game if is_kept else None, source)
        details = self._identified(play.details)
        rows = score_sheets.as_lines(play.rows, details)
        self._store(
            Draft(
                PLAIN_SHEET, details, id=id, source=source, simulated=play.simulated, imported=rows
            )
        )
        self._note_doubt(details, self._matcher.doubts.get(position))
        if like := self._shared.likely.get(position):
            names = listing([seat.name for seat in details.seats])
            self._pairs.append(
                f"{_named(details)} with {names} looks like {like.header.game} from a friend's "
                f"backup; if it is the same play, `istanbul void {id}` counts it once"
            )
        return "new"

    def _update(self, match: Match, play: Play, source: Source) -> Outcome:
        game = match.game
        if game.removed:
            return self._revise_play(game, source, play)
        if match.standing == "copy":
            if contradicts(play.details, game):
                raise _differs(game)
            if precedence.fills_in(play.details, game):
                return self._revise_play(game, source, play)
        if match.standing != "own" or not precedence.may_revise(source, game):
            return "unchanged"
        details = self._identified(play.details)
        is_renumbered = source.kind in SHEETS and row_number(source.ids) != game.number
        if is_renumbered or precedence.is_newer(source, details, game, self._index.names):
            return self._revise_play(game, source, play)
        rows = score_sheets.as_lines(play.rows, details, game.reseatings)
        if precedence.has_other_rows(source, rows, game):
            return self._revise_play(game, source, play)
        return "unchanged"

    def _revise_play(self, game: IndexedGame, source: Source, play: Play) -> Outcome:
        """Rows that were corrected here stay, and so do those that another kind of source gave."""
        details, old = self._identified(play.details), game.imported_lines
        rows = score_sheets.as_lines(play.rows, details, game.reseatings)
        has_same_seats = continued(game.details.seats, details.seats) == (
            *range(len(game.details.seats)),
        )
        if game.has_own_lines and old and rows != old:
            if not has_same_seats:
                raise _differs(game)
            self._oddities.add(_named(details), "its rows stay as they were corrected here")
        is_silent = not rows and has_same_seats and game.giver_of_lines != source.kind
        is_kept = rows == old or game.has_own_lines or is_silent
        return self._revise(game, source, details, rows=None if is_kept else rows)

    def _take_draft(self, draft: Draft) -> Outcome:
        header, text = draft.records[0], draft.replay
        assert isinstance(header, r.Header) and header.source
        source = replace(self._file, ids=header.source.ids, raw=header.source.raw)
        result = text.standings if text.status == "finished" else None
        details = replace(likeness.scored(header.details, result), status=text.status)
        play = Play(source.ids, details, game=header.game)
        seen = list(self._index.having(*next(iter(source.ids.items()))))
        games = sorted(dict.fromkeys([*seen, *self._matcher.copies(play)]), key=lambda g: g.removed)
        if not text.history.entries and header.ruleset == PLAIN_SHEET:
            whole = [game for game in games if not game.removed and not game.is_result_only]
            if whole and whole[0].header.ruleset != PLAIN_SHEET:
                return self._update(Match(whole[0], "copy"), play, source)
        results = [
            game
            for game in games
            if game.header.ruleset != header.ruleset and game.is_result_only and not game.removed
        ]
        if any(game.voided for game in results):
            return "unchanged"
        for game in results:
            if game.corrected or not game.source or (result and contradicts(details, game)):
                raise _differs(game)
        game, outcome = self._take_whole(draft, play, source, games, seen)
        for replaced in results:
            # No revision can give a result the turns of another ruleset.
            self._append(replaced, r.Void(key=marked(REPLACEMENT, game.header.game)))
            what = "comes with its turns, and takes the place of the result in brackets"
            self._oddities.add(f"{game.header.game} ({replaced.header.game})", what)
        return "updated" if results else outcome

    def _take_whole(
        self,
        draft: Draft,
        play: Play,
        source: Source,
        games: Sequence[IndexedGame],
        seen: Sequence[IndexedGame],
    ) -> tuple[IndexedGame, Outcome]:
        header = draft.records[0]
        assert isinstance(header, r.Header)
        doubt = self._matcher.namesake(play)
        for game in games:
            if game in seen and not game.removed:
                return game, "unchanged"
            if game.header.ruleset == header.ruleset:
                if outcome := self._catch_up(game, draft.replay, play, source):
                    return game, outcome
                doubt = None if game.removed else game
        id = self._free_id(header.game, source)
        draft.records[0] = replace(header, game=id, source=source)
        game = self._store(draft)
        self._note_doubt(header.details, doubt)
        return game, "new"

    def _catch_up(
        self, game: IndexedGame, text: Replay, play: Play, source: Source
    ) -> Outcome | None:
        """Take what a text has beyond the game. None if it turns out to be another game."""
        self._batch.flush()
        if self._dry_run and not game.path.exists():
            return "updated"
        ours = Game(game.path).replay
        our_moves, their_moves = ([line.move for line in each.lines] for each in (ours, text))
        continues = our_moves == their_moves[: len(our_moves)]
        is_longer = len(their_moves) > len(our_moves)
        is_earlier = their_moves == our_moves[: len(their_moves)] and (
            not continues or text.status == "playing" != ours.status
        )
        # A sheet that came by way of another app has lost what only the text can say.
        mends_rows = not (continues or game.has_own_lines) and len(their_moves) >= len(our_moves)
        is_same_file = is_same_place(game.source, source) and not game.corrected
        kinship = self._reading.kinship(ours, text, game.source if is_same_file else None)
        if game.removed:
            if not continues:
                return None
        elif kinship == "mended":
            pass
        elif kinship == "held" or digest(ours) == digest(text):
            return "unchanged"
        elif kinship == "other" and not game.corrected:
            return None
        elif game.is_from_a_play and (not our_moves or mends_rows):
            if text.status == "finished" and contradicts(play.details, game):
                raise _differs(game)
            if not (is_longer or mends_rows) and not precedence.fills_in(text.details, game):
                return "unchanged"
            if game.corrected:
                raise _differs(game)
        elif is_earlier and not game.corrected:
            return "unchanged"
        elif not continues or game.corrected or not game.source:
            is_certain = is_random(play.game or "") or (
                game.lasting_ids and lasting_ids(play.ids.items())
            )
            if continues or is_certain or game.corrected or is_same_place(game.source, source):
                raise _differs(game)
            return None
        return self._revise(game, source, text.history.details, _further(ours, text, source.batch))

    def _free_id(self, wanted: str | None, source: Source) -> str:
        """The same on every machine, and after an interruption."""
        own = next(iter(source.ids.items()))
        derived = (game_id(own[0], f"{own[1]}/{n}" if n else own[1]) for n in count())
        if wanted and self._archive.is_id(wanted):
            if wanted.casefold() not in self._index.by_game:
                return wanted
            if not is_random(wanted):
                derived = (f"{wanted[:40]}-{id[:6]}" for id in derived)
        return next(id for id in derived if id.casefold() not in self._index.by_game)

    def _store(self, draft: Draft) -> IndexedGame:
        header = draft.records[0]
        assert isinstance(header, r.Header)
        self._check(header.details)
        if header.game in self._batch:
            raise IstanbulError(f"its log {header.game} cannot be read; run `istanbul verify`")
        records = draft.finished_records()
        game = IndexedGame.of(self._batch.write(header.game, as_log(records)), records)
        self._index.add(game)
        return game

    def _revise(
        self,
        game: IndexedGame,
        source: Source,
        details: Details,
        lines: Sequence[r.Record] = (),
        rows: tuple[r.Line, ...] | None = None,
    ) -> Outcome:
        """Importing again undoes a removal, though never the user's own `void`."""
        self._check(details)
        was_removed = game.removed
        restoring = [r.Restore(key=marked(REMOVAL))] * was_removed
        revision = r.Revision(source=source, details=details, lines=rows)
        self._append(game, *lines, revision, *restoring)
        return "new" if was_removed else "updated"

    def _append(self, game: IndexedGame, *records: r.Record) -> None:
        if self._dry_run:
            game.foresee(records)
        else:
            self._batch.flush()  # This same run may have brought the game.
            opened = Game(game.path)
            opened.step(lambda _: records)
            game.reread(opened.records)
        self._index.add(game)

    def _check(self, details: Details) -> None:
        """What `log` would refuse is refused, and what is probably a slip is named."""
        players, seated = self._index.names.players, dict[str, Seat]()
        for seat in details.seats:
            other = seated.setdefault(players.id(seat.player), seat) if seat.player else seat
            if other is not seat:
                raise IstanbulError(
                    f"{seat.name} is listed twice; give two people different names"
                    if other.player == seat.player
                    else f"{other.name} and {seat.name} are one player here, who cannot have two "
                    "seats; change a name in the file, or see `istanbul players history`"
                )
        # It is already tomorrow somewhere.
        if details.played_on and details.played_on > date.today() + timedelta(days=1):
            self._oddities.add(_named(details), "the date lies in the future, and is kept")

    def _note_doubt(self, details: Details, game: IndexedGame | None) -> None:
        if game is not None:
            new, old = _named(details), _named(game.details)
            other = game.header.game + f", which is {old}" * (old != new)
            self._oddities.add(f"{new} ({other})", _DOUBT)

    def _resolve_titles(self) -> None:
        plays = (play.details for play in self._reading.plays)
        titles = (title for details in plays for title in (details.title, *details.expansions))
        self._title_ids, joined = self._index.titles.resolve(titles)
        for name, known_as in joined.items():
            what = "taken for the title that has the same id on BoardGameGeek"
            self._oddities.add(f"{name} is {known_as}", what)

    def _identified(self, details: Details) -> Details:
        def title(old: Title) -> Title:
            return replace(old, id=self._title_ids[title_key(old)])

        return replace(
            details,
            title=title(details.title),
            seats=tuple(self._seats(details)),
            expansions=tuple(map(title, details.expansions)),
        )

    def _seats(self, details: Details) -> Iterator[Seat]:
        seated: set[str] = set()
        said: set[Hashable] = set()
        for seat in details.seats:
            if seat.player is None:
                yield seat
                continue
            id = self._index.players.resolve(seat.name, seat.ids, seated)
            if (person := (name_key(seat.name), *seat.ids.items())) in said:
                what = "a name that has two seats in a play is taken for two people"
                self._oddities.add(numbered(seat.name, id), what)
            seated.add(id)
            said.add(person)
            yield replace(seat, player=id, name=numbered(seat.name, id))


def _named(details: Details) -> str:
    return details.title.name + (f" on {details.played_on}" if details.played_on else "")


def _differs(game: IndexedGame) -> IstanbulError:
    return IstanbulError(f"the game {game.header.game} is already here and differs; yours is kept")


def _further(ours: Replay, text: Replay, batch: str) -> list[r.Record]:
    """The lines that a text mends, and the lines and notes that it has beyond a game."""
    mended = [
        r.Fix(target=old.entry.id, line=new.entry.line, key=marked(EXTENSION, batch))
        for old, new in zip(ours.lines, text.lines, strict=False)
        if old.move != new.move
    ]
    added = [
        codec.stamp(r.Add(line=line.entry.line, key=marked(EXTENSION, batch)))
        for line in text.lines[len(ours.lines) :]
    ]
    targets = [None, *(line.entry.id for line in ours.lines), *(record.id for record in added)]
    notes = [
        r.Note(target=target, text=note, key=marked(EXTENSION, batch))
        for target, line in zip(targets, [None, *text.lines], strict=True)
        for note in text.notes(line)
        if note not in ours.history.notes_on.get(target, ())
    ]
    return [*mended, *added, *notes]
