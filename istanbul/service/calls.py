"""What a route is, and what its handler is given."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from duckdb import DuckDBPyConnection
from starlette.requests import Request

from istanbul import limits
from istanbul.archive import Archive
from istanbul.query.cache.standing import StandingConnection
from istanbul.service.access import Access, Caller, Role
from istanbul.service.problems import RefusedError
from istanbul.service.queries import Queries
from istanbul.service.tables import Tables
from istanbul.text import listing

T = TypeVar("T")
KEY_PATTERN = rf"^[ -~]{{1,{limits.KEY_CHARACTERS}}}$"


class Service:
    """What the handlers share. `address` is where phones reach it, if that is known."""

    def __init__(self, archive: Archive, token: str, address: str | None = None) -> None:
        self.archive = archive
        self.address = address
        self.access = Access(archive)
        self.tables = Tables(archive)
        self.queries = Queries(archive)
        self.token = token
        self._standing = StandingConnection(archive)

    async def ask(self, work: Callable[[DuckDBPyConnection], T]) -> T:
        """Run queries of our own on the archive's tables. Users' SQL goes to `queries`."""
        return await asyncio.to_thread(self._standing.run, work)

    def caller_of(self, request: Request) -> Caller | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        return self.access.identify(token.strip(), self.token)


@dataclass(frozen=True)
class Call(Generic[T]):
    """A request that is let in. `given` is its body, or for a GET its query string."""

    service: Service
    request: Request
    caller: Caller
    given: T

    @property
    def game_id(self) -> str:
        return str(self.request.path_params["id"])

    @property
    def key(self) -> str | None:
        key = self.request.headers.get("idempotency-key")
        if key is not None and not re.match(KEY_PATTERN, key):
            wanted = f"1 to {limits.KEY_CHARACTERS} ASCII characters"
            raise RefusedError(400, "malformed", f"an Idempotency-Key has {wanted}")
        return key


@dataclass(frozen=True)
class Operation:
    """One route. Both the application and the OpenAPI document are made from these.

    `role` is the least that a caller needs. `keyed` routes take an Idempotency-Key.
    """

    method: str
    path: str
    role: Role
    handler: Callable[[Call[Any]], Awaitable[Any]]
    takes: Any = None
    gives: Any = None
    status: int = 200
    keyed: bool = False

    async def read(self, request: Request) -> Any:
        if self.takes is None:
            return None
        try:
            if self.method == "GET":
                return _query(request, self.takes)
            return msgspec.json.decode(await _body(request), type=self.takes)
        except msgspec.ValidationError as error:
            raise RefusedError(422, "invalid", str(error)) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise RefusedError(
                400, "malformed", f"the body must be JSON in UTF-8: {error}"
            ) from None


def _query(request: Request, kind: Any) -> Any:
    given, names = request.query_params, kind.__struct_fields__
    # A misspelt filter would otherwise give the wrong games without a word.
    if unknown := [name for name in given if name not in names]:
        detail = f"there is no parameter `{unknown[0][:40]}`; this route takes {listing(names)}"
        raise RefusedError(422, "invalid", detail)
    query = msgspec.convert(dict(given), kind, strict=False)
    for name, value in msgspec.structs.asdict(query).items():
        # msgspec reads the text 'null' as None.
        if len(given.getlist(name)) > 1 or (name in given and value is None):
            raise RefusedError(422, "invalid", f"give `{name}` one value, or leave it out")
    return query


async def _body(request: Request) -> bytes:
    limit = limits.REQUEST_BYTES
    too_large = RefusedError(413, "too-large", f"a body can have at most {limit // 1024} KB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    # Windows tools put a byte order mark before UTF-8.
    return bytes(body).removeprefix(b"\xef\xbb\xbf")
