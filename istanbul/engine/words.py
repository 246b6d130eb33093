"""Splitting a line of notation into words, and reading them with helpful errors."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from istanbul import limits
from istanbul.engine.drawing import Board
from istanbul.engine.model import Choice
from istanbul.errors import IncompleteError, NotationError
from istanbul.text import fold, listing, suggestion

T = TypeVar("T")
_WORD = re.compile(r";|!\$?|[^\s;,=!]+")
_DIGITS = {digit: digit for digit in "1234567890"}
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


class Vocabulary(Generic[T]):
    """Words and their meanings. Any prefix serves, as long as it has only one meaning."""

    def __init__(self, words: Mapping[str, T]) -> None:
        self.words = {fold(word): meaning for word, meaning in words.items()}
        self._initials = {word[0] for word in self.words if word}

    @staticmethod
    def of(*words: str) -> "Vocabulary[str]":
        """Words that stand for themselves."""
        return Vocabulary({word: word for word in words})

    def meanings(self, prefix: str) -> dict[T, str]:
        """Each meaning that the prefix could have, with the first word for it."""
        if prefix in self.words:
            return {self.words[prefix]: prefix}
        found: dict[T, str] = {}
        for word, meaning in self.words.items() if prefix[:1] in self._initials else ():
            if word.startswith(prefix):
                found.setdefault(meaning, word)
        return found

    def get(self, prefix: str) -> T | None:
        """The meaning of a prefix, or None. An ambiguous one is an error."""
        found = self.meanings(prefix)
        if len(found) > 1:
            raise IncompleteError(f"'{prefix}' could be {listing(list(found.values()), 'or')}")
        return next(iter(found), None)


class Words:
    """A cursor over the words of one line. A step never reads past a ';'.

    `is_named` says that the line starts with the name of `seat`, who is otherwise only assumed.
    A reader of a long step may set `sketch`, a picture of what it has read so far.
    """

    def __init__(
        self, text: str, seat: int = 0, names: Sequence[str] = (), is_named: bool = False
    ) -> None:
        self.text = text
        self.seat = seat
        self.is_named = is_named
        self.names = names
        self.all: list[str] = _WORD.findall(fold(text))
        self.position = 0
        self.sequels: list[Choice] = []
        self.sketch: Board | None = None

    def peek(self, ahead: int = 0) -> str:
        """A coming word of this step, or '' if there is none."""
        if not ahead:
            word = self.all[self.position] if self.position < len(self.all) else ""
            return "" if word == ";" else word
        coming = self.all[self.position : self.position + ahead + 1]
        return coming[-1] if len(coming) > ahead and ";" not in coming else ""

    def peek_as_typed(self) -> str:
        """The next word with its capitals, for a notation in which they mean something."""
        typed = _WORD.findall(unicodedata.normalize("NFKC", self.text))
        is_in_step = len(typed) == len(self.all) and self.peek()
        return typed[self.position] if is_in_step else self.peek()

    def next_step(self) -> bool:
        """Skip separators, and say whether any words are left."""
        while self.position < len(self.all) and self.all[self.position] == ";":
            self.position += 1
        return self.position < len(self.all)

    def take(
        self,
        what: str = "a word",
        offers: dict[str, str] | None = None,
        keys: dict[str, str] | None = None,
        length: int = 0,
    ) -> str:
        """The next word. The other arguments are for the `IncompleteError` if there is none."""
        word = self.peek()
        if not word:
            after = f" after '{self.all[self.position - 1]}'" if self.position else ""
            raise IncompleteError(f"expected {what}{after}", offers, keys, length)
        self.position += 1
        return word

    def could_follow(self, word: str, label: str, rare: bool = False) -> None:
        """Tell menus of an optional word, in case the line ends here."""
        if self.position >= len(self.all):
            self.sequels.append(Choice(word, label, (), rare=rare))

    def name(self, seat: int) -> str:
        """The player's name, for a question."""
        return self.names[seat - 1] if seat <= len(self.names) else f"seat {seat}"

    def rewrite(self, count: int, *words: str) -> None:
        """Put other words in place of the coming `count`, to read one form as another."""
        self.all[self.position : self.position + count] = words

    def take_all(self) -> str:
        """The whole line as typed, for a ruleset that does not read it by words."""
        self.position = len(self.all)
        return self.text

    def accept(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        if self.peek() in words:
            self.position += 1
            return True
        return False

    def maybe(self, vocabulary: Vocabulary[T]) -> T | None:
        """Take the next word if it is in the vocabulary."""
        meaning = vocabulary.get(self.peek())
        if meaning is not None:
            self.position += 1
        return meaning

    def choose(self, vocabulary: Vocabulary[T], what: str) -> T:
        """Take the next word, which must be in the vocabulary."""
        meaning = self.maybe(vocabulary)
        if meaning is not None:
            return meaning
        first_words: dict[T, str] = {}
        for word, meaning in vocabulary.words.items():
            first_words.setdefault(meaning, word)
        shown = list(first_words.values())
        expected = (
            f"{what} ({listing(shown if len(shown) <= 12 else [*shown[:11], 'others'], 'or')})"
        )
        word = self.take(expected, dict.fromkeys(shown, ""))
        raise NotationError(
            f"expected {expected}, not '{word}'{suggestion(word, vocabulary.words)}"
        )

    def number(self, what: str, lowest: int = 0, highest: int = limits.NUMBER) -> int:
        if is_number(word := self.peek()) and lowest <= int(word) <= highest:
            return int(self.take())
        few = range(lowest, highest + 1) if highest - lowest <= 20 else ()
        word = self.take(what, dict.fromkeys(map(str, few), ""), None if few else _DIGITS)
        if not is_number(word):
            raise NotationError(f"expected {what} as a number, not '{word}'")
        raise NotationError(f"{what} must be from {lowest} to {highest}, not {word}")
