"""Recognising files by their content, and reading them."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import moves
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.bgstats import reading as bgstats
from istanbul.exchange.gametext import reading as gametext
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import grid, tabs, workbook
from istanbul.exchange.sheets import reading as sheets
from istanbul.text import decode, listing, one_line, plural, read_limited

_SUFFIXES = (".json", ".bgsplay", ".xml", ".csv", ".tsv", ".xlsx", ".txt")
_SNIFFED = 8_000
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an xls workbook or one with a password; save it as plain xlsx or CSV",
    b"%PDF": "a PDF; export the plays as CSV or xlsx",
    b"\x1f\x8b": "packed with gzip; unpack it first",
    b"SQLite format": "a database; export the plays as CSV",
    b'{"type":"game"': "a game's log; copy it into the archive's folder instead",
}
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])")
_XML_ENCODING = re.compile(rb"""<\?xml[^>]{0,60}encoding=["']([\w-]+)""")
_REFUSAL = re.compile(r"(401|429|unauthori[sz]ed|rate limit|too many requests)[^,;]*", re.I)


def read_files(paths: Sequence[Path], hints: Hints) -> list[tuple[str, Reading]]:
    """Each file's name and reading. A folder stands for the files in it."""
    readings = []
    setups: dict[Path, str] = {}
    turns: dict[Path, str] = {}
    for path in _files(paths):
        data = read_limited(path, limits.IMPORT_BYTES)
        with _naming(path):
            if workbook.recognises(data):
                readings.append((path.name, tabs.read(workbook.grids(data), hints)))
            elif reading := _read_text(text := _text(data, hints), hints):
                readings.append((path.name, reading))
            else:
                (setups if moves.is_setup(text) else turns)[path] = text
    if hints.house_rules and not setups and not turns:
        raise IstanbulError("--set is only for a board game in a setup file and a moves file")
    for setup, played in _pairs(list(setups), list(turns)):
        with _naming(f"{setup} and {played}"):
            draft = moves.read(setups[setup], turns[played], hints.house_rules)
        flags = [f"turn {flag.turn} is flagged: {flag.message}" for flag in draft.replay.flags]
        understood = [
            f"a board game of {plural(draft.replay.turn, 'turn')}, set up by {setup.name}"
        ]
        reading = Reading("moves", drafts=[draft], warnings=flags, understood=understood)
        readings.append((f"{played.absolute().parent.name}/{played.name}", reading))
    _warn_of_missing_pages([reading for _, reading in readings])
    return [(one_line(name), reading) for name, reading in readings]


def _pairs(setups: list[Path], turns: list[Path]) -> Iterator[tuple[Path, Path]]:
    """Each setup with its moves: by folder and name, then by folder, then in the order given."""

    def stem(path: Path) -> str:
        return re.sub("setup|moves", "", path.stem.lower())

    for key in (lambda p: (p.absolute().parent, stem(p)), lambda p: p.absolute().parent, bool):
        for setup in list(setups):
            if played := next((each for each in turns if key(each) == key(setup)), None):
                setups.remove(setup)
                turns.remove(played)
                yield setup, played
    for alone, lacking in ((setups, "moves"), (turns, "setup")):
        if alone:
            raise IstanbulError(
                f"cannot import {alone[0]}: it is half of a board game; name its {lacking} file "
                "too, or the folder that holds both"
            )


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        yield from _in_folder(path) if path.is_dir() else [path]


def _in_folder(folder: Path) -> list[Path]:
    found = [
        file
        for file in sorted(folder.iterdir())
        if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~" and file.is_file()
    ]
    if not found:
        raise IstanbulError(f"the folder {folder} holds no {listing(_SUFFIXES, 'or')} file")
    # A folder with a board game in it is that game, whatever notes lie beside it.
    starts = {file: decode(_start(file)) for file in found}
    halves = [file for file, text in starts.items() if _is_half_a_game(text)]
    return halves or found


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_SNIFFED)


def _is_half_a_game(text: str) -> bool:
    with suppress(IstanbulError):
        return moves.is_setup(text[:_SNIFFED]) or moves.is_moves(text[:_SNIFFED])
    return False


@contextmanager
def _naming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except IstanbulError as error:
        raise IstanbulError(f"cannot import {path}: {error}") from None


def _text(data: bytes, hints: Hints) -> str:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise IstanbulError(f"it is {kind}")
    text = _decoded(data, hints.encoding)
    if len(re.findall("[\0-\x08\x0e-\x1a]", text[:2000])) > 20:
        raise IstanbulError("it is not text, and not an xlsx workbook")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise IstanbulError("it is empty")
    return text


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            raise IstanbulError(f"it cannot be read as {encoding}: {error}") from None
    text = decode(data)
    if b"\0" in data[:4] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return text
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    if declared := _XML_ENCODING.match(data):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode())
    # Western words have an accent here and there; other scripts come out as runs of them.
    if garbled := re.search(
        r"[^\0-\x7f]{4,}|\w*(?:\ufffd|Ã[^\0-\x7f])\w*", text[: limits.MEGABYTE]
    ):
        raise IstanbulError(
            f"it is neither UTF-8 nor Western text ('{garbled[0][:20]}'); save it as UTF-8, "
            "or name its encoding, as in --encoding cp1251"
        )
    return text


def _read_text(text: str, hints: Hints) -> Reading | None:
    """None for the setup or the moves of a board game, which are read together."""
    if bgstats.recognises(text):
        return bgstats.read(text, hints)
    if bgg.recognises(text):
        return bgg.read(text, hints)
    if gametext.recognises(text):
        return gametext.read(text)
    if _is_half_a_game(text):
        return None
    if _REFUSAL.match(text.strip()) and len(text) < 500 and len(text.strip().splitlines()) == 1:
        raise IstanbulError(f"it holds a server's error instead of plays: {one_line(text)}")
    return sheets.read_csv(grid.from_csv(text, hints), hints)


def _warn_of_missing_pages(readings: Sequence[Reading]) -> None:
    found: dict[tuple[str, int], set[str]] = defaultdict(set)
    last: dict[tuple[str, int], Reading] = {}
    for reading in readings:
        for owner, total, ids in reading.promised:
            found[owner, total] |= ids
            last[owner, total] = reading
    for (owner, total), ids in found.items():
        if len(ids) < total:
            last[owner, total].warnings.append(
                f"BoardGameGeek counts {total} plays, and these pages hold {len(ids)}; "
                "unless you have imported the others, save pages until one is empty"
            )
