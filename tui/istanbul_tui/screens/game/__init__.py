"""The screen on which one game is replayed, recorded and corrected.

It is one class in layers, each of which inherits from the one before: `Replaying` looks through a
game, `Recording` writes and corrects lines, `FillingCells` does that by the cells of a score table,
and `GameScreen` adds the keys. `WhatIfScreen` makes that an analysis board.
"""
