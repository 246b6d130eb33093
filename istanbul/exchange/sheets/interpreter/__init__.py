"""Running a recipe. No heading means anything here but what the recipe says.

`table` finds the table, with `stacked` where dates stand above their plays. `rows` keeps the rows
that hold plays, and `grouping` puts together those of one play. `gathering` and `rounds` collect
each seat's cells as text, and `seats`, `winners` and `details` read them. `run` does all that in
order.
"""
