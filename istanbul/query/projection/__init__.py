"""The tables, and the rows that one game gives them."""
