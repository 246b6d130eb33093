"""The sets of tiles, and words as tiles. A lower-case tile is a blank that stands for a letter."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

BLANK, THROUGH = "?", "."
RACK = 7
SetName = Literal[
    "english", "dutch", "french", "german", "norwegian", "polish", "spanish", "swedish", "other"
]

# For each value, its letters and how many there are of each. docs/scrabble.md has the sources.
_SETS = {
    "english": "1: A9 E12 I9 L4 N6 O8 R6 S4 T6 U4; 2: D4 G3; 3: B2 C2 M2 P2; 4: F2 H2 V2 W2 Y2; "
    "5: K1; 8: J1 X1; 10: Q1 Z1",
    "dutch": "1: A6 E18 I4 N10 O6; 2: D5 R5 S5 T5; 3: B2 G3 K3 L3 M3 P2; 4: F2 H2 J2 U3 V2 Z2; "
    "5: C2 W2; 8: X1 Y1; 10: Q1",
    "french": "1: A9 E15 I8 L5 N6 O6 R6 S6 T6 U6; 2: D3 G2 M3; 3: B2 C2 P2; 4: F2 H2 V2; "
    "8: J1 Q1; 10: K1 W1 X1 Y1 Z1",
    "german": "1: A5 D4 E15 I6 N9 R6 S7 T6 U6; 2: G3 H4 L3 O3; 3: B2 M4 W1 Z1; 4: C2 F2 K2 P1; "
    "6: Ä1 J1 Ü1 V1; 8: Ö1 X1; 10: Q1 Y1",
    "norwegian": "1: A7 D5 E9 I5 L5 N6 R6 S6 T6; 2: F4 G4 K4 M3 O4; 3: H3; 4: B3 J2 P2 U3 V3 Å2; "
    "5: Ø2; 6: Y1 Æ1; 8: W1; 10: C1",
    "polish": "1: A9 E7 I8 N5 O6 R4 S4 W4 Z5; 2: C3 D3 K3 L3 M3 P3 T3 Y4; 3: B2 G2 H2 J2 Ł2 U2; "
    "5: Ą1 Ę1 F1 Ó1 Ś1 Ż1; 6: Ć1; 7: Ń1; 9: Ź1",
    "spanish": "1: A12 E12 I6 L4 N5 O9 R5 S6 T4 U5; 2: D5 G2; 3: B2 C4 M2 P2; 4: F1 H2 V1 Y1; "
    "5: CH1 Q1; 8: J1 LL1 Ñ1 RR1 X1; 10: Z1",
    "swedish": "1: A8 D5 E7 I5 L5 N6 R8 S8 T8; 2: G3 H2 K3 M3 O5; 3: F2 V2 Ä2; 4: B2 P2 U3 Å2 Ö2; "
    "7: J1 Y1; 8: C1 X1; 10: Z1",
}
KNOWN_SETS = tuple(_SETS)


class TileSet(Struct, frozen=True):
    """Of a set that we do not know, `values` and `counts` are empty."""

    name: str
    values: dict[str, int]
    counts: dict[str, int]
    size: int

    def value_of(self, rack: str) -> int | None:
        """A rack is its tiles, or else their value as a number."""
        if is_count(rack):
            return int(rack)
        return sum(self.values.get(tile, 0) for tile in split(rack)) if self.size else None


@cache
def tile_set(name: str) -> TileSet:
    values, counts = {}, {}
    for group in _SETS[name].split("; ") if name in _SETS else ():
        value, _, tiles = group.partition(": ")
        for tile in tiles.split():
            letter = tile.rstrip("0123456789")
            values[letter], counts[letter] = int(value), int(tile[len(letter) :])
    counts = dict(sorted(counts.items())) | ({BLANK: 2} if counts else {})
    return TileSet(name, values, counts, sum(counts.values()))


def is_count(rack: str) -> bool:
    return rack.isascii() and rack.isdecimal() and len(rack) < 7


def split(word: str) -> Sequence[str]:
    """A tile with several letters stands in brackets, as in `[CH]E`."""
    if "[" not in word:
        return word
    return [several or one for several, one in re.findall(r"\[([^\[\]]+)\]|(.)", word)]


def joined(tiles: Iterable[str]) -> str:
    return "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles)


def lacking(wanted: Iterable[str], rack: str) -> str:
    """The tiles that are not on a rack."""
    return joined((Counter(wanted) - Counter(split(rack))).elements())
