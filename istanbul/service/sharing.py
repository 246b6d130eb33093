"""The routes for table links and spectator links."""

import asyncio

import segno
from msgspec.structs import astuple

from istanbul.service import messages as m
from istanbul.service.access import page_url
from istanbul.service.calls import Call


async def grant_link(call: Call[m.NewLink]) -> m.GrantedLink:
    """Make a link that records this game, or one that only reads it."""
    service = call.service
    await service.tables.use(call.game_id, lambda game: None)
    address = service.address or str(call.request.base_url)

    def grant() -> m.GrantedLink:
        link, token = service.access.grant(call.game_id, call.given.role)
        url = page_url(address, token, link.game)
        return m.GrantedLink(*astuple(link), token, url, segno.make_qr(url).png_data_uri(scale=8))  # type: ignore[call-arg]

    return await asyncio.to_thread(grant)


async def list_links(call: Call[None]) -> m.LinkList:
    """The links to a game that are in force, without their tokens."""
    return m.LinkList(call.service.access.links(call.game_id))


async def revoke_link(call: Call[None]) -> None:
    """Revoke a link. The streams that it opened end."""
    link = call.request.path_params["link"]
    await asyncio.to_thread(call.service.access.revoke, link, call.game_id)
