"""Solitaire Yahtzee, solved: the points that a card can still expect with the best play.

`card` has the rules, `solver` works out a table of those points, `solution` keeps it, and `judging`
reads a game with it. Only `solver` and `solution` import NumPy.
"""
