"""A game's records as server-sent events."""

import asyncio
import re
from collections.abc import AsyncIterator

import msgspec
from starlette.responses import StreamingResponse

from istanbul import limits
from istanbul.log.records import Record
from istanbul.service import messages as m
from istanbul.service.calls import Call
from istanbul.service.problems import RefusedError
from istanbul.service.tables import Table

MEDIA_TYPE = "text/event-stream"
# The page takes a longer silence for a lost connection.
HEARTBEAT_SECONDS = 5
_BATCH = 100


async def follow(call: Call[m.StreamQuery]) -> StreamingResponse:
    """The records as server-sent events: those after `Last-Event-ID` or `after`, then new ones.

    A record is an unnamed event whose id is its seq. The event `reset` says that the log was
    replaced and follows again from its start, and `renamed` that a player or the title was renamed.
    """
    last = call.request.headers.get("last-event-id") or str(call.given.after)
    if not re.fullmatch(r"[0-9]{1,10}", last):
        raise RefusedError(400, "malformed", "Last-Event-ID must be the seq of a record")
    with call.service.tables.at(call.game_id) as table:
        # An error can have its status only before the stream starts.
        await table.use(lambda game: None)
        if table.followers >= limits.FOLLOWERS_OF_A_GAME:
            most = limits.FOLLOWERS_OF_A_GAME
            raise RefusedError(429, "busy", f"a game can have at most {most} followers")
    # The second header asks nginx not to hold events back.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    # The answer to HEAD has to end, or its connection serves nothing more.
    body = _stream(call, int(last)) if call.request.method == "GET" else iter(())
    return StreamingResponse(body, media_type=MEDIA_TYPE, headers=headers)


async def _stream(call: Call[m.StreamQuery], sent: int) -> AsyncIterator[bytes]:
    with call.service.tables.at(call.game_id) as table:
        table.followers += 1
        try:
            yield b"retry: 1000\n\n"
            async for chunk in _chunks(call, table, sent):
                yield chunk
        finally:
            table.followers -= 1


async def _chunks(call: Call[m.StreamQuery], table: Table, sent: int) -> AsyncIterator[bytes]:
    """A follower is only a place in the shared list, so a slow one costs no memory."""
    service, records, renames = call.service, table.records, table.renames
    while not service.tables.closing and not table.is_lost and service.caller_of(call.request):
        if records is not table.records or sent > len(records):
            records, sent = table.records, 0
            yield b"event: reset\nid: 0\ndata: {}\n\n"
        elif batch := records[sent : sent + _BATCH]:
            sent += len(batch)
            yield b"".join(map(_event, batch))
        elif renames != table.renames:
            renames = table.renames
            yield b"event: renamed\ndata: {}\n\n"
        elif not await _news(table):
            yield b":\n\n"


async def _news(table: Table) -> bool:
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            return await table.news.wait()
    except TimeoutError:
        return False


def _event(record: Record) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (record.seq, msgspec.json.encode(record))
