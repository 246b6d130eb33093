"""A file's bytes as text, or the reason why they are none."""

import re

from istanbul import charsets
from istanbul.errors import IstanbulError

_OTHER_KINDS = {
    b"%PDF": "a PDF; export the plays as CSV or xlsx",
    b"\x1f\x8b": "packed with gzip; unpack it first",
    b"SQLite format": "a database; export the plays as CSV",
    b'{"type":"game"': "a game's log; copy it into the archive's folder instead",
}
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])")


def text_of(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding is a guess."""
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise IstanbulError(f"it is {kind}")
    text, guess = _decoded(data, encoding)
    if len(re.findall("[\0-\x08\x0e-\x1a]", text[:2000])) > 20:
        raise IstanbulError("it is not text, and not a workbook")
    warning = (
        f"it is not UTF-8, and is read as {guess.encoding}, which gives '{guess.sample[:20]}'; "
        "if that is wrong, take the import back and give --encoding"
    )
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise IstanbulError("it is empty")
    return text, [warning] if guess.sample else []


def _decoded(data: bytes, encoding: str | None) -> tuple[str, charsets.Guess]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), charsets.Guess(encoding)
        except (LookupError, ValueError) as error:
            raise IstanbulError(f"it cannot be read as {encoding}: {error}") from None
    return charsets.decoded(data)
