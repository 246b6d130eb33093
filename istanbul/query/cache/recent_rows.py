"""Reading the few games that have changed, where that leaves the rows of all others as they are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.query.cache import freshness, naming, recent
from istanbul.query.cache.freshness import Changes
from istanbul.query.cache.recent import Recent, Rows
from istanbul.query.projection import schema
from istanbul.query.projection import tables as t
from istanbul.query.projection.extract import extract
from istanbul.query.quoting import literal

# Every query has to read these rows, so past this much a new cache file is the quicker way.
_MOST_GAMES = 30
_MOST_BYTES = 500_000
_MENTIONS, _NAMES = t.MentionRow.table, "cache.names"

Row = dict[str, Any]
Tables = defaultdict[str, list[Row]]


def gather(
    connection: DuckDBPyConnection, last: Recent, archive: Archive, changed: Changes
) -> Recent | None:
    """None if more has changed than can be laid over the cache file that the connection has open.

    `last` is what was laid over that file before. Its games are read again only if they changed.
    """
    if len(changed) > _MOST_GAMES or not all(id.isprintable() and id[0] != "." for id in changed):
        return None

    def packed(table: str, replaced: list[str], rows: list[Row], key: str = "game_id") -> Rows:
        types = last.tables[table].types if table in last.tables else _types(connection, table)
        return Rows(key, sorted(set(replaced)), types, msgspec.json.encode(rows).decode())

    games, among = list(changed), f"game_id IN ({_listed(changed)})"
    had_rows = _column(connection, f"SELECT unnest(tables) FROM cache.files WHERE {among}")
    tables: Tables = defaultdict(list, {name: [] for name in (*had_rows, t.FileRow.table)})
    _read(tables, last, archive, changed)
    ids = _column(connection, f"SELECT shown_id FROM cache.mentions WHERE {among}")
    ids += _follow_renames(connection, mentions := tables[_MENTIONS])
    names = _names(connection, last, packed(_MENTIONS, games, mentions), ids)
    if names is None:
        return None
    _rename(tables, names)
    laid = {name: packed(name, games, rows) for name, rows in tables.items()}
    laid[_NAMES] = packed(_NAMES, ids, names, "id")
    for kind in ("player", "title"):
        listed = (each for each in names if each["kind"] == kind and each["games"])
        rows = [each | {f"{kind}_id": each["id"], kind: each["name"]} for each in listed]
        laid[f"{kind}s"] = packed(f"{kind}s", ids, rows, f"{kind}_id")
    laid = {name: rows for name, rows in laid.items() if rows.replaced}
    is_small = sum(len(each.rows) for each in laid.values()) <= _MOST_BYTES
    return Recent(last.base, laid) if is_small else None


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts)) or "NULL"


def _column(connection: DuckDBPyConnection, query: str) -> list[str]:
    return [value for (value,) in connection.execute(query).fetchall()]


def _types(connection: DuckDBPyConnection, table: str) -> str:
    return msgspec.json.encode([schema.column_types(connection, table)]).decode()


def _read(tables: Tables, last: Recent, archive: Archive, changed: Changes) -> None:
    signatures = {id: freshness.as_text(each) for id, each in changed.items() if each}
    before = {name: msgspec.json.decode(table.rows) for name, table in last.tables.items()}
    files = {row["game_id"]: row["signature"] for row in before.get(t.FileRow.table, ())}
    same = {id for id, _ in signatures.items() & files.items()}
    for name, rows in before.items():
        if kept := [row for row in rows if row.get("game_id") in same]:
            tables[name] += kept
    for id in sorted(signatures.keys() - same):
        for name, batches in extract(archive, id, signatures[id]).items():
            for batch in msgspec.json.decode(msgspec.json.encode(batches)):
                values = zip(*batch.values(), strict=True)
                tables[name] += [dict(zip(batch, each, strict=True)) for each in values]


def _follow_renames(connection: DuckDBPyConnection, mentions: list[Row]) -> list[str]:
    """Give each mention its id in force, and return those ids."""
    renames = connection.execute("SELECT kind, recorded_id, id FROM cache.renames").fetchall()
    in_force = {(kind, recorded): id for kind, recorded, id in renames}
    for row in mentions:
        row["shown_id"] = in_force.get((row["kind"], row["recorded_id"]), row["recorded_id"])
    return [row["shown_id"] for row in mentions]


def _names(
    connection: DuckDBPyConnection, last: Recent, mentions: Rows, ids: list[str]
) -> list[Row] | None:
    """The new rows of `cache.names` for these ids. None if a name that is in use would change."""
    was_laid = {key: last.tables[key] for key in (_MENTIONS, _NAMES) if key in last.tables}
    games = [*mentions.replaced, *was_laid.get(_MENTIONS, mentions).replaced]
    recent.lay_over(connection, was_laid)
    before = naming.fingerprint(connection, f"game_id IN ({_listed(games)})")
    recent.lay_over(connection, {_MENTIONS: mentions})
    is_same = before == naming.fingerprint(connection, f"game_id IN ({_listed(games)})")
    names_now = f"FROM {_NAMES}" if is_same else naming.counted()
    result = connection.execute(
        f"SELECT new.*, old.name AS was FROM ({names_now}) AS new "
        f"LEFT JOIN archive.{_NAMES} AS old USING (kind, id) WHERE id IN ({_listed(set(ids))})"
    )
    columns = [name for name, *_ in result.description or ()]
    names = [dict(zip(columns, row, strict=True)) for row in result.fetchall()]
    return names if all(each["was"] in (None, each["name"]) for each in names) else None


def _rename(tables: Tables, names: list[Row]) -> None:
    """Leave the rows as `naming.apply` would."""
    name_of = {(each["kind"], each["id"]): each["name"] for each in names}
    people, titles, expansions = {}, {}, []
    for row in tables[_MENTIONS]:
        game, id = row["game_id"], row["shown_id"]
        name = row["shown_name"] = name_of[row["kind"], id]
        if row["kind"] == "player":
            people[game, row["position"]] = id, name
        elif not row["position"]:
            titles[game] = id, name
        elif not row["voided"]:
            expansions.append((game, name, id))
    if expansions:
        columns, distinct = t.ExpansionRow.__struct_fields__, dict.fromkeys(expansions)
        tables[t.ExpansionRow.table] = [dict(zip(columns, each, strict=True)) for each in distinct]
    for rows in tables.values():
        for row in rows if rows and "player_id" in rows[0] else ():
            if person := people.get((row["game_id"], row.get("seat"))):
                row["player_id"], row["player"] = person
    for row in tables.get(t.GameRow.table, ()):
        row["title_id"], row["title"] = titles[row["game_id"]]
    for row in tables.get(t.ListingRow.table, ()):
        row["title"] = titles[row["game_id"]][1]
        for index in range(len(row["players"])):
            if person := people.get((row["game_id"], index + 1)):
                row["player_ids"][index], row["players"][index] = person
