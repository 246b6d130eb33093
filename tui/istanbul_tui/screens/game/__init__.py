"""The screen on which one game is replayed, recorded and corrected."""
