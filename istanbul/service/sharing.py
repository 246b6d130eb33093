"""The routes for table links and spectator links."""

import asyncio
from typing import Any

import segno
from msgspec.structs import asdict

from istanbul.service import messages as m
from istanbul.service.access import Link, page_url
from istanbul.service.calls import Call


async def grant_link(call: Call[m.NewLink]) -> m.GrantedLink:
    """Make a link that records this game, or one that only reads it."""
    service = call.service
    await service.tables.use(call.game_id, lambda game: None)
    new = call.game_id, call.given.role, call.given.name, service.token
    return await asyncio.to_thread(lambda: _granted(call, *service.access.grant(*new)))


async def show_link(call: Call[None]) -> m.GrantedLink:
    """A link again, with its token and QR code."""
    service = call.service
    wanted = call.request.path_params["link"], call.game_id, service.token
    return await asyncio.to_thread(lambda: _granted(call, *service.access.again(*wanted)))


def _granted(call: Call[Any], link: Link, token: str) -> m.GrantedLink:
    url = page_url(call.service.address or str(call.request.base_url), token, link.game)
    code = segno.make_qr(url).png_data_uri(scale=8)
    return m.GrantedLink(**asdict(link), token=token, url=url, qr=code)


async def list_links(call: Call[None]) -> m.LinkList:
    """The links to a game that are in force, without their tokens."""
    return m.LinkList(call.service.access.links(call.game_id))


async def revoke_link(call: Call[None]) -> None:
    """Revoke a link. The streams that it opened end."""
    link = call.request.path_params["link"]
    await asyncio.to_thread(call.service.access.revoke, link, call.game_id)
