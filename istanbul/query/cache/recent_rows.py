"""Reading the games that have gone on, where that leaves every name in the cache as it is."""

from collections import Counter
from datetime import UTC
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection
from msgspec.structs import asdict, astuple, replace

from istanbul.archive import Archive
from istanbul.query.cache import freshness
from istanbul.query.cache.freshness import Signatures
from istanbul.query.cache.recent import Recent, Rows
from istanbul.query.projection import tables as t
from istanbul.query.projection.extract import extract
from istanbul.query.quoting import identifier, literal

# Every query has to read these rows, so past this much a new cache file is the quicker way.
_MOST_GAMES = 6
_MOST_BYTES = 500_000
_MADE_OF_NAMES = {t.MentionRow.table, t.ExpansionRow.table}

Shown = dict[tuple[str, int], tuple[str, str]]
"""The id and name in force, by a mention's kind and position."""


def gather(
    connection: DuckDBPyConnection, base: str, archive: Archive, changed: Signatures
) -> Recent | None:
    """None if more has changed than can be laid over `base`, which the connection has open."""
    if len(changed) > _MOST_GAMES or not all(id.isprintable() and id[0] != "." for id in changed):
        return None
    tables: dict[str, list[dict[str, Any]]] = {}
    for id, signature in changed.items():
        rows = extract(archive, id, freshness.as_text(signature))
        if (shown := _names_in_force(connection, id, rows[t.MentionRow.table])) is None:
            return None
        query = f"SELECT unnest(tables) FROM cache.files WHERE game_id = {literal(id)}"
        for name in {*rows, *(name for (name,) in connection.execute(query).fetchall())}:
            if name not in _MADE_OF_NAMES:
                renamed = (_renamed(name, row, shown) for row in rows[name])
                tables.setdefault(name, []).extend(renamed)
    texts = {name: msgspec.json.encode(rows).decode() for name, rows in tables.items()}
    if sum(map(len, texts.values())) > _MOST_BYTES:
        return None
    laid = {name: Rows(_types(connection, name), text) for name, text in texts.items()}
    return Recent(base, list(changed), laid)


def _names_in_force(
    connection: DuckDBPyConnection, id: str, mentions: list[t.MentionRow]
) -> Shown | None:
    """None if the game's people, titles or date have changed, on which the rosters depend."""
    query = f"FROM cache.mentions WHERE game_id = {literal(id)}"
    kept = [t.MentionRow(*row) for row in connection.execute(query).fetchall()]
    if Counter(map(_as_recorded, kept)) != Counter(map(_as_recorded, mentions)):
        return None
    return {(row.kind, row.position): (row.shown_id, row.shown_name) for row in kept}


def _as_recorded(row: t.MentionRow) -> tuple[object, ...]:
    created_at = row.created_at.replace(tzinfo=row.created_at.tzinfo or UTC)
    return astuple(replace(row, shown_id="", shown_name="", created_at=created_at))


def _renamed(table: str, recorded: msgspec.Struct, shown: Shown) -> dict[str, Any]:
    """The row as `naming` would leave it."""
    row = asdict(recorded)
    if "player_id" in row and ("player", row.get("seat")) in shown:
        row["player_id"], row["player"] = shown["player", row["seat"]]
    elif table == t.GameRow.table:
        row["title_id"], row["title"] = shown["title", 0]
    elif table == t.ListingRow.table:
        seats = enumerate(zip(row["player_ids"], row["players"], strict=True), 1)
        people = [shown.get(("player", seat), as_recorded) for seat, as_recorded in seats]
        row["player_ids"] = [id for id, _ in people]
        row["players"] = [name for _, name in people]
        row["title"] = shown["title", 0][1]
    return row


def _types(connection: DuckDBPyConnection, table: str) -> str:
    columns = connection.execute(f"FROM {identifier(table)} LIMIT 0").description or ()
    return msgspec.json.encode([{name: str(type) for name, type, *_ in columns}]).decode()
