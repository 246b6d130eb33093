"""Recognising files by their content, and reading them."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.bgstats import reading as bgstats
from istanbul.exchange.gametext import reading as gametext
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import grid, workbook
from istanbul.exchange.sheets import reading as sheets
from istanbul.text import decode, one_line, read_limited

_SUFFIXES = (".json", ".bgsplay", ".xml", ".csv", ".tsv", ".xlsx")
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
    for path in _files(paths):
        data = read_limited(path, limits.IMPORT_BYTES)
        with _naming(path):
            if workbook.recognises(data):
                reading = sheets.read_workbook(workbook.grids(data), hints)
            else:
                reading = _read_text(_text(data, hints), hints)
        readings.append((one_line(path.name), reading))
    _warn_of_missing_pages([reading for _, reading in readings])
    return readings


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        found = [
            file
            for file in sorted(path.iterdir())
            if file.suffix.lower() in _SUFFIXES and file.name[0] not in ".~" and file.is_file()
        ]
        if not found:
            raise IstanbulError(f"the folder {path} holds no {', '.join(_SUFFIXES)} file")
        yield from found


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


def _read_text(text: str, hints: Hints) -> Reading:
    if bgstats.recognises(text):
        return bgstats.read(text, hints)
    if bgg.recognises(text):
        return bgg.read(text, hints)
    if gametext.recognises(text):
        return gametext.read(text)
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
