"""Small values as people type them: names, yes and no, counts, lengths and scores."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from istanbul.dates import minutes_in
from istanbul.points import evaluate, plain_number, written
from istanbul.text import fold, name_key, one_line

Mark = Literal["point", "comma"]
# A sheet has the same few names and numbers over and over.
_REMEMBERED = 4096


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m|\0")
_NOTHING = word_set("- -- — n/a nan nat null #n/a #nv")
_BROKEN = re.compile(r"#[^\W\d][\w/]{1,12}[!?]|Err:\d{3}")
_YES = word_set(
    "1 true t yes y x w win won wins winner victory ja j wahr sieg gewonnen oui vrai si waar "
    "sim tak evet kylla да победа gagne victoire victoria vitoria vittoria verdadero verdadeiro "
    "vero sant 勝ち 胜 胜利 승리 ✓ ✔ ✅ 🏆 * success"
)
_NO = word_set(
    "0 false f no n l loss lost lose loser defeat nein falsch verloren niederlage non faux nee "
    "nao nie nej nei hayır нет поражение perdu defaite derrota sconfitta falso falskt onwaar "
    "負け 负 失败 패배 ✗ ❌ fail failed failure"
)
_ANONYMOUS = re.compile(r"(anonymous( player)?|anon|guest|stranger|unknown|\?+)( ?\d+)?")
_ORDINALS = {
    word: place
    for place, words in enumerate(
        ("first 🥇", "second 🥈", "third 🥉", "fourth", "fifth", "sixth", "seventh", "eighth"), 1
    )
    for word in words.split()
}
_TOTALS = (
    r"(grand |sub ?)?totals?( plays| games| scores?| points| wins)?|sum|summe|gesamt|totaal|totale"
    r"|totalt|totaux|summa|suma|razem|toplam|итого|всего|合計|合计|average|avg|mean|median|"
    r"durchschnitt|moyenne|promedio|wins|siege|win rate|games played|games won|summary|stats"
)
_EXTREMES = "played|win|best|worst|max|min|highest|lowest"
_ACCOUNTED = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_MONEY = re.compile(r" ?[$€£¥] ?")
_WHOLE = re.compile(r"([+-]?\d+)[.,]00?")
_EXPONENT = re.compile(r"[+-]?\d(?:[.,]\d{1,17})?e[+-]?0?\d")
_GROUPED = {
    "point": re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?"),
    "comma": re.compile(r"[+-]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?"),
}
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"[+-]?[\d.,' ]*\d([.,])\d+")


def without_codes(text: str) -> str:
    """Text without the colour codes and padding that only programs put there."""
    return _COLOUR_CODE.sub("", text)


@lru_cache(_REMEMBERED)
def tidied(text: str) -> str:
    """Trimmed text, with one form for each accent."""
    return unicodedata.normalize("NFC", without_codes(text)).strip()


@lru_cache(_REMEMBERED)
def plain(text: str) -> str:
    """The text without case, accents or doubled spaces."""
    text = name_key(text)
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFD", text)
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")


@lru_cache(_REMEMBERED)
def words(heading: str) -> str:
    """The heading as plain words: 'gameNum', 'Game #' and 'game_num' have the same shape."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", plain(spaced)))


def is_total(text: str) -> bool:
    return re.fullmatch(_TOTALS, words(text)) is not None


def mentions_total(text: str) -> bool:
    return re.search(rf"\b(?:{_TOTALS}|{_EXTREMES})\b", words(text)) is not None


def is_broken(text: str) -> bool:
    """Whether it is a formula's error, such as #REF!. A look-up's #N/A only says 'nothing'."""
    return _BROKEN.fullmatch(text) is not None


@lru_cache(_REMEMBERED)
def is_nothing(text: str) -> bool:
    # Nan is also a name.
    key = name_key(text)
    return not key or (key in _NOTHING and text != "Nan") or is_broken(text)


@lru_cache(_REMEMBERED)
def is_anonymous(name: str) -> bool:
    return not name_key(name) or _ANONYMOUS.fullmatch(name_key(name)) is not None


@lru_cache(_REMEMBERED)
def whole(text: str) -> str:
    """10 for the 10.0 or 1.0E+01 that a program wrote."""
    if _EXPONENT.fullmatch(text.lower()):
        return written(float(text.replace(",", ".")))
    match = _WHOLE.fullmatch(text)
    return match[1] if match else text


@lru_cache(_REMEMBERED)
def flag(text: str) -> bool | None:
    word = whole(plain(text)).rstrip(".!")
    return True if word in _YES else False if word in _NO else None


@lru_cache(_REMEMBERED)
def count(text: str) -> int | None:
    number = plain_number(whole(text.strip().strip("x×").strip()))
    return int(number) if number is not None and 0 <= number < 2**31 and number % 1 == 0 else None


@lru_cache(_REMEMBERED)
def rank(text: str) -> int | None:
    """1.5 is how some write a shared first place."""
    # Folding would make 5º the same as 5O, which is a slip for 50.
    word = re.sub(r" place$| ?\(?tied?\)?$", "", whole(plain(text.rstrip("ºª°"))))
    match = re.fullmatch(r"(?:[#=]|t-?)?(\d{1,4})(?:[.,]\d*|st|nd|rd|th|er|e|eme)?=?", word)
    return int(match[1]) or None if match else _ORDINALS.get(word)


def minutes(text: str, in_hours: bool = False) -> int | None:
    text = whole(plain(text[:30])).lstrip("~ ")
    if in_hours and plain_number(text) is not None:
        text += "h"
    return minutes_in(text)


@lru_cache(_REMEMBERED)
def loose_points(text: str) -> float | None:
    """A number or a sum. `49-46` may be a result, so a minus inside makes it text."""
    return None if re.search(r"[\d\s]-|[x×*]", fold(text)) else evaluate(text)


@lru_cache(_REMEMBERED)
def points(text: str, mark: Mark) -> float | None:
    """A spreadsheet's score, in which thousands may be grouped."""
    text = whole(_MONEY.sub("", name_key(text))).removeprefix("=")
    if negative := _ACCOUNTED.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    if _GROUPED[mark].fullmatch(text):
        text = re.sub("[, ']" if mark == "point" else "[. ']", "", text)
    return loose_points(re.sub(r" ?(?:points?|pts?|vps?)\.?$| \([^\d()]*\)$", "", text))


@lru_cache(_REMEMBERED)
def is_number(text: str) -> bool:
    return any(points(text, mark) is not None for mark in ("point", "comma"))


def mark_shown(texts: Iterable[str]) -> Mark | None:
    """The decimal mark of the first number that leaves no doubt."""
    for text in (_MONEY.sub("", name_key(text)) for text in texts):
        if len(text) < 30 and not is_either(text) and (match := _DECIMAL.fullmatch(text)):
            is_decimal = text.count(match[1]) == 1
            return "point" if (match[1] == ".") == is_decimal else "comma"
    return None


def is_either(text: str) -> bool:
    """Whether it is like 1,234: a thousand and more, or a little over one."""
    return _EITHER.fullmatch(text) is not None


@lru_cache(_REMEMBERED)
def line(text: str) -> str | None:
    return one_line(tidied(text)) or None
