"""A game as text for a forum post: a header, then a line a turn."""
