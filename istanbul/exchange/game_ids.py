"""The ids by which one game is recognised in every format and every archive."""

import re
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from uuid import UUID

from istanbul.log import records as r

_RANDOM_ID = re.compile(r"(sim-)?(?=.*[a-z])[0-9bcdfghjkmnpqrstvwxz]{8,}")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# Fifteen digits: far above BoardGameGeek's own ids, and still exact in a spreadsheet.
_FIRST_MADE_UP_NUMBER = 10**14


def is_random(id: str) -> bool:
    """Whether the id is one that this program made up, and so names one game everywhere."""
    return _RANDOM_ID.fullmatch(id) is not None


def made_up_uuid(kind: str, key: str) -> str:
    return str(UUID(bytes=blake2b(f"{kind}:{key}".encode(), digest_size=16).digest(), version=4))


def is_made_up_number(bgg_id: str) -> bool:
    return len(bgg_id) == 15 and bgg_id.startswith("1")


def _number_from(uuid: str) -> str:
    return str(_FIRST_MADE_UP_NUMBER + int(uuid.replace("-", ""), 16) % _FIRST_MADE_UP_NUMBER)


def ids_made_from(key: str) -> dict[str, str]:
    uuid = made_up_uuid("play", key)
    return {"bgstats": uuid, "bgg": _number_from(uuid)}


def is_exported(ids: Mapping[str, str], modified: str | None) -> bool:
    """Whether a play looks like one of ours. Our players and titles have no edit time."""
    return is_made_up_number(ids.get("bgg", "")) or (modified or "").endswith("/")


def export_ids(header: r.Header) -> dict[str, str]:
    """The ids under which a game leaves, where its source gave it none. They never change."""
    return ids_made_from(header.game if is_random(header.game) else header.id)


def carried_ids(header: r.Header, source_ids: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """The 'bgstats' and 'bgg' ids that a text or a sheet must state beside the game's own id.

    There are none if they follow from that id. `source_ids` are those of the header and of each
    revision, oldest first.
    """
    own = export_ids(header)
    ids = dict(own)
    for each in source_ids:
        ids |= {source: each[source] for source in own if source in each}
    return {} if is_random(header.game) and ids == own else ids


def is_content_key(id: str) -> bool:
    """Whether it stands in for the id of a play that had none."""
    return id.startswith("content-")


def lasting_ids(ids: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those that mean one play in every file, with the number that goes with a made-up uuid."""
    found = {pair for pair in ids if pair[0] in ("bgstats", "bgg") and not is_content_key(pair[1])}
    return found | {("bgg", _number_from(id)) for _, id in found if _UUID.fullmatch(id)}


def row_number(ids: Mapping[str, str]) -> str | None:
    """A sheet's own id for a play. In BoardGameGeek's columns, a short one may be that too."""
    is_short = "sheet" not in ids and len(ids.get("bgg", "")) < 6
    return ids.get("bgg") if is_short else ids.get("sheet_number")
