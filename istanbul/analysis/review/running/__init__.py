"""Chances for any game whose score runs: from the lead, what is left, and the title's swing.

A `track` is one game's totals by side, and a `tally` what it teaches. Tallies and a `prior` give
the title's `swing`, with which the `forecast` judges each moment.
"""
