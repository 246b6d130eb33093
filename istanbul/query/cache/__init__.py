"""The DuckDB file that holds the tables: whether it is fresh, building it, and connecting to it."""

from istanbul.query.cache.connecting import QueryError, connect, connect_as_cached, problems, run

__all__ = ["QueryError", "connect", "connect_as_cached", "problems", "run"]
