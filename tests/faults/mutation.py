"""A seeded mutation fuzzer. ISTANBUL_SEED changes its cases."""

import json
import os
import re
import traceback
from contextlib import contextmanager
from copy import deepcopy
from random import Random

from istanbul.errors import IstanbulError
from istanbul.log import codec

_NUMBERS = "0 1 2 7 16 17 -1 99 1000000 1000001 99999999999999999999 1e999 nan inf 0x10 1_0 1.5"
_SIGNS = "? ?? - + * = : ; , . # ( ) [ ] { } ' \" \\ / | % x ² ½ ۱۲ ① İ ß ﷺ 🎲 [b] {0} %s"
AWKWARD = [
    *_NUMBERS.split(),
    *_SIGNS.split(),
    *("", " ", "\t", "\n", "\r", "\0", "\x1b[2J", "\u202e", "\u200b", "\ufeff", "\x85"),
    *("9" * 400, "9" * 5000, "r" * 300, "9r", "999999r", "[" * 1500),
]
_ODD_VALUES = [None, True, 0, 1, 3, 17, -1, 10**6, 2**31, 10**30, 0.5, 1e308, [], {}, [[]]]
_ODD_VALUES += AWKWARD[:5]
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def seeded(name):
    return Random(f"{name}/{os.environ.get('ISTANBUL_SEED', '1')}")


def words_of(texts):
    return sorted({token for text in texts for token in _TOKEN.findall(text) if token.strip()})


def mutated(text, words, random):
    """The text with a few tokens replaced, added, dropped, repeated or cut off."""
    tokens = _TOKEN.findall(text)
    for _ in range(random.choice((1, 1, 1, 2, 3, 5))):
        at = random.randrange(len(tokens) + 1)
        word = random.choice(words if random.random() < 0.65 else AWKWARD)
        match random.randrange(8):
            case 0 | 1 | 2:
                at += "".join(tokens[at : at + 1]).isspace()
                tokens[at : at + 1] = [word]
            case 3:
                tokens.insert(at, f" {word} ")
            case 4:
                tokens.insert(at, word)
            case 5:
                del tokens[at : at + random.randint(1, 4)]
            case 6:
                tokens[at:at] = tokens[at : at + random.randint(1, 8)] * random.choice((1, 2, 20))
            case _:
                del tokens[at:]
    return "".join(tokens)


def _places_in(value):
    """Each container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from _places_in(value[key])


def spoil(document, random):
    """Drop one value of a JSON document, or put an odd one or another of its own in its place."""
    places = list(_places_in(document))
    (holder, key), (other, other_key) = random.choice(places), random.choice(places)
    if random.random() < 0.15:
        del holder[key]
    else:
        holder[key] = deepcopy(random.choice([*_ODD_VALUES, *[other[other_key]] * 8]))


def with_right_checksums(records):
    """A log of JSON objects, as another program that knows the format would write it."""
    data, previous = b"", codec.NO_PREVIOUS
    for record in records:
        fields = {key: value for key, value in record.items() if key != "crc"}
        body = json.dumps(fields | {"prev": previous}, separators=(",", ":")).encode()[:-1]
        data += body + codec.trailer(body) + b"\n"
        previous = codec.checksum_of(data[:-1])
    return data


def mangled(written, random):
    """The lines of a log, a few of them dropped, garbled or swapped for others."""
    rows = list(written)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(rows))
        garbled = mutated(rows[at].decode(errors="replace"), ["seq", "2"], random).encode()
        choices = ([], [garbled], [random.randbytes(20)], random.choices(written, k=2))
        rows[at : at + 1] = random.choice(choices)
    return b"".join(rows)


class Findings(dict):
    """The first input for each place that raised, so that one run shows every kind of fault."""

    cases = accepted = 0

    @contextmanager
    def trying(self, *case):
        """Refusing the input with a message is fine, and anything else is a finding."""
        self.cases += 1
        try:
            with self.requiring(*case, allowed=IstanbulError):
                yield
                self.accepted += 1
        except IstanbulError:
            pass

    @contextmanager
    def requiring(self, *case, allowed=()):
        try:
            yield
        except allowed:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[-3:]
            place = " < ".join(f"{frame.filename}:{frame.lineno}" for frame in reversed(frames))
            self.setdefault(place, f"{error!r:.300} for {case!r:.700}")

    def assert_none(self):
        print(f"{self.cases} cases, {self.accepted} accepted")
        assert not self, "\n\n".join(f"{place}\n{case}" for place, case in self.items())
        assert 0 < self.accepted < self.cases, "the cases must reach both acceptance and refusal"
