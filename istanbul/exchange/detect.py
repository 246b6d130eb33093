"""Recognising files by their content, and reading them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from istanbul import limits
from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange import decoding, folders, formats, moves
from istanbul.exchange.collection import as_csv as collection
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import asking
from istanbul.exchange.sheets.background import Background
from istanbul.exchange.sheets.book import SheetFile
from istanbul.text import listing, one_line, plural, read_limited

_REFUSAL = re.compile(r"(401|429|unauthori[sz]ed|rate limit|too many requests)[^,;]*", re.I)
# The few hints that a format other than a spreadsheet has a use for.
_HEEDED = {"bgg": ("date_order", "lowest_wins"), "bgstats": ("date_order",)}


def read_files(
    paths: Sequence[Path],
    hints: Hints,
    archive: Archive | None = None,
    ask: asking.Asker | None = None,
) -> list[tuple[str, Reading]]:
    """Each file's name and reading. A folder stands for the files in it.

    The archive is only read, for what it knows of a sheet. `ask` settles a sheet's doubts.
    """
    readings, background = [], Background(archive)
    setups: dict[Path, str] = {}
    turns: dict[Path, str] = {}
    for path in folders.files(paths):
        data = read_limited(path, limits.IMPORT_BYTES)
        with _naming(path):
            file = SheetFile(path, data)
            text, guesses = ("", []) if file.is_workbook else decoding.text_of(data, hints.encoding)
            if text and (reading := _in_a_known_format(text, hints)):
                reading.warnings += guesses + _idle_options(hints, reading.kind)
                readings.append((path.name, path, reading))
            elif file.is_workbook and collection.is_in(file.book(None, None)):
                reading = collection.from_book(file.book(None, None))
                reading.warnings += _idle_options(hints, reading.kind)
                readings.append((path.name, path, reading))
            elif text and not (hints.sql or hints.recipe) and folders.is_half_a_game(text):
                (setups if moves.is_setup(text) else turns)[path] = text
            else:
                readings.append((path.name, path, asking.read(file, hints, background, ask)))
    if hints.house_rules and not setups and not turns:
        raise IstanbulError("--set is only for a board game in a setup file and a moves file")
    for setup, played in folders.pairs(list(setups), list(turns)):
        with _naming(f"{setup} and {played}"):
            draft = moves.read(setups[setup], turns[played], hints.house_rules)
        flags = [f"turn {flag.turn} is flagged: {flag.message}" for flag in draft.replay.flags]
        flags += _idle_options(hints, "moves")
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
    except asking.DoubtError:
        raise
    except IstanbulError as error:
        raise IstanbulError(f"cannot import {path}: {error}") from None


def _in_a_known_format(text: str, hints: Hints) -> Reading | None:
    for reader in formats.readers():
        if reader.recognises(text):
            reading: Reading | None = reader.read(text, hints)
            if reading and (hints.sql or hints.recipe):
                raise IstanbulError("--sql and --recipe are for spreadsheets, and this is none")
            return reading
    if _REFUSAL.match(text.strip()) and len(text) < 500 and len(text.strip().splitlines()) == 1:
        raise IstanbulError(f"it holds a server's error instead of plays: {one_line(text)}")
    return None


def _idle_options(hints: Hints, kind: str) -> list[str]:
    """A warning and no refusal, since the options may be meant for another of the files."""
    heeded, unset = {"encoding", "house_rules", *_HEEDED.get(kind, ())}, vars(Hints())
    given = [name for name, value in vars(hints).items() if value != unset[name]]
    flags = {"columns": "column", "sheets": "sheet"}
    flags["lowest_wins"] = "lowest-wins" if hints.lowest_wins else "highest-wins"
    idle = [f"--{flags.get(name, name.replace('_', '-'))}" for name in given if name not in heeded]
    return [f"{listing(idle)} had no effect on a file of this kind"] * bool(idle)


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
