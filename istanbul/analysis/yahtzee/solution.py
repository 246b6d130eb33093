"""The solver's table, which is worked out on first use and kept in the user's cache folder."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress

import msgspec
import numpy as np

from istanbul.analysis.yahtzee import solver
from istanbul.analysis.yahtzee.card import Card, Rules
from istanbul.log import disk, kept

_REVISION = 1


class Solution:
    def __init__(self, rules: Rules, progress: Callable[[int, int], None]) -> None:
        digest = hashlib.sha256(msgspec.json.encode((_REVISION, rules))).hexdigest()[:16]
        path = kept.for_all_archives(f"yahtzee-{digest}.npz")
        try:
            with zipfile.ZipFile(path) as file:
                self._values = np.load(io.BytesIO(file.read("values.npy")))
        except (OSError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError):
            self._values = solver.solve(rules, progress)
            np.savez(packed := io.BytesIO(), values=self._values)
            with suppress(OSError):  # without a cache, the next review only takes as long again
                path.parent.mkdir(parents=True, exist_ok=True)
                disk.write_whole(path, packed.getvalue())

    def to_come(self, card: Card) -> float:
        """The points that a card can still expect, with bonuses that it has not yet earned."""
        return float(self._values[card.filled, int(card.earns_extra), card.upper])
