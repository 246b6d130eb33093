"""Which files an import is about: those in a folder, and the two halves of a board game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from istanbul.errors import IstanbulError
from istanbul.exchange import formats, moves
from istanbul.exchange.sheets.guesser import headings
from istanbul.text import decode, listing

_SUFFIXES = (
    *(ending for each in formats.FORMATS.values() if each.reader for ending in each.endings),
    *(".tsv", ".xlsx", ".xls", ".ods"),
)
_SNIFFED = 8_000
_OF_PLAYS = {"id", "date", "title", "players", "score", "winner"}


def pairs(setups: list[Path], turns: list[Path]) -> Iterator[tuple[Path, Path]]:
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


def files(paths: Sequence[Path]) -> Iterator[Path]:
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
    halves = [file for file, text in starts.items() if is_half_a_game(text)]
    return halves or found


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_SNIFFED)


def is_half_a_game(text: str) -> bool:
    # The numbered rows of a sheet can look like moves, but its header cannot.
    first_line = re.split("[,;\t]", text[:_SNIFFED].partition("\n")[0])
    if len(_OF_PLAYS.intersection(map(headings.field_of, first_line))) > 1:
        return False
    with suppress(IstanbulError):
        return moves.is_setup(text[:_SNIFFED]) or moves.is_moves(text[:_SNIFFED])
    return False
