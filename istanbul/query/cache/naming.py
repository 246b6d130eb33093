"""Giving each person and title one name in every table, whatever each game recorded."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from istanbul.people import Names
from istanbul.query.projection import schema
from istanbul.query.quoting import identifier, literal


def _script(name: str) -> str:
    return (Path(__file__).parent / "names" / f"{name}.sql").read_text(encoding="utf-8")


def counted() -> str:
    """The query for each id's name in force, and its number of games."""
    return _script("counted")


def create_tables(connection: DuckDBPyConnection) -> None:
    connection.execute(_script("create"))


def store_renames(connection: DuckDBPyConnection, names: Names) -> None:
    rows = [
        f"({', '.join(map(literal, (kind, *change)))})"
        for kind, register in (("player", names.players), ("title", names.titles))
        for change in register.changes()
    ]
    connection.execute("DELETE FROM cache.renames")
    if rows:
        connection.execute(f"INSERT INTO cache.renames VALUES {', '.join(rows)}")


def fingerprint(connection: DuckDBPyConnection, where: str = "true") -> object:
    """Changes with what `players` and `titles` are made from. A new turn leaves it as it is."""
    return connection.execute(
        "SELECT sum(hash(game_id, kind, recorded_id, recorded_name, played_on, created_at, voided))"
        f" FROM cache.mentions WHERE {where} UNION ALL SELECT sum(hash(r)) FROM cache.renames AS r"
    ).fetchall()


def apply(connection: DuckDBPyConnection, recount: bool) -> None:
    """Rewrite the rows that have an outdated name; with `recount`, after filling the rosters."""
    if recount:
        connection.execute(f"DELETE FROM cache.names; INSERT INTO cache.names {counted()}")
        connection.execute(_script("rosters"))
    connection.execute(_script("outdated"))
    if connection.execute("FROM outdated LIMIT 1").fetchall():
        connection.execute(_script("rewrite"))
        for name in schema.tables_with(connection, "game_id", "seat", "player", "player_id"):
            connection.execute(
                f"UPDATE {identifier(name)} AS t SET player = o.name, player_id = o.id "
                "FROM outdated AS o "
                "WHERE o.kind = 'player' AND t.game_id = o.game_id AND t.seat = o.position"
            )
    connection.execute("DROP TABLE outdated")
