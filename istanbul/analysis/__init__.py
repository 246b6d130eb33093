"""Bots, simulation and game review."""
