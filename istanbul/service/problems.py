"""Errors as problem details (RFC 9457)."""

from http import HTTPStatus

from msgspec import Struct

from istanbul import errors
from istanbul.game.game import RuleError
from istanbul.presentation.turns import BrokenRule

MEDIA_TYPE = "application/problem+json"


class Problem(Struct, frozen=True, omit_defaults=True):
    """An error. `code` is permanent, and `detail` is for people.

    With the code `rule`, `rule` is the id of the first of the `violations`.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    rule: str | None = None
    violations: list[BrokenRule] = []


class RefusedError(errors.IstanbulError):
    """An error that knows its own HTTP status."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.code = status, code


_KINDS: tuple[tuple[type[Exception], int, str], ...] = (
    (RuleError, 422, "rule"),
    (errors.NotationError, 422, "notation"),
    (errors.NotFoundError, 404, "not-found"),
    (errors.ConflictError, 409, "conflict"),
    (errors.UnreadableLogError, 422, "unreadable-log"),
    (errors.IstanbulError, 422, "refused"),
    (OSError, 503, "storage"),
)
# Python's own phrases for these differ between its versions.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}


def title_of(status: int) -> str:
    return _TITLES.get(status) or HTTPStatus(status).phrase


def problem_of(error: errors.IstanbulError | OSError) -> Problem:
    if isinstance(error, RefusedError):
        status, code = error.status, error.code
    else:
        status, code = next(kind[1:] for kind in _KINDS if isinstance(error, kind[0]))
    broken = error.violations if isinstance(error, RuleError) else []
    return Problem(
        "about:blank",
        title_of(status),
        status,
        code,
        errors.explain(error),
        rule=broken[0].rule if broken else None,
        violations=[BrokenRule(each.rule, each.message) for each in broken],
    )
