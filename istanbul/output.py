"""Files that a user asks for. Each appears whole or not at all, and never in a log's place."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.log import disk

# What the archive keeps at its top: logs and settings, with the spare copies that have a further
# ending, its folders, and hidden things such as the cache and git's files. The rest is the user's.
_KEPT_NAME = re.compile(
    r"\..*|pads|recipes|sources|.*\.(jsonl|log|toml)(\W.*)?", re.IGNORECASE | re.DOTALL
)
_LOG_START = re.compile(rb'^(\xef\xbb\xbf)?\{"type":"game","seq":1,', re.MULTILINE)


def write_output(archive: Archive, path: Path, data: bytes) -> None:
    refuse_archive_files(archive, [path])
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_bytes(data)
    else:
        disk.write_whole(_real(path), data)


def write_output_folder(archive: Archive, folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files into a folder, which is made if need be, or none of them."""
    paths = {folder / name: data for name, data in files.items()}
    refuse_archive_files(archive, paths)
    for path in paths:
        if path.exists() and not path.is_file():
            raise IstanbulError(f"{path} is not a file; move it away, or choose another folder")
    folder = _real(folder)
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        disk.write_each_whole({_real(path): data for path, data in paths.items()})
    except BaseException:
        for each in made:
            with suppress(OSError):
                each.rmdir()
        raise


def refuse_archive_files(archive: Archive, paths: Iterable[Path]) -> None:
    """Refuse a path that is, or would become, a file of the archive, however it is spelled."""
    home = _real(archive.folder)
    kept = list(_kept_entries(home))
    linked = [_real(Path(entry.path)) for entry in kept if entry.is_symlink()]
    for path in paths:
        real = _real(path)
        if _parts_below(real, home) is not None:
            raise IstanbulError(f"{path} is the archive's folder, or holds it; choose another name")
        inside = _parts_below(home, real)
        if (
            (inside and _KEPT_NAME.fullmatch(inside[0]))
            or any(_parts_below(target, real) is not None for target in linked)
            or _is_hard_link(real, kept)
        ):
            raise IstanbulError(
                f"{path} is a name that the archive keeps for its own files; nothing was written. "
                f"Choose one outside {archive.folder}"
            )
        if _is_log(real):
            raise IstanbulError(f"{path} looks like a game's log; choose another name")


def _real(path: Path) -> Path:
    # Before Python 3.13, `resolve` raises RuntimeError for a loop of links.
    return Path(os.path.realpath(path))


def _parts_below(folder: Path, path: Path) -> tuple[str, ...] | None:
    """The way down from the folder to the path, or None if the path lies elsewhere."""
    for above in (path, *path.parents):
        if _is_same(above, folder):
            return path.parts[len(above.parts) :]
    return None


def _is_same(one: Path, other: Path) -> bool:
    """The disk decides, since it may ignore case or be mounted twice."""
    try:
        return one.samefile(other)
    except OSError:
        return not one.exists() and not other.exists() and str(one).lower() == str(other).lower()


def _kept_entries(folder: Path | str, at_top: bool = True) -> Iterator["os.DirEntry[str]"]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not at_top or _KEPT_NAME.fullmatch(entry.name):
                yield entry
                if entry.name != ".git" and entry.is_dir(follow_symlinks=at_top):
                    yield from _kept_entries(entry.path, at_top=False)


def _is_hard_link(path: Path, kept: Iterable["os.DirEntry[str]"]) -> bool:
    if not path.is_file() or path.stat().st_nlink < 2:
        return False
    return any(_is_same(path, Path(entry.path)) for entry in kept)


def _is_log(path: Path) -> bool:
    """Of any archive: the one in use may not be the one that the user has in mind."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return bool(_LOG_START.search(file.read(256)))
    return False
