"""Bytes as text, whatever saved them."""

import re
from contextlib import suppress
from typing import NamedTuple

from istanbul import limits

_WESTERN = "cp1252"
_UNICODE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_LEGACY = [*(f"cp125{digit}" for digit in range(8)), "cp932", "gb18030", "cp949"]
# Western words have an accent here and there. Other scripts come out as runs of them, UTF-8 as
# pairs that start with Ã, and Central European letters as signs in the middle of a word.
_RUN = r"[^\0-\x7f]{4,}|\ufffd|Ã[^\0-\x7f]"
_SIGN = r"[^\W\d]{2}[³¹¿¾]|[^\W\d][³¹¿¾£¥¯¼][^\W\d]|[£¥¯¼][a-z]{2}"
# XML and GCG can name their encoding.
_DECLARED = rb"""(?:<\?xml[^>]{0,60}encoding=["']|#character-encoding +)([\w-]+)"""


class Guess(NamedTuple):
    """`sample` is a word that shows what was guessed. A `doubtful` guess is often wrong."""

    encoding: str
    sample: str = ""
    doubtful: bool = False


def decoded(data: bytes) -> tuple[str, Guess]:
    if b"\0" not in data[:4]:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), Guess("utf_8")
        if declared := re.match(_DECLARED, data):
            with suppress(LookupError, ValueError):
                return data.decode(declared[1].decode()), Guess(declared[1].decode())
    data = data.removeprefix(b"\xef\xbb\xbf")
    guess = _guess(data)
    return data.decode(guess.encoding, errors="replace").removeprefix("\ufeff"), guess


def _guess(data: bytes) -> Guess:
    """Western if it reads so, and otherwise what charset-normalizer makes of it.

    A log has too few accented letters for the library alone. Version 3.5 misread 17 of 30
    Windows-1252 sheets of names ('Sřren', 'Hélčne'), and gave 'Micha³' in a sheet of 30 rows.
    """
    from charset_normalizer import from_bytes  # slow to import, and UTF-8 has no need of it

    if b"\0" in data[:4] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        best = from_bytes(data[: len(data) // 4 * 4][:4000], cp_isolation=_UNICODE).best()
        return Guess(best.encoding if best else "utf_16" if data[0] > 0xFD else "utf_8")
    found = (word[0] for word in re.finditer(rb"[\w\x80-\xff]+", data))
    words = b" ".join(dict.fromkeys(word for word in found if not word.isascii()))
    western = words.decode(_WESTERN, errors="replace")
    is_latin = not re.search(_RUN, western)
    if is_latin and not re.search(_SIGN, western):
        return Guess(_WESTERN, western.partition(" ")[0])
    candidates = ["cp1250"] if is_latin else _LEGACY
    best = from_bytes(words[: limits.MEGABYTE], cp_isolation=candidates).best()
    if best is None:
        return Guess(_WESTERN, western.partition(" ")[0], doubtful=True)
    is_sure = is_latin or (best.coherence >= 0.5 and best.encoding not in (_WESTERN, "cp1250"))
    return Guess(best.encoding, str(best).partition(" ")[0], doubtful=not is_sure)
