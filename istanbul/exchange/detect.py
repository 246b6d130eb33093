"""Recognising files by their content, and reading them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import decoding, folders, formats, moves
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import grid, tabs, workbook
from istanbul.exchange.sheets import reading as sheets
from istanbul.text import one_line, plural, read_limited

_REFUSAL = re.compile(r"(401|429|unauthori[sz]ed|rate limit|too many requests)[^,;]*", re.I)


def read_files(paths: Sequence[Path], hints: Hints) -> list[tuple[str, Reading]]:
    """Each file's name and reading. A folder stands for the files in it."""
    readings = []
    setups: dict[Path, str] = {}
    turns: dict[Path, str] = {}
    for path in folders.files(paths):
        data = read_limited(path, limits.IMPORT_BYTES)
        with _naming(path):
            if workbook.recognises(data):
                readings.append((path.name, path, tabs.read(workbook.grids(data), hints)))
                continue
            text, guesses = decoding.text_of(data, hints.encoding)
            if reading := _read_text(text, hints):
                reading.warnings += guesses
                readings.append((path.name, path, reading))
            else:
                (setups if moves.is_setup(text) else turns)[path] = text
    if hints.house_rules and not setups and not turns:
        raise IstanbulError("--set is only for a board game in a setup file and a moves file")
    for setup, played in folders.pairs(list(setups), list(turns)):
        with _naming(f"{setup} and {played}"):
            draft = moves.read(setups[setup], turns[played], hints.house_rules)
        flags = [f"turn {flag.turn} is flagged: {flag.message}" for flag in draft.replay.flags]
        understood = [
            f"a board game of {plural(draft.replay.turn, 'turn')}, set up by {setup.name}"
        ]
        reading = Reading("moves", drafts=[draft], warnings=flags, understood=understood)
        readings.append((f"{played.absolute().parent.name}/{played.name}", played, reading))
    _warn_of_missing_pages([reading for *_, reading in readings])
    return [(one_line(name), replace(reading, path=path)) for name, path, reading in readings]


@contextmanager
def _naming(path: Path | str) -> Iterator[None]:
    try:
        yield
    except IstanbulError as error:
        raise IstanbulError(f"cannot import {path}: {error}") from None


def _read_text(text: str, hints: Hints) -> Reading | None:
    """None for the setup or the moves of a board game, which are read together."""
    for reader in formats.readers():
        if reader.recognises(text):
            reading: Reading = reader.read(text, hints)
            return reading
    if folders.is_half_a_game(text):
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
