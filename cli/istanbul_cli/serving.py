"""The service for phones, and the links that let them in."""

import os
import re
import sys
from typing import Annotated

import typer

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.text import aligned
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say, tell

OptionalGame = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME]",
        help="An id, a unique prefix of one, or 'last'.",
        autocompletion=completion.games,
    ),
]
Url = Annotated[
    str | None,
    typer.Option("--url", metavar="URL", help="The address for links, as behind a TLS proxy."),
]


def _checked(url: str | None) -> str | None:
    if url is not None and not re.fullmatch(r"https?://[^\s/#?]+(/[^\s#?]*)?", url):
        raise typer.BadParameter("--url is an address such as https://games.example.org")
    return url


def _id_in(archive: Archive, game: str) -> str:
    path = archive.find(game)
    if path.parent.resolve() != archive.folder.resolve():
        raise IstanbulError(f"{path} is not in the archive {archive.folder}, so it is not served")
    return archive.open_listed(path).id


def _show_code(url: str) -> None:
    """A QR code in black on white, whatever the terminal's colours."""
    import segno
    from rich.console import Console

    # Rich knows how to colour an older Windows console, which would print ANSI codes as text.
    # Without colours a dark terminal shows the code inverted, which not every phone reads.
    console = Console(stderr=True, no_color=False, highlight=False, markup=False, soft_wrap=True)
    rows = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=2)]
    for upper, lower in zip(rows[::2], [*rows[1::2], [0] * len(rows)], strict=False):
        cells = "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        console.print(cells, style="color(16) on color(231)")


def serve(
    context: typer.Context,
    game: OptionalGame = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets phones in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8421,
    url: Url = None,
) -> None:
    """Serve the archive, so that any phone at the table can record and follow.

    It shows the owner's link as a QR code, or with GAME, a table link to that game.
    """
    from istanbul.service import server
    from istanbul.service.access import Access, page_url
    from istanbul.service.calls import Service

    archive = p.archive_of(context)
    id, url = None if game is None else _id_in(archive, game), _checked(url)
    access = Access(archive)
    token = access.owner_token()
    with server.listen(host, port) as listener:
        listening = server.address_of(listener)
        address = url or listening
        access.keep_address(address)
        tell(f"Serving {archive.folder} at {listening}")
        if not server.is_loopback(listener):
            tell("This is plain HTTP: others on this network can read the traffic, tokens too.")
        elif not url:
            tell("Only this computer can connect. For phones, add --host 0.0.0.0")
        given = os.environ.get("ISTANBUL_TOKEN", "").strip()
        tell(f"The owner's token is in {'ISTANBUL_TOKEN' if given else access.token_path}")
        # Anything but a terminal may be a log.
        if sys.stderr.isatty():
            link = page_url(address, access.grant(id, "table", "", token)[1] if id else token, id)
            _show_code(link)
            tell(f"Table link to {id}: {link}" if id else f"Your own link, to everything: {link}")
        elif id:
            tell(f"Links are shown only on a terminal; `istanbul share {id}` prints one.")
        tell("Ctrl+C stops it.")
        known = url or (None if server.is_loopback(listener) else listening)
        server.run(Service(archive, token, known), listener)


def share(
    context: typer.Context,
    game: OptionalGame = None,
    spectator: Annotated[
        bool, typer.Option("--spectator", help="A link that only reads the game.")
    ] = False,
    name: Annotated[str, typer.Option(help="Whose link it is, to tell it from the others.")] = "",
    list_links: Annotated[bool, typer.Option("--list", help="Show the links in force.")] = False,
    revoke: Annotated[
        str | None, typer.Option(metavar="LINK", help="Revoke the link with this id.")
    ] = None,
    url: Url = None,
) -> None:
    """Make a link with which a phone records one game, and show it as a QR code."""
    from istanbul.service.access import Access, page_url

    archive = p.archive_of(context)
    access, id = Access(archive), None if game is None else _id_in(archive, game)
    making = spectator or bool(name) or url is not None
    if sum((making, list_links, revoke is not None)) > 1:
        raise typer.BadParameter("make a link, --list the links or --revoke one, but one at a time")
    if revoke is not None:
        access.revoke(revoke, id)
        tell(f"Revoked the link {revoke}.")
    elif list_links:
        rows = [
            [
                link.id,
                link.game,
                link.role,
                f"{link.created_at.astimezone():%Y-%m-%d %H:%M}",
                link.name,
            ]
            for link in access.links(id)
        ]
        if rows:
            say(aligned(["link", "game", "role", "made", "name"], rows))
        else:
            tell("No link is in force.")
    elif id is None:
        raise typer.BadParameter("name a GAME, or give --list or --revoke")
    else:
        address = _checked(url) or access.address()
        if address is None:
            raise IstanbulError("start `istanbul serve` first, or give its address with --url")
        link, token = access.grant(id, "spectator" if spectator else "table", name)
        page = page_url(address, token, id)
        if sys.stdout.isatty():
            _show_code(page)
        say(page)
        tell(f"This is a {link.role} link; `istanbul share --revoke {link.id}` ends it.")
