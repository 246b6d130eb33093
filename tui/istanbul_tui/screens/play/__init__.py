"""The form that logs a finished play, and edits any game."""
