"""The SQL screen, and the grid and background queries that the statistics share with it."""
