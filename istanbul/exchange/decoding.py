"""A file's bytes as text, or the reason why they are none."""

import codecs
import re
from contextlib import suppress

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.text import decode

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an xls workbook or one with a password; save it as plain xlsx or CSV",
    b"%PDF": "a PDF; export the plays as CSV or xlsx",
    b"\x1f\x8b": "packed with gzip; unpack it first",
    b"SQLite format": "a database; export the plays as CSV",
    b'{"type":"game"': "a game's log; copy it into the archive's folder instead",
}
_FENCE = re.compile(r"\A\s*```\w*[ \t]*(?=[\r\n])")
_XML_ENCODING = re.compile(rb"""<\?xml[^>]{0,60}encoding=["']([\w-]+)""")


def text_of(data: bytes, encoding: str | None) -> str:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise IstanbulError(f"it is {kind}")
    text = _decoded(data, encoding)
    if len(re.findall("[\0-\x08\x0e-\x1a]", text[:2000])) > 20:
        raise IstanbulError("it is not text, and not an xlsx workbook")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise IstanbulError("it is empty")
    return text


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            raise IstanbulError(f"it cannot be read as {encoding}: {error}") from None
    text = decode(data)
    if b"\0" in data[:4] or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return text
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    if declared := _XML_ENCODING.match(data):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode())
    # Western words have an accent here and there; other scripts come out as runs of them.
    if garbled := re.search(
        r"[^\0-\x7f]{4,}|\w*(?:\ufffd|Ã[^\0-\x7f])\w*", text[: limits.MEGABYTE]
    ):
        raise IstanbulError(
            f"it is neither UTF-8 nor Western text ('{garbled[0][:20]}'); save it as UTF-8, "
            "or name its encoding, as in --encoding cp1251"
        )
    return text
