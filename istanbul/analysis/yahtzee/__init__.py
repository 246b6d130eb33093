"""Solitaire Yahtzee, solved: the points that a card can still expect with the best play.

`card` has the rules, `solver` works out the table, `table` keeps it, and `judging` reads a game
with it. Only `solver` and `table` import NumPy.
"""
