"""Who gets in: the owner's token, and links that each open one game."""

import base64
import hashlib
import hmac
import os
import re
import secrets
from codecs import BOM_UTF8
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from istanbul import limits
from istanbul.archive import Archive
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.log import codec, disk
from istanbul.log.file import LogFile, Signature, signature
from istanbul.log.records import Record, new_id
from istanbul.text import decode, one_line

Role = Literal["spectator", "table", "owner"]
LinkRole = Literal["spectator", "table"]
_RANKS: dict[Role, int] = {"spectator": 0, "table": 1, "owner": 2}
_SENDABLE = re.compile(r"[!-~]+")


class Link(Struct, frozen=True):
    """A table link records one game, and a spectator link only reads it."""

    id: str
    game: str
    role: LinkRole
    created_at: datetime
    name: str = ""


class KeptLink(Link, frozen=True):
    """`header` is the id of the first record of its game. Early links have none.

    Its token is made from the owner's and the `salt`, so the owner can have it again.
    """

    header: str | None = None
    salt: str = ""

    def token(self, owner_token: str) -> str:
        code = hmac.digest(owner_token.encode(), f"{self.id} {self.salt}".encode(), "sha256")
        return base64.urlsafe_b64encode(code[:18]).decode()

    def is_for(self, header: Record) -> bool:
        """Whether this is the link's own game, and not a later one with the same id."""
        if self.header is None:
            return header.at.replace(microsecond=0) <= self.created_at
        return header.id == self.header

    @property
    def shown(self) -> Link:
        return Link(self.id, self.game, self.role, self.created_at, self.name)


class Caller(Struct, frozen=True):
    """Somebody with a good token. `game` and `link` are None for the owner."""

    role: Role
    game: str | None = None
    link: KeptLink | None = None

    def may(self, role: Role, game: str | None) -> bool:
        elsewhere = None not in (self.game, game) and self.game != game
        return _RANKS[self.role] >= _RANKS[role] and not elsewhere


def page_url(address: str, token: str, game: str | None = None) -> str:
    """The token goes after the '#', which a browser sends to no server and so to no log."""
    fields = {"game": game, "token": token} if game else {"token": token}
    return f"{address.rstrip('/')}/#{urlencode(fields)}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Access:
    """The files of a folder that only its owner can open. Deleting it revokes every token.

    Of a link's token only a hash is kept. Any process may change the links.
    """

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._folder = archive.private_path("service")
        self.token_path = self._folder / "token"
        self.links_path = self._folder / "links.json"
        self._address_path = self._folder / "address"
        self._seen: tuple[Signature | None, dict[str, KeptLink]] = (None, {})
        self._headers: dict[str, tuple[Signature, Record]] = {}

    def _write(self, path: Path, data: bytes) -> None:
        self._archive.private_folder()
        self._folder.mkdir(mode=0o700, exist_ok=True)
        disk.write_whole(path, data)
        path.chmod(0o600)
        disk.sync_folder(self._folder)

    def owner_token(self) -> str:
        """ISTANBUL_TOKEN, else the kept one, which is made on first use."""
        token, source = os.environ.get("ISTANBUL_TOKEN", "").strip(), "ISTANBUL_TOKEN"
        if not token:
            with self._archive.lock("service"):
                if not self.token_path.exists():
                    self._write(self.token_path, f"{secrets.token_urlsafe(24)}\n".encode())
                token, source = decode(self.token_path.read_bytes()).strip(), str(self.token_path)
        if not _SENDABLE.fullmatch(token):
            raise IstanbulError(f"{source} must hold one word of ASCII letters, digits and signs")
        return token

    def identify(self, token: str, owner_token: str) -> Caller | None:
        digest = _digest(token)
        if hmac.compare_digest(digest, _digest(owner_token)):
            return Caller("owner")
        link = self._by_digest().get(digest)
        return Caller(link.role, link.game, link) if link and self._lives(link) else None

    def _lives(self, link: KeptLink) -> bool:
        """A link ends with its game. One to a damaged log waits for the repair."""
        try:
            path = self._archive.path_of(link.game)
            now, known = signature(path.stat(), path), self._headers.get(link.game)
            if known is None or known[0] != now:
                with path.open("rb") as file:
                    first = file.readline(limits.LOG_BYTES).removeprefix(BOM_UTF8).strip()
                if not codec.is_sealed(first):
                    return True
                known = self._headers[link.game] = now, codec.decode(first)
        except FileNotFoundError:
            return False
        except (IstanbulError, OSError, *codec.UNDECODABLE):
            return True
        return link.is_for(known[1])

    def _by_digest(self) -> dict[str, KeptLink]:
        try:
            now = signature(self.links_path.stat(), self.links_path)
            if now != self._seen[0]:
                data = self.links_path.read_bytes()
                self._seen = now, msgspec.json.decode(data, type=dict[str, KeptLink])
        except (FileNotFoundError, msgspec.DecodeError):
            # A damaged file lets nobody in, and the next new link replaces it.
            return {}
        return self._seen[1]

    def links(self, game: str | None = None) -> list[Link]:
        kept = {link.id: link for link in self._by_digest().values()}.values()
        return [link.shown for link in kept if game in (None, link.game) and self._lives(link)]

    def grant(
        self, game: str, role: LinkRole, name: str = "", owner_token: str | None = None
    ) -> tuple[Link, str]:
        """A new link, and its token."""
        header = LogFile(self._archive.path_of(game)).records[0]
        now = datetime.now(UTC).replace(microsecond=0)
        link = KeptLink(
            new_id(6), game, role, now, one_line(name), header.id, secrets.token_hex(16)
        )
        token = link.token(owner_token or self.owner_token())
        with self._archive.lock("service"):
            self._keep(self._by_digest() | {_digest(token): link})
        return link.shown, token

    def again(self, id: str, game: str | None, owner_token: str) -> tuple[Link, str]:
        """A link's token. If it was made from another owner's token, the link gets a second."""
        with self._archive.lock("service"):
            links = self._by_digest()
            link = self._find(id, game)
            link = replace(link, salt=link.salt or secrets.token_hex(16))
            if _digest(token := link.token(owner_token)) not in links:
                self._keep(links | {_digest(token): link})
        return link.shown, token

    def _find(self, id: str, game: str | None) -> KeptLink:
        for link in reversed(self._by_digest().values()):
            if link.id == id and game in (None, link.game):
                return link
        raise NotFoundError(f"there is no link '{id}'; `istanbul share --list` has the ids")

    def _keep(self, links: dict[str, KeptLink]) -> None:
        self._write(self.links_path, msgspec.json.encode(links))

    def revoke(self, id: str, game: str | None = None) -> None:
        with self._archive.lock("service"):
            self._find(id, game)
            self._keep(
                {digest: link for digest, link in self._by_digest().items() if link.id != id}
            )

    def address(self) -> str | None:
        """Where phones reached the service when it was last started."""
        path = self._address_path
        return decode(path.read_bytes()).strip() if path.exists() else None

    def keep_address(self, address: str) -> None:
        self._write(self._address_path, f"{address}\n".encode())
