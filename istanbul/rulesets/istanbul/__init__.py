"""The three Istanbul games, and what they share."""
