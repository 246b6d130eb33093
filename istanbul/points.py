"""Scores as people write them: `52`, `20+16+16`, `21,7`, `86+84+`."""

import re
from decimal import Decimal

from istanbul.errors import NotationError
from istanbul.text import fold

_NUMBER = r"(?:[0-9]{1,15}(?:[.,][0-9]{0,15})?|\.[0-9]{1,15})"
_PLAIN = re.compile(rf"[+-]?{_NUMBER}")
_TERM = re.compile(rf"([+-]*)({_NUMBER}(?:[*x×]-?{_NUMBER})*)")
_GAP_IN_NUMBER = re.compile(r"[0-9.,]\s+[0-9.,]")
_SPACED_SUM = re.compile(r"(?<=[0-9])\s+([+*])\s+(?=[0-9])|(?<=[0-9])([+*])\s+(?=[0-9])")
_LARGEST = Decimal(10) ** 15


def _decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))


def plain_number(text: str) -> float | None:
    """The text's value if it is one number. For sources in which `49-46` may be a result."""
    text = fold(text).strip()
    return float(_decimal(text)) if _PLAIN.fullmatch(text) else None


def evaluate(text: str) -> float | None:
    """The value of a number or a sum of products, or None for any other text."""
    text = fold(text)
    if text.isascii() and text.isdigit() and len(text) < 10:
        return float(text)
    if len(text) > 1000 or _GAP_IN_NUMBER.search(text):
        return None
    text = "".join(text.split()).rstrip("+-*")
    total, position = Decimal(0), 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term[1]):
            return None
        product = Decimal(-1 if term[1].count("-") % 2 else 1)
        for factor in re.split("[*x×]", term[2]):
            product *= _decimal(factor)
        total += product
        position = term.end()
    return float(total) if text and abs(total) < _LARGEST else None


def joined_sums(line: str) -> str:
    """The line with `4 + 5` as `4+5`, so that spaces part only one score from the next."""
    return _SPACED_SUM.sub(r"\1\2", line)


def refuse_grouped_digits(typed: str) -> None:
    """A typed 1,234 is a thousand times more to some people than to others."""
    if match := re.search(r"(?<![0-9])([1-9][0-9]{0,2}),([0-9]{3})(?![0-9])", fold(typed)):
        whole, rest = match.groups()
        raise NotationError(f"'{match[0]}' is ambiguous; write {whole}{rest} or {whole}.{rest}")


def written(number: float) -> str:
    """The number as `evaluate` reads it: 0.00001, never 1e-05."""
    return f"{Decimal(repr(number + 0.0)).normalize():f}"


def tidy(number: float) -> int | float:
    """52 rather than 52.0, and 0.3 rather than 0.30000000000000004."""
    if number % 1 == 0:
        return int(number)
    number = round(number, 9)
    return int(number) if number == int(number) else number
