"""The two CSV files in which nverhaaren/istanbul-game writes a board game."""

from istanbul.exchange.moves.game import read
from istanbul.exchange.moves.rows import is_moves, is_setup

__all__ = ["is_moves", "is_setup", "read"]
