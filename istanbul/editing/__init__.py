"""Changing the names of players and titles, and the shelf, for any front end."""
