"""Taking an import back. Its games are voided and its revisions undone, so nothing is lost."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

from istanbul.archive import Archive
from istanbul.errors import NotFoundError
from istanbul.exchange import remainders
from istanbul.exchange.importing import stamps
from istanbul.exchange.index import ArchiveIndex, IndexedGame
from istanbul.exchange.provenance import EXTENSION, REMOVAL, Provenance, Version, is_marked, marked
from istanbul.exchange.sheets import memory
from istanbul.game.game import Game, Steps
from istanbul.log import records as r
from istanbul.shelf import book
from istanbul.text import listing, name_key, one_line, plural, suggestion

_Key = tuple[str, str]
_MOST_NAMED = 10


@dataclass
class Import:
    """What is in force of one file in one run of `import`.

    `brought` are the games that it alone or first put in the archive, and `revised` the others
    that it changed. `paths` has where the file was. `shelved` are its lines on the shelf.
    """

    batch: str
    file: str
    at: datetime
    paths: set[str] = field(default_factory=set)
    brought: list[IndexedGame] = field(default_factory=list)
    revised: list[IndexedGame] = field(default_factory=list)
    remainders: set[_Key] = field(default_factory=set)
    shelved: set[str] = field(default_factory=set)


def _key(claim: Version) -> _Key:
    assert claim.source
    return claim.source.batch, claim.source.file


def _imports(archive: Archive, index: ArchiveIndex) -> list[Import]:
    found: dict[_Key, Import] = {}
    for game in index.by_game.values():
        claims = [] if game.removed else game.provenance.claims
        is_voided_by_hand = game.voided and not game.provenance.replaced_by
        for key, claim in {_key(claim): claim for claim in claims}.items():
            has_brought = key == _key(claims[0])
            if has_brought and is_voided_by_hand:
                continue
            each = found.setdefault(key, Import(*key, claim.at))
            (each.brought if has_brought else each.revised).append(game)
            each.at = max(each.at, claim.at)
            each.paths |= {claim.source.path} if claim.source and claim.source.path else set()
    early = {each.file: each for each in found.values() if not each.paths}
    for record, shelved in book.imports_in(book.LOG.intact(archive.folder)[0]):
        key = shelved.batch, shelved.file
        if key not in found and shelved.file not in early:
            found[key] = Import(*key, record.at, {shelved.path} - {""})
        (found.get(key) or early[shelved.file]).shelved.add(record.id)
    for kept in remainders.kept(archive):
        # Early imports kept no remainder, so importing their file again only completes them.
        key = kept.batch, kept.file
        owner = (
            found.get(key) or early.get(kept.file) or found.setdefault(key, Import(*key, kept.at))
        )
        owner.remainders.add(key)
    return sorted(found.values(), key=lambda each: each.at, reverse=True)


def imports(archive: Archive) -> list[Import]:
    """The newest first."""
    return _imports(archive, ArchiveIndex(archive))


def _parts(path: str) -> list[str]:
    return [part for part in name_key(path).replace("\\", "/").split("/") if part not in ("", ".")]


def _of_file(found: Sequence[Import], which: str) -> list[Import]:
    """Those from this very path, or else from a path that ends so."""
    path, typed = stamps.storable(Path(which)), _parts(one_line(which))

    def ends_so(each: Import) -> bool:
        names = [_parts(name) for name in (each.file, *each.paths)]
        if not each.paths:  # Early imports kept only the end of the path.
            return names[0][-len(typed) :] == typed[-len(names[0]) :]
        return any(name[-len(typed) :] == typed for name in names)

    # A board game's file is named with its folder, and that finds it too.
    return (
        [each for each in found if path in each.paths]
        or [each for each in found if typed and ends_so(each)]
        or [each for each in found if typed and _parts(each.file)[-2:-1] == typed[-1:]]
    )


def _select(found: Sequence[Import], which: str) -> tuple[list[Import], list[Import]]:
    """The imports that are meant, and the earlier ones from the same path, which are not."""
    batch = found[0].batch if found and which == "last" else which
    if chosen := [each for each in found if each.batch == batch]:
        return chosen, []
    chosen = _of_file(found, which)
    if not chosen:
        hint = suggestion(one_line(which), [each.file for each in found])
        raise NotFoundError(
            f"no games are left of an import '{one_line(which)}'"
            f"{hint or '; `istanbul unimport` lists them'}"
        )
    newest, *earlier = chosen
    if any(each.paths.isdisjoint(newest.paths) for each in earlier):
        named = [
            f"{each.batch} ({min(each.paths, default=each.file)}, "
            f"{each.at.astimezone():%Y-%m-%d %H:%M}, {plural(len(each.brought), 'play')})"
            for each in chosen[:_MOST_NAMED]
        ]
        raise NotFoundError(
            f"'{one_line(which)}' could be the import {listing(named, 'or')}; give its id or path"
        )
    return [newest], earlier


class Removal:
    """The taking back of the import that is meant by an id, a file, or 'last'.

    `removed` games go, `reverted` ones get their earlier details back, and `staying` ones remain
    as a later import has made them.
    """

    def __init__(self, archive: Archive, which: str) -> None:
        self._archive, self._index = archive, ArchiveIndex(archive)
        self.imports, self._earlier = _select(_imports(archive, self._index), which)
        self._keys = {(each.batch, each.file) for each in self.imports}
        self.removed: list[IndexedGame] = []
        self.reverted: list[IndexedGame] = []
        self.staying: list[IndexedGame] = []
        games = (game for each in self.imports for game in (*each.brought, *each.revised))
        for game in dict.fromkeys(games):
            chosen = [_key(claim) in self._keys for claim in game.provenance.claims]
            fate = self.removed if all(chosen) else self.reverted if chosen[-1] else self.staying
            fate.append(game)

    def describe(self) -> list[str]:
        files = ", ".join(dict.fromkeys(each.file for each in self.imports))
        edited = sum(game.corrected for game in self.removed)
        yours = f", {edited} with your corrections" if edited else ""
        told = [f"This will remove {plural(len(self.removed), 'play')} from {files}{yours}."]
        if self.reverted:
            plays = plural(len(self.reverted), "play")
            told.append(f"It will take back its updates to {plays}; your own edits stay.")
        if any(each.shelved for each in self.imports):
            told.append("What it brought to the shelf goes too; your own edits there stay.")
        if self.staying:
            plays = plural(len(self.staying), "play")
            told.append(f"{plays} that a later import has updated will stay as that left them.")
        if self._earlier:
            ids = ", ".join(each.batch for each in self._earlier[:_MOST_NAMED])
            told.append(f"What earlier imports of that file brought will stay ({ids}).")
        return [*told, "No other is touched."]

    def carry_out(self, progress: Callable[[int, int], None] | None = None) -> list[str]:
        """Gives a remark for each game that could not be put back entirely."""
        games, remarks = [*self.staying, *self.reverted, *self.removed], list[str]()
        gone = {game.header.game for game in self.removed}
        with self._archive.lock("import"):
            # These come first: once its games are gone, an import cannot be named again.
            with self._archive.lock(book.LOG.name):
                lines = {id for each in self.imports for id in each.shelved}
                book.take_back(self._archive.folder, lines)
            for game in self._index.by_game.values():
                if game.provenance.replaced_by in gone:
                    _append(Game(game.path), _reinstating)
            for key in {key for each in self.imports for key in each.remainders}:
                remainders.drop(self._archive, *key)
            for key in self._keys:
                memory.forget(self._archive, *key)
            for done, game in enumerate(games, 1):
                _append(Game(game.path), lambda now: list(_taking_back(now, self._keys, remarks)))
                if progress:
                    progress(done, len(games))
        return remarks


class _AlreadyDoneError(Exception):
    """Another process has taken the import back while this one was waiting for an answer."""


def _append(game: Game, plan: Steps) -> None:
    def steps(game: Game) -> Sequence[r.Record]:
        if records := plan(game):
            return records
        raise _AlreadyDoneError

    with suppress(_AlreadyDoneError):
        game.step(steps)


def _undo(record: r.Record) -> r.Undo:
    return r.Undo(target=record.id, key=marked(REMOVAL))


def _reinstating(game: Game) -> list[r.Record]:
    provenance = Provenance.of(game.records)
    return [_undo(provenance.void)] if provenance.void and provenance.replaced_by else []


def _taking_back(game: Game, keys: Collection[_Key], remarks: list[str]) -> Iterator[r.Record]:
    """An undo of the header changes nothing in the game, but ends its import's claim on it."""
    provenance = Provenance.of(game.records)
    chosen = [claim for claim in provenance.claims if _key(claim) in keys]
    if provenance.removed or not chosen:
        return
    is_last = len(chosen) == len(provenance.claims)
    undone = [claim for claim in chosen if not (is_last and claim is game.records[0])]
    left = [each for each in provenance.versions[1:] if each not in undone]
    lines = _imported_lines(game, left[-1].seq if left else 1)
    first = next((line.seq for line in lines if isinstance(line, r.Add)), game.seq)
    ours = {line.id for line in lines}
    if any(
        isinstance(record, r.Add | r.Insert) and record.seq > first and record.id not in ours
        for record in game.undo_tree.in_force.values()
    ):
        remarks += [f"game {game.id} keeps the imported turns, as yours follow them"] * (
            not is_last
        )
        lines = []
    yield from map(_undo, sorted([*lines, *undone], key=lambda each: each.seq, reverse=True))
    if is_last:
        yield r.Void(key=marked(REMOVAL))


def _imported_lines(game: Game, after: int) -> list[r.Record]:
    """The lines and notes in force that longer texts have added since a record."""
    found = [record for record in game.records if is_marked(record, EXTENSION)]
    for record in game.records:
        if isinstance(record, r.Revision) and record.source.kind == "text":
            found += [] if record.source.digest else _unmarked_lines(game.records[: record.seq])
    in_force = game.undo_tree.in_force
    found = [record for record in found if record.seq > after and record.id in in_force]
    return sorted(found, key=lambda record: record.seq)


def _unmarked_lines(records: Sequence[r.Record]) -> Sequence[r.Record]:
    """The first release did not mark them, but wrote them without a pause before its revision."""
    start = max(n for n, each in enumerate(records[:-1]) if not isinstance(each, r.Add | r.Note))
    pauses = [later.at - earlier.at for earlier, later in pairwise(records[start:])]
    enough = min(max(pauses), timedelta(seconds=1))
    last_pause = max(n for n, pause in enumerate(pauses) if pause >= enough)
    return records[start + last_pause + 1 : -1]
