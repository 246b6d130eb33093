"""The two CSV files in which nverhaaren/istanbul-game writes a board game."""

from istanbul.exchange.moves.game import is_moves, is_setup, read

__all__ = ["is_moves", "is_setup", "read"]
