"""Bytes as text, whatever saved them."""

import re
from contextlib import suppress
from typing import NamedTuple

_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp125{digit}" for digit in range(8)),
    *("cp932", "gb18030", "cp949"),
]


class Guess(NamedTuple):
    """`sample` is a word that shows what was guessed, and is empty for Unicode."""

    encoding: str
    sample: str = ""


def decoded(data: bytes) -> tuple[str, Guess]:
    is_wide = b"\0" in data[:4]
    with suppress(UnicodeDecodeError):
        if not is_wide:
            return data.decode("utf-8-sig"), Guess("utf-8")
    from chardet import detect  # slow to import, and `add` reads only UTF-8

    # The library judges by language. Given a whole sheet, with its numbers and English headings,
    # it misread 5 of 18 samples, and given only the words in question 1.
    words = (word[0] for word in re.finditer(rb"[\w\x80-\xff]+", data))
    shown = data if is_wide else b" ".join(dict.fromkeys(w for w in words if not w.isascii()))
    encoding = (
        detect(shown, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"
    )
    sample = "" if "utf" in encoding else shown.decode(encoding, "replace").partition(" ")[0]
    return data.decode(encoding, "replace").removeprefix("\ufeff"), Guess(encoding, sample)
