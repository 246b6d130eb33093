"""Users' text: comparing it loosely, decoding it, and showing it safely."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from pathlib import Path

from istanbul import charsets, limits
from istanbul.errors import IstanbulError

# Control characters, direction overrides and lone surrogates can all garble a terminal.
# Compiling this slows every start, and most commands never need it.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_SAME = str.maketrans(
    {"ك": "ک", "ي": "ی", "ى": "ی", "؛": ";", "،": ",", "؟": "?", "−": "-", "–": "-", "’": "'"}
    | {digit: str(value % 10) for value, digit in enumerate("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩")}
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u061c\ufeff", "")
)
# Letters whose accent Unicode does not take apart.
UNACCENTED = dict(zip("łøđðħıŧ", "loddhit", strict=True)) | {"æ": "ae", "œ": "oe", "ß": "ss"}
# What a spreadsheet would run. Apostrophes of the text's own count, or a reader would take one off.
_FORMULA = r"'* *[=+@\t\r-]"
_NARROWEST_NAMES = 12


def printable(text: str) -> str:
    """The text with everything that could steer a terminal replaced. Line breaks stay."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, "\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def one_line(text: str) -> str:
    """Printable text with single spaces and no line breaks."""
    return printable(" ".join(text.split()))


def fold(text: str) -> str:
    """The text without the differences of case, digits and letter forms that keyboards make."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).translate(_SAME).casefold()


@lru_cache(1024)
def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(fold(name).split())


def unaccented(text: str) -> str:
    """The text without case and accents."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFD", text.lower()).translate(str.maketrans(UNACCENTED))
    marks_off = "".join(each for each in apart if unicodedata.category(each)[0] != "M")
    return unicodedata.normalize("NFC", marks_off)


def bare(text: str) -> str:
    """The words of a text for a search: without case, accents and signs."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(fold(text)).replace("'", "")))


def title_key(title: str) -> str:
    """What a title has in common with the names of its pad: 'Take 5!' is take5."""
    return bare(title).replace(" ", "")


def clean_name(name: str, what: str) -> str:
    """A typed name, trimmed. `what` names it in the error."""
    name = one_line(name)
    if not name_key(name):
        raise IstanbulError(f"{what} cannot be empty")
    if len(name) > limits.NAME_CHARACTERS:
        raise IstanbulError(f"{what} can have at most {limits.NAME_CHARACTERS} characters")
    return name


def suggestion(word: str, known: Iterable[str]) -> str:
    """'; did you mean …?' for the nearest known word, or nothing."""
    from rapidfuzz import fuzz, process  # only errors pay for the import

    by_key = {fold(candidate): candidate for candidate in known}
    nearest = process.extractOne(
        fold(word)[:50], sorted(by_key), scorer=fuzz.ratio, score_cutoff=60
    )
    return f"; did you mean '{by_key[nearest[0]]}'?" if nearest else ""


def listing(items: Sequence[str], last: str = "and") -> str:
    """'a, b and c'."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def plural(count: float, one: str, many: str = "") -> str:
    """'1 entry', '2 entries'."""
    return f"{count:.15g} {one if count == 1 else many or one + 's'}"


def width(text: str) -> int:
    """The terminal cells that the text fills."""
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from wcwidth import width as cells  # slow to import, and Latin letters can do without it

    return cells(text)


def shortened(text: str, cells: int) -> str:
    """The text, cut with an ellipsis if it is wider."""
    if width(text) <= cells:
        return text
    text = text[:cells]
    while text and width(text) >= cells:
        text = text[:-1]
    return f"{text}…" if cells > 0 else ""


def wrapped(text: str, cells: int, first: str = "", later: str = "") -> list[str]:
    """The words in lines that fit, after the `first` indent or the `later`. No words, no lines."""
    text = one_line(text)
    if width(first + text) <= cells:
        return [first + text] if text else []
    from wcwidth import wrap

    return wrap(text, cells, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def aligned(
    header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[bool] = ()
) -> str:
    """A plain table. Nothing is cut or wrapped, so it is as good in a pipe as on a screen."""
    lines = [[one_line(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * size for size in widths])

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - width(cell))
        return gap + cell if index < len(right) and right[index] else cell + gap

    return "\n".join("  ".join(starmap(padded, enumerate(row))).rstrip() for row in lines)


def narrow_table(
    header: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[bool], cells: int
) -> list[str]:
    """The lines of a table. A first cell that is too wide for it gets a line to itself."""
    rest = aligned(header[1:], [row[1:] for row in rows]).split("\n")[1]
    room = max(cells - width(rest) - 2, _NARROWEST_NAMES)
    shown = [["" if width(row[0]) > room else row[0], *row[1:]] for row in rows]
    heading, rule, *body = aligned(header, shown, right).split("\n")
    lines = [heading, rule]
    for row, line in zip(rows, body, strict=True):
        lines += [*wrapped(row[0], cells), line] if width(row[0]) > room else [line]
    return lines


def spreadsheet_safe(text: str) -> str:
    """The text with an apostrophe in front, if a spreadsheet would run it as a formula."""
    risky = re.match(_FORMULA, text) and not re.fullmatch(r"[+-]?[0-9.,]*", text)
    return f"'{text}" if risky else text


def without_guard(text: str) -> str:
    """The text as it was before `spreadsheet_safe`."""
    return text[1:] if text[:1] == "'" and re.match(_FORMULA, text[1:]) else text


def decode(data: bytes) -> str:
    """Text as any editor saves it."""
    return charsets.decoded(data)[0]


def read_limited(path: Path, limit: int) -> bytes:
    """A file's bytes, refused unread if there are more than `limit`."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        # A pipe reports no size, so the read is bounded too.
        data = file.read(-1 if size else limit + 1) if size <= limit else b""
    if max(size, len(data)) > limit:
        raise IstanbulError(f"{path} is larger than the limit of {limit // limits.MEGABYTE} MB")
    return data
