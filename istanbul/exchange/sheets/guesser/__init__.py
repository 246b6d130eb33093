"""Proposing a recipe. Every guess at what a sheet means is in this package, and none is final.

`tables` finds the tabs and their headers. `columns` gives each column a meaning, with `seats`,
`lists` and `people` for the three places where a sheet keeps its players. `headings`, `names` and
`vocabulary` know the words, and `survey` holds what is found so far. `pools` finds the seats that
no heading shows, and offers them as answers.
"""
