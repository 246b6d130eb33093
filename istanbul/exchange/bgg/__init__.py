"""Plays in the XML of BoardGameGeek."""
