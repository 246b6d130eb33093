"""The SQL screen, and the background queries that the statistics share with it."""
