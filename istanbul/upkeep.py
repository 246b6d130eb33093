"""Finding damage in an archive, and mending it without dropping anything."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.log import codec, disk
from istanbul.log import records as r
from istanbul.log.details import Parent
from istanbul.log.file import SUFFIX, scan_file
from istanbul.log.history import resolve
from istanbul.log.own_log import OwnLog
from istanbul.log.salvage import salvage
from istanbul.log.scan import Scan
from istanbul.people.book import LOG as NAMES_LOG
from istanbul.shelf.book import LOG as SHELF_LOG
from istanbul.shelf.book import shelf_in
from istanbul.text import plural

_MOST_FINDINGS = 20
_OWN_LOGS = (NAMES_LOG, SHELF_LOG)


@dataclass(frozen=True)
class Finding:
    message: str
    harmless: bool = False


def verify(archive: Archive, path: Path) -> list[Finding]:
    try:
        found = scan_file(path)
        if found.damage:
            return _damage(path, found)
        archive.open_listed(path) if _is_in(archive, path) else archive.open(str(path))
    except (IstanbulError, OSError) as error:
        message = explain(error)
        return [Finding(message if str(path) in message else f"{path}: {message}")]
    if found.torn:
        message = (
            f"an interrupted write, which is no data; the next one moves it to {path.name}.torn"
        )
        return [Finding(f"{path}, line {found.lines[-1] + 1}: {message}", harmless=True)]
    return []


def _damage(path: Path, found: Scan) -> list[Finding]:
    named, rest = found.damage[:_MOST_FINDINGS], len(found.damage) - _MOST_FINDINGS
    findings = [Finding(f"{path}, line {each.line}: {each.reason}") for each in named]
    return findings + [Finding(f"{path}: and {plural(rest, 'more line')}")] * (rest > 0)


def verify_own_log(archive: Archive, log: OwnLog) -> list[Finding]:
    """What is wrong with the archive's log of names, or with that of the shelf."""
    problem = (archive.names() if log is NAMES_LOG else shelf_in(archive.folder)).problem
    return ([Finding(problem)] if problem else []) + [
        Finding(f"{copy} is a copy of {log.file_name}, and its {log.holds} are not in force")
        for copy in log.copies(archive.folder)
    ]


def repair_own_log(archive: Archive, log: OwnLog) -> list[str]:
    if not verify_own_log(archive, log):
        return []
    with archive.lock(log.name):
        return log.repair(archive.folder)


def clear_leftovers(archive: Archive) -> int:
    """Delete the temporary files of writers that were killed, and say how many there were."""
    folder = archive.folder
    drafts = [*folder.glob(disk.DRAFTS), *folder.glob(f"*/{disk.DRAFTS}")]
    if not drafts:
        return 0
    # Earlier releases do not lock each temporary file, but hold this while they store games.
    with archive.lock("create"):
        return sum(map(disk.remove_if_abandoned, drafts))


def repair_archive(
    archive: Archive, games: Sequence[str] = (), accept_edits: bool = False
) -> Iterator[list[str] | IstanbulError | OSError]:
    """Mend the games named, or everything. Yields what was done to each log, or why it failed."""
    # A copy is compared with its original, so the shorter names are mended first.
    paths = sorted(_paths(archive, games), key=lambda path: len(path.name))
    jobs = [partial(repair, archive, path, accept_edits) for path in paths]
    jobs += [] if games else [partial(repair_own_log, archive, log) for log in _OWN_LOGS]
    for job in jobs:
        try:
            yield job()
        except (IstanbulError, OSError) as error:
            yield error


def verify_archive(
    archive: Archive, games: Sequence[str] = (), progress: Callable[[int, int], None] | None = None
) -> list[list[Finding]]:
    """The findings for each log of the games named, or of the whole archive."""
    paths, findings = _paths(archive, games), []
    for done, path in enumerate(paths, 1):
        findings.append(verify(archive, path))
        if progress:
            progress(done, len(paths))
    if not games:
        findings += filter(None, (verify_own_log(archive, log) for log in _OWN_LOGS))
    return findings


def _paths(archive: Archive, games: Sequence[str]) -> list[Path]:
    if games:
        return [archive.find(game) for game in games]
    return sorted(Path(log.path) for log in archive.logs().values())


def _is_in(archive: Archive, path: Path) -> bool:
    return path.parent.resolve() == archive.folder.resolve()


def repair(archive: Archive, path: Path, accept_edits: bool = False) -> list[str]:
    """Mend one log, and say what was done. The original stays beside it under another name."""
    found = scan_file(path)
    # A sound log is not even locked, so that it may be read-only.
    if not found.damage and _header(found.records).game == path.name.removesuffix(SUFFIX):
        return []
    with disk.locked(path):
        found = scan_file(path)
        done = list(_mend(path, found, accept_edits)) if found.damage else []
        if path.exists() and _is_in(archive, path):
            done += _settle_copy(archive, path)
    return done


def _header(records: list[r.Record]) -> r.Header:
    header = records[0]
    assert isinstance(header, r.Header)
    return header


def _spare_name(path: Path, ending: str) -> Path:
    names = (path.with_name(f"{path.name}.{ending}{f'-{n}' if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists())


def _mend(path: Path, found: Scan, accept_edits: bool) -> Iterator[str]:
    saved = salvage(found, accept_edits)
    if not saved.branches:
        advice = "" if accept_edits else "if you changed it on purpose, use --accept-edits; else "
        raise IstanbulError(
            f"{path}: line 1, the header, is lost, so the file is left as it is; "
            f"{advice}restore it from a backup or move it out of the archive"
        )
    original = _spare_name(path, "damaged")
    disk.write_whole(original, path.read_bytes())
    main, *others = saved.branches
    for branch in others:
        if not _holds(main, branch):
            yield _keep_branch(Archive(path.parent), main, branch)
    disk.sync_folder(path.parent)
    disk.write_whole(path, codec.chain(main))
    disk.sync_folder(path.parent)
    yield f"{path}: kept {plural(len(main), 'record')}; the original is {original.name}"
    for damage in saved.accepted:
        yield f"  line {damage.line} is accepted as it stands"
    for damage in saved.lost:
        yield f"  line {damage.line} is lost; `istanbul insert` can put a missing turn back"


def _holds(log: list[r.Record], other: list[r.Record]) -> bool:
    """Whether the log has all that the other has, in its order. A repair may have left gaps."""
    remaining = map(_substance, log)
    return all(record in remaining for record in map(_substance, other))


def _substance(record: r.Record) -> r.Record:
    """The record without what differs when it is renumbered, or imported on two machines."""
    record = replace(record, seq=0, prev="")
    if isinstance(record, r.Header | r.Revision) and record.source:
        source = replace(record.source, batch="", file="", path="", digest="", series="")
        return replace(record, id="", at=r.Record().at, source=source)
    return record


def _keep_branch(archive: Archive, main: list[r.Record], branch: list[r.Record]) -> str:
    """Store another continuation of a game as a game of its own, left out of the statistics."""
    header = _header(branch)
    known = {record.id for record in main}
    shared = [header, *(record for record in branch[1:] if record.id in known)]
    turn = sum(not entry.line.aside for entry in resolve(shared).entries)
    # Named after its last record, so that repeating an interrupted repair finds it again.
    id = f"{header.game[:80]}-{branch[-1].id}"
    # Exports go by the header's id. Every machine derives the same one, and so the same file.
    own_id = r.id_from(blake2b(id.encode(), digest_size=10).digest())
    header = replace(header, id=own_id, game=id, parent=Parent(header.game, turn))
    if not archive.path_of(id).exists():
        with archive.storing_many() as batch:
            batch.write(id, codec.chain(map(_uncounted, [header, *branch[1:]])))
    return f"another continuation from turn {turn} is kept as the game {id}, which is not counted"


def _uncounted(record: r.Record) -> r.Record:
    """Any record that can make a game count, or make a later import take it for the original."""
    if isinstance(record, r.Header | r.Revision):
        source = record.source and replace(record.source, ids={})
        return replace(record, details=replace(record.details, counted=False), source=source)
    if isinstance(record, r.Edit) and "counted" in record.fields:
        return replace(record, fields=record.fields | {"counted": False})
    return record


def _settle_copy(archive: Archive, path: Path) -> list[str]:
    """Deal with a log under the wrong name, such as a sync tool's conflicted copy."""
    copy = scan_file(path).records
    header = _header(copy)
    if header.game == path.name.removesuffix(SUFFIX):
        return []
    home = archive.path_of(header.game)
    if not home.exists() or home.samefile(path):
        path.rename(home)
        disk.sync_folder(archive.folder)
        return [f"{path} is renamed to {home.name}, after the game that it holds"]
    with disk.locked(home):
        main = archive.open_listed(home).records
        if _holds(main, copy):
            outcome = f"it holds nothing that {home.name} lacks"
        elif _holds(copy, main):
            disk.write_whole(home, path.read_bytes())
            disk.sync_folder(archive.folder)
            outcome = f"its newer records are now in {home.name}"
        else:
            outcome = _keep_branch(archive, main, copy)
    spare = path.rename(_spare_name(path, "copy"))
    disk.sync_folder(archive.folder)
    return [f"{path} is set aside as {spare.name}: {outcome}"]
