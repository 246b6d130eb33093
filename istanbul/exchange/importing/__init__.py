"""Bringing what a reader found into the archive, whatever the format, and taking it back.

`importer` is the way in, and `removal` the way back. `matching` finds the game that a play already
is, with `sheet_evidence` for changed rows. `precedence` says whether the file then has news of it.
"""
