"""An event-sourced log for tabletop games. `docs/sql.md` describes the names that are public."""

# Every command imports this file, so nothing else is loaded until it is asked for.
from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from istanbul.archive import Archive
    from istanbul.errors import IstanbulError, NotationError, NotFoundError
    from istanbul.game.game import Game, RuleError

__all__ = [
    "Archive",
    "Game",
    "IstanbulError",
    "NotFoundError",
    "NotationError",
    "RuleError",
    "connect",
    "position",
]
_HOMES = {
    "Archive": "archive",
    "Game": "game.game",
    "IstanbulError": "errors",
    "NotFoundError": "errors",
    "NotationError": "errors",
    "RuleError": "game.game",
}


def connect(
    archive: Archive | str | os.PathLike[str] | None = None, *, reviews: bool = False
) -> DuckDBPyConnection:
    """A DuckDB connection to the archive's tables and views as they are now. They are read-only.

    With `reviews`, the review's tables, such as `win_chances` and `luck`, are computed too.
    """
    from istanbul.archive import Archive
    from istanbul.query import cache

    opened = archive if isinstance(archive, Archive) else Archive(archive)
    connection = cache.connect(opened)
    if reviews:
        import_module("istanbul.query.cache.reviews").fill(connection, opened, None)
    return connection


def position(game: Game, turn: int | None = None) -> dict[str, Any]:
    """The game after a turn, or at its end, as `istanbul show --json` prints it."""
    import msgspec

    from istanbul.game.at_turn import game_at

    shown = msgspec.json.encode(game_at(game.replay, game.seq, turn))
    return msgspec.json.decode(shown, type=dict[str, Any])


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'istanbul' has no attribute '{name}'")
        return getattr(import_module(f"istanbul.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
