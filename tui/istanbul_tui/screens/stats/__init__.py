"""The statistics screen, and the pages of players and titles."""
