"""Another language's words for a notation, put into the notation's own before a line is read."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from istanbul.rulesets import Words
from istanbul.text import fold, name_key

# An umlaut may be typed as two letters, and Persian has several forms of a final he.
_PLAIN = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ة": "ه", "ۀ": "ه", "آ": "ا", "ـ": "", "-": ""}
)
_BARE = str.maketrans("äöü", "aou")
_SHORTEST_PREFIX = 3
# What `3rg`, `sb`, `m2` or `2+6` is made of.
_SHORT_FORMS = "0123456789rygblcjskdmp+-*?!$;/"
Phrase = tuple[str, ...]


def _key(word: str) -> str:
    """A word without the vowel marks and spellings that writers may choose."""
    return "".join(each for each in word.translate(_PLAIN) if not unicodedata.combining(each))


class Glossary:
    """`meanings` maps the notation's words to their translations, with commas between.

    In a translation, `wurf|e` is `wurf` with or without that ending, and `endings` may follow any
    word. Words may be cut short, unless that gives the start of one of the notation's `own`.
    `counters` has the names that `adjust` knows, where those differ from the meanings.
    """

    def __init__(
        self,
        meanings: Mapping[str, str],
        own: Iterable[str],
        counters: Mapping[str, str],
        endings: Iterable[str] = (),
    ) -> None:
        self.meanings, self.counters = meanings, counters
        self._own = {"adjust", "unseen", "quit", "resume", "round", *own}
        self._endings = ("", *endings)

    def translations(self) -> Iterator[tuple[str, str]]:
        """Each translation in each of its forms, with its meaning."""
        for meaning, listed in self.meanings.items():
            for translation in listed.split(","):
                phrases = [""]
                for stem, *endings in (word.split("|") for word in translation.split()):
                    forms = [stem + a + b for a in ("", *endings) for b in self._endings]
                    phrases = [f"{start} {form}".strip() for start in phrases for form in forms]
                yield from ((phrase, meaning) for phrase in phrases)

    @cached_property
    def _phrases(self) -> dict[Phrase, str]:
        phrases: dict[Phrase, str] = {}
        for phrase, meaning in self.translations():
            for spelling in fold(phrase), fold(phrase).translate(_BARE):
                keys = tuple(map(_key, spelling.split()))
                # A half-space joins two words, and so does German.
                phrases[keys] = phrases["".join(keys),] = meaning
        return phrases

    @cached_property
    def _by_start(self) -> dict[str, list[Phrase]]:
        found = defaultdict(list)
        for phrase in self._phrases:
            found[phrase[0][:_SHORTEST_PREFIX]].append(phrase)
        return found

    @cached_property
    def _own_starts(self) -> set[str]:
        listed = ",".join(self.meanings.values()).replace(" ", "").translate(_PLAIN).split(",")
        forms = (each.split("|") for each in listed)
        foreign = {stem + ending for stem, *endings in forms for ending in ("", *endings)}
        own = (word for word in self._own if word.translate(_PLAIN) not in foreign)
        return {word[:end] for word in own for end in range(1, len(word) + 1)}

    def _is_own(self, word: str) -> bool:
        word = word.lstrip("+-")
        return word in self._own_starts or not word.strip(_SHORT_FORMS)

    def translate(self, words: Words) -> None:
        # Most lines need no look-up, and building its tables takes longer than reading one.
        if all(map(self._is_own, words.all)):
            return
        typed, index = words.all, 0
        done: list[str] = []
        is_adjustment = False
        while index < len(typed):
            word = typed[index]
            if word == ";" or (len(word) > 1 and "adjust".startswith(word)):
                is_adjustment = word != ";"
            is_name = is_adjustment and word in map(name_key, words.names)
            count, meaning = (0, "") if is_name else self._look_up(typed[index : index + 4])
            if count:
                sign = word[0] * (word[0] in "+-")
                meaning = self.counters.get(meaning, meaning) if is_adjustment else meaning
                done += (sign + meaning).split()
            else:
                done.append(word)
            index += count or 1
        words.all = done

    def _look_up(self, coming: list[str]) -> tuple[int, str]:
        """How many of the coming words are a translation, and its meaning. The longest wins."""
        if (len(coming[0]) < 2 and coming[0].isascii()) or not coming[0].lstrip("+-")[:1].isalpha():
            return 0, ""
        keys = tuple(_key(word.removeprefix("+")) for word in coming)
        candidates = self._by_start.get(keys[0][:_SHORTEST_PREFIX], ())
        for count in range(len(keys) if candidates else 0, 0, -1):
            if keys[:count] in self._phrases:
                return count, self._phrases[keys[:count]]
            is_own = all(map(self._is_own, coming[:count]))
            if is_own or min(map(len, keys[:count])) < _SHORTEST_PREFIX:
                continue
            found = [
                phrase for phrase in candidates if len(phrase) == count and _starts(phrase, keys)
            ]
            # The start of a word means that word, and not one of its compounds.
            stem = min(found, key=lambda phrase: len("".join(phrase)), default=())
            meaning = self._phrases.get(stem)
            if found and all(self._phrases[p] == meaning or _starts(p, stem) for p in found):
                return count, self._phrases[stem]
        return 0, ""


def _starts(phrase: Phrase, starts: Phrase) -> bool:
    return all(map(str.startswith, phrase, starts))
