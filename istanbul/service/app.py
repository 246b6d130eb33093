"""The application: every request passes the same gate, and every error is a problem."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from istanbul.errors import IstanbulError
from istanbul.service import openapi, problems
from istanbul.service.access import Caller
from istanbul.service.calls import Call, Operation, Service
from istanbul.service.problems import Problem, RefusedError
from istanbul.service.routes import OPERATIONS

Endpoint = Callable[[Request], Awaitable[Response]]
_API_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_PAGE_HEADERS = _API_HEADERS | {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
_PAGE = Path(__file__).parent / "page"
# A service worker serves only what lies below its own address.
_AT_THE_TOP = {"index.html": "/", "offline.js": "/offline.js"}
# Not the system's table, which on Windows may call a script plain text.
_PAGE_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def application(service: Service) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(service.tables.watch(service.access.links_path))
        yield
        watching.cancel()

    by_path: dict[str, dict[str, Operation]] = {}
    for operation in OPERATIONS:
        by_path.setdefault(operation.path, {})[operation.method] = operation
    routes = [
        Route(path, _endpoint(service, methods), methods=list(methods))
        for path, methods in by_path.items()
    ]
    for file in sorted(_PAGE.rglob("*")):
        if media_type := _PAGE_TYPES.get(file.suffix):
            path = _AT_THE_TOP.get(file.name, f"/page/{file.relative_to(_PAGE).as_posix()}")
            routes.append(Route(path, _fixed(file.read_bytes, media_type)))
    routes.append(Route("/openapi.json", _fixed(openapi.document, "application/json")))
    handlers = {HTTPException: _no_route, Exception: _bug}
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return app


def _fixed(content: Callable[[], bytes | str], media_type: str) -> Endpoint:
    """Something that is the same for every archive, and so needs no token."""

    async def endpoint(request: Request) -> Response:
        return Response(content(), headers=_PAGE_HEADERS, media_type=media_type)

    return endpoint


def _endpoint(service: Service, methods: dict[str, Operation]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        operation = methods["GET" if request.method == "HEAD" else request.method]
        try:
            caller = _admit(service, request, operation)
            call = Call(service, request, caller, await operation.read(request))
            return _success(operation, await operation.handler(call))
        except (IstanbulError, OSError) as error:
            problem = problems.problem_of(error)
            # Where the archive lies is no business of a guest's.
            folder = f"{service.archive.folder}{os.sep}"
            return _failure(replace(problem, detail=problem.detail.replace(folder, "")))
        except ClientDisconnect:
            return Response(status_code=400)

    return endpoint


def _admit(service: Service, request: Request, operation: Operation) -> Caller:
    if _is_from_another_site(request):
        raise RefusedError(403, "forbidden", "other web sites cannot use this service")
    caller = service.caller_of(request)
    if caller is None:
        detail = "this needs `Authorization: Bearer TOKEN` with a token that is in force"
        raise RefusedError(401, "unauthorized", detail)
    if not caller.may(operation.role, request.path_params.get("id")):
        does = "records" if caller.role == "table" else "reads"
        raise RefusedError(403, "forbidden", f"this link only {does} the game {caller.game}")
    return caller


def _is_from_another_site(request: Request) -> bool:
    """A second fence: no cookie carries the token, and no CORS header is ever sent."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _success(operation: Operation, answer: object) -> Response:
    if isinstance(answer, Response):
        return answer
    if answer is None:
        return Response(status_code=operation.status, headers=_API_HEADERS)
    return Response(msgspec.json.encode(answer), operation.status, _API_HEADERS, "application/json")


def _failure(problem: Problem, more_headers: dict[str, str] | None = None) -> Response:
    headers = _API_HEADERS | (more_headers or {})
    if problem.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    # A file's name may hold bytes that are no text.
    problem = replace(problem, detail=problem.detail.encode(errors="replace").decode())
    return Response(msgspec.json.encode(problem), problem.status, headers, problems.MEDIA_TYPE)


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not-found" if error.status_code == 404 else "method"
    refusal = RefusedError(error.status_code, code, "no such route; /openapi.json lists them")
    return _failure(problems.problem_of(refusal), dict(error.headers or {}))


async def _bug(request: Request, error: Exception) -> Response:
    refusal = RefusedError(500, "bug", "this is a bug; the service's terminal has the details")
    return _failure(problems.problem_of(refusal))
